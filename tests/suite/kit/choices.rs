//! What the ready table asks for beyond a card, and what it lets the player look at.

use super::table::{Screen, dealt, faces, follow_hint, moves, saved, store};
use crate::{dungeon, freecell, gin_rummy, spades, support::stakes};
use felt320::{
    host::Tester,
    input::{Button, InputEvent},
    kit::{Playable, prelude::*},
};
use std::time::Duration;

/// The cards along the bottom of the screen, from the left.
fn hand<R: Playable>(screen: &mut Screen<R>) -> Vec<String> {
    let mut cards: Vec<_> = faces(screen)
        .into_iter()
        .map(|name| (screen.find(&name).unwrap(), name))
        .collect();
    cards.retain(|(at, _)| at.y > 155);
    cards.sort_by_key(|(at, _)| at.x);
    cards.into_iter().map(|(_, name)| name).collect()
}

fn in_the_dungeon() -> Screen<dungeon::rules::Dungeon> {
    let mut screen = dealt(dungeon::game(), 3);
    screen.click("Enter").settle();
    screen
}

#[test]
fn a_bid_is_one_click_or_one_key_with_the_hand_in_reach() {
    for way in 0..3 {
        let mut screen = dealt(spades::game(), 3);
        assert_eq!(hand(&mut screen).len(), 13);
        match way {
            0 => screen.tap("3"),
            1 => screen.press(Key::Char('3')),
            _ => [Key::Right; 4]
                .into_iter()
                .fold(&mut screen, |screen, key| screen.press(key).settle())
                .press(Key::Enter),
        };
        assert_eq!(moves(screen.settle())[0], "bid 3", "way {way}");
    }
}

#[test]
fn a_seat_is_aimed_at_and_then_an_amount_is_slid_to() {
    let mut screen = dealt(
        stakes::game().with_settings(|settings| settings.seats = 3),
        1,
    );
    screen.click("Pay").settle().press(Key::Escape).settle();
    assert!(!screen.sees("Paused"));
    screen.click("Pay").settle().click("Owl").settle();
    screen.click("+").settle().click("+").settle();
    assert!(
        screen
            .click("Pay 15")
            .advance(Duration::from_millis(100))
            .sees("Thanks for 15")
    );
    assert_eq!(moves(&screen), ["pay seat-2 15"]);
}

#[test]
fn someone_who_is_out_can_skip_to_the_end() {
    let mut screen = dealt(
        stakes::game().with_settings(|settings| settings.seats = 3),
        1,
    );
    screen.click("Pay").settle().click("Fox").settle();
    let more = screen.find("+").unwrap();
    screen
        .click_at(more - (13, 0))
        .settle()
        .click("Pay 42")
        .settle();
    assert!(screen.sees("Round 1 of 6"));
    assert!(screen.click("Skip to the end").settle().sees("Last to pay"));
    assert!(saved(&screen).winners().is_some());
}

#[test]
fn a_card_is_aimed_by_clicks_by_a_drag_by_taps_and_by_keys() {
    const SECOND_FOE: (i32, i32) = (190, 60);
    for way in 0..4 {
        let mut screen = in_the_dungeon();
        let card = screen.find("Strike").unwrap();
        match way {
            0 => screen.click_at(card).settle().click_at(SECOND_FOE),
            1 => screen.drag_at(card, SECOND_FOE),
            2 => screen
                .tap_at(card)
                .settle()
                .tap("Strike")
                .settle()
                .tap_at(SECOND_FOE),
            _ => screen
                .move_to(card)
                .press(Key::Enter)
                .settle()
                .press(Key::Right)
                .press(Key::Enter),
        };
        let game = saved(screen.settle());
        let lives = game
            .view(None)
            .pile("foes")
            .iter()
            .map(|seen| game.state().foe(seen.card.unwrap()).unwrap().life)
            .collect::<Vec<_>>();
        assert_eq!(lives[0] - lives[1], 6, "way {way}");
    }
}

#[test]
fn a_card_that_is_aimed_at_nothing_goes_back() {
    let mut screen = in_the_dungeon();
    let card = screen.find("Strike").unwrap();
    screen.drag_at(card, (20, 60)).settle();
    screen.click_at(card).settle().click_at((20, 60)).settle();
    assert_eq!(moves(&screen), ["enter"]);
    assert!(screen.find("End turn").is_some());
}

