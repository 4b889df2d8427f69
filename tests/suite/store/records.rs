use crate::Sandbox;
use felt320::store::{Change, FileStore, MemoryStore, SqliteStore, Store};
use std::fs;

#[test]
fn all_stores_list_the_latest_first_and_write_all_or_nothing() {
    let sandbox = Sandbox::new();
    let odd = "'; DROP TABLE records; --\0é";
    for store in [
        &MemoryStore::new() as &dyn Store,
        &SqliteStore::open(sandbox.path("data")).unwrap(),
        &FileStore::open(sandbox.path("files")).unwrap(),
    ] {
        store
            .write(&[
                Change::put("k", odd, "1"),
                Change::put("k", "b", "2"),
                Change::put("other", "b", "3"),
            ])
            .unwrap();
        store.write(&[Change::put("k", odd, odd)]).unwrap();
        assert!(
            store
                .write(&[Change::delete("k", odd), Change::create("k", "b", "4")])
                .is_err()
        );
        assert_eq!(
            store.list("k").unwrap(),
            [(odd.into(), odd.into()), ("b".into(), "2".into())]
        );
        assert_eq!(
            (
                store.get("other", "b").unwrap(),
                store.get("other", "c").unwrap()
            ),
            (Some("3".into()), None)
        );
    }
}

#[test]
fn two_copies_writing_at_once_lose_nothing() {
    let folder = Sandbox::new();
    let write = |copy: u32| {
        let store = SqliteStore::open(folder.path("data")).unwrap();
        let mut saver = felt320::store::Saver::new(std::rc::Rc::new(store));
        (0..40).for_each(|i| saver.put("k", &format!("{copy}-{i}"), "v"));
    };
    std::thread::scope(|scope| {
        [0, 1]
            .map(|copy| scope.spawn(move || write(copy)))
            .map(|copy| copy.join().unwrap())
    });
    assert_eq!(
        SqliteStore::open(folder.path("data"))
            .unwrap()
            .list("k")
            .unwrap()
            .len(),
        80
    );
}

#[test]
fn a_damaged_newer_or_foreign_database_is_reported_left_untouched_and_the_game_plays() {
    let sandbox = Sandbox::new();
    sandbox.feed("uno --text", "quit\n");
    let (file, sound) = (
        sandbox.path("data/felt320.db"),
        fs::read(sandbox.path("data/felt320.db")).unwrap(),
    );
    let patched =
        |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    for (bytes, words) in [
        (
            b"some notes of mine, which are not a database at all".repeat(9),
            "not a database",
        ),
        (patched(4096, &[0xff; 64]), "felt320.db"),
        (patched(63, &[9]), "version 9 needs a newer felt320"),
        (patched(68, b"ELSE"), "not a felt320 database"),
    ] {
        fs::write(&file, &bytes).unwrap();
        let run = sandbox.feed("uno --text --seed 1", "draw\nquit\n");
        assert!(
            run.code == 0 && run.err.contains(words) && run.out.contains("Your hand"),
            "{}",
            run.err
        );
        assert!(
            fs::read(&file).unwrap() == bytes
                && fs::read_dir(sandbox.path("data")).unwrap().count() == 1
        );
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_the_game_plays() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("data"), "a file in the way").unwrap();
    let run = sandbox.feed("uno --text", "quit\n");
    assert!(
        run.code == 0 && run.err.contains("nothing will be saved") && run.out.contains("Your hand")
    );
}

#[test]
fn a_kill_during_saves_leaves_a_match_that_resumes() {
    use std::{io::Write, process::Stdio, time::Duration};
    let (sandbox, mut rng, mut played) = (Sandbox::new(), felt320::Rng::new(1), 0);
    sandbox.feed("uno --text --players 10 --seed 1", "quit\n");
    let progress = || {
        let saved = SqliteStore::open(sandbox.path("data"))
            .unwrap()
            .list("last-card/matches")
            .unwrap();
        let games = saved
            .iter()
            .map(|(_, json)| felt320::games::uno::Match::from_replay(json.as_bytes()).unwrap());
        games
            .map(|game| {
                game.rounds()
                    .iter()
                    .map(|round| round.events().len())
                    .sum::<usize>()
            })
            .collect::<Vec<_>>()
    };
    let mut before = progress();
    for _ in 0..20 * crate::effort() {
        let mut child = sandbox
            .command("--text")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let _ = child
            .stdin
            .as_mut()
            .unwrap()
            .write_all("draw\nkeep\npass\nred\n".repeat(300).as_bytes());
        std::thread::sleep(Duration::from_micros(5000 + rng.below(60_000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let after = progress();
        assert!(
            after.len() > before.len() || after.len() > 10 || after[0] >= before[0],
            "{before:?} became {after:?}"
        );
        played += usize::from(after != before);
        before = after;
    }
    assert!(played > 0);
}

#[test]
#[cfg(unix)]
fn a_disk_that_is_full_gives_an_error_and_keeps_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.feed("deck save Old -", "Skiff");
    sandbox.ok("deck backup all.json");
    sandbox.ok("spreads --cards 1 --out .");
    fs::write(sandbox.path("list.txt"), "Mule").unwrap();
    for (args, file) in [
        ("deck save New list.txt", "data/felt320.db"),
        ("deck backup all.json", "all.json"),
        ("spreads --cards 1 --out .", "spread-01.png"),
    ] {
        let before = fs::read(sandbox.path(file)).unwrap();
        // A limit of 0 on the size of files makes every write fail as a full disk would.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {args} --data-dir data");
        let run = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_felt320")])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert!(
            run.status.code() == Some(1) && String::from_utf8_lossy(&run.stderr).contains(file),
            "{run:?}"
        );
        assert!(fs::read(sandbox.path(file)).unwrap() == before);
    }
    assert_eq!(sandbox.ok("deck export Old"), "1 Skiff\n");
}

#[test]
fn the_first_schemas_settings_results_and_drafts_open() {
    use felt320::{
        deck::{CardSet, Faces},
        games::{uno::LastCard, workshop::Workshop},
        host::Tester,
        input::Key,
    };
    let sandbox = Sandbox::new();
    std::fs::copy(crate::fixture("v1.db"), sandbox.path("felt320.db")).unwrap();
    let store = std::rc::Rc::new(SqliteStore::open(sandbox.path("")).unwrap());
    let mut game = Tester::new(LastCard::new(1).with_store(store.clone()));
    for (page, shown) in [
        ("Options", ["Very fast", "As drawn", "4:3"]),
        ("Set up", ["6", "Hard", "To 250"]),
        ("Statistics", ["1 of 1", "2 of 3 (67%)", "77"]),
    ] {
        game.click(page);
        assert!(shown.iter().all(|text| game.sees(text)), "{page}");
        game.press(Key::Escape);
    }
    let mut workshop = Tester::new(Workshop::new(
        Faces::new(&CardSet::frontier()).unwrap(),
        store,
    ));
    assert!(workshop.settle().sees("Half done") && workshop.click("View").sees("3 by 10"));
}
