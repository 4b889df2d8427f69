//! Damage stays with its record: whichever one is spoilt, and however, all the others still open.
//! `room_storage` has the same for rooms, and `.ci/tabs.mjs` for a browser.

use crate::{
    Sandbox,
    games::uno::saved_matches::{MATCHES, after_rounds, as_json},
    hearts,
};
use felt320::{
    App, Rng,
    deck::{CardSet, Deck, Faces, Shelf},
    games::{uno::LastCard, workshop::Workshop},
    host::Tester,
    input::Key,
    rules::{Match, Player, Record, Setup},
    store::{
        Change, FileStore, MemoryStore, Saver, Saves, SqliteStore, Store, StoreError,
        StoreErrorKind,
    },
};
use std::{cell::Cell, fs, rc::Rc, time::Duration};

const NAMES: [&str; 4] = ["first", "second", "third", "fourth"];

fn sqlite(sandbox: &Sandbox) -> Rc<dyn Store> {
    Rc::new(SqliteStore::open(sandbox.path("data")).unwrap())
}

fn files(sandbox: &Sandbox) -> Rc<dyn Store> {
    Rc::new(FileStore::open(sandbox.path("data")).unwrap())
}

fn value_of(name: &str) -> String {
    format!("what the {name} one holds")
}

fn fill(store: Rc<dyn Store>) {
    let mut saves = Saves::new(store);
    for name in NAMES {
        saves.save(name, 1, &value_of(name));
    }
}

/// Changes one byte of `part`, the first time that the file has it.
fn spoil(file: &std::path::Path, part: &str, rng: &mut Rng) {
    let mut bytes = fs::read(file).unwrap();
    let at = bytes
        .windows(part.len())
        .position(|window| window == part.as_bytes());
    bytes[at.unwrap() + rng.below(part.len())] = *rng.pick(&[0xff, 0xc3, 0, b'"']).unwrap();
    fs::write(file, bytes).unwrap();
}

fn spoil_file(sandbox: &Sandbox, name: &str, way: usize, rng: &mut Rng) {
    let path = sandbox.path(&format!("data/saves/{name}.txt"));
    let resize = |length| {
        fs::File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_len(length)
            .unwrap()
    };
    match way {
        0 => spoil(&path, &fs::read_to_string(&path).unwrap(), rng),
        1 => resize(rng.below(40) as u64),
        2 => resize(65 << 20),
        _ => fs::write(sandbox.path("data/.journal"), b"[(\"saves\", \xff").unwrap(),
    }
}

fn spoil_row(sandbox: &Sandbox, name: &str, way: usize, rng: &mut Rng) {
    let path = sandbox.path("data/felt320.db");
    let set = |value: &str| {
        let sql = format!("UPDATE records SET value = {value} WHERE name = '{name}'");
        rusqlite::Connection::open(&path)
            .unwrap()
            .execute_batch(&sql)
            .unwrap();
    };
    match way {
        0 => spoil(&path, &value_of(name), rng),
        // The row's own kind or name, which then no longer fits the index.
        1 => spoil(&path, &format!("saves{name}"), rng),
        2 => set("x'ff00fe'"),
        _ => set("''"),
    }
}

