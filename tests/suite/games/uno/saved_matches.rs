//! Last Card's saves, as a player meets them on the screen.

use crate::store::saver::PlainStore;
use felt320::{
    app::{Platform, Request},
    games::uno::{self, LastCard, Level, Match, Setup},
    host::Tester,
    input::{InputEvent, Key},
    store::{Change, MemoryStore, Saves, Store},
};
use serde_json::{Value, json};
use std::{rc::Rc, time::Duration};

type Screen = Tester<LastCard>;
pub const MATCHES: &str = "last-card/matches";

fn memory() -> Rc<dyn Store> {
    Rc::new(MemoryStore::new())
}

fn title(store: &Rc<dyn Store>) -> Screen {
    Tester::new(LastCard::new(3).with_store(store.clone()))
}

/// A match for two, played by bots for `rounds` whole rounds and then until the person is to act.
pub fn after_rounds(rounds: usize, target: u32) -> Match {
    let setup = Setup::new(2, 5).unwrap();
    let mut game = Match::new(&setup, 1, Level::Normal).with_target(target);
    let mut bot = Level::Normal.bot(1);
    for _ in 0..10_000 {
        match game.round().to_act() {
            Some(seat) if game.rounds().len() > rounds && seat.index() == 0 => break,
            Some(seat) => drop(game.apply(seat, bot.decide(&game.round().view(seat)))),
            None if !game.deal_next() => break,
            None => {}
        }
    }
    game
}

pub fn as_json(game: &Match) -> Value {
    serde_json::from_reader(flate2::read::GzDecoder::new(&game.to_replay()[..])).unwrap()
}

fn keep(store: &Rc<dyn Store>, name: &str, record: &Value) {
    let change = Change::put(MATCHES, name, record.to_string());
    store.write(&[change]).unwrap();
}

pub fn stored(store: &dyn Store) -> Vec<Match> {
    let records = store.list(MATCHES).unwrap();
    let read = |(_, json): &(String, String)| Match::from_replay(json.as_bytes()).unwrap();
    records.iter().map(read).collect()
}

/// Typed lines that play some legal move, whatever the table.
pub fn any_moves(times: usize) -> String {
    let cards: String = (1..=12).map(|n| format!("{n} blue !\n")).collect();
    (cards + "red\npass\ndraw\n").repeat(times)
}

fn play_elsewhere(store: &Rc<dyn Store>, moves: &str) {
    uno::game()
        .play_in_text(
            Saves::new(store.clone()),
            0,
            &mut moves.as_bytes(),
            &mut Vec::new(),
        )
        .unwrap();
}

fn ever_sees(screen: &mut Screen, text: &str) -> bool {
    (0..30).any(|_| screen.sees(text) || screen.advance(Duration::from_secs(1)).sees(text))
}

#[test]
fn a_title_left_open_does_not_continue_a_match_that_was_finished_elsewhere() {
    for leave in [Key::Enter, Key::Char('c')] {
        let store = memory();
        keep(&store, "a", &as_json(&after_rounds(1, 250)));
        let mut stale = title(&store);
        play_elsewhere(&store, &any_moves(2500));
        let finished = stored(&*store);
        let results = store.list("last-card/results").unwrap();
        assert!(finished[0].winner().is_some());

        stale.press(leave);
        assert!(stale.sees("finished in another window") && stale.app().game().is_none());
        assert_eq!(stored(&*store), finished);
        assert_eq!(store.list("last-card/results").unwrap(), results);
    }
}

#[test]
fn continue_and_resume_open_the_match_as_it_is_now() {
    let store = memory();
    keep(&store, "a", &as_json(&after_rounds(1, 5000)));
    let (mut on_menu, mut on_list) = (title(&store), title(&store));
    on_list.click("Saved matches");
    let newer = after_rounds(3, 5000);
    keep(&store, "a", &as_json(&newer));
    assert_eq!(on_menu.click("Continue").app().game(), Some(&newer));
    assert_eq!(on_list.click("Resume").app().game(), Some(&newer));
}

