//! The `check` command of any game.

use super::{Done, simulate::progress};
use crate::{kit::Game, net::Networked, rules::Checker};
use std::{io::Write, time::Instant};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// How many matches to play [default: 20, and for a script 12]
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
        let seats = args.players.unwrap_or(*self.about.facts.seats.start());
        let options = self.read_options(args.options.as_deref(), seats)?;
        let mut checker = self.checker(options);
        checker = args.matches.into_iter().fold(checker, Checker::matches);
        checker = args.players.into_iter().fold(checker, Checker::seats);

        writeln!(output, "Checking {}", self.about.title)?;
        let (bar, started) = (progress(0, "matches")?, Instant::now());
        let coverage = checker.run_with_progress(&|done, all| {
            bar.set_length(all);
            bar.set_position(done);
        })?;
        bar.finish_and_clear();
        let seconds = started.elapsed().as_secs_f64();
        Ok(writeln!(output, "{coverage}. That took {seconds:.1} s")?)
    }
}