#[test]
fn whichever_save_is_spoilt_the_others_open_and_saving_goes_on() {
    type Spoil = fn(&Sandbox, &str, usize, &mut Rng);
    let mut rng = Rng::new(1);
    let stores = [
        (sqlite as fn(&Sandbox) -> _, spoil_row as Spoil),
        (files, spoil_file),
    ];
    for (open, spoil) in stores {
        for (victim, way) in NAMES
            .into_iter()
            .flat_map(|name| (0..4).map(move |way| (name, way)))
        {
            let sandbox = Sandbox::new();
            fill(open(&sandbox));
            spoil(&sandbox, victim, way, &mut rng);
            let mut saves = Saves::new(open(&sandbox));
            assert_eq!(saves.names().count(), NAMES.len(), "{victim} {way}");
            for name in NAMES.into_iter().filter(|name| *name != victim) {
                assert_eq!(saves.load(name, 1), Ok(Some(value_of(name))));
                saves.save(name, 1, &"later");
            }
            if let Err(error) = saves.load::<String>(victim, 1) {
                assert!(error.to_string().contains(victim), "{error}");
            }
            saves.flush().unwrap();
            assert_eq!(open(&sandbox).names("saves").unwrap().len(), NAMES.len());
            saves.delete(victim);
            saves.flush().unwrap();
            assert_eq!(saves.take_notice(), None, "{victim} {way}");
            let later = open(&sandbox).list("saves").unwrap();
            let later = later.iter().filter(|(_, text)| text.contains("later"));
            assert_eq!(later.count(), NAMES.len() - 1);
            assert_eq!(
                open(&sandbox).names("saves").unwrap().len(),
                NAMES.len() - 1
            );
        }
    }
}

#[test]
fn a_save_too_large_to_read_is_kept_aside_when_the_game_saves_over_it() {
    let sandbox = Sandbox::new();
    fill(files(&sandbox));
    spoil_file(&sandbox, "first", 2, &mut Rng::new(1));
    let mut saves = Saves::new(files(&sandbox));
    let mut other_window = Saves::new(files(&sandbox));
    saves.save("first", 1, &"again");
    saves.flush().unwrap();
    assert!(saves.take_notice().unwrap().contains("kept beside"));
    other_window.delete("first");
    other_window.flush().unwrap();
    assert_eq!(
        Saves::new(files(&sandbox)).load("first", 1),
        Ok(Some("again".to_owned()))
    );
    let kept = fs::metadata(sandbox.path("data/saves/first.unreadable-1"));
    assert_eq!(kept.unwrap().len(), 65 << 20);
}

#[test]
fn a_record_that_cannot_be_written_holds_up_no_other() {
    let sandbox = Sandbox::new();
    let mut saver = Saver::new(files(&sandbox));
    fs::create_dir_all(sandbox.path("data/k/stuck.txt/in-the-way")).unwrap();
    saver.put("k", "stuck", "1");
    saver.put("k", "free", "2");
    assert!(saver.flush().is_err());
    saver
        .store()
        .write(&[Change::put("k", "direct", "3")])
        .unwrap();
    assert_eq!(files(&sandbox).names("k").unwrap(), ["direct", "free"]);

    // A write of two records waits in the journal, and is read from there.
    let store = files(&sandbox);
    let both = [
        Change::put("k", "stuck", "4"),
        Change::put("k", "free", "5"),
    ];
    store.write(&both).unwrap();
    store.write(&[Change::delete("k", "direct")]).unwrap();
    let values = store.list("k").unwrap().into_iter().map(|(_, value)| value);
    assert_eq!(Vec::from_iter(values), ["5", "4"]);
}

fn ever_sees(screen: &mut Tester<impl App>, text: &str) -> bool {
    (0..20).any(|_| screen.sees(text) || screen.advance(Duration::from_secs(1)).sees(text))
}

#[test]
fn last_card_names_a_damaged_match_continues_another_and_can_delete_it() {
    let sandbox = Sandbox::new();
    let game = after_rounds(1, 500);
    let json = as_json(&game).to_string();
    let bad = json.replace("felt320-replay", "to-be-spoilt");
    let records = [
        Change::put(MATCHES, "good", &json),
        Change::put(MATCHES, "bad", bad),
    ];
    sqlite(&sandbox).write(&records).unwrap();
    spoil(
        &sandbox.path("data/felt320.db"),
        "to-be-spoilt",
        &mut Rng::new(1),
    );
    let store = sqlite(&sandbox);
    let mut screen = Tester::new(LastCard::new(1).with_store(store.clone()));
    assert!(screen.sees("The saved match bad cannot be read") && !screen.sees("Not saving"));
    assert!(
        screen
            .click("Saved matches")
            .sees("The match bad cannot be read")
    );
    screen
        .click("Delete")
        .advance(Duration::from_secs(1))
        .click("Delete");
    assert_eq!(store.names(MATCHES).unwrap(), ["good"]);
    screen.click("Back").click("Continue");
    assert_eq!(screen.app().game(), Some(&game));
}

