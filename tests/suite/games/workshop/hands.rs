//! The workshop under double clicks, held keys and fingers, and whether what it shows is true.

use crate::games::workshop::screens::{open, store, stored, workshop};
use felt320::{
    app::Platform,
    deck::{CardSet, Import, Shelf},
    host::Tester,
    prelude::*,
};

#[test]
fn a_double_click_or_a_held_key_deletes_one_deck() {
    let store = store();
    let mut screen = open(&store);
    screen
        .click("Copy")
        .click("Copy")
        .click("Copy")
        .double_click("Copy");
    assert_eq!(stored(&store).len(), 4);
    screen.double_click("Delete");
    assert_eq!(stored(&store).len(), 3);
    screen.hold(Key::Delete);
    assert_eq!(stored(&store).len(), 2);
}

#[test]
fn opening_a_deck_takes_no_card_out_of_it() {
    let mut screen = open(&store());
    assert!(
        screen
            .double_click("Dawn Fleet starter")
            .settle()
            .sees("40: 23/9/8")
    );
    assert!(screen.hold(Key::Escape).sees("Undo delete"));
    assert_ne!(screen.pace(), Pace::Quit);
    assert!(screen.hold(Key::Enter).settle().sees("40: 23/9/8"));
}

#[test]
fn quick_clicks_on_a_pile_all_count_and_none_reaches_its_neighbour() {
    let mut screen = open(&store());
    assert!(
        screen
            .click("New")
            .settle()
            .double_click("Cinder")
            .sees("2: 2/0/0")
    );
    screen.settle().click("Rivet").settle();
    let first_in_deck = (20, 35);
    assert!(screen.click_at(first_in_deck).settle().sees("2: 2/0/0"));
    assert!(
        screen
            .double_click_at(first_in_deck)
            .settle()
            .sees("1: 1/0/0")
    );
}

#[test]
fn undo_in_the_search_is_for_its_text_and_shift_makes_it_redo() {
    let mut screen = open(&store());
    screen.click("New").settle().click("Cinder");
    assert!(screen.press(Key::Ctrl('z')).sees("0: 0/0/0"));
    assert!(screen.press(Key::CtrlShift('z')).sees("1: 1/0/0"));
    screen
        .press(Key::Ctrl('f'))
        .type_text("qqq")
        .press(Key::Ctrl('z'));
    assert!(screen.sees("1: 1/0/0") && !screen.sees("qqq"));
}

#[test]
fn a_finger_taps_cards_across_and_swipes_the_stock() {
    let mut screen = open(&store());
    assert!(screen.tap("New").settle().sees("Tap to move") && !screen.sees("Right-click"));
    assert!(screen.tap("Cinder").settle().sees("1: 1/0/0"));
    assert!(screen.sees("Spore"));
    screen.swipe((230, 135), (20, 138)).settle();
    assert!(screen.sees("1: 1/0/0") && !screen.sees("Spore"));
    assert!(!open(&store()).tap("Import").sees("Ctrl"));
}

#[test]
fn a_page_that_is_only_the_workshop_has_no_close() {
    let alone = || Tester::new(workshop(&CardSet::frontier(), &store()).standalone());
    assert!(alone().sees("Close") && open(&store()).on(Platform::Browser).sees("Close"));
    let mut page = alone();
    assert!(!page.on(Platform::Browser).sees("Close"));
    assert_ne!(page.press(Key::Escape).pace(), Pace::Quit);
}

#[test]
fn a_copy_is_reported_only_once_it_is_done() {
    assert!(open(&store()).click("Copy code").sees("on the clipboard"));
    let set = CardSet::frontier();
    let mut screen = open(&store());
    screen.without_clipboard().click("Copy code");
    assert!(screen.sees("Not copied") && !screen.sees("on the clipboard"));
    assert!(
        screen
            .find(&set.starters()[0].deck.to_code(&set)[..])
            .is_some()
    );
    screen
        .click("Close")
        .click("Edit")
        .press(Key::F(2))
        .click("Copy code");
    assert!(screen.sees("Not copied") && screen.click("Close").find("OK").is_some());
}

#[test]
fn a_deck_that_its_base_cannot_pay_for_gets_no_tick() {
    let set = CardSet::frontier();
    let store = store();
    let mut deck = set.starters()[0].deck.clone();
    deck.set_energy(Some(4));
    let shelf = Shelf::new(store.clone(), set.clone());
    shelf.add("Cold", &deck).unwrap();
    let mut screen = open(&store);
    assert!(screen.sees("Nothing in it makes Solar. Cards that need that: 32"));
    assert!(screen.click("Edit").sees("{:warning} 40") && !screen.sees("{:check}"));
    screen.click("    Ember").click("Solar");
    assert!(screen.sees("{:check} 40"));

    // A generator that nothing pays for makes nothing.
    let deck = Import::read("Energy: Ember\nSun Sail\nGlint", &set)
        .unwrap()
        .deck;
    shelf.add("Sail", &deck).unwrap();
    let mut screen = Tester::new(workshop(&set, &store).editing("Sail"));
    assert!(
        screen
            .press(Key::Char('c'))
            .sees("Nothing in it makes Solar. Cards that need that: 2")
    );
}

#[test]
fn sorting_keeps_the_selection() {
    let set = CardSet::frontier();
    let mut screen = open(&store());
    screen.click("Overgrowth starter");
    for _ in 0..5 {
        assert!(
            screen
                .click("Sort")
                .sees(&set.starters()[2].deck.to_code(&set))
        );
    }
    screen
        .click("New")
        .settle()
        .hover("Bramble")
        .press(Key::Up)
        .press(Key::Down);
    let described = |screen: &mut Tester<_>| {
        screen
            .names()
            .into_iter()
            .find(|line| line.contains(" (2) "))
    };
    let before = described(&mut screen);
    screen
        .press(Key::Char('v'))
        .press(Key::Down)
        .press(Key::Left)
        .press(Key::Escape)
        .settle();
    assert!(before.is_some() && described(&mut screen) == before);
}

#[test]
fn typing_replaces_a_name() {
    let mut screen = open(&store());
    screen
        .click("New")
        .press(Key::F(2))
        .type_text("Burn")
        .press(Key::Enter);
    assert!(screen.find("Burn*").is_some());
}

#[test]
fn a_notice_leaves_the_titles_clear() {
    let top = Rect::new(0, 0, 320, 110);
    let picture = |notice: &str| {
        let mut screen = Tester::new(workshop(&CardSet::frontier(), &store()).with_notice(notice));
        [screen.snapshot(), screen.click("Import").snapshot()].map(|picture| picture.cropped(top))
    };
    assert!(picture("A") == picture(&"Some words. ".repeat(12)));
}

#[test]
fn a_run_of_quick_clicks_adds_a_copy_each() {
    let mut screen = open(&store());
    let cinder = screen.click("New").settle().find("Cinder").unwrap();
    screen.in_real_time();
    for _ in 0..4 {
        screen
            .click_at(cinder)
            .advance(std::time::Duration::from_millis(90));
    }
    assert!(screen.sees("4: 4/0/0"));
}

#[test]
fn discarding_on_the_way_out_closes_the_program_around_the_workshop() {
    let store = store();
    let title = felt320::games::uno::LastCard::new(1)
        .with_extra("Workshop", move || workshop(&CardSet::frontier(), &store));
    let mut screen = Tester::new(title);
    screen
        .click("Workshop")
        .click("New")
        .settle()
        .click("Cinder");
    assert!(!screen.app_mut().may_close());
    assert_eq!(screen.settle().click("Discard").pace(), Pace::Quit);
}
