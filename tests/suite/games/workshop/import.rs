//! Importing decks in the workshop: pasted, typed, opened and dropped.

use crate::games::workshop::screens::{open, store, stored};
use felt320::{
    app::{Platform, Request},
    deck::{CardSet, Deck, Import, Shelf},
    input::InputEvent,
    prelude::*,
};

fn deck(list: &str) -> Deck {
    Import::read(list, &CardSet::frontier())
        .unwrap()
        .into_deck()
        .unwrap()
}

fn paste(text: &str) -> [InputEvent; 1] {
    [InputEvent::Paste(text.into())]
}

fn file(name: &str, bytes: &[u8]) -> [InputEvent; 1] {
    let (name, bytes) = (name.into(), bytes.to_vec());
    [InputEvent::File { name, bytes }]
}

#[test]
fn bad_lines_hold_an_import_up_until_each_is_mended_or_left_out() {
    let store = store();
    let mut screen = open(&store);
    screen.send(paste("4 Glint\n3x Cindr\n2 Zzz\nbuy milk\nSkill: Acse"));
    assert!(screen.sees("line 2: no card is named `Cindr`") && screen.find("OK").is_some());
    screen.click("OK").press(Key::Enter);
    assert!(stored(&store).is_empty());

    assert!(screen.double_click("Use Cinder").sees("Line 3"));
    screen
        .click("The line")
        .press(Key::Ctrl('a'))
        .type_text("2 ");
    screen.send(paste("Drake")).press(Key::Enter);
    screen
        .click("Leave it out")
        .click("Use Aces")
        .type_text("Mended")
        .press(Key::Enter);
    let mended = deck("4 Glint\n3 Cinder\n2 Drake\nSkill: Aces");
    assert_eq!(stored(&store), [("Mended".into(), mended)]);

    screen
        .send(paste("1 Glint\nfoo\nbar"))
        .click("Leave all out")
        .click("OK");
    assert_eq!(stored(&store)[0].1, deck("1 Glint"));
}

#[test]
fn typing_after_a_paste_names_the_deck_and_each_import_has_its_own_name() {
    let store = store();
    let code = deck("4 Cinder").to_code(&CardSet::frontier());
    let mut screen = open(&store);
    screen
        .click("Import")
        .send(paste(&code))
        .type_text("Burn")
        .press(Key::Enter);
    screen
        .send(paste("2 Glint"))
        .click("OK")
        .send(paste("3 Glint"))
        .click("OK");
    screen.click("Import").type_text(&code).press(Key::Enter);
    let expected = [
        ("Imported (3)", "4 Cinder"),
        ("Imported (2)", "3 Glint"),
        ("Imported", "2 Glint"),
        ("Burn", "4 Cinder"),
    ];
    assert_eq!(
        stored(&store),
        expected.map(|(name, list)| (name.into(), deck(list)))
    );
}

#[test]
fn a_list_or_a_backup_comes_from_a_file() {
    let here = store();
    let mut screen = open(&here);
    assert!(!screen.click("Import").sees("Open file"));
    screen.on(Platform::Browser).take_requests();
    assert_eq!(
        screen.click("Open file").take_requests(),
        [Request::OpenFile]
    );
    let utf16: Vec<u8> = "\u{feff}4 Cinder\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    screen.send(file("Red rush.txt", &utf16)).click("OK");
    assert_eq!(stored(&here), [("Red rush".into(), deck("4 Cinder"))]);

    let backup = Shelf::new(here.clone(), CardSet::frontier())
        .backup(None)
        .unwrap();
    let elsewhere = store();
    let mut screen = open(&elsewhere);
    assert!(
        screen
            .send(file("bad.json", b"{\"a\": 1}"))
            .sees("Nothing was restored from bad.json")
    );
    assert!(
        screen
            .send(file("big.txt", &vec![b'a'; Import::MAX_BYTES + 1]))
            .sees("big.txt: ")
    );
    assert!(
        screen
            .send(file("decks.json", &backup))
            .sees("Decks restored: 1")
    );
    assert_eq!(stored(&elsewhere), stored(&here));
}

#[test]
fn mending_one_entry_of_a_line_keeps_its_others() {
    let store = store();
    let mut screen = open(&store);
    screen.send(paste("4 Cinder, 3 Scorchr, 2 Zzzzzz, 1 Drake"));
    screen
        .click("Use Scorcher")
        .click("Leave it out")
        .click("OK");
    assert_eq!(stored(&store)[0].1, deck("4 Cinder\n3 Scorcher\n1 Drake"));
}