fn keep_hearts(store: Rc<dyn Store>, count: u64) {
    for seed in 0..count {
        let game = Match::<hearts::Hearts>::new(Setup::new(4, seed, Default::default())).unwrap();
        let mut players = vec![Player::bot("random"); 4];
        players[0] = Player::person();
        let record = Record::of(&game, &players, game.setup().options.clone()).unwrap();
        let name = format!("deal-{seed}");
        store
            .write(&[Change::put(
                "hearts/matches",
                &name,
                record.to_json().unwrap(),
            )])
            .unwrap();
    }
}

#[test]
fn the_kit_names_a_match_that_is_too_large_continues_another_and_can_delete_it() {
    let sandbox = Sandbox::new();
    keep_hearts(files(&sandbox), 2);
    let file = fs::File::options()
        .write(true)
        .open(sandbox.path("data/hearts%2Fmatches/deal-1.txt"));
    file.unwrap().set_len(65 << 20).unwrap();
    let mut screen = Tester::new(hearts::game().app(Saves::new(files(&sandbox)), 1));
    assert!(ever_sees(&mut screen, "deal-1"));
    screen.click("Saved matches");
    assert!(screen.sees("deal-1 cannot be read") && screen.sees("13 cards dealt"));
    screen
        .click("Delete")
        .advance(Duration::from_secs(1))
        .click("Delete");
    screen.click("Back").click("Continue");
    assert!(ever_sees(&mut screen, "Choose three") && !screen.sees("another window"));
    drop(screen);
    assert_eq!(files(&sandbox).names("hearts/matches").unwrap(), ["deal-0"]);
}

#[test]
fn a_damaged_deck_is_listed_and_can_be_deleted_or_replaced() {
    let sandbox = Sandbox::new();
    sandbox.feed("deck save Good -", "Skiff");
    let spoilt = ["One", "Two", "Zed"]
        .map(|name| Change::put("decks", &format!("frontier\t{name}"), "\u{fffd}"));
    sqlite(&sandbox).write(&spoilt).unwrap();
    let listing = sandbox.run("deck list");
    assert!(listing.out.starts_with("Good") && listing.err.contains("`One` cannot be read"));
    for command in ["deck backup all.txt", "deck restore all.txt"] {
        assert!(sandbox.run(command).err.contains("`Two` cannot be read"));
    }
    sandbox.ok("deck delete One");
    assert_eq!(sandbox.feed("deck save Two - --force", "Mule").code, 0);
    let faces = Faces::new(&CardSet::frontier()).unwrap();
    let mut screen = Tester::new(Workshop::new(faces, sqlite(&sandbox)));
    assert!(screen.press(Key::Down).sees("It cannot be read"));
    screen.click("Delete");
    let listing = sandbox.run("deck list");
    assert_eq!((listing.out.lines().count(), &*listing.err), (2, ""));
    let shelf = Shelf::new(sqlite(&sandbox), CardSet::frontier());
    assert_eq!(shelf.removed().unwrap().len(), 3);
}

/// A store that counts the bytes that are read from it, and can be full.
#[derive(Default)]
struct Metered {
    records: MemoryStore,
    bytes_read: Cell<usize>,
    is_full: Cell<bool>,
}

