//! Two windows on one store, failing stores, and undoing what destroys a deck.

use crate::games::workshop::screens::{open, store, stored, workshop};
use felt320::{
    deck::{CardSet, Deck, Import, Shelf, ShelfError},
    games::workshop::Workshop,
    host::Tester,
    input::InputEvent,
    prelude::*,
    store::{Change, MemoryStore, SqliteStore, Store, StoreError},
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

fn deck(list: &str) -> Deck {
    Import::read(list, &CardSet::frontier())
        .unwrap()
        .into_deck()
        .unwrap()
}

fn shelf(store: &Rc<dyn Store>) -> Shelf {
    Shelf::new(store.clone(), CardSet::frontier())
}

/// Each stored deck's name and size, by name.
fn sizes(store: &Rc<dyn Store>) -> Vec<String> {
    let decks = stored(store).into_iter();
    let mut sizes: Vec<String> = decks
        .map(|(name, deck)| format!("{name}: {}", deck.size()))
        .collect();
    sizes.sort();
    sizes
}

fn add(screen: &mut Tester<Workshop>, cards: &[&str]) {
    for card in cards {
        screen.settle().click(card);
    }
}

/// Two connections to one database, as two windows have.
fn two_windows(folder: &tempfile::TempDir) -> [Rc<dyn Store>; 2] {
    [(); 2].map(|()| Rc::new(SqliteStore::open(folder.path()).unwrap()) as Rc<dyn Store>)
}

#[test]
fn two_new_decks_are_both_kept_as_drafts_and_when_saved() {
    let folder = tempfile::tempdir().unwrap();
    let stores = two_windows(&folder);
    let [mut first, mut second] = stores.each_ref().map(open);
    add(first.click("New"), &["Cinder"]);
    stores[0].flush().unwrap();
    add(second.click("New"), &["Cinder"]);
    stores[1].flush().unwrap();
    assert!(second.send([]).sees("Both are kept"));
    add(&mut second, &["Glint"]);
    stores[1].flush().unwrap();

    let mut third = open(&stores[0]);
    assert!(third.sees("2: 2/0/0"));
    assert!(
        third
            .press(Key::Escape)
            .click("Save")
            .sees("New deck unsaved")
    );
    assert!(
        first
            .click("Save")
            .sees("This one is saved as New deck (2)")
    );
    assert!(!second.click("Save").sees("*"));
    assert_eq!(sizes(&stores[0]), ["New deck (2): 1", "New deck: 2"]);
}

#[test]
fn a_stale_editor_or_its_draft_saves_beside_the_newer_deck() {
    for crashes in [false, true] {
        let store = store();
        shelf(&store).add("Burn", &deck("1 Drake")).unwrap();
        let [mut first, mut stale] = [&store, &store].map(open);
        add(stale.click("Edit"), &["Glint"]);
        add(first.click("Edit"), &["Cinder", "Cinder"]);
        first.click("Save");
        if crashes {
            stale = open(&store);
        }
        assert!(stale.click("Save").sees("both are kept"));
        assert_eq!(sizes(&store), ["Burn (2): 2", "Burn: 3"]);
    }
}

#[test]
fn a_stale_list_catches_up_before_it_opens_renames_or_deletes() {
    let store = store();
    let change = |list| {
        let shelf = shelf(&store);
        let old = shelf.get("Burn").unwrap();
        shelf.replace(&old, &deck(list), None).unwrap();
    };
    shelf(&store).add("Burn", &deck("1 Drake")).unwrap();
    let mut screen = open(&store);
    change("2 Drake");
    assert!(screen.click("Delete").sees("changed in another window"));
    screen.click("Rename").type_text("Old");
    change("3 Drake");
    assert!(screen.press(Key::Enter).sees("in another window"));
    assert_eq!(sizes(&store), ["Burn: 3"]);
    change("4 Drake");
    assert!(screen.click("Edit").sees("4: 4/0/0"));
}

#[test]
fn two_windows_changes_to_the_view_are_both_kept() {
    let store = store();
    let [mut first, mut second] = [&store, &store].map(open);
    first.click("New").click("View");
    second.click("New").click("View");
    first.press(Key::Right);
    second.press(Key::Down).press(Key::Right);
    let mut later = open(&store);
    assert!(later.click("New").click("View").sees("3 by 10") && later.sees("Subtype"));
}

#[test]
fn deleting_and_replacing_are_undone_after_a_restart() {
    let store = store();
    shelf(&store).add("Burn", &deck("1 Drake")).unwrap();
    let mut screen = open(&store);
    screen
        .send([InputEvent::Paste("2 Glint".into())])
        .type_text("Burn")
        .press(Key::Enter);
    screen.click("Replace");
    assert_eq!(sizes(&store), ["Burn: 2"]);
    screen.click("Delete");
    open(&store).click("Undo delete");
    open(&store).click("Undo replace");
    assert_eq!(sizes(&store), ["Burn (2): 2", "Burn: 1"]);
    assert_eq!(shelf(&store).removed().unwrap(), []);
}

#[test]
fn what_the_commands_delete_or_replace_can_be_brought_back() {
    let sandbox = crate::Sandbox::new();
    for list in ["1 Drake", "2 Drake"] {
        assert_eq!(sandbox.feed("deck save Burn - --force", list).code, 0);
    }
    sandbox.ok("deck delete Burn");
    let store: Rc<dyn Store> = Rc::new(SqliteStore::open(sandbox.path("data")).unwrap());
    open(&store).click("Undo delete").click("Undo replace");
    assert_eq!(sizes(&store), ["Burn (2): 2", "Burn: 1"]);
}

#[test]
fn only_the_latest_removed_decks_are_kept() {
    let shelf = shelf(&store());
    for number in 0..Shelf::MAX_REMOVED + 2 {
        shelf.add(&number.to_string(), &Deck::new()).unwrap();
        let stored = shelf.get(&number.to_string()).unwrap();
        shelf.remove(&stored).unwrap();
    }
    let names: Vec<String> = shelf
        .removed()
        .unwrap()
        .into_iter()
        .map(|removed| removed.name)
        .collect();
    assert_eq!((names.len(), &*names[0], &*names[99]), (100, "101", "2"));
}

#[test]
fn stored_drafts_and_removed_decks_keep_their_formats() {
    let store = store();
    let records = [
        Change::put("decks", "frontier\tBurn", "ABfxd\n1 Skiff"),
        Change::put(
            "decks/removed",
            "frontier\t1",
            "1\nGone\n\n\nABfxd\n1 Skiff",
        ),
        Change::put(
            "workshop/drafts",
            "Frontier\tBurn\t2",
            "2\nBurnt\nBurn\nFzgfiOBKefNq\nABfxd",
        ),
    ];
    store.write(&records).unwrap();
    open(&store)
        .click("Save")
        .press(Key::Escape)
        .click("Undo delete");
    assert_eq!(sizes(&store), ["Burnt: 7", "Gone: 4"]);
    assert_eq!(store.list("workshop/drafts").unwrap(), []);
}

#[test]
fn a_draft_keeps_its_energy_when_the_sets_are_reordered() {
    let with = |energies: &str| {
        let toml = format!("name = 'Set'\nenergies = {energies}\n[[card]]\nname = 'Arc'");
        let report = felt320::deck::SetReader::new().read_toml(toml.as_bytes(), |_| unreachable!());
        report.unwrap().set
    };
    let (before, after, store) = (with("['Heat', 'Cold']"), with("['cold', 'Heat']"), store());
    let cold = |list: &str| {
        Import::read(format!("Energy: Cold\n{list}"), &before)
            .unwrap()
            .deck
    };
    Shelf::new(store.clone(), before.clone())
        .add("Mine", &cold("1 Arc"))
        .unwrap();
    let record = |list: &str| {
        let [code, began_from] = [list, "1 Arc"].map(|list| cold(list).to_code(&before));
        format!("3\nMine\nMine\n{code}\tCold\n{began_from}\tCold")
    };
    store
        .write(&[Change::put("workshop/drafts", "Set\tMine", record("2 Arc"))])
        .unwrap();
    add(&mut Tester::new(workshop(&before, &store)), &["Arc"]);
    assert_eq!(store.list("workshop/drafts").unwrap()[0].1, record("3 Arc"));

    Tester::new(workshop(&after, &store)).click("Save");
    let saved = Shelf::new(store, after).get("Mine").unwrap().deck;
    assert_eq!((saved.size(), saved.energy()), (3, Some(0)));
}

/// A store that can be made to fail, or to let another writer in just before a write.
#[derive(Default)]
struct Unsteady {
    records: MemoryStore,
    is_full: Cell<bool>,
    intruder: RefCell<Vec<Change>>,
}

impl Store for Unsteady {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.records.list(kind)
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        if self.is_full.get() {
            return Err(StoreError::new("/some/path.db", "the disk is full"));
        }
        self.records.write(&self.intruder.take())?;
        self.records.write(changes)
    }
}

