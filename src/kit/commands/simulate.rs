//! The `simulate` command of any game: its flags, its progress and its report.

use crate::{
    OutputFile,
    rules::{Rules, Simulation, Tally},
    text::percent,
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;
use std::{
    error::Error,
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

/// The flags that mean the same for every game.
#[derive(clap::Args)]
pub(crate) struct SimulateFlags {
    /// How many single rounds to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    rounds: u64,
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
        let simulation = simulation.with_threads(self.threads.map(usize::from));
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
        let bar = progress(self.rounds, "rounds")?;
        let started = Instant::now();
        let tally = simulation.run(self.rounds, log, |rounds| bar.inc(rounds))?;
        let seconds = started.elapsed().as_secs_f64();
        bar.finish_and_clear();
        file.map(OutputFile::finish).transpose()?;
        Ok(self.report(&tally, seats, seed, seconds, output)?)
    }

    fn report(
        &self,
        tally: &Tally,
        seats: &[&str],
        seed: u64,
        seconds: f64,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let rounds = self.rounds;
        let (wins, intervals) = (tally.wins(), tally.win_intervals());
        let (scores, margins) = (tally.scores(), tally.score_margins());
        if self.json {
            let result = json!({
                "rounds": rounds, "seconds": seconds, "wins": wins, "scores": scores,
                "score_margins": margins, "intervals": intervals, "seats": seats, "seed": seed,
            });
            return writeln!(output, "{result}");
        }
        writeln!(output, "{rounds} rounds in {seconds:.2} s, seed {seed}")?;
        let width = seats.iter().map(|bot| bot.len()).max().unwrap_or(0);
        for (place, bot) in seats.iter().enumerate() {
            let share = percent(wins[place] as f64 / rounds as f64, 1);
            let [low, high] = intervals[place].map(|end| percent(end, 1));
            let (wins, score, margin) = (wins[place], scores[place], margins[place]);
            writeln!(
                output,
                "{bot:<width$} {wins:>9} wins  {share:>6}  (95% interval {low} to {high})  {score:.2} ± {margin:.2} a round"
            )?;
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
