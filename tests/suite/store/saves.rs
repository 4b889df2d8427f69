//! Saves of a game's own types, in plain files.

use crate::{Sandbox, fixture};
use felt320::{LoadErrorKind, game_prelude::*, host::Tester, store::FileStore};
use std::{collections::BTreeMap, fs, rc::Rc};

type Run = (Rng, Vec<PlayingCard>, BTreeMap<(u8, u8), String>, u128);

fn run() -> Run {
    let mut rng = Rng::new(7);
    rng.next_u64();
    let cards = vec![PlayingCard::new(Suit::Hearts, 12).facing(false)];
    (rng, cards, [((1, 2), "é\n\"".into())].into(), u128::MAX)
}

fn open(sandbox: &Sandbox) -> Saves {
    Saves::new(Rc::new(FileStore::open(sandbox.path("data")).unwrap()))
}

fn plant(sandbox: &Sandbox, bytes: &[u8]) {
    fs::create_dir_all(sandbox.path("data/saves")).unwrap();
    fs::write(sandbox.path("data/saves/run.txt"), bytes).unwrap();
}

#[test]
fn any_name_is_saved_within_the_folder_and_comes_back() {
    let sandbox = Sandbox::new();
    let names = ["run", "Run", "../up", "a/b", "con", "", "é:*", "."];
    let mut saves = open(&sandbox);
    for (name, number) in names.into_iter().zip(0..) {
        saves.save(name, 3, &(number, run()));
    }
    saves.flush().unwrap();
    let mut saves = open(&sandbox);
    for (name, number) in names.into_iter().zip(0..) {
        assert_eq!(
            saves.load(name, 3).unwrap(),
            Some((number, run())),
            "{name}"
        );
    }
    assert_eq!(saves.names().count(), names.len());
    assert_eq!(
        fs::read_dir(sandbox.path("data/saves")).unwrap().count(),
        names.len()
    );
}

#[test]
fn the_first_format_opens_however_an_editor_saved_it() {
    let text = fs::read_to_string(fixture("v1-save.txt")).unwrap();
    for text in [
        text.clone(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        let sandbox = Sandbox::new();
        plant(&sandbox, text.as_bytes());
        assert_eq!(open(&sandbox).load("run", 3).unwrap(), Some(run()));
    }
}

#[test]
fn a_save_that_cannot_be_read_says_why_and_is_never_lost() {
    let cases: [(&str, &str); 4] = [
        ("// felt320 save 1, version 4\n5", "a newer game"),
        ("// felt320 save 2, version 3\n5", "needs a newer felt320"),
        ("// felt320 save 1, version 3\n\n[5", "line 3"),
        ("hello", "damaged"),
    ];
    for (text, cause) in cases {
        let sandbox = Sandbox::new();
        plant(&sandbox, text.as_bytes());
        let mut saves = open(&sandbox);
        let error = saves.load::<u32>("run", 3).unwrap_err().to_string();
        assert!(error.contains("`run`") && error.contains(cause), "{error}");
        saves.save("run", 3, &6);
        saves.flush().unwrap();
        assert_eq!(
            fs::read_to_string(sandbox.path("data/saves/run-2.txt")).unwrap(),
            text
        );
        assert!(saves.take_notice().unwrap().contains("run-2"));
    }
}

#[test]
fn a_file_of_noise_harms_no_other_save() {
    let sandbox = Sandbox::new();
    let mut saves = open(&sandbox);
    saves.save("best", 1, &9);
    saves.flush().unwrap();
    plant(&sandbox, b"\xff\xfe\0\x80");
    let mut saves = open(&sandbox);
    assert!(saves.has("best"));
    assert_eq!(
        saves.load::<u32>("run", 1).unwrap_err().kind(),
        LoadErrorKind::Invalid
    );
}

#[test]
fn an_old_version_can_be_loaded_as_its_old_type() {
    let mut saves = Saves::in_memory();
    saves.save("run", 1, &5_u8);
    assert!(saves.load::<String>("run", 2).is_err());
    assert_eq!(saves.version("run"), Some(1));
    assert_eq!(saves.get::<u8>("run", 1), Some(5));
    saves.save("run", 2, &"five");
    assert_eq!(saves.names().collect::<Vec<_>>(), ["run"]);
}

#[test]
fn two_windows_keep_both_of_their_saves() {
    let sandbox = Sandbox::new();
    let [mut first, mut second] = [open(&sandbox), open(&sandbox)];
    first.save("run", 1, &"first");
    first.flush().unwrap();
    second.save("run", 1, &"second");
    second.flush().unwrap();
    assert!(second.take_notice().unwrap().contains("kept as run-2"));
    second.save("run", 1, &"second, later");
    second.flush().unwrap();
    let mut saves = open(&sandbox);
    assert_eq!(saves.get::<String>("run", 1).unwrap(), "first");
    assert_eq!(saves.get::<String>("run-2", 1).unwrap(), "second, later");
}

#[test]
fn a_write_that_was_cut_off_is_finished_by_the_next_run() {
    let sandbox = Sandbox::new();
    plant(&sandbox, b"// felt320 save 1, version 1\n1");
    let journal = r#"[("saves", "run", Some("// felt320 save 1, version 1\n2"))]"#;
    fs::write(sandbox.path("data/.journal"), journal).unwrap();
    assert_eq!(open(&sandbox).get::<u32>("run", 1), Some(2));
}

#[test]
fn a_failure_reaches_the_player_and_holds_up_closing_once() {
    let sandbox = Sandbox::new();
    let saves = open(&sandbox);
    fs::write(sandbox.path("data/saves"), "a file in the folder's place").unwrap();
    let blank = |_: &mut Frame, _: &mut Stage| {};
    let mut game = Tester::new(Scenes::new((), blank).with_saves(saves));
    game.app_mut().stage_mut().saves.save("run", 1, &5);
    assert!(!game.app_mut().may_close());
    assert!(game.send([]).sees("Not sav"));
    assert!(game.app_mut().may_close());
}

#[test]
fn the_first_format_of_preferences_opens() {
    use felt320::app::{Scaling, Speed};
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("data/preferences")).unwrap();
    let file = sandbox.path("data/preferences/1.txt");
    fs::copy(fixture("v1-preferences.txt"), file).unwrap();
    let read = |frame: &mut Frame, stage: &mut Stage<_>| stage.state = Some(frame.preferences());
    let game = Tester::new(Scenes::new(None, read).with_saves(open(&sandbox)));
    let found = game.app().stage().state.unwrap();
    assert_eq!(
        (found.volume, found.music_volume, found.reduced_motion),
        (4, 2, true)
    );
    assert_eq!(
        (found.speed, found.scaling),
        (Speed::VeryFast, Scaling::FourThree)
    );
}
