//! What the duel's screen says, and what one gesture does to it.

use felt320::{
    deck::{Deck, Faces, Import},
    games::duel::{DuelScreen, Side},
    host::Tester,
    prelude::*,
};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(20);

/// A duel in a set with no deck rules, where everything is free but the Hulk.
fn duel(mine: &str, theirs: &str) -> Tester<DuelScreen> {
    let set = crate::deck::sets::set(
        "name,kind,cost,attack,defence,entry,aura\n\
         Wasp,Ship,0,2,1,,\n\
         Hulk,Ship,9,5,5,,\n\
         Zap,Action,0,,,Deal 2 to the strongest enemy ship,\n\
         Bolt,Action,0,,,Deal 1 to the enemy base,\n\
         Yard,Structure,0,,,,Ships cost 2 less\n",
    );
    let deck = |list| -> Deck { Import::read(list, &set).unwrap().into_deck().unwrap() };
    let screen = DuelScreen::new(&Faces::new(&set).unwrap(), &deck(mine), &deck(theirs), 1);
    let mut tester = Tester::new(screen.unwrap());
    tester.settle();
    tester
}

fn hand(screen: &Tester<DuelScreen>) -> usize {
    screen.app().duel().hand(Side::First).len()
}

/// The text on the screen, with a wrapped caption joined up.
fn words(screen: &mut Tester<DuelScreen>) -> String {
    screen.names().join(" ")
}

#[track_caller]
fn wait_for(screen: &mut Tester<DuelScreen>, text: &str) {
    let found = (0..1000).any(|_| words(screen.advance(TICK)).contains(text));
    assert!(found, "{text:?} never showed");
}

#[test]
fn the_caption_keeps_pace_with_the_board_and_the_log_keeps_it() {
    let mut screen = duel("20 Wasp", "20 Hulk");
    screen
        .click("Wasp")
        .click("my ship slot 4")
        .settle()
        .click("End turn");
    assert!(screen.sees("Your ships strike") && !screen.sees("enemy's turn") && !screen.sees("23"));
    wait_for(&mut screen, "Wasp struck the enemy's base for 2");
    assert!(screen.sees("23") && !screen.sees("enemy's turn"));
    wait_for(&mut screen, "The enemy's turn");
    assert!(screen.settle().sees("Your turn"));
    screen.click("Log");
    for line in [
        "You played Wasp",
        "Wasp struck the enemy's base for 2",
        "The enemy drew a card",
    ] {
        assert!(screen.sees(line), "{line}");
    }
    assert!(screen.press(Key::End).sees("The opening"));
}

#[test]
fn the_enemys_card_never_covers_the_ship_that_it_kills() {
    for slot in 1..=7 {
        let mut screen = duel("20 Wasp", "20 Zap");
        screen
            .click("Wasp")
            .click(&format!("my ship slot {slot}"))
            .move_to((160, 79))
            .settle();
        let ship = Rect::new(48 + 33 * (slot - 1), 87, 31, 33);
        let before = screen.snapshot().cropped(ship);
        screen.click("End turn");
        wait_for(&mut screen, "The enemy played Zap");
        screen.advance(TICK * 25);
        assert!(screen.snapshot().cropped(ship) == before, "slot {slot}");
        wait_for(&mut screen, "Zap dealt 2 to your Wasp");
        wait_for(&mut screen, "Your Wasp was destroyed");
    }
}

#[test]
fn escape_puts_a_ship_back_and_takes_its_prompt_away() {
    let mut screen = duel("20 Wasp", "20 Hulk");
    assert!(screen.click("Wasp").sees("Choose a slot for Wasp"));
    assert!(!screen.press(Key::Escape).sees("Choose a slot") && !screen.sees("Resume"));
}

#[test]
fn a_discount_shows_on_the_card() {
    let mut screen = duel("1 Yard\n5 Hulk", "20 Hulk");
    assert!(!screen.hover("Hulk").sees("Down from") && screen.find("7").is_none());
    screen.click("Yard").settle();
    assert!(screen.hover("Hulk").sees("Down from 9") && screen.find("7").is_some());
}