#[test]
fn a_write_that_lands_between_reading_and_writing_is_not_lost() {
    let unsteady = Rc::new(Unsteady::default());
    let store: Rc<dyn Store> = unsteady.clone();
    let shelf = shelf(&store);
    shelf.add("Burn", &deck("1 Drake")).unwrap();
    let read = shelf.get("Burn").unwrap();
    unsteady
        .intruder
        .replace(vec![Change::put("decks", "frontier\tBurn", "ABfxd")]);
    let updated = shelf.update(&read, "Burn", &deck("2 Drake"));
    assert_eq!(updated, Err(ShelfError::Changed("Burn".into())));
    assert_eq!(sizes(&store), ["Burn: 4"]);
}

#[test]
fn the_star_stays_until_the_deck_is_really_stored() {
    let unsteady = Rc::new(Unsteady::default());
    let mut screen = open(&(unsteady.clone() as Rc<dyn Store>));
    unsteady.is_full.set(true);
    add(screen.click("New"), &["Cinder"]);
    assert!(screen.sees("Not saving: the disk is full"));
    assert!(
        screen
            .press(Key::Ctrl('s'))
            .sees("Not saved: the disk is full")
            && screen.sees("New deck*")
    );
    assert!(screen.press(Key::Escape).click("Save").sees("New deck*"));
    unsteady.is_full.set(false);
    assert!(!screen.press(Key::Ctrl('s')).sees("New deck*"));
}

