//! The command line that a game on the kit gets.

use crate::{Sandbox, crazy_eights, fixture, freecell, hearts};
use felt320::kit::{Game, Playable};
use serde_json::Value;
use std::process::ExitCode;

fn run<R: Playable>(game: Game<R>, arguments: &str, input: &str) -> (ExitCode, String) {
    let arguments = ["game"].into_iter().chain(arguments.split_whitespace());
    let mut output = Vec::new();
    let code = game.run_with(arguments, &mut input.as_bytes(), &mut output);
    (code, String::from_utf8(output).unwrap())
}

fn in_text<R: Playable>(game: Game<R>, sandbox: &Sandbox, flags: &str, input: &str) -> String {
    let folder = sandbox.path("data");
    let (code, said) = run(
        game,
        &format!("--text --data-dir {} {flags}", folder.display()),
        input,
    );
    assert_eq!(code, ExitCode::SUCCESS);
    said
}

/// The board is as `make-microsoft-freecell-board 617` prints it, and the moves are `fc-solve`'s.
#[test]
fn freecell_617_is_microsofts_and_its_solution_wins() {
    let solution = std::fs::read_to_string(fixture("freecell-617.txt")).unwrap();
    let said = in_text(freecell::game(), &Sandbox::new(), "--seed 617", &solution);
    assert!(said.contains(
        "Column 1: diamonds-7 diamonds-10 hearts-10 diamonds-king clubs-4 spades-4 diamonds-jack"
    ));
    assert!(said.ends_with("You win!\nScores: You 52.\n"), "{said}");
}

#[test]
fn a_match_in_text_is_saved_resumed_and_played_out() {
    let sandbox = Sandbox::new();
    let first = in_text(
        hearts::game(),
        &sandbox,
        "--seed 5 --bots random",
        "1\nnonsense\n2\nquit\n",
    );
    assert!(first.contains("no move of yours") && first.contains("Fox's hand: 13 face down"));
    let rest = in_text(hearts::game(), &sandbox, "", &"1\n".repeat(1000));
    assert!(
        rest.contains("Hearts: 4 players, round 1, seed 5")
            && rest.contains("11: pass")
            && rest.contains("Fox passed a card")
    );
    assert!(rest.contains("the match!"));
}

#[test]
fn text_takes_a_few_words_and_gives_reasons() {
    let typed = "\u{feff}6 of Spades\r\nmove clubs-9 cell-0\n9 clubs\nundo\nhint\n";
    let said = in_text(
        freecell::game(),
        &Sandbox::new(),
        "--seed 1",
        &typed.replacen("Spades", "Spades cell 1", 1),
    );
    for words in [
        "You moved the 6 of spades to cell 1.",
        "It does not go there",
        "That could be",
        "Hint: move",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn simulate_keeps_to_its_json_and_its_log() {
    let (code, said) = run(
        hearts::game(),
        "simulate --rounds 4 --seats search:1,random,random,random --seed 1 --log - --json",
        "",
    );
    assert_eq!(code, ExitCode::SUCCESS);
    let mut lines: Vec<Value> = said
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let result = lines.pop().unwrap();
    assert_eq!(lines.len(), 4 * (2 + 52) + 3 * 12);
    assert_eq!(lines[0]["zones"]["hand-3"].as_array().unwrap().len(), 13);
    assert_eq!(
        (&lines[1]["type"], &lines[1]["seat"]),
        (&"action".into(), &0.into())
    );
    assert_eq!(lines[13]["legal"], serde_json::json!(["play clubs-2"]));
    let results = lines.iter().filter(|line| line["type"] == "result");
    let searchers = results
        .zip([0, 3, 2, 1])
        .map(|(line, seat)| line["scores"][seat].as_f64().unwrap());
    assert_eq!(result["scores"][0], searchers.sum::<f64>() / 4.0);
    assert!(result["rounds"] == 4 && result["seconds"].is_f64() && result["wins"][3].is_u64());
}

#[test]
fn a_replay_is_told() {
    let file = fixture("v1-match.replay");
    let (code, said) = run(
        crazy_eights::game(),
        &format!("replay --text {}", file.display()),
        "",
    );
    assert!(
        code == ExitCode::SUCCESS && said.contains("Fox played the ") && said.contains("Scores: ")
    );
    assert_eq!(
        run(
            hearts::game(),
            &format!("replay --text {}", file.display()),
            ""
        )
        .0,
        ExitCode::FAILURE
    );
}

#[test]
fn bad_input_is_1_and_bad_usage_2() {
    for (arguments, code) in [
        ("simulate --rounds 1 --seats random,random", 1),
        (
            "simulate --rounds 1 --seats random,random,random,search:0",
            1,
        ),
        (
            "simulate --rounds 1 --seats random,random,random,random --options {",
            1,
        ),
        ("replay no-such-file", 1),
        ("--players 3", 1),
        ("--bots nobody", 1),
        ("simulate --rounds 0 --seats random", 2),
        ("--seed x", 2),
    ] {
        assert_eq!(
            run(hearts::game(), arguments, "").0,
            ExitCode::from(code),
            "{arguments}"
        );
    }
}

#[test]
fn text_play_says_which_cards_were_passed_to_the_player() {
    let game = hearts::game().with_settings(|settings| settings.seed = Some(5));
    let (mut typed, mut said) = (&b"1\n1\n1\n"[..], Vec::new());
    let saves = felt320::store::Saves::in_memory();
    game.play_in_text(saves, 1, &mut typed, &mut said).unwrap();
    let said = String::from_utf8(said).unwrap();
    let line = said.lines().find(|line| line.starts_with("You got "));
    assert_eq!(line.unwrap().matches(" of ").count(), 3, "{said}");
}
