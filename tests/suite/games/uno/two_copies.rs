//! Last Card in text, beside another running copy or another program.

use crate::{
    Sandbox,
    games::uno::saved_matches::{MATCHES, after_rounds, any_moves, as_json, stored},
    store::saver::hold,
};
use felt320::{
    games::uno::Match,
    store::{Change, SqliteStore, Store},
};
use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout, Stdio},
};

/// A running `felt320 --text`.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    /// Starts it, and waits until it asks for a move.
    fn start(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.command("--text");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut running = Self(child, output);
        let mut lines = (&mut running.1).lines().take(1000);
        assert!(lines.any(|line| line.unwrap().contains("Your move")));
        running
    }

    /// Types `moves` and ends its input. Returns what it printed.
    fn finish(mut self, moves: String) -> String {
        let mut input = self.0.stdin.take().unwrap();
        std::thread::spawn(move || input.write_all(moves.as_bytes()));
        let mut said = String::new();
        self.1.read_to_string(&mut said).unwrap();
        assert!(self.0.wait().unwrap().success());
        said
    }
}

fn store(sandbox: &Sandbox) -> SqliteStore {
    SqliteStore::open(sandbox.path("data")).unwrap()
}

fn with_match(game: &Match) -> Sandbox {
    let sandbox = Sandbox::new();
    let change = Change::put(MATCHES, "a", as_json(game).to_string());
    store(&sandbox).write(&[change]).unwrap();
    sandbox
}

fn rounds_counted(sandbox: &Sandbox) -> u64 {
    let results = store(sandbox).list("last-card/results").unwrap();
    let rounds = |(_, json): &(String, String)| {
        serde_json::from_str::<serde_json::Value>(json).unwrap()["rounds"].as_u64()
    };
    results.iter().filter_map(rounds).sum()
}

#[test]
fn two_processes_on_one_match_keep_both_and_count_each_round_once() {
    let sandbox = with_match(&after_rounds(2, 500));
    let (first, second) = (Running::start(&sandbox), Running::start(&sandbox));
    assert!(first.finish(any_moves(2500)).contains("won the match!"));
    let finished = stored(&store(&sandbox)).remove(0);
    let rounds = finished.rounds().len() as u64;
    assert_eq!(rounds_counted(&sandbox), rounds);

    let said = second.finish("draw\nkeep\ndraw\nkeep\ndraw\nkeep\n".into());
    assert_eq!(said.matches("Both are kept").count(), 1, "{said}");
    let kept = stored(&store(&sandbox));
    assert!(kept.len() == 2 && kept[0].rounds().len() == 3 && kept[1] == finished);
    assert_eq!(rounds_counted(&sandbox), rounds);

    sandbox.feed("--text", &any_moves(2500));
    let kept = stored(&store(&sandbox));
    assert!(kept[0].winner().is_some() && kept[1] == finished);
    let own_rounds = kept[0].rounds().len() as u64 - 2;
    assert_eq!(rounds_counted(&sandbox), rounds + own_rounds);
}

#[test]
fn a_save_that_a_lock_prevents_is_told_and_the_old_one_stays() {
    let before = after_rounds(1, 500);
    for lock in [
        "BEGIN IMMEDIATE",
        "BEGIN EXCLUSIVE",
        "BEGIN; SELECT count(*) FROM records",
    ] {
        let sandbox = with_match(&before);
        let running = Running::start(&sandbox);
        let other = hold(&sandbox, lock);
        let said = running.finish(any_moves(20));
        assert!(said.contains("Not saving: another program"), "{lock}");
        assert!(said.contains("The latest changes were not saved"), "{lock}");
        drop(other);
        assert_eq!(stored(&store(&sandbox)), std::slice::from_ref(&before));
    }
}

#[test]
fn a_long_scripted_match_is_saved_to_its_end() {
    let sandbox = Sandbox::new();
    let run = sandbox.feed("uno --text --seed 1 --target 5000", &any_moves(20_000));
    assert!(run.out.contains("won the match!") && run.err.is_empty());
    let kept = stored(&store(&sandbox));
    assert!(kept.len() == 1 && kept[0].winner().is_some());
    assert_eq!(rounds_counted(&sandbox), kept[0].rounds().len() as u64);
}

#[test]
fn a_line_that_is_too_long_is_no_command() {
    let sandbox = Sandbox::new();
    for length in [1000, 2000, 100_000] {
        let input = " ".repeat(length) + "draw\nscore\n";
        let said = sandbox.feed("uno --text --seed 1", &input).out;
        assert_eq!(said.matches("too long").count(), 1);
        assert!(
            !said.contains("You drew") && said.contains("Scores: "),
            "{said}"
        );
    }
}

#[test]
fn on_a_shared_terminal_each_hand_waits_for_its_owner() {
    for seed in 0..4 {
        let args = format!("uno --text --players 3 --humans 2 --seed {seed} --target 250");
        let args = args + " --rules jump-in,seven-zero,stacking";
        let moves = any_moves(1)
            .replace("blue", "blue fox\nmouse\nblue")
            .repeat(1000);
        let said = Sandbox::new().feed(&args, &moves).out;
        assert!(said.contains("Round 2"));
        let (mut has_owner, mut hand_in_sight, mut blank_lines) = (false, false, 0);
        for line in said.lines() {
            blank_lines = if line.is_empty() { blank_lines + 1 } else { 0 };
            if line.starts_with("Round ") {
                (has_owner, hand_in_sight) = (false, false);
            } else if line.starts_with("Pass to") {
                assert!(!hand_in_sight, "seed {seed}: a hand was left in sight");
                has_owner = true;
            } else if line.starts_with("Your hand") {
                assert!(has_owner, "seed {seed}: a hand was shown to everyone");
                hand_in_sight = true;
            } else if blank_lines >= 100 {
                (has_owner, hand_in_sight) = (false, false);
            }
        }
    }
}

#[test]
fn someone_who_thinks_better_of_jumping_in_leaves_the_terminal_playable() {
    let args = "uno --text --players 2 --humans 2 --seed 1 --rules jump-in,seven-zero";
    let args = format!("{args} --deck AeB7k5OTk5fDf");
    let said = Sandbox::new().feed(&args, "\nred 7 fox\njump\n\n\n\n").out;
    let after = said.split("The move is not made").nth(1).unwrap();
    assert!(
        after.contains("Does anyone hold") && after.contains("Pass to"),
        "{after}"
    );
}
