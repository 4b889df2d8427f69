//! The kit's table and menus, played through the three examples.

use crate::{crazy_eights, effort, freecell, hearts};
use felt320::{
    app::Request,
    host::Tester,
    input::InputEvent,
    kit::{Context, Library, Part, Playable, Standings, Wish, prelude::*},
    rules::{Match, Setup},
    store::Store,
};
use std::{rc::Rc, time::Duration};

pub type Screen<R> = Tester<Scenes<Context<R>>>;

pub fn dealt<R: Playable>(game: Game<R>, seed: u64) -> Screen<R> {
    let game = game.with_settings(move |settings| {
        settings.seed = Some(seed);
        settings.bot = "search:1".into();
    });
    let mut screen = Tester::new(game.app(Saves::in_memory(), 1));
    screen.settle();
    screen
}

fn store<R: Playable>(screen: &Screen<R>) -> Rc<dyn Store> {
    screen.app().stage().saves.store().clone()
}

/// The latest match, as it was saved.
fn saved<R: Playable>(screen: &Screen<R>) -> Match<R> {
    let shelved = Library::list::<R>(&mut Saves::new(store(screen))).remove(0);
    let record = shelved.record::<R, R::Options>().unwrap();
    record.replay(record.options.clone()).unwrap()
}

fn moves<R: Playable>(screen: &Screen<R>) -> Vec<String> {
    let game = saved(screen);
    let log = game.log().unwrap().iter().flatten();
    log.map(|(_, act)| act.to_string()).collect()
}

pub fn faces(screen: &mut Tester<impl App>) -> Vec<String> {
    let is_face = |name: &String| name != "back" && art::standard().get(name).is_some();
    screen.names().into_iter().filter(is_face).collect()
}

/// Does what the hint says, with keys alone.
fn follow_hint<R: Playable>(screen: &mut Screen<R>) {
    screen.press(Key::Char('h')).settle().press(Key::Enter);
    screen.settle();
}

#[test]
fn crazy_eights_is_played_to_its_end_by_keys_and_counted() {
    let game = crazy_eights::game().with_settings(|settings| settings.target = 0);
    let mut screen = dealt(game, 3);
    for _ in 0..200 {
        if screen.sees("the match!") {
            break;
        }
        follow_hint(&mut screen);
    }
    assert!(saved(&screen).winners().is_some());
    screen.click("Save replay").settle();
    let is_export = |request: &Request| matches!(request, Request::Export { .. });
    let Some(Request::Export { name, bytes }) = screen.take_requests().into_iter().find(is_export)
    else {
        panic!("no replay");
    };
    screen.click("Title").click("Statistics");
    assert!(screen.sees("Easy") && screen.find("1").is_some());
    screen
        .click("Back")
        .send([InputEvent::File { name, bytes }]);
    assert!(screen.settle().sees("the round!"));
    assert!(screen.click("Next seat").click("Close").sees("Continue"));
}

/// A deal in which seat 0 holds an eight, a card that cannot be played, and one that can.
fn eights_with_choices() -> (u64, [String; 3]) {
    let found = (0..99).find_map(|seed| {
        let game: Match<crazy_eights::Eights> = Match::new(Setup::new(4, seed, ())).unwrap();
        let view = game.view(Some(Seat(0)));
        let legal = view.legal();
        let hand = || view.pile(("hand", 0)).iter().filter_map(|seen| seen.card);
        let fits = |card: &PlayingCard| legal.iter().any(|act| act.card == Some(*card));
        let eight = hand().find(|card| card.rank == 8)?;
        let misfit = hand().find(|card| !fits(card))?;
        let plain = hand().find(|card| fits(card) && card.rank != 8)?;
        Some((
            seed,
            [eight, misfit, plain].map(|card| card.name().to_owned()),
        ))
    });
    found.unwrap()
}

#[test]
fn a_card_is_refused_with_its_reason_and_an_eight_asks_for_a_suit() {
    let (seed, [eight, misfit, _]) = eights_with_choices();
    let mut screen = dealt(crazy_eights::game(), seed);
    assert!(screen.click(&misfit).sees("Match the suit or the rank"));
    screen.settle().click(&eight).click("Cancel").settle();
    screen.click(&eight).click("Spades");
    assert_eq!(moves(&screen), [format!("play {eight} spades")]);
}