impl Store for Metered {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let records = self.records.list(kind)?;
        let bytes: usize = records.iter().map(|(_, value)| value.len()).sum();
        self.bytes_read.set(self.bytes_read.get() + bytes);
        Ok(records)
    }

    fn names(&self, kind: &str) -> Result<Vec<String>, StoreError> {
        self.records.names(kind)
    }

    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        let value = self.records.get(kind, name)?;
        self.bytes_read
            .set(self.bytes_read.get() + value.as_ref().map_or(0, String::len));
        Ok(value)
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        if self.is_full.get() && changes.iter().any(|change| change.value.is_some()) {
            return Err(StoreError::new("metered", "it is full").with_kind(StoreErrorKind::Full));
        }
        self.records.write(changes)
    }
}

#[test]
fn a_title_its_list_and_a_new_deal_read_no_more_for_many_matches_than_for_few() {
    let json = as_json(&after_rounds(1, 500)).to_string();
    let last_card = |count: u64| {
        let store = Rc::new(Metered::default());
        let record = |number: u64| Change::put(MATCHES, &number.to_string(), &json);
        store
            .write(&Vec::from_iter((0..count).map(record)))
            .unwrap();
        let mut screen = Tester::new(LastCard::new(1).with_store(store.clone()));
        screen.click("Saved matches").click("Back").click("Play");
        store.bytes_read.get()
    };
    let hearts = |count: u64| {
        let store = Rc::new(Metered::default());
        keep_hearts(store.clone(), count);
        store.bytes_read.set(0);
        let mut screen = Tester::new(hearts::game().app(Saves::new(store.clone()), 1));
        screen
            .click("Saved matches")
            .click("Back")
            .click("Continue");
        store.bytes_read.get()
    };
    for (few, many) in [(last_card(20), last_card(200)), (hearts(20), hearts(200))] {
        assert!(few > 0 && many < few + few / 10, "{few} and {many}");
    }
}

#[test]
fn finished_matches_make_way_however_many_unfinished_ones_came_after_them() {
    let store: Rc<dyn Store> = Rc::new(MemoryStore::new());
    let [finished, unfinished] =
        [0, 500].map(|target| as_json(&after_rounds(1, target)).to_string());
    for number in 0..42 {
        let name = number.to_string();
        let result = format!("{{\"rounds\":1,\"matches\":{}}}", u8::from(number < 12));
        let json = if number < 12 { &finished } else { &unfinished };
        let records = [
            Change::put(MATCHES, &name, json),
            Change::put("last-card/results", &name, result),
        ];
        store.write(&records).unwrap();
    }
    Tester::new(LastCard::new(1).with_store(store.clone())).click("Play");
    let names = store.names(MATCHES).unwrap();
    assert_eq!((names.len(), &*names[40]), (41, "2"));
}

#[test]
fn a_deck_is_deleted_from_a_full_store() {
    let store = Rc::new(Metered::default());
    let shelf = Shelf::new(store.clone(), CardSet::frontier());
    shelf.add("Burn", &Deck::new()).unwrap();
    store.is_full.set(true);
    let mut screen = Tester::new(Workshop::new(Faces::new(shelf.set()).unwrap(), store));
    assert!(screen.click("Delete").sees("Delete it for good?"));
    assert_eq!(shelf.list().unwrap().len(), 1);
    screen.advance(Duration::from_secs(1)).click("Delete");
    assert_eq!(shelf.list().unwrap(), []);
}

#[test]
#[cfg(unix)]
fn other_users_cannot_read_what_holds_a_seats_secret() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let others = |name: &str| {
        fs::metadata(sandbox.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o077
    };
    drop(sqlite(&sandbox));
    assert_eq!(others("data/felt320.db"), 0);
    let open_to_all = fs::Permissions::from_mode(0o644);
    fs::set_permissions(sandbox.path("data/felt320.db"), open_to_all).unwrap();
    drop(sqlite(&sandbox));
    files(&sandbox)
        .write(&[Change::put("online", "hearts", "{}")])
        .unwrap();
    assert_eq!([others("data/felt320.db"), others("data/online")], [0, 0]);
}