#[test]
fn an_action_with_no_target_asks_first() {
    let mut screen = duel("20 Zap", "20 Hulk");
    assert!(screen.click("Zap").sees("No target"));
    assert_eq!(hand(screen.press(Key::Enter)), 6);
    assert_eq!(hand(screen.settle().click("Zap").click("Spend it")), 5);
}

#[test]
fn the_rules_explain_each_group_and_leaving_asks() {
    let mut screen = duel("20 Wasp", "20 Hulk");
    screen.press(Key::Escape).click("How to play");
    assert!(
        words(&mut screen).contains("that faction's energy")
            && words(&mut screen).contains("no deck left")
    );
    screen.click("Next");
    for group in felt320::deck::AbilityGroup::ALL {
        assert!(
            screen
                .names()
                .iter()
                .any(|line| line.starts_with(group.name())),
            "{group:?}"
        );
    }
    assert!(
        screen
            .click("Close")
            .double_click("Leave")
            .sees("Leave the table?")
    );
    assert_ne!(screen.click("Stay").pace(), Pace::Quit);
    screen.click("Leave").click("Give up").settle();
    assert_eq!(screen.pace(), Pace::Quit);
}

#[test]
fn a_double_click_or_a_held_key_plays_one_card() {
    let mut screen = duel("20 Bolt", "20 Hulk");
    assert_eq!(hand(screen.double_click("Bolt").settle()), 5);
    assert_eq!(hand(screen.hover("Bolt").hold(Key::Enter).settle()), 4);
    assert!(screen.hold(Key::Escape).sees("Resume"));

    let mut screen = duel("20 Wasp", "20 Hulk");
    assert!(screen.double_click("Wasp").sees("Choose a slot"));
    assert_eq!(hand(screen.hold(Key::Char('e')).settle()), 7);
}

#[test]
fn a_finger_reads_a_card_before_it_plays_it() {
    let mut screen = duel("20 Bolt", "20 Hulk");
    assert_eq!(hand(screen.tap("Bolt").settle()), 6);
    assert!(screen.names().join(" ").contains("The menu has the rules") && !screen.sees("F1"));
    assert_eq!(hand(screen.tap("Bolt").settle()), 5);
    assert!(
        screen
            .tap("{:menu}")
            .tap("How to play")
            .tap("Next")
            .tap("Next")
            .sees("Tap a card")
            && !screen.sees("Click")
    );
}

#[test]
fn a_duel_is_saved_and_goes_on_with_its_log() {
    let set = felt320::deck::CardSet::frontier();
    let faces = Faces::new(&set).unwrap();
    let store = std::rc::Rc::new(felt320::store::MemoryStore::new());
    let open = |first: usize, seed| {
        let [mine, theirs] = [first, 1].map(|i| &set.starters()[i].deck);
        let screen = DuelScreen::new(&faces, mine, theirs, seed).unwrap();
        Tester::new(screen.with_store(store.clone()))
    };
    let mut first = open(0, 2);
    for _ in 0..4 {
        first.settle().click("End turn").settle();
    }
    let log = first.click("Log").names();
    let mut untouched = DuelScreen::against_starter(&faces, None, 7).unwrap();
    untouched = untouched.with_store(store.clone());
    let (mut nothing, mut said) = (&b""[..], Vec::new());
    untouched
        .play_in_text(false, &mut nothing, &mut said)
        .unwrap();
    let mut second = open(2, 9);
    second.click("Go on with it").settle();
    assert_eq!(
        format!("{:?}", second.app().duel()),
        format!("{:?}", first.app().duel())
    );
    let lines = |names: Vec<String>| {
        names
            .into_iter()
            .skip_while(|name| name != "Moves, latest first")
            .collect::<Vec<_>>()
    };
    assert_eq!(lines(second.click("Log").names()), lines(log));
    assert_eq!(
        second
            .click("Back")
            .press(Key::Escape)
            .click("Leave")
            .pace(),
        Pace::Quit
    );
    assert!(open(2, 9).click("Give it up").settle().sees("End turn"));
    assert!(!open(2, 9).sees("Give it up"));
}