#[test]
fn continue_becomes_the_default_when_another_window_starts_a_match() {
    let store = memory();
    let mut screen = title(&store);
    screen.advance(Duration::from_secs(1));
    let game = after_rounds(1, 500);
    keep(&store, "a", &as_json(&game));
    screen.move_to((5, 5)).advance(Duration::from_secs(1));
    assert_eq!(screen.press(Key::Enter).app().game(), Some(&game));
}

#[test]
fn a_stale_table_keeps_both_matches_and_says_so() {
    let store = memory();
    keep(&store, "a", &as_json(&after_rounds(1, 5000)));
    let mut stale = title(&store);
    stale.click("Continue").settle();
    let newer = after_rounds(3, 5000);
    keep(&store, "a", &as_json(&newer));
    assert!(stale.press(Key::Char('d')).sees("Both are kept"));
    stale.press(Key::Char('k')).settle();
    let ours = stale.app().game().unwrap().clone();
    assert_eq!(stored(&*store), [ours, newer]);
}

#[test]
fn options_from_two_windows_are_merged() {
    let store = memory();
    let (mut first, mut second) = (title(&store), title(&store));
    first.click("Set up");
    second.click("Set up");
    first.press(Key::Left).click("Stacking");
    second.click("Jump in").click("Back");
    second.click("Options").click("Reduced motion");
    first.click("Forced play");
    let settings = store.get("last-card/settings", "2").unwrap().unwrap();
    let settings: Value = serde_json::from_str(&settings).unwrap();
    let rules = json!(["stacking", "jump-in", "forced-play"]);
    assert_eq!(settings["options"]["rules"], rules);
    assert_eq!(settings["seats"], 3);
    let preferences = store.get("preferences", "1").unwrap().unwrap();
    assert!(preferences.contains("reduced_motion:true"));
}

#[test]
fn deals_never_push_out_a_match_under_way_and_enter_continues_the_latest() {
    let store = memory();
    let under_way = after_rounds(1, 500);
    for name in 0..12 {
        keep(&store, &name.to_string(), &as_json(&under_way));
    }
    for _ in 0..12 {
        title(&store).click("Play");
    }
    let kept = stored(&*store);
    assert_eq!(kept.iter().filter(|game| **game == under_way).count(), 12);
    assert_eq!(kept.len(), 12 + 3);
    assert_eq!(title(&store).press(Key::Enter).app().game(), Some(&kept[0]));
    assert_ne!(kept[0], under_way);
}

#[test]
fn a_finished_match_makes_way_with_a_word() {
    let store = memory();
    for name in 0..11 {
        keep(&store, &name.to_string(), &as_json(&after_rounds(1, 0)));
    }
    assert!(ever_sees(
        title(&store).click("Play"),
        "oldest finished match"
    ));
    assert_eq!(store.get(MATCHES, "0").unwrap(), None);
    assert_eq!(stored(&*store).len(), 11);
}

#[test]
fn matches_show_their_age_and_delete_asks_and_takes_one() {
    let store = memory();
    let mut record = as_json(&after_rounds(1, 500));
    keep(&store, "undated", &record);
    record["saved"] = json!(std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() - 3 * 86_400 - 60);
    keep(&store, "dated", &record);
    let mut screen = title(&store);
    screen.click("Saved matches");
    assert!(screen.sees("3 days ago") && screen.sees("earlier"));

    assert!(screen.click("Delete").sees("Delete this match?"));
    screen.press(Key::Enter).advance(Duration::from_secs(1));
    assert!(screen.double_click("Delete").sees("Delete this match?"));
    assert_eq!(stored(&*store).len(), 2);
    screen
        .advance(Duration::from_secs(1))
        .double_click("Delete");
    assert_eq!(stored(&*store).len(), 1);
    assert!(screen.sees("earlier") && !screen.sees("3 days ago"));
}

