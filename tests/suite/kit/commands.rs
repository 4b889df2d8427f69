//! The command line that a game on the kit gets.

use crate::{Sandbox, crazy_eights, dungeon, fixture, freecell, hearts, spades, support::stakes};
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
fn a_cards_rank_is_not_taken_for_a_piles_number() {
    // The 3 of hearts is buried, and the 2 of hearts may go to cell 3.
    let said = |typed: &str| in_text(freecell::game(), &Sandbox::new(), "--seed 1", typed);
    let crossed = said(
        "move hearts-3 cell-1\nmove the 3 of hearts to cell 2\n3 hearts cell 2\nhearts 3 2\ncell 2 3 hearts\n",
    );
    assert!(!crossed.contains("You moved"), "{crossed}");
    for typed in [
        "2 of hearts to cell 3\n",
        "hearts-2 cell 3\n",
        "move 2 hearts cell 3\n",
        "hearts 2 cell 3\n",
    ] {
        assert!(
            said(typed).contains("You moved the 2 of hearts to cell 3"),
            "{typed}"
        );
    }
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

#[test]
fn text_takes_amounts_seats_and_twins() {
    let typed = "show ace\npay fox 7\npay owl\n20\n";
    let said = in_text(
        stakes::game(),
        &Sandbox::new(),
        "--seed 1 --players 3",
        typed,
    );
    for words in [
        "Round 1.\nBank: 531.\nYou: card 3, 42 in front.",
        "1: pay 5 to 42 on Fox; 2: pay 5 to 42 on Owl; 3: show the ace of hearts; 4: show the 7 of hearts.",
        "You showed the ace of hearts.",
        "That is not an amount you can give. It is from 5 to 42, in steps of 5.",
        "How much?",
        "Scores: Owl 62, Fox 42, You 22.",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn in_text_a_number_is_the_bid_and_teams_score_together() {
    let said = in_text(
        spades::game(),
        &Sandbox::new(),
        "--seed 3 --bots greedy",
        &format!("3\n{}", "1\n".repeat(13)),
    );
    for words in [
        "The teams are: You and Owl; Fox and Frog.",
        "You bid 3.",
        "You: 0 of 3.",
        "Contract: You and Owl ",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn in_text_a_card_is_read_and_one_of_two_foes_is_told_from_the_other() {
    let typed = "enter\nlook strike\nstrike rat 2\n";
    let said = in_text(dungeon::game(), &Sandbox::new(), "--seed 3", typed);
    for words in [
        "Deal 6.",
        "play Strike on Rat 1; ",
        "Rat (14 life, will hit for 5), Rat (8 life, will hit for 4)",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn check_says_what_it_played_and_fails_on_a_fault() {
    let (code, said) = run(spades::game(), "check --matches 2", "");
    assert!(
        code == ExitCode::SUCCESS && said.contains("No faults in 2 matches"),
        "{said}"
    );
    assert_eq!(
        run(spades::game(), "check --players 3", "").0,
        ExitCode::FAILURE
    );
}

#[test]
fn simulate_reports_on_teams_seats_lengths_choices_and_cards() {
    let json = |(_, said): (ExitCode, String)| serde_json::from_str::<Value>(&said).unwrap();
    let result = json(run(
        spades::game(),
        "simulate --matches 8 --seats greedy,random,greedy,random --seed 1 --json",
        "",
    ));
    assert_eq!(result["wins"], serde_json::json!([8, 0, 8, 0]));
    assert_eq!(result["seat_wins"], serde_json::json!([4, 4, 4, 4]));
    assert_eq!(
        result["length"],
        serde_json::json!({"mean": 56.0, "least": 56, "most": 56})
    );

    let result = json(run(
        stakes::game(),
        "simulate --rounds 5 --seats greedy,greedy --seed 1 --json",
        "",
    ));
    assert_eq!(
        result["choices"],
        serde_json::json!({"mean": 3.0, "forced": 0.0})
    );

    let result = json(run(
        dungeon::game(),
        "simulate --rounds 50 --seats greedy --seed 1 --json",
        "",
    ));
    let cards = result["cards"].as_array().unwrap();
    let strike = cards.iter().find(|row| row["card"] == "Strike").unwrap();
    assert_eq!(
        (&strike["taken"], &strike["wins"]),
        (&50.into(), &result["wins"][0])
    );
    assert_eq!(cards.iter().filter(|row| row["verb"] == "take").count(), 13);
}
