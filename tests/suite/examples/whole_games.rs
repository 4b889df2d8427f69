//! The examples that are whole games, and the one that `felt320 new` writes.
#![allow(dead_code, reason = "each has a main")]

#[path = "../../../examples/jokers/main.rs"]
mod jokers;
#[path = "../../../src/cli/template/main.rs"]
pub mod starter;
#[path = "../../../examples/tavern.rs"]
pub mod tavern;

use felt320::{app::Request, game_prelude::*, host::Tester};
use jokers::{poker, run::Run};
use std::time::Duration;

/// It tries every hand with the ace of clubs. That card is in 5 of 52 of the textbook's hands of each
/// kind, except that it ends just two of the straights.
#[test]
fn jokers_knows_every_poker_hand() {
    let deck = PlayingCard::deck();
    let mut counts = std::collections::BTreeMap::new();
    for b in 1..52 {
        for c in b + 1..52 {
            for d in c + 1..52 {
                for e in d + 1..52 {
                    let hand = [0, b, c, d, e].map(|i| deck[i]);
                    *counts.entry(poker::rate(&hand).name).or_insert(0) += 1;
                }
            }
        }
    }
    for (name, in_all) in [
        ("Four of a kind", 624),
        ("Full house", 3744),
        ("Three of a kind", 54_912),
        ("Two pair", 123_552),
        ("Pair", 1_098_240),
    ] {
        assert_eq!(counts[name], in_all * 5 / 52, "{name}");
    }
    let rare = ["Straight flush", "Straight", "Flush"].map(|name| counts[name]);
    assert_eq!(rare, [2, 2 * 255, 495 - 2]);
}

/// A run that is saved with four kings in hand.
pub fn lucky_jokers() -> Tester<Scenes<Run>> {
    let mut run = Run::new(1);
    run.deck.retain(|card| card.rank < 9);
    let others = [9, 10, 11, 12].map(|rank| PlayingCard::new(Suit::Clubs, rank));
    run.hand = [others, Suit::ALL.map(|suit| PlayingCard::new(suit, 13))].concat();
    let mut saves = Saves::in_memory();
    saves.save("run", 1, &run);
    Tester::new(jokers::game(saves))
}

pub const KINGS: [&str; 4] = ["clubs-king", "diamonds-king", "hearts-king", "spades-king"];

#[test]
fn jokers_is_played_through_a_round_and_a_shop_and_resumed() {
    let mut game = lucky_jokers();
    let is_music = |request: &Request| matches!(request, Request::PlayMusic { .. });
    assert!(game.take_requests().iter().any(is_music));
    game.click("Continue").settle();
    assert!(
        game.click("clubs-9")
            .click("Discard (3)")
            .settle()
            .sees("Discard (2)")
    );
    for card in KINGS.into_iter().chain(["clubs-10", "clubs-jack"]) {
        game.click(card).settle();
    }
    assert!(game.sees("Four of a kind"));
    game.click("Play (4)").settle();
    let run = &game.app().stage().state;
    assert_eq!((run.score, run.gold), ((60 + 4 * 10) * 7, 4 + 3));
    assert!(run.hand.iter().any(|card| card.name() == "clubs-jack"));

    let joker = run.for_sale[2];
    assert!(game.hover(joker.name()).settle().sees(joker.text()));
    assert!(game.click(joker.name()).settle().sees("Yours for $4"));
    assert!(game.app().stage().state.jokers.is_empty());
    game.click("Buy for $4").settle();
    let dear = game.app().stage().state.for_sale[0];
    let at = game.find("Buy for $4").unwrap();
    game.click_at((160, 55)).settle().click_at(at).settle();
    assert!(game.sees(dear.text()) && game.sees("you have $3"));
    game.click("Next round").settle();
    assert!(game.click("Menu").click("Options").sees("Music"));

    let store = game.app().stage().saves.store().clone();
    let mut next_day = Tester::new(jokers::game(Saves::new(store)));
    assert!(next_day.click("Continue").settle().sees("Round 2, $3"));
    assert!(next_day.hover(joker.name()).settle().sees(joker.text()));
    let first = next_day.app().stage().state.hand[0];
    next_day.click(first.name()).click("Play (4)").settle();
    let hand = poker::rate(&[first]);
    let (chips, mult) = joker.bonus(&hand);
    let score = (5 + poker::chips_of(first) + chips) * (1 + mult);
    assert_eq!(next_day.app().stage().state.score, score);
}

#[test]
fn a_lost_run_of_jokers_is_not_offered_again() {
    let mut game = lucky_jokers();
    game.click("Continue").settle();
    for plays in (1..=4).rev() {
        let card = game.app().stage().state.hand[0];
        game.click(card.name())
            .click(&format!("Play ({plays})"))
            .settle();
    }
    let total = game.app().stage().state.total.to_string();
    assert!(game.sees("Your best run yet") && game.find(&total).is_some());
    assert!(
        game.click("Title")
            .settle()
            .sees(&format!("Best run: {total}"))
    );
    assert!(!game.app().stage().saves.has("run"));
}

#[test]
fn jokers_asks_before_it_wipes_a_run_and_opens_both_windows_runs() {
    let mut first = lucky_jokers();
    assert!(first.click("New run").sees("Give up your run?"));
    first.click("Keep it").click("Continue").settle();
    let store = first.app().stage().saves.store().clone();
    let mut second = Tester::new(jokers::game(Saves::new(store.clone())));
    second.click("Continue").settle();
    first.click("clubs-9").click("Play (4)").settle();
    second.click("clubs-jack").click("Play (4)").settle();

    let mut third = Tester::new(jokers::game(Saves::new(store)));
    assert!(third.click("Continue").sees("Round 1, 14 of 250"));
    third.click("Round 1, 15 of 250, $0").settle();
    assert!(third.sees("clubs-9") && !third.sees("clubs-jack"));
    assert!(third.click("Menu").click("Title").settle().sees("New run"));
}

#[test]
fn the_tavern_takes_a_stake_and_pays_a_winner() {
    let mut game = Tester::new(tavern::game(1));
    let mut gold = 50;
    let mut wins = 0;
    for _ in 0..5 {
        assert!(game.settle().sees(&format!("{gold} gold")));
        assert!(game.click("Play a round for 10").settle().sees("Greta"));
        for _ in 0..400 {
            if game.sees("the match!") {
                break;
            }
            game.press(Key::Char('l')).press(Key::Char('h'));
            game.advance(Duration::from_secs(1))
                .press(Key::Enter)
                .settle();
        }
        let has_won = game.sees("You win");
        wins += u32::from(has_won);
        gold = gold - 10 + 40 * u32::from(has_won);
        game.click("Continue");
        if has_won {
            break;
        }
    }
    assert_eq!(wins, 1);
    assert!(game.settle().sees(&format!("{gold} gold")));
}

#[test]
fn the_manuals_steps_add_up_to_crazy_eights() {
    let blocks = include_str!("../../../docs/rules.md")
        .split("```rust,ignore")
        .skip(1);
    let code = blocks.filter_map(|block| block.split("```").next());
    let example = include_str!("../../../examples/crazy_eights.rs")
        .lines()
        .skip(1);
    assert!(
        code.flat_map(str::split_whitespace)
            .eq(example.flat_map(str::split_whitespace))
    );
}
