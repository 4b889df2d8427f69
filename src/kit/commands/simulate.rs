//! The `simulate` command of any game: its flags and its progress.

use super::report::Report;
use crate::{
    OutputFile,
    rules::{Rules, Simulation},
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::{error::Error, io::Write, path::PathBuf, time::Instant};

/// The flags that mean the same for every game.
#[derive(clap::Args)]
pub(crate) struct SimulateFlags {
    /// How many single rounds to play
    #[arg(long, value_name = "N", required_unless_present = "matches", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    rounds: Option<u64>,
    /// How many whole matches to play instead
    #[arg(long, value_name = "N", conflicts_with = "rounds", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    matches: Option<u64>,
    /// How many threads to use; the result is the same for any [default: one a core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write every deal, action and result as JSON lines, to a file or to - for standard output
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl SimulateFlags {
    /// Runs `simulation`, which is of the bots `seats` and of `seed`, and reports on it to `output`.
    pub fn run<R: Rules>(
        &self,
        simulation: Simulation<R>,
        seats: &[&str],
        seed: u64,
        output: &mut dyn Write,
    ) -> Result<(), Box<dyn Error>> {
        let mut simulation = simulation.with_threads(self.threads.map(usize::from));
        if self.matches.is_some() {
            let target = simulation.facts().target;
            simulation = simulation.with_whole_matches(target);
        }
        let games = self.rounds.or(self.matches).unwrap_or(1);
        let unit = if self.matches.is_some() {
            "matches"
        } else {
            "rounds"
        };
        let is_to_output = self
            .log
            .as_ref()
            .is_some_and(|path| path.as_os_str() == "-");
        let path = self.log.as_ref().filter(|_| !is_to_output);
        let mut file = path.map(OutputFile::create).transpose()?;
        let log: Option<&mut dyn Write> = match &mut file {
            Some(file) => Some(file),
            None if is_to_output => Some(&mut *output),
            None => None,
        };
        let bar = progress(games, unit)?;
        let started = Instant::now();
        let tally = simulation.run(games, log, |games| bar.inc(games))?;
        let seconds = started.elapsed().as_secs_f64();
        bar.finish_and_clear();
        file.map(OutputFile::finish).transpose()?;
        let report = Report {
            tally,
            games,
            is_of_matches: self.matches.is_some(),
            bots: seats,
            teams: simulation.teams(),
            first_seat: R::IS_SCRIPT.into(),
            seed,
            seconds,
        };
        match self.json {
            true => writeln!(output, "{}", report.to_json())?,
            false => report.write(output)?,
        }
        Ok(())
    }
}

/// A bar on standard error, if that is a terminal, which clears itself at the end.
pub(crate) fn progress(steps: u64, unit: &str) -> Result<ProgressBar, Box<dyn Error>> {
    let template = format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left");
    let bar = ProgressBar::new(steps).with_style(ProgressStyle::with_template(&template)?);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}
