//! `felt320 simulate`: many rounds among bots, on every core.

use super::{Outcome, print, uno::Deal};
use felt320::{
    OutputFile, Rng,
    games::uno::{Action, Event, Level, Refusal, Round, Seat, Setup},
    text::percent,
};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::{io::Write, ops::Range, path::PathBuf, time::Instant};

const LOG_VERSION: u32 = 1;
/// The rules end every round well before this, so that it only turns a fault in them into an error.
const MOST_ACTIONS: usize = 1_000_000;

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

/// The result of some rounds in a row.
struct Batch {
    wins: Vec<u64>,
    log: Vec<u8>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let setup = self.deal.setup(self.seats.len())?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?;
        let mut log = match &self.log {
            Some(path) if path.as_os_str() == "-" => Some(OutputFile::stdout()),
            Some(path) => Some(OutputFile::create(path)?),
            None => None,
        };
        let progress = ProgressBar::new(self.rounds).with_style(ProgressStyle::with_template(
            "{wide_bar} {pos}/{len} rounds, {eta} left",
        )?);
        let batch = match () {
            () if self.seats.contains(&Level::Hard) => 1,
            () if self.log.is_some() => 16,
            () => 512,
        };
        let (started, mut wins) = (Instant::now(), vec![0; self.seats.len()]);
        // Rounds go in waves, so that the log comes out in order without being held whole.
        let wave = batch * 256;
        for first in (0..self.rounds).step_by(wave) {
            let end = self.rounds.min(first + wave as u64);
            let batches: Vec<Range<u64>> = (first..end)
                .step_by(batch)
                .map(|from| from..end.min(from + batch as u64))
                .collect();
            let play = |rounds: Range<u64>| {
                self.play_batch(&setup, rounds.clone())
                    .inspect(|_| progress.inc(rounds.end - rounds.start))
            };
            let played: Result<Vec<Batch>, String> =
                pool.install(|| batches.into_par_iter().with_max_len(1).map(play).collect());
            for batch in played? {
                wins.iter_mut()
                    .zip(batch.wins)
                    .for_each(|(total, more)| *total += more);
                if let Some(log) = &mut log {
                    log.write_all(&batch.log)?;
                }
            }
        }
        if let Some(log) = log {
            log.finish()?;
        }
        progress.finish_and_clear();
        self.report(&setup, &wins, started.elapsed().as_secs_f64())
    }

    fn play_batch(&self, setup: &Setup, rounds: Range<u64>) -> Result<Batch, String> {
        let (count, seed) = (self.seats.len(), setup.seed());
        let mut batch = Batch {
            wins: vec![0; count],
            log: Vec::new(),
        };
        // A deck of its own keeps threads from contending for one reference count.
        let mut setup = setup
            .clone()
            .with_deck(setup.deck().iter().map(|card| card.face))
            .map_err(|error| error.to_string())?;
        let mut bots = Vec::with_capacity(count);
        for number in rounds {
            let mut seeds = Rng::stream(seed, number);
            setup = setup.with_seed(seeds.next_u64());
            let entrant = |seat: Seat| (seat.index() + (number % count as u64) as usize) % count;
            let mut round = Round::deal(&setup, 0);
            bots.clear();
            bots.extend(
                round
                    .seats()
                    .map(|seat| self.seats[entrant(seat)].bot(seeds.next_u64())),
            );
            let mut log = self.log.as_ref().map(|_| Log {
                lines: &mut batch.log,
                number,
            });
            if let Some(log) = &mut log {
                log.deal(
                    &round,
                    &round.seats().map(entrant).collect::<Vec<_>>(),
                    &self.seats,
                );
            }
            for _ in 0..MOST_ACTIONS {
                let Some(seat) = round.to_act() else { break };
                let action = bots[seat.index()].decide(&round.view(seat));
                let events = round.apply(seat, action).map_err(|refusal: Refusal| {
                    format!("round {number}: a bot was refused: {refusal}")
                })?;
                if let Some(log) = &mut log {
                    log.action(seat, action, events);
                }
            }
            let (winner, _) = round.winner().ok_or_else(|| {
                format!("round {number} of seed {seed} did not end in {MOST_ACTIONS} actions")
            })?;
            batch.wins[entrant(winner)] += 1;
        }
        Ok(batch)
    }

    fn report(&self, setup: &Setup, wins: &[u64], seconds: f64) -> Outcome {
        let intervals: Vec<[f64; 2]> = wins.iter().map(|&won| wilson(won, self.rounds)).collect();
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

/// The Wilson score interval at 95%.
fn wilson(wins: u64, rounds: u64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let (n, p) = (rounds as f64, wins as f64 / rounds as f64);
    let margin = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
    let end = |margin: f64| ((p + Z * Z / (2.0 * n) + margin) / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
    // At the extremes the formula is exact, but for rounding.
    let low = if wins == 0 { 0.0 } else { end(-margin) };
    let high = if wins == rounds { 1.0 } else { end(margin) };
    [low, high]
}

/// One round's JSON lines.
struct Log<'a> {
    lines: &'a mut Vec<u8>,
    number: u64,
}

impl Log<'_> {
    fn line(&mut self, kind: &str, parts: [Value; 2]) {
        let mut line = serde_json::Map::from_iter([
            ("type".into(), kind.into()),
            ("round".into(), self.number.into()),
        ]);
        line.extend(
            parts
                .into_iter()
                .filter_map(|part| {
                    if let Value::Object(fields) = part {
                        Some(fields)
                    } else {
                        None
                    }
                })
                .flatten(),
        );
        self.lines
            .extend(format!("{}\n", Value::Object(line)).bytes());
    }

    fn deal(&mut self, round: &Round, entrants: &[usize], levels: &[Level]) {
        let deal = json!({
            "version": LOG_VERSION,
            "rules": round.setup().rules().iter().map(|rule| rule.name()).collect::<Vec<_>>(),
            "entrants": entrants,
            "seats": entrants.iter().map(|&entrant| levels[entrant].name()).collect::<Vec<_>>(),
            "dealer": round.dealer(),
            "pile": round.pile().iter().rev().collect::<Vec<_>>(),
        });
        self.line("deal", [deal, Value::Null]);
        self.events(round.events());
    }

    fn action(&mut self, seat: Seat, action: Action, events: &[Event]) {
        self.line("action", [json!({"seat": seat}), json!(action)]);
        self.events(events);
    }

    fn events(&mut self, events: &[Event]) {
        events
            .iter()
            .for_each(|event| self.line("event", [json!(event), Value::Null]));
    }
}
