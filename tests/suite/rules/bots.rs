//! How well the built-in bots play. The seeds are fixed, so each result is too.

use crate::{
    crazy_eights::Eights, dungeon::rules::Dungeon, freecell::FreeCell, gin_rummy::Gin,
    hearts::Hearts, spades::Spades,
};
use felt320::{
    kit::prelude::*,
    rules::{Match, Setup, Simulation, Tally, built_in_bot},
};

fn simulate<R: Rules<Options: Default>>(bots: &[&str], rounds: u64) -> Tally {
    let simulation = Simulation::<R>::new(bots, 1, R::Options::default());
    simulation.run(rounds, None, |_| {}).unwrap()
}

/// The first bot's mean score less the second's, at the low end and at the high end of what it may be.
fn lead(tally: &Tally) -> [f64; 2] {
    let (scores, margins) = (tally.scores(), tally.score_margins());
    [-1.0, 1.0].map(|side| scores[0] - scores[1] + side * (margins[0] + margins[1]))
}

#[test]
fn search_leads_greedy_alone_and_with_a_partner() {
    assert!(
        lead(&simulate::<Hearts>(
            &["search:10", "greedy", "greedy", "greedy"],
            300
        ))[1]
            < 0.0
    );
    assert!(
        lead(&simulate::<Spades>(
            &["search:4", "greedy", "search:4", "greedy"],
            200
        ))[0]
            > 0.0
    );
}

#[test]
fn search_takes_gin_when_it_has_it() {
    let mut gins = 0;
    for seed in 0..60 {
        let mut game = Match::<Gin>::new(Setup::new(2, seed, ())).unwrap();
        let mut greedy = built_in_bot("greedy", seed).unwrap();
        for _ in 0..200 {
            let Some(seat) = game.to_act() else { break };
            let view = game.view(Some(seat));
            let mut act = greedy.decide(&view);
            if view.state().appeal(seat, &act) == 100 {
                assert_eq!(
                    built_in_bot("search:10", seed).unwrap().decide(&view).verb,
                    "knock"
                );
                gins += 1;
                break;
            }
            // Nobody knocks early, so that gin comes up.
            act.verb = if act.verb == "knock" {
                "discard"
            } else {
                act.verb
            };
            game.apply(seat, act).map(drop).unwrap();
        }
    }
    assert!(gins >= 10, "{gins}");
}

#[test]
fn greedy_wins_a_fifth_to_a_half_of_dungeons() {
    let [low, high] = simulate::<Dungeon>(&["greedy"], 400).win_intervals()[0];
    assert!(low > 0.2 && high < 0.5, "{low} to {high}");
}

#[test]
fn search_wins_the_first_hundred_deals_of_freecell() {
    assert!(simulate::<FreeCell>(&["search"], 100).wins()[0] >= 98);
}

#[test]
fn the_first_move_falls_to_each_bot_alike() {
    let mut log = Vec::new();
    let simulation = Simulation::<Eights>::new(&["random", "greedy"], 1, ());
    simulation.run(40, Some(&mut log), |_| {}).unwrap();
    let lines = String::from_utf8(log).unwrap();
    let lines: Vec<serde_json::Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let deals = lines.windows(2).filter(|pair| pair[0]["type"] == "deal");
    let firsts = deals.map(|pair| &pair[0]["seats"][pair[1]["seat"].as_u64().unwrap() as usize]);
    assert_eq!(firsts.filter(|bot| *bot == "greedy").count(), 20);
}
