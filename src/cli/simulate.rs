//! `felt320 simulate`: many rounds among bots, on every core.

use super::{Outcome, print, uno::Deal};
use felt320::{
    OutputFile,
    games::uno::{Event, Level, Round, Setup, bot_named},
    rules::{LogEntry, Simulation, Tally},
    text::percent,
};
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf, time::Instant};

const LOG_VERSION: u32 = 1;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  felt320 simulate --rounds 2000 --seats hard,random --seed 1")]
pub struct Args {
    /// How many single rounds to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    rounds: u64,
    /// Two to ten levels, from random, easy, normal and hard; they change seats every round
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B")]
    seats: Vec<Level>,
    #[command(flatten)]
    deal: Deal,
    /// How many threads to use; the result is the same for any [default: one a core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write every deal, action and event as JSON lines, to a file or to - for standard output
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let setup = self.deal.setup(self.seats.len())?;
        let levels: Vec<&str> = self.seats.iter().map(|level| level.name()).collect();
        let simulation = Simulation::<Round>::new(&levels, setup.seed(), setup.clone())
            .with_bots(bot_named)
            .with_first_rounds()
            .with_log_format(log_lines)
            .with_threads(self.threads.map(usize::from));
        let mut log = match &self.log {
            Some(path) if path.as_os_str() == "-" => Some(OutputFile::stdout()),
            Some(path) => Some(OutputFile::create(path)?),
            None => None,
        };
        let progress = super::progress(self.rounds, "rounds")?;
        let started = Instant::now();
        let output = log.as_mut().map(|log| log as &mut dyn Write);
        let tally = simulation.run(self.rounds, output, |rounds| progress.inc(rounds))?;
        log.map(OutputFile::finish).transpose()?;
        progress.finish_and_clear();
        self.report(&setup, &tally, started.elapsed().as_secs_f64())
    }

    fn report(&self, setup: &Setup, tally: &Tally, seconds: f64) -> Outcome {
        let wins = tally.wins();
        let intervals = tally.win_intervals();
        if self.json {
            let seats: Vec<_> = self.seats.iter().map(|level| level.name()).collect();
            return print(
                json!({"rounds": self.rounds, "wins": wins, "seconds": seconds, "seats": seats, "intervals": intervals, "seed": setup.seed()}),
            );
        }
        print(format!(
            "{} rounds in {seconds:.2} s, seed {}",
            self.rounds,
            setup.seed()
        ))?;
        for ((level, &won), [low, high]) in self.seats.iter().zip(wins).zip(intervals) {
            let rate = percent(won as f64 / self.rounds as f64, 1);
            print(format!(
                "{:<6} {won:>9} wins  {rate:>6}  (95% interval {} to {})",
                level.name(),
                percent(low, 1),
                percent(high, 1)
            ))?;
        }
        Ok(())
    }
}

/// The lines that `docs/last-card.md` describes.
fn log_lines(round: u64, entry: LogEntry<'_, Round>) -> Vec<Value> {
    let line = |kind: &str, parts: &[Value]| {
        let start = json!({"type": kind, "round": round});
        let objects = [&start]
            .into_iter()
            .chain(parts)
            .filter_map(Value::as_object);
        Value::Object(
            objects
                .flatten()
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect(),
        )
    };
    let (first, events): (Value, &[Event]) = match entry {
        LogEntry::Deal {
            state,
            entrants,
            bots,
            ..
        } => {
            let rules = state.setup().rules();
            let deal = json!({
                "version": LOG_VERSION,
                "rules": rules.iter().map(|rule| rule.name()).collect::<Vec<_>>(),
                "entrants": entrants,
                "seats": bots,
                "dealer": state.dealer(),
                "pile": state.pile().iter().rev().collect::<Vec<_>>(),
            });
            (line("deal", &[deal]), state.events())
        }
        LogEntry::Action {
            seat,
            action,
            before,
            after,
            ..
        } => {
            let action = line("action", &[json!({"seat": seat}), json!(action)]);
            (action, &after.events()[before.events().len()..])
        }
        _ => return Vec::new(),
    };
    let events = events.iter().map(|event| line("event", &[json!(event)]));
    [first].into_iter().chain(events).collect()
}
