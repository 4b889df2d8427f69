//! The built-in games.

use super::deal;
use crate::{Sandbox, fixture, hearts};
use felt320::{Rng, host::Tester, rules::Seat, script::Script, store::Saves};
use serde_json::Value;

pub const NAMES: [&str; 5] = ["crazy-eights", "blackjack", "go-fish", "hearts", "bazaar"];

#[test]
fn each_passes_the_checker_and_tells_its_recorded_playthrough() {
    let sandbox = Sandbox::new();
    for name in NAMES {
        assert!(
            sandbox
                .ok(&format!("run {name} check --matches 4"))
                .contains("No faults")
        );
        sandbox.put(
            "recorded",
            std::fs::read(fixture(&format!("scripts/{name}.replay"))).unwrap(),
        );
        let told = std::fs::read_to_string(fixture(&format!("scripts/{name}.txt"))).unwrap();
        assert_eq!(
            sandbox.ok(&format!("run {name} replay recorded --text")),
            told,
            "{name}"
        );
    }
}

#[test]
fn hearts_has_the_log_of_the_rust_example() {
    let entries = |log: &str| -> Vec<Value> {
        let all = log
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        all.filter(|entry| entry["type"].is_string()).collect()
    };
    for seats in ["random,random,random,random", "greedy,random,greedy,random"] {
        let line = format!("simulate --rounds 24 --seats {seats} --seed 3 --log - --json");
        let mut ours = Vec::new();
        hearts::game().run_with(
            format!("hearts {line}").split(' '),
            &mut &b""[..],
            &mut ours,
        );
        let ours = entries(&String::from_utf8(ours).unwrap());
        let scripts = entries(&Sandbox::new().ok(&format!("run hearts {line}")));
        assert!(ours.len() > 24 * 52 && ours.len() == scripts.len());
        ours.iter()
            .zip(&scripts)
            .for_each(|(ours, scripts)| assert_eq!(ours, scripts));
    }
}

/// A first deal of Blackjack from a shoe with these ranks on top, after a bet of 10 and `moves`.
fn winnings(ranks: &str, moves: &[&str]) -> i32 {
    let names: Vec<String> = ranks
        .split(' ')
        .rev()
        .map(|rank| format!("felt.card('clubs-{rank}')"))
        .collect();
    let source = include_str!("../../../src/script/games/blackjack.lua");
    let stacked = source.replace(
        "felt.shuffled(felt.deck(2))",
        &format!("{{ {} }}", names.join(", ")),
    );
    let mut game = deal(&Script::new("stacked.lua", &stacked).unwrap(), 1, 1);
    for verb in ["bet"].iter().chain(moves) {
        let act = game
            .legal(Seat(0))
            .into_iter()
            .find(|act| act.verb == *verb)
            .unwrap();
        game.apply(Seat(0), act).unwrap();
    }
    game.outcome().unwrap().scores[0]
}

#[test]
fn blackjack_pays_as_a_casino_does() {
    assert_eq!(winnings("ace king 9 9", &[]), 15);
    assert_eq!(winnings("ace king ace queen", &[]), 0);
    assert_eq!(winnings("9 9 ace queen", &[]), -10);
    assert_eq!(winnings("9 8 ace 6", &["stand"]), 0);
    assert_eq!(winnings("10 6 10 6 10", &["hit"]), -10);
    assert_eq!(winnings("5 6 10 6 2 10", &["double"]), 20);
    assert_eq!(
        winnings("8 8 10 7 3 10 10", &["split", "double", "stand"]),
        30
    );
    assert_eq!(winnings("ace ace 10 7 king king", &["split"]), 20);
}

#[test]
fn a_monkey_at_each_table_meets_no_error() {
    for name in NAMES {
        let script = Script::built_in(name).unwrap();
        let game = script
            .game()
            .with_settings(|settings| settings.bot = "random".into());
        let (mut screen, mut rng) = (Tester::new(game.app(Saves::in_memory(), 1)), Rng::new(2));
        screen.click("Play");
        (0..1500).for_each(|_| _ = screen.monkey(&mut rng));
        assert_eq!(script.failure(), None);
    }
}

/// The interpreter frees by hand, and a bot makes it collect often. With these settings glibc spoils what is freed.
#[test]
fn a_long_search_uses_nothing_that_has_been_freed() {
    let sandbox = Sandbox::new();
    let mut command = sandbox
        .command("run go-fish simulate --rounds 2 --seats greedy,search:3 --seed 1 --threads 1");
    command
        .env("MALLOC_PERTURB_", "165")
        .env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
    assert!(command.output().unwrap().status.success());
}