#[test]
fn a_card_is_played_once_by_a_drag_a_double_click_or_two_taps() {
    let (seed, [.., plain]) = eights_with_choices();
    for way in 0..3 {
        let mut screen = dealt(crazy_eights::game(), seed);
        match way {
            0 => screen.drag(&plain, "discards"),
            1 => screen.double_click(&plain),
            _ => screen.tap(&plain).settle().tap(&plain),
        };
        assert_eq!(moves(&screen)[0], format!("play {plain}"));
        let own = saved(screen.settle());
        assert_eq!(
            own.log().unwrap()[0]
                .iter()
                .filter(|(seat, _)| seat.0 == 0)
                .count(),
            1
        );
    }
}

#[test]
fn hearts_passes_three_together_and_is_resumed() {
    let mut screen = dealt(hearts::game(), 5);
    let hand = faces(&mut screen);
    assert!(screen.sees("Choose three to pass left") && screen.find("Hint").is_some());
    for card in [&hand[0], &hand[1], &hand[2], &hand[1], &hand[3]] {
        screen.click(card).settle();
    }
    screen.click("Pass").settle();
    let passed = [0, 2, 3].map(|i| format!("pass {}", hand[i]));
    assert_eq!(moves(&screen)[..3], passed);

    screen.press(Key::Escape).click("Moves so far");
    assert!(screen.sees("Fox: pass a card") || screen.sees("Frog: pass a card"));
    let table = faces(screen.click("Back").click("Resume").settle());
    let mut next_day = Tester::new(hearts::game().app(Saves::new(store(&screen)), 2));
    assert_eq!(faces(next_day.press(Key::Enter).settle()), table);
    assert!(
        next_day
            .press(Key::Escape)
            .click("Moves so far")
            .sees(": pass a card")
    );
    next_day.click("Back").click("Resume").settle();
    for _ in 0..13 {
        follow_hint(&mut next_day);
    }
    assert!(next_day.sees("Round 1, to 100"));
    assert!(next_day.press(Key::Enter).settle().sees("pass right"));
}

#[test]
fn on_a_shared_screen_a_hand_shows_only_to_its_owner() {
    let game = crazy_eights::game().with_settings(|settings| {
        settings.people = 2;
        settings.seats = 3;
        settings.target = 0;
    });
    let mut screen = dealt(game, 4);
    let mut truth: Match<crazy_eights::Eights> = Match::new(Setup::new(3, 4, ())).unwrap();
    let mut hand_overs = 0;
    for _ in 0..200 {
        let public = truth.view(None);
        let shows_secret = |name: &String| public.unseen().any(|card| card.name() == name);
        if screen.sees("look away") || truth.outcome().is_some() {
            assert!(!faces(&mut screen).iter().any(shows_secret));
            if truth.outcome().is_some() {
                break;
            }
            hand_overs += 1;
            screen.click("Show my cards").settle();
        }
        let own = truth.view(truth.to_act());
        assert!(
            !faces(&mut screen)
                .iter()
                .any(|name| own.unseen().any(|card| card.name() == name))
        );
        follow_hint(&mut screen);
        truth = saved(&screen);
    }
    assert!(hand_overs > 4 && truth.outcome().is_some());
}

#[test]
fn freecell_moves_by_click_and_drag_and_takes_a_move_back() {
    let mut screen = dealt(freecell::game(), 1);
    assert!(screen.click("diamonds-jack").sees("nowhere to go"));
    screen.settle().click("spades-6").settle();
    assert!(
        screen
            .drag("clubs-9", "cell-0")
            .settle()
            .find("clubs-9")
            .is_some()
    );
    assert_eq!(moves(&screen), ["move spades-6 cell-0"]);
    screen
        .drag("clubs-9", "cell-3")
        .settle()
        .press(Key::Char('u'))
        .settle();
    assert_eq!(moves(&screen).len(), 1);
    assert!(screen.press(Key::Escape).sees("Deal 1"));
    screen
        .click("Title")
        .click("Set up")
        .type_text("617")
        .press(Key::Enter);
    assert!(screen.settle().press(Key::Escape).sees("Deal 617"));
}