#[test]
fn what_the_rules_tell_shows_at_a_table_for_one() {
    let mut screen = in_the_dungeon();
    assert!(
        screen
            .click("End turn")
            .advance(Duration::from_millis(1200))
            .sees("Rat hit you for")
    );
}

#[test]
fn an_arranged_hand_outlasts_a_reload_and_a_move_and_is_in_no_record() {
    let mut screen = dealt(gin_rummy::game(), 3);
    let (mut order, record) = (
        hand(&mut screen),
        store(&screen).list("gin-rummy/matches").unwrap(),
    );
    assert!(screen.find("Sort").is_none());
    let sorted = order.clone();
    let from = screen.find(&order[0]).unwrap();
    screen.drag_at(from, (290, from.y)).settle();
    order.rotate_left(1);
    assert_eq!(hand(&mut screen), order);
    assert_eq!(store(&screen).list("gin-rummy/matches").unwrap(), record);

    let mut reloaded = Tester::new(gin_rummy::game().app(Saves::new(store(&screen)), 2));
    assert_eq!(hand(reloaded.click("Continue").settle()), order);
    assert_eq!(hand(reloaded.click("Take").settle())[..10], order);
    let thrown = order.remove(3);
    reloaded.click(&thrown).settle();
    assert_eq!(hand(&mut reloaded)[..9], order);
    assert_eq!(hand(reloaded.click("Sort").settle())[..3], sorted[..3]);
}

#[test]
fn the_first_format_of_arranged_hands_opens() {
    let mut screen = dealt(gin_rummy::game(), 3);
    let name = store(&screen).names("gin-rummy/matches").unwrap().remove(0);
    let fixture = std::fs::read_to_string(crate::fixture("v1-hands.json")).unwrap();
    let change =
        felt320::store::Change::put("gin-rummy/hands", "1", fixture.replace("MATCH", &name));
    store(&screen).write(&[change]).unwrap();
    screen = Tester::new(gin_rummy::game().app(Saves::new(store(&screen)), 2));
    assert_eq!(
        hand(screen.click("Continue").settle())[..2],
        ["diamonds-queen", "clubs-2"]
    );
}

#[test]
fn a_card_is_inspected_and_a_pile_is_browsed() {
    let mut screen = in_the_dungeon();
    let right_click = [
        InputEvent::Pressed(Button::Secondary),
        InputEvent::Released(Button::Secondary),
    ];
    screen.hover("Rat").send(right_click).settle();
    assert!(screen.sees("Small and never alone") && screen.sees("will hit for"));
    screen
        .press(Key::Escape)
        .settle()
        .click("End turn")
        .settle();
    assert!(screen.press(Key::Char('l')).settle().sees("Discards: 5"));
    assert_eq!(moves(screen.click("Close").settle()), ["enter", "end-turn"]);
}

#[test]
fn a_score_sheet_has_the_games_rows_and_folds_away() {
    let mut screen = dealt(spades::game(), 3);
    for _ in 0..14 {
        follow_hint(&mut screen);
    }
    assert!(
        ["Tricks", "Contract", "Us", "Them", "Total, to 500"]
            .iter()
            .all(|words| screen.sees(words))
    );
    assert!(!screen.click("Hide").settle().sees("Contract"));
    assert!(screen.click("Next round").settle().sees("Bid "));
}

#[test]
fn people_at_one_screen_are_partners_unless_they_choose_not_to_be() {
    for (are_rivals, people) in [(false, [0, 2]), (true, [0, 1])] {
        let mut screen = Tester::new(spades::game().app(Saves::in_memory(), 1));
        screen.click("Set up").click("People").settle();
        if are_rivals {
            screen.click("People play as");
        }
        screen.click("Deal").settle();
        let players = &screen.app().stage().state.full_match().unwrap().players;
        assert_eq!(
            Vec::from_iter((0..4).filter(|&seat| players[seat].bot.is_none())),
            people
        );
    }
}

#[test]
fn hints_win_freecell_even_with_a_reload_before_each() {
    let mut screen = dealt(freecell::game(), 7);
    let mut positions = Vec::new();
    for _ in 0..300 {
        let game = saved(&screen);
        if game.outcome().is_some() {
            return assert_eq!(game.winners(), Some(vec![Seat(0)]));
        }
        let position = game.view(None).piles().to_vec();
        assert!(!positions.contains(&position));
        positions.push(position);
        screen = Tester::new(freecell::game().app(Saves::new(store(&screen)), 1));
        follow_hint(screen.click("Continue").settle());
    }
    panic!("it was not won");
}