#[test]
fn a_stand_in_store_is_never_said_to_have_saved() {
    let stand_in = workshop(&CardSet::frontier(), &store()).with_saving_off("It is damaged");
    let mut screen = Tester::new(stand_in);
    assert!(screen.sees("It is damaged") && screen.settle().sees("Not saving"));
    add(screen.click("New"), &["Cinder"]);
    assert!(screen.press(Key::Ctrl('s')).sees("Not saved") && screen.sees("New deck*"));
    assert!(!screen.app_mut().may_close() && screen.sees("Lose the decks?"));
    assert_eq!(screen.click("Close anyway").pace(), Pace::Quit);
}

#[test]
fn a_draft_that_another_window_discards_is_kept_by_the_one_that_has_it_open() {
    let store = store();
    let mut first = open(&store);
    add(first.click("New"), &["Cinder"]);
    open(&store).press(Key::Escape).click("Discard").settle();
    assert!(store.list("workshop/drafts").unwrap().is_empty());
    first.advance(std::time::Duration::from_secs(2)).send([]);
    assert!(open(&store).sees("1: 1/0/0"));
}

#[test]
fn a_long_name_and_its_copy_differ_in_the_list() {
    let store = store();
    let name = "The very long name of a deck that burns everything up";
    for name in [name.to_owned(), format!("{name} (2)")] {
        shelf(&store).add(&name, &deck("1 Drake")).unwrap();
    }
    let names = open(&store).names();
    let is_row = |shown: &&String| shown.starts_with("The very") && shown.contains('…');
    let rows: Vec<&String> = names.iter().filter(is_row).collect();
    assert!(
        rows.len() == 2 && rows.iter().any(|row| row.ends_with("(2)")),
        "{rows:?}"
    );
}