#[test]
fn a_match_that_is_played_while_delete_asks_is_not_deleted() {
    let store = memory();
    keep(&store, "a", &as_json(&after_rounds(1, 5000)));
    let mut screen = title(&store);
    screen.click("Saved matches").click("Delete");
    let newer = after_rounds(2, 5000);
    keep(&store, "a", &as_json(&newer));
    assert!(screen.click("Delete").sees("not deleted"));
    assert_eq!(stored(&*store), [newer]);
}

#[test]
fn every_trouble_is_told() {
    let plain = Rc::new(PlainStore::default());
    let store: Rc<dyn Store> = plain.clone();
    keep(&store, "a", &json!("not a match"));
    plain.is_full.set(true);
    let mut screen = title(&store);
    assert!(screen.sees("cannot be read"));
    assert!(ever_sees(screen.click("Play"), "Not saving: it is full"));
    plain.is_full.set(false);
    screen.settle().press(Key::Char('d'));
    assert!(ever_sees(&mut screen, "Saving again"));
    assert_eq!(store.list(MATCHES).unwrap().len(), 2);
}

#[test]
fn closing_a_replay_returns_to_its_list() {
    let store = memory();
    keep(&store, "a", &as_json(&after_rounds(1, 0)));
    let mut screen = title(&store);
    screen.click("Saved matches").click("Watch");
    assert!(screen.find("Resume").is_none());
    assert!(screen.press(Key::Escape).find("Resume").is_some());
}

#[test]
fn a_browser_has_no_quit_and_opens_replay_files() {
    let file = |name: &str, bytes: Vec<u8>| {
        let name = name.into();
        [InputEvent::File { name, bytes }]
    };
    let mut screen = title(&memory());
    screen.on(Platform::Browser).advance(Duration::from_secs(1));
    assert!(screen.find("Quit").is_none());
    screen.click("Saved matches").take_requests();
    let requests = screen.click("Open replay").take_requests();
    assert_eq!(requests, [Request::OpenFile]);

    screen.send(file("notes.txt", b"hello".into()));
    assert!(screen.sees("Cannot open notes.txt: not a replay"));
    screen.send(file("a.replay", after_rounds(1, 0).to_replay()));
    assert!(screen.settle().find("Open replay").is_none());
    assert!(screen.press(Key::Escape).find("Open replay").is_some());
}

#[test]
fn only_all_is_a_hundred_percent_and_only_none_is_zero() {
    let store = memory();
    let tally = json!({"level": "easy", "matches": 300, "matches_won": 1, "rounds": 241, "rounds_won": 240});
    let change = Change::put("last-card/results", "a", tally.to_string());
    store.write(&[change]).unwrap();
    let mut screen = title(&store);
    screen.click("Statistics");
    assert!(screen.sees("240 of 241 (99%)") && screen.sees("1 of 300 (1%)"));
    let shares = [0.0, 0.00001, 0.5, 0.99999, 1.0].map(|share| felt320::text::percent(share, 1));
    assert_eq!(shares, ["0.0%", "0.1%", "50.0%", "99.9%", "100.0%"]);
}

#[test]
fn settings_of_both_versions_are_read() {
    let first = json!({
        "speed": "fast", "sorting": "number", "players": 3, "humans": 2, "names": ["Ann", "Bo"],
        "target": 250, "level": "hard", "rules": ["stacking"],
    });
    let second = std::fs::read_to_string(crate::fixture("v2-settings.json")).unwrap();
    for (version, record, speed) in [("1", first.to_string(), "Fast"), ("2", second, "Normal")] {
        let store = memory();
        store
            .write(&[Change::put("last-card/settings", version, record)])
            .unwrap();
        let mut screen = title(&store);
        assert!(screen.click("Options").sees("By number") && screen.sees(speed));
        let game = screen
            .click("Back")
            .click("Play")
            .app()
            .game()
            .unwrap()
            .clone();
        let setup = game.round().setup();
        assert_eq!(
            (setup.players(), game.target(), game.level()),
            (3, 250, Some(Level::Hard))
        );
        assert_eq!(game.name(felt320::rules::Seat(1)), "Bo");
        assert!(setup.rules().has(uno::HouseRule::Stacking));
    }
}