#[test]
fn a_duel_is_played_to_its_end_in_text_and_resumed_on_the_way() {
    let sandbox = crate::Sandbox::new();
    let first = sandbox
        .feed("duel --text --seed 2", "help\nhint\nend\nnonsense\n")
        .out;
    for words in [
        "Your base: 25 health",
        "Hint: ",
        "The enemy's turn",
        "no move of yours",
    ] {
        assert!(first.contains(words), "{words}: {first}");
    }
    let rest = sandbox.feed("duel --text", &"end\n".repeat(200)).out;
    assert!(
        rest.contains("seed 2") && rest.ends_with("The enemy won the match!\n"),
        "{rest}"
    );
}

#[test]
fn stored_settings_do_not_hold_a_duel_to_the_decks_of_an_earlier_run() {
    use felt320::store::{MemoryStore, Store};
    let set = felt320::deck::CardSet::frontier();
    let faces = Faces::new(&set).unwrap();
    let store = std::rc::Rc::new(MemoryStore::new());
    let at_title = |first: usize| {
        let [mine, theirs] = [first, 1].map(|i| &set.starters()[i].deck);
        let duel = DuelScreen::new(&faces, mine, theirs, 2).unwrap();
        let mut screen = Tester::new(duel.with_store(store.clone()).with_title());
        screen.settle().press(Key::Escape).click("Title").settle();
        screen
    };
    at_title(0).click("Set up").click("Names").type_text("Ada");
    assert!(!store.list("duel/settings").unwrap().is_empty());
    at_title(2).click("Play").settle();
    let (_, latest) = store.list("duel/matches").unwrap().remove(0);
    assert!(latest.contains(&set.starters()[2].deck.to_code(&set)));
}

#[test]
fn a_duels_replay_is_told_by_the_program_and_can_show_the_enemys_hand() {
    let cards = "name,kind,cost,attack,defence\nWasp,Ship,0,2,1\nHulk,Ship,9,5,5\n";
    let set = crate::deck::sets::set(cards);
    let read = |list| Import::read(list, &set).unwrap().into_deck().unwrap();
    let decks = ["20 Wasp", "20 Hulk"].map(read);
    let store = std::rc::Rc::new(felt320::store::MemoryStore::new());
    let duel = || DuelScreen::new(&Faces::new(&set).unwrap(), &decks[0], &decks[1], 1).unwrap();
    let moves = "end\n".repeat(60);
    let stored = duel().with_store(store.clone());
    stored
        .play_in_text(false, &mut moves.as_bytes(), &mut Vec::new())
        .unwrap();
    let (_, record) = felt320::store::Store::list(&*store, "duel/matches")
        .unwrap()
        .remove(0);

    let sandbox = crate::Sandbox::new();
    std::fs::write(sandbox.path("set.csv"), cards).unwrap();
    std::fs::write(sandbox.path("duel.replay"), &record).unwrap();
    assert!(
        sandbox
            .ok("replay duel.replay --text --set set.csv")
            .ends_with("The enemy won the match!\n")
    );

    let full = duel().game().read_replay(record.as_bytes()).unwrap();
    let mut viewer = Tester::new(duel().game().replay(full));
    let enemy_hand = |viewer: &mut Tester<_>| {
        viewer
            .settle()
            .snapshot()
            .cropped(Rect::new(280, 4, 39, 23))
    };
    let backs = enemy_hand(viewer.click("Pause"));
    assert!(enemy_hand(viewer.click("Show hands")) != backs);
    assert!(enemy_hand(viewer.click("Hide hands")) == backs);
}
