//! The `check` command of any game.

use super::{Done, simulate::progress};
use crate::{kit::Game, net::Networked, rules::Checker, text::counted};
use std::{io::Write, time::Instant};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// How many matches to play [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    matches: Option<u64>,
    /// Play only with this many seats [default: each number that the game takes]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// The game's options
    #[arg(long, value_name = "JSON")]
    options: Option<String>,
}

impl<R: Networked> Game<R> {
    pub(super) fn run_checker(&self, args: &CheckArgs, output: &mut dyn Write) -> Done {
        let seats = args.players.unwrap_or(*self.about.seats.start());
        let options = self.read_options(args.options.as_deref(), seats)?;
        // States are compared as they would be sent, so that a game need not have `PartialEq`.
        let is_same =
            |one: &R, other: &R| serde_json::to_value(one).ok() == serde_json::to_value(other).ok();
        let weakest = self.about.levels.first().map(|level| level.name.as_str());
        let mut bots: Vec<&str> = weakest
            .into_iter()
            .chain(["random", "greedy", "search:1"])
            .collect();
        bots.dedup();
        bots.retain(|name| (self.bots)(name, 0).is_some());
        let checker = Checker::comparing_by(is_same, options).with_bots(self.bots, &bots);
        let mut checker = (self.adjust_checker)(checker);
        checker = args.matches.into_iter().fold(checker, Checker::matches);
        checker = args.players.into_iter().fold(checker, Checker::seats);

        writeln!(output, "Checking {}", self.about.title)?;
        let (bar, started) = (progress(0, "matches")?, Instant::now());
        let coverage = checker.run_with_progress(&|done, all| {
            bar.set_length(all);
            bar.set_position(done);
        })?;
        let matches = bar.length().unwrap_or(0);
        bar.finish_and_clear();
        let (rounds, moves) = (
            counted(coverage.rounds, "round"),
            counted(coverage.moves, "move"),
        );
        let matches = if matches == 1 {
            "1 match".into()
        } else {
            format!("{matches} matches")
        };
        let seconds = started.elapsed().as_secs_f64();
        writeln!(
            output,
            "No faults in {matches}, with {rounds} and {moves}, in {seconds:.1} s"
        )?;
        if coverage.unfinished > 0 {
            writeln!(
                output,
                "{} of them had not ended by then, and were left",
                coverage.unfinished
            )?;
        }
        Ok(())
    }
}
