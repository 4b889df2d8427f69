//! What the commands do to files that are there already, and what they exit with.

use crate::{Sandbox, fixture};
use felt320::art;
use std::{fs, process::Stdio, time::Duration};

const CARDS: &str = "name,cost,image\nJab,1,jab.png\n";

#[test]
fn an_interrupted_log_leaves_the_old_one() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("old.jsonl"), "old\n").unwrap();
    let simulate = "simulate --seats easy,easy --threads 1 --log old.jsonl --rounds";
    let mut child = sandbox
        .command(&format!("{simulate} 100000000"))
        .spawn()
        .unwrap();
    let draft = sandbox.path(&format!("old.jsonl.{}.part", child.id()));
    let started = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        draft.exists()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    let log = || fs::read_to_string(sandbox.path("old.jsonl")).unwrap();
    assert!(started && log() == "old\n");
    sandbox.ok(&format!("{simulate} 2"));
    assert_eq!(log().matches(r#""type":"deal""#).count(), 2);
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("my.csv"), CARDS).unwrap();
    fs::copy(fixture("v1.replay"), sandbox.path("a.replay")).unwrap();
    fs::create_dir(sandbox.path("art")).unwrap();
    for picture in ["jab.png", "art/sheet.png"] {
        art::last_card()["red-7"]
            .save(sandbox.path(picture))
            .unwrap();
    }
    for (args, input) in [
        ("cards sheet my.csv --out my.csv", "my.csv"),
        ("cards sheet my.csv --out art/../my.csv", "my.csv"),
        ("cards sheet my.csv --out jab.png", "jab.png"),
        (
            "cards sheet frontier --art jab.png --out jab.png",
            "jab.png",
        ),
        ("record --seed 1 --palette jab.png --out jab.png", "jab.png"),
        ("record --replay a.replay --out a.replay", "a.replay"),
        ("spreads --art art --out art", "art/sheet.png"),
    ] {
        let before = fs::read(sandbox.path(input)).unwrap();
        sandbox.fails(args, 1, "choose another --out");
        assert!(fs::read(sandbox.path(input)).unwrap() == before, "{args}");
    }
    sandbox.ok("cards sheet my.csv --out my.png");
    sandbox.ok("cards sheet my.csv --out my.png");
}

#[test]
#[cfg(unix)]
fn standard_output_by_any_name_is_appended_to() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("my.csv"), "name\nJab\n").unwrap();
    std::os::unix::fs::symlink("/dev/stdout", sandbox.path("link")).unwrap();
    for (args, start) in [
        ("cards sheet my.csv --out /dev/stdout", &b"\x89PNG"[..]),
        ("cards sheet my.csv --out link", b"\x89PNG"),
        ("record --seed 1 --seconds 1 --out /dev/fd/1", b"GIF"),
        (
            "simulate --rounds 1 --seats easy,easy --log /dev/stdout",
            b"{",
        ),
        ("deck backup /dev/stdout", b"{"),
    ] {
        fs::write(sandbox.path("log"), "old\n").unwrap();
        let log = fs::File::options().append(true).open(sandbox.path("log"));
        let run = sandbox.command(args).stdout(log.unwrap()).output().unwrap();
        assert!(run.status.success(), "{run:?}");
        let log = fs::read(sandbox.path("log")).unwrap();
        assert!(log.starts_with(&[b"old\n", start].concat()), "{args}");
    }
}

#[test]
fn a_check_fails_even_if_nobody_reads_it() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("bad.csv"), "id,name\n1,Jab\n1,Hook\n").unwrap();
    fs::write(sandbox.path("short.txt"), "1 Skiff\n").unwrap();
    for args in [
        "cards check bad.csv",
        "cards check bad.csv --json",
        "deck check short.txt",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(args);
        let status = command.stdout(writer).stderr(Stdio::null()).status();
        assert_eq!(status.unwrap().code(), Some(1), "{args}");
    }
}

#[test]
fn balance_refuses_what_a_duel_would() {
    let sandbox = Sandbox::new();
    let (duel, balance) = (
        sandbox.run("duel --set last-card"),
        sandbox.run("duel --set last-card --balance 1"),
    );
    assert_eq!((duel.code, balance.code), (1, 1));
    assert!(
        balance
            .err
            .ends_with(duel.err.trim_start_matches("error: ")),
        "{}",
        balance.err
    );
}

#[test]
fn a_mistyped_code_is_called_a_code() {
    let sandbox = Sandbox::new();
    let code = sandbox.feed("deck encode -", "3 Skiff\n2 Mule\n").out;
    let code = code.trim();
    for mistyped in [&code[..code.len() - 3], &format!("{code}.")] {
        sandbox.fails(
            &format!("deck check {mistyped}"),
            1,
            "fails as a deck's code",
        );
    }
    assert!(!sandbox.run("deck check gone.txt").err.contains("code"));
}
