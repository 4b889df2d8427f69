//! The kit's table and menus, played through the three examples.

use crate::{crazy_eights, effort, freecell, hearts};
use felt320::{
    app::Request,
    host::Tester,
    input::InputEvent,
    kit::{Context, Format, Part, Playable, Records, Standings, Wish, prelude::*},
    rules::{Match, Setup},
    store::{Change, Store},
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

pub fn store<R: Playable>(screen: &Screen<R>) -> Rc<dyn Store> {
    screen.app().stage().saves.store().clone()
}

/// Every saved match, the latest first.
fn all_saved<R: Playable>(store: &dyn Store) -> Vec<Match<R>> {
    let records = store.list(&format!("{}/matches", R::NAME)).unwrap();
    let read =
        |(_, json): &(String, String)| Format::<R>::read(&Records, json.as_bytes()).unwrap().game;
    records.iter().map(read).collect()
}

pub fn saved<R: Playable>(screen: &Screen<R>) -> Match<R> {
    all_saved(&*store(screen)).remove(0)
}

pub fn moves<R: Playable>(screen: &Screen<R>) -> Vec<String> {
    let game = saved(screen);
    let log = game.log().unwrap().iter().flatten();
    log.map(|(_, act)| act.to_string()).collect()
}

pub fn faces(screen: &mut Tester<impl App>) -> Vec<String> {
    let is_face = |name: &String| name != "back" && art::standard().get(name).is_some();
    screen.names().into_iter().filter(is_face).collect()
}

/// Does what the hint says, with keys alone.
pub fn follow_hint<R: Playable>(screen: &mut Screen<R>) {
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
    assert!(screen.sees("Easy") && screen.sees(" of 1 ("));
    screen
        .click("Back")
        .send([InputEvent::File { name, bytes }]);
    assert!(screen.settle().sees("the match!"));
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
    assert!(screen.sees("Frog passed a card"));
    let table = faces(screen.click("Back").click("Resume").settle());
    let mut next_day = Tester::new(hearts::game().app(Saves::new(store(&screen)), 2));
    assert_eq!(faces(next_day.press(Key::Enter).settle()), table);
    assert!(
        next_day
            .press(Key::Escape)
            .click("Moves so far")
            .sees("Frog passed a card")
    );
    next_day.click("Back").click("Resume").settle();
    for _ in 0..13 {
        follow_hint(&mut next_day);
    }
    assert!(next_day.sees("Round 1") && next_day.sees("to 100"));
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
    let kind = "freecell/matches";
    let (name, good) = store(&screen).list(kind).unwrap().remove(0);
    for (from, to, words) in [
        ("spades-6", "spades-7", "is not legal"),
        ("\"freecell", "\"spider", "match of spider"),
        ("game_version\":1", "game_version\":9", "a newer freecell"),
        ("\"version\":1", "\"version\":3", "needs a newer felt320"),
        ("\"seed\"", "se?", "it is damaged, at character"),
        ("]],", "", "damaged"),
    ] {
        let bad = good.replacen(from, to, 1);
        let store = Saves::in_memory().store().clone();
        store.write(&[Change::put(kind, &name, &bad)]).unwrap();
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
        assert_eq!(store.get(kind, &name).unwrap(), Some(bad));
        assert_eq!(store.names(kind).unwrap().len(), 2);
    }
}

#[test]
fn release_2s_matches_results_and_settings_open_whole() {
    let store = Saves::in_memory().store().clone();
    // In this order only the saves' own numbers say which was played last.
    for name in [
        "hearts-match-2",
        "hearts-match-1",
        "result-hearts-match-1",
        "hearts-settings",
    ] {
        let text =
            std::fs::read_to_string(crate::fixture(&format!("v1-kit-saves/{name}.txt"))).unwrap();
        store.write(&[Change::put("saves", name, text)]).unwrap();
    }
    store
        .write(&[Change::put("saves", "hearts-match-3", "\u{fffd}")])
        .unwrap();
    for _ in 0..2 {
        let mut screen = Tester::new(hearts::game().app(Saves::new(store.clone()), 1));
        assert!(screen.click("Statistics").sees("0 of 1 (0%)") && screen.sees("41"));
        assert!(screen.click("Back").click("Set up").sees("To 50") && screen.sees("Hard"));
        screen.click("Back").click("Saved matches");
        assert!(screen.sees("won with") && screen.sees("hearts-match-3 cannot be read"));
        screen.click("Back").click("Continue").settle();
        assert!(screen.sees("Your lead") && faces(&mut screen).contains(&"hearts-queen".into()));
    }
    assert_eq!(store.names("saves").unwrap(), ["hearts-settings"]);
}

#[test]
fn a_deal_that_nobody_has_moved_in_is_the_one_to_continue() {
    let mut first = dealt(freecell::game(), 1);
    first.click("spades-6").settle();
    let open = |game: Game<_>| Tester::new(game.app(Saves::new(store(&first)), 1));
    open(freecell::game().with_settings(|settings| settings.seed = Some(617))).settle();
    let mut reloaded = open(freecell::game());
    assert!(
        reloaded
            .press(Key::Enter)
            .settle()
            .press(Key::Escape)
            .sees("Deal 617")
    );
}

#[test]
fn a_deal_that_is_given_up_counts_as_lost_and_is_not_kept() {
    let mut screen = dealt(freecell::game(), 1);
    screen
        .click("spades-6")
        .settle()
        .press(Key::Escape)
        .click("Title")
        .click("Saved matches");
    assert!(screen.sees("Deal 1, 1 move") && !screen.sees("1 moves"));
    screen
        .click("Resume")
        .settle()
        .press(Key::Escape)
        .click("New deal");
    assert!(screen.sees("It counts as lost"));
    screen
        .click("Give up")
        .settle()
        .press(Key::Escape)
        .click("New deal")
        .settle();
    assert_eq!(all_saved::<freecell::FreeCell>(&*store(&screen)).len(), 1);
    assert!(
        screen
            .press(Key::Escape)
            .click("Title")
            .click("Statistics")
            .sees("0 of 1 (0%)")
    );
}

#[test]
fn only_a_deal_that_there_is_can_be_set_up() {
    let mut screen = Tester::new(freecell::game().app(Saves::in_memory(), 1));
    screen
        .click("Set up")
        .type_text("999999999")
        .press(Key::Enter);
    assert!(screen.sees("numbered from 1 to 32000") && screen.click("Deal").sees("Set up"));
}

#[test]
fn a_finger_chooses_a_card_to_pass_with_one_tap_and_sees_what_came_back() {
    let mut screen = dealt(hearts::game(), 5);
    let hand = faces(&mut screen);
    for (card, count) in hand[10..].iter().zip(1..) {
        assert!(screen.tap(card).settle().sees(&format!("{count} of 3")));
    }
    assert!(screen.tap(&hand[0]).sees("one too many") && !screen.sees("press S"));
    let glow = |screen: &mut Screen<hearts::Hearts>| {
        let picture = screen.snapshot();
        Rect::new(0, 160, 320, 40)
            .points()
            .filter(|&at| picture.get(at) == Color::SKY)
            .count()
    };
    assert_eq!(glow(&mut screen), 0);
    screen.settle().tap("Pass").settle();
    assert_eq!(
        moves(&screen)[..3],
        [10, 11, 12].map(|i| format!("pass {}", hand[i]))
    );
    assert!(glow(&mut screen) > 50);
}

#[test]
fn two_windows_that_play_on_in_one_match_keep_both() {
    let mut first = dealt(freecell::game(), 1);
    let mut second = Tester::new(freecell::game().app(Saves::new(store(&first)), 1));
    second.click("Continue").settle();
    first.click("spades-6").settle();
    assert!(second.click("clubs-9").sees("Both are kept"));
    assert_eq!(all_saved::<freecell::FreeCell>(&*store(&first)).len(), 2);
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
        assert!(!all_saved::<R>(&*store(&screen)).is_empty());
    }
    thrash(crazy_eights::game, 7);
    thrash(hearts::game, 4);
    thrash(freecell::game, 1);
    thrash(crate::spades::game, 4);
    thrash(crate::gin_rummy::game, 2);
    thrash(crate::dungeon::game, 1);
    thrash(crate::support::stakes::game, 6);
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
    assert!(moves(&screen).is_empty());
}
