//! Last Card inside another game, and with names of the players' own.

use crate::games::uno::table::{ME, game, open, situation};
use felt320::{
    app::Request,
    game_prelude::*,
    games::uno::{self, Character, LastCard, Level, Match, Outcome, Phase, Rules, Setup},
    host::Tester,
    rules::Seat,
    store::MemoryStore,
};
use std::{rc::Rc, time::Duration};

fn plain(color: Color) -> Sprite {
    Sprite::from_fn((8, 8), |_| color)
}

/// One round, which seat 0 wins by playing its last card.
fn about_to_win() -> Match {
    let is_due = |round: &felt320::games::uno::Round| {
        let card = round.view(ME).playable().next();
        let is_plain = card.is_some_and(|card| card.face.points() < 20);
        round.phase() == Phase::Turn(ME) && round.hand(ME).len() == 1 && is_plain
    };
    situation(Rules::default(), is_due).with_target(0)
}

#[test]
fn the_outcome_comes_once_the_last_card_has_landed() {
    let before = about_to_win();
    let points = before.round().hand_points(Seat(1));
    let mut screen = Tester::new(LastCard::mini_game(before.clone()));
    screen
        .settle()
        .click(before.round().hand(ME)[0].face.name());
    assert!(game(&screen).winner().is_some());
    assert_eq!(
        screen.advance(Duration::from_millis(100)).app().outcome(),
        None
    );
    let outcome = screen.settle().app().outcome().unwrap().clone();
    assert_eq!(
        (outcome.winner, outcome.won, outcome.scores),
        (ME, true, vec![points, 0])
    );
    for absent in ["Title", "Play again", "Save replay"] {
        assert!(!screen.sees(absent), "{absent}");
    }
    assert_eq!(screen.press(Key::Enter).pace(), Pace::Quit);
    assert!(screen.app().outcome().is_some());
}

#[test]
fn a_host_gets_the_outcome_as_a_result_and_none_if_the_player_gives_up() {
    let host = |_: &mut Frame, stage: &mut Stage<Vec<Outcome>>| {
        let outcome = stage.result::<Outcome>();
        stage.state.extend(outcome);
    };
    let round = about_to_win();
    let mut screen = Tester::new(Scenes::new(Vec::new(), host));
    screen
        .app_mut()
        .stage_mut()
        .push_app(LastCard::mini_game(round.clone()));
    screen
        .settle()
        .press(Key::Escape)
        .click("Leave")
        .click("Give up");
    assert!(!screen.settle().sees("Hint") && screen.app().stage().state.is_empty());
    screen
        .app_mut()
        .stage_mut()
        .push_app(LastCard::mini_game(round.clone()));
    screen.settle().click(round.round().hand(ME)[0].face.name());
    screen.settle().click("Continue");
    assert_eq!(screen.app().stage().state.len(), 1);
    let is_sound = |request: &Request| request.is_sound();
    assert!(screen.take_requests().iter().all(is_sound));
}

#[test]
fn a_host_dresses_the_table_and_leaves_parts_out() {
    let [face, wood, back, panel] = [0x01_0203, 0x04_0506, 0x07_0809, 0x0a_0b0c].map(Color::hex);
    let mut theme = felt320::ui::Theme::default();
    theme
        .sprites
        .insert("panel", Sprite::from_fn((12, 12), |_| panel));
    let cast = ["Ann", "{red}Bo"].map(|name| Character::new(name, &plain(face)));
    let round = Match::new(&Setup::new(3, 1).unwrap(), 1, Level::Easy);
    let dressed = LastCard::mini_game(round)
        .with_cast(cast)
        .with_backdrop(&plain(wood))
        .with_art(&Atlas::from_iter([("Back", plain(back))]))
        .with_theme(theme)
        .with_hint(false);
    let mut screen = Tester::new(dressed);
    let picture = screen.settle().snapshot();
    for color in [face, wood, back, panel] {
        let points = Rect::from(Size::SCREEN).points();
        assert!(points.filter(|&at| picture.get(at) == color).count() > 500);
    }
    assert!(screen.sees("Ann") && screen.sees("{red}Bo") && screen.sees("Owl"));
    assert!(!screen.sees("Hint"));
    assert!(!screen.press(Key::Escape).sees("Save replay"));
}

#[test]
fn a_players_name_is_kept_in_the_settings_the_save_and_the_replay() {
    let store = Rc::new(MemoryStore::new());
    let start = || Tester::new(LastCard::new(1).with_store(store.clone()));
    let mut screen = start();
    screen
        .click("Set up")
        .click("Names")
        .type_text("Wren")
        .press(Key::Enter);
    assert!(screen.click("Deal").settle().sees("Wren"));
    let replay = Match::from_replay(&game(&screen).to_replay()).unwrap();
    assert_eq!([0, 1].map(|seat| replay.name(Seat(seat))), ["Wren", "Fox"]);
    assert!(start().click("Continue").settle().sees("Wren"));
    assert!(start().click("Play").settle().sees("Wren"));
}

#[test]
fn a_name_is_short_and_stays_text() {
    let names = ["", " \u{1b}[2J a very long name "];
    let named = about_to_win().with_names(names);
    assert_eq!(named.name(Seat(1)), "\u{fffd}[2J a very");
    let mut told = Vec::new();
    uno::game()
        .narrate(named.clone().into(), &mut told)
        .unwrap();
    assert!(!told.contains(&0x1b));
    assert!(open(named).sees("You"));
}

#[test]
fn other_screens_share_last_cards_preferences() {
    let store = Rc::new(MemoryStore::new());
    let mut options = Scenes::new((), Options::new());
    options.stage_mut().push(Options::new());
    Tester::new(options.with_saves(Saves::new(store.clone())))
        .press(Key::Right)
        .settle();
    assert!(
        Tester::new(LastCard::new(1).with_store(store))
            .click("Options")
            .sees("Fast")
    );
}
