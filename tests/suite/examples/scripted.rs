//! Every example, with scripted input.
#![allow(dead_code, reason = "each example has a main")]

#[path = "../../../examples/bot.rs"]
mod bot;
#[path = "../../../examples/embed.rs"]
mod embed;
#[path = "../../../examples/hand.rs"]
mod hand;
#[path = "../../../examples/hello.rs"]
mod hello;
#[path = "../../../examples/klondike.rs"]
mod klondike;
#[path = "../../../examples/spreads.rs"]
mod spreads;
#[path = "../../../examples/uno.rs"]
mod uno;

#[path = "../../../examples/workshop.rs"]
pub mod workshop;

use felt320::{
    App, Color, Input, Point, Rng, Sprite, art,
    host::Tester,
    input::{Button, InputEvent::*, Key},
    standard::{PlayingCard, Suit},
    table::Card,
};
use std::time::Duration;

fn cards(game: &mut Tester<impl App>) -> Vec<String> {
    game.settle()
        .names()
        .into_iter()
        .filter(|name| art::standard().get(name).is_some())
        .collect()
}

#[test]
fn hello_shows_seven_cards_that_lift() {
    let mut game = Tester::new(hello::game());
    let (names, flat) = (cards(&mut game), game.snapshot());
    assert!(names.len() == 7 && game.hover(&names[2]).settle().snapshot() != flat);
}

#[test]
fn hand_draws_reorders_and_discards() {
    let mut game = Tester::new(hand::game(1));
    let dealt = cards(game.settle().click("deck"));
    assert_eq!(dealt.len(), 6);
    assert_eq!(cards(game.drag(&dealt[0], &dealt[2]))[2], dealt[0]);
    assert!(
        game.drag(&dealt[4], "pile")
            .settle()
            .find(&dealt[4])
            .unwrap()
            .y
            < 120
    );
}

#[test]
fn klondike_moves_by_its_rules_undoes_and_can_be_won() {
    let mut game = Tester::new(klondike::Klondike::new(1));
    let (dealt, zones) = (game.settle().app().piles.clone(), game.app().zones);
    assert_eq!(
        zones.columns.map(|column| dealt[column].len()),
        [1, 2, 3, 4, 5, 6, 7]
    );
    for _ in 0..25 {
        game.click("stock").settle();
    }
    assert_eq!(game.app().piles, dealt);
    assert_eq!(game.click("Undo").app().piles[zones.waste].len(), 24);

    let piles = &mut game.app_mut().piles;
    piles.iter_mut().for_each(Vec::clear);
    for (suit, foundation) in Suit::ALL.into_iter().zip(zones.foundations) {
        piles[foundation] = (1..=11).map(|rank| PlayingCard::new(suit, rank)).collect();
    }
    for (suit, column) in Suit::ALL.into_iter().zip(zones.columns) {
        piles[column] = vec![
            PlayingCard::new(suit, 13).facing(suit != Suit::Clubs),
            PlayingCard::new(suit, 12),
        ];
    }
    game.settle().drag("clubs-queen", "spades-queen").settle();
    assert_eq!(game.app().piles[zones.columns[0]].len(), 2);
    assert!(game.click("clubs-queen").settle().sees("You win!"));
}

#[test]
fn klondike_keeps_its_52_cards_from_a_monkey() {
    let (mut game, mut rng) = (Tester::new(klondike::Klondike::new(1)), Rng::new(3));
    for _ in 0..100_000 * crate::effort() {
        assert_eq!(
            game.monkey(&mut rng)
                .app()
                .piles
                .iter()
                .map(Vec::len)
                .sum::<usize>(),
            52
        );
    }
}

#[test]
fn embed_draws_cards_over_its_own_scene_and_takes_a_drop() {
    let seed = (0..)
        .find(|&seed| PlayingCard::shuffled(seed)[4].rank > 8)
        .unwrap();
    let (mut game, mut input, mut frame) = (
        embed::Siege::new(seed),
        Input::new(),
        vec![0; 320 * 200 * 4],
    );
    game.update(&input, Duration::ZERO);
    game.draw(&mut frame).unwrap();
    let picture = Sprite::from_rgba(&frame, (320, 200)).unwrap();
    assert_eq!(picture.get((0, 0)), Color::rgb(40, 44, 110));
    assert_eq!(
        picture.get((179 + 5, 172 + 5)),
        art::standard()[PlayingCard::shuffled(seed)[4].name()].get((5, 5))
    );
    let moved = |x, y| PointerMoved(Point::new(x, y));
    [
        moved(200, 190),
        Pressed(Button::Primary),
        moved(250, 80),
        Released(Button::Primary),
    ]
    .into_iter()
    .for_each(|event| input.push(event));
    game.update(&input, Duration::ZERO);
    assert_eq!(game.beaten, 1);
}

#[test]
fn spreads_writes_twenty_pictures() {
    let sandbox = crate::Sandbox::new();
    spreads::write_spreads(&sandbox.path("out")).unwrap();
    assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 20);
    assert_eq!(
        Sprite::load(sandbox.path("out/spread-07.png"))
            .unwrap()
            .get((76, 180)),
        Color::INK
    );
}

#[test]
fn uno_starts_a_game() {
    assert!(
        Tester::new(uno::game(1))
            .press(Key::Enter)
            .settle()
            .sees("Hint")
    );
}

#[test]
fn the_example_bot_beats_the_baseline() {
    assert!(bot::wins(2000).unwrap() > 1100);
}

#[test]
fn workshop_opens_the_decks_and_plays_one() {
    let store = std::rc::Rc::new(felt320::store::MemoryStore::new());
    assert!(
        Tester::new(workshop::game(store).unwrap())
            .click("Play")
            .settle()
            .sees("End turn")
    );
}