#[test]
fn a_save_that_cannot_be_played_is_told_of_and_left_as_it_is() {
    let mut screen = dealt(freecell::game(), 1);
    screen.click("spades-6").settle();
    let name = "freecell-match-1";
    let good = store(&screen).get("saves", name).unwrap().unwrap();
    for (from, to, words) in [
        ("spades-6", "spades-7", "is not legal"),
        ("\\\"freecell", "\\\"spider", "match of spider"),
        (
            "game_version\\\":1",
            "game_version\\\":9",
            "a newer freecell",
        ),
        ("version 1\n", "version 2\n", "a newer game"),
        ("serial", "se?", "damaged"),
    ] {
        let bad = good.replacen(from, to, 1);
        let saves = Saves::in_memory();
        let store = saves.store().clone();
        store
            .write(&[felt320::store::Change::put("saves", name, &bad)])
            .unwrap();
        let mut screen = Tester::new(freecell::game().app(Saves::new(store.clone()), 1));
        screen
            .press(Key::Char('c'))
            .advance(Duration::from_millis(100));
        assert!(
            screen.names().join(" ").contains(words),
            "{:?}",
            screen.names()
        );
        screen.click("Set up").type_text("1").press(Key::Enter);
        screen.settle().click("spades-6").settle();
        assert_eq!(store.get("saves", name).unwrap(), Some(bad));
        assert!(store.get("saves", "freecell-match-2").unwrap().is_some());
    }
}

#[test]
fn it_runs_inside_another_game_with_a_scene_replaced() {
    let own_scores = |frame: &mut Frame, stage: &mut Stage<Context<crazy_eights::Eights>>| {
        if stage
            .ui
            .menu(&mut frame.canvas, Rect::new(0, 0, 90, 20), ["Cash in"])
            .is_some()
        {
            stage.pop_with(Wish::Leave);
        }
    };
    let game = crazy_eights::game().with_scene(Part::Scores, move |_| own_scores);
    let game = game.with_settings(|settings| {
        settings.people = 0;
        settings.bot = "random".into();
        settings.target = 0;
    });
    let host = |_: &mut Frame, stage: &mut Stage<Option<Standings>>| {
        stage.state = stage.result().or(stage.state.take());
    };
    let mut screen = Tester::new(Scenes::new(None, host));
    screen.app_mut().stage_mut().push_app(game.mini_game(1));
    screen.settle().click("Cash in").settle();
    let standings = screen.app().stage().state.as_ref().unwrap();
    assert!(standings.winners.is_some() && standings.totals.iter().sum::<i32>() > 0);
}

#[test]
fn a_monkey_breaks_none_of_them() {
    fn thrash<R: Playable>(game: impl Fn() -> Game<R>, seats: usize) {
        let mut rng = Rng::new(seats as u64);
        let start = || {
            let game = game().with_settings(move |settings| {
                settings.seats = seats;
                settings.people = seats.min(2);
            });
            dealt(game, 9)
        };
        let mut screen = start();
        for _ in 0..1500 * effort() {
            if screen.monkey(&mut rng).pace() == Pace::Quit {
                screen = start();
            }
        }
        let mut saves = Saves::new(store(&screen));
        for shelved in Library::list::<R>(&mut saves) {
            let record = shelved.record::<R, R::Options>().unwrap();
            assert!(record.replay::<R>(record.options.clone()).is_ok());
        }
    }
    thrash(crazy_eights::game, 7);
    thrash(hearts::game, 4);
    thrash(freecell::game, 1);
}

#[test]
fn a_double_click_that_skips_the_deal_plays_no_card() {
    let (seed, [.., plain]) = eights_with_choices();
    let at = dealt(crazy_eights::game(), seed).find(&plain).unwrap();
    let game = crazy_eights::game().with_settings(move |settings| settings.seed = Some(seed));
    let mut screen = Tester::new(game.app(Saves::in_memory(), 1));
    screen
        .advance(Duration::from_millis(1900))
        .double_click_at(at)
        .settle();
    assert!(screen.app().stage().saves.names().next().is_none());
}
