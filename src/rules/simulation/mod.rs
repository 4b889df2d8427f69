//! Many rounds among bots, on every core.

mod log;
mod tally;

pub use log::LogEntry;
pub use tally::Tally;

use super::{
    Bot, BotMaker, Outcome, Refusal, Rules, Seat, Setup, Turn, built_in_bot,
    definition::next_seat,
    referee::{Referee, deal},
};
use crate::{Rng, printable};
use log::{Log, LogFormat, standard_lines};
use serde_json::Value;
use std::{
    io::{self, Write},
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

/// Rules should end a round well before this, so that it only turns a fault in them into an error.
const MOST_MOVES: usize = 1_000_000;
const ENDLESS: &str = "it did not end in a million actions";
const STALLED: &str = "nobody can act, and it is not over";
/// Rounds go in waves of up to this many batches, so that the log comes out in order without being held whole.
const WAVE: u64 = 256;
const LARGEST_BATCH: u64 = 512;
const LARGEST_LOGGED_BATCH: u64 = 16;

/// Single rounds among bots, who move round one seat each time. The result is the same for any
/// number of threads.
pub struct Simulation<R: Rules> {
    setup: Setup<R::Options>,
    entrants: Vec<String>,
    maker: BotMaker<R>,
    format: LogFormat<R>,
    threads: Option<usize>,
    is_each_a_first_round: bool,
}

/// Some rounds in a row.
struct Batch {
    tally: Tally,
    log: Option<Vec<u8>>,
}

impl<R: Rules> Simulation<R> {
    /// One with a seat for each of the bots named in `entrants`.
    pub fn new(entrants: &[impl AsRef<str>], seed: u64, options: R::Options) -> Self {
        Self {
            setup: Setup::new(entrants.len(), seed, options),
            entrants: entrants.iter().map(|name| name.as_ref().into()).collect(),
            maker: built_in_bot,
            format: standard_lines,
            threads: None,
            is_each_a_first_round: false,
        }
    }

    /// Has the game's own bots.
    pub fn with_bots(self, maker: BotMaker<R>) -> Self {
        Self { maker, ..self }
    }

    /// Uses this many threads, or with `None` one a core.
    pub fn with_threads(self, threads: Option<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Writes the log in a format of the game's own.
    pub fn with_log_format(self, format: fn(u64, LogEntry<'_, R>) -> Vec<Value>) -> Self {
        Self { format, ..self }
    }

    /// Deals each round as the first of a match with a seed of its own, and not as the next of one
    /// long match.
    pub fn with_first_rounds(self) -> Self {
        Self {
            is_each_a_first_round: true,
            ..self
        }
    }

    /// Plays `rounds`. `progress` hears how many more have been played, from any thread. It fails if
    /// the log cannot be written, or the seats, the bots or the rules are at fault.
    pub fn run(
        &self,
        rounds: u64,
        mut log: Option<&mut dyn Write>,
        progress: impl Fn(u64) + Sync,
    ) -> io::Result<Tally> {
        self.setup.check::<R>().map_err(io::Error::other)?;
        for name in &self.entrants {
            self.bot(name, 0).map_err(io::Error::other)?;
        }
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.unwrap_or_else(cores).max(1);
        let is_logged = log.is_some();
        let largest = if is_logged {
            LARGEST_LOGGED_BATCH
        } else {
            LARGEST_BATCH
        };
        let size = (rounds / WAVE).clamp(1, largest);
        let mut tally = Tally::new(self.entrants.len());
        // A log's first waves are short, so that whoever reads it does not wait.
        let largest_wave = size * WAVE;
        let mut wave = if is_logged { 1 } else { largest_wave };
        let mut first = 0;
        while first < rounds {
            let end = rounds.min(first + wave);
            let size = size.min(wave.div_ceil(threads as u64));
            let starts = (first..end).step_by(size as usize);
            let ranges: Vec<_> = starts.map(|from| from..end.min(from + size)).collect();
            let batches = in_parallel(&ranges, threads, |range| {
                let batch = self.play_batch(range.clone(), is_logged);
                progress(range.end - range.start);
                batch
            });
            for batch in batches {
                let batch = batch.map_err(io::Error::other)?;
                tally.add(&batch.tally);
                if let Some((log, lines)) = log.as_mut().zip(batch.log) {
                    log.write_all(&lines)?;
                    log.flush()?;
                }
            }
            first = end;
            wave = (2 * wave).min(largest_wave);
        }
        Ok(tally)
    }

    fn bot(&self, name: &str, seed: u64) -> Result<Box<dyn Bot<R>>, Refusal> {
        (self.maker)(name, seed).ok_or_else(|| {
            let name = printable(name);
            format!("`{name}` is not a bot; every game has random, search and search:N").into()
        })
    }

    fn play_batch(&self, rounds: Range<u64>, is_logged: bool) -> Result<Batch, Refusal> {
        let seats = self.setup.seats;
        let mut batch = Batch {
            tally: Tally::new(seats),
            log: is_logged.then(Vec::new),
        };
        let mut setup = self.setup.clone();
        let mut entrants = Vec::with_capacity(seats);
        let mut bots = Vec::with_capacity(seats);
        for number in rounds {
            let mut seeds = Rng::stream(!self.setup.seed, number);
            let mut round = number as usize;
            if self.is_each_a_first_round {
                seeds = Rng::stream(self.setup.seed, number);
                setup.seed = seeds.next_u64();
                round = 0;
            }
            let shift = (number % seats as u64) as usize;
            entrants.clear();
            entrants.extend((shift..seats).chain(0..shift));
            bots.clear();
            for &entrant in &entrants {
                bots.push(self.bot(&self.entrants[entrant], seeds.next_u64())?);
            }
            let (state, rng) = deal(&setup, round);
            let mut log = batch.log.as_mut().map(|lines| Log {
                lines,
                number,
                format: self.format,
            });
            if let Some(log) = &mut log {
                let names: Vec<&str> = entrants.iter().map(|&i| &*self.entrants[i]).collect();
                log.write(LogEntry::Deal {
                    state: &state,
                    entrants: &entrants,
                    bots: &names,
                });
            }
            let outcome = play_round(state, round, rng, &mut bots, log)
                .map_err(|why| format!("round {number} of seed {}: {why}", self.setup.seed))?;
            batch.tally.count(&outcome, &entrants);
        }
        Ok(batch)
    }
}

fn play_round<R: Rules>(
    mut state: R,
    round: usize,
    rng: Rng,
    bots: &mut [Box<dyn Bot<R>>],
    mut log: Option<Log<'_, R>>,
) -> Result<Outcome, Refusal> {
    let needs_views = bots.iter().any(|bot| !bot.has_shortcut());
    let mut turn = Turn::unwatched(rng);
    if !needs_views && log.is_none() {
        return play_quickly(state, round, &mut turn, bots);
    }
    let mut referee = Referee::new(&mut state, round, turn.rng);
    let mut legal = Vec::new();
    for moves in 0..MOST_MOVES {
        if let Some(outcome) = state.outcome() {
            if let Some(log) = &mut log {
                log.write(LogEntry::Result(&outcome));
            }
            return Ok(outcome);
        }
        let seat = next_seat(&state, bots.len(), &mut legal).ok_or(STALLED)?;
        let totals = &[0; Seat::MOST][..bots.len()];
        let bot = bots.get_mut(seat.index()).ok_or(STALLED)?;
        let action = bot.shortcut(&state, seat, round, moves);
        let action =
            action.unwrap_or_else(|| bot.decide(&referee.view(&state, Some(seat), totals)));
        let before = log.is_some().then(|| state.clone());
        referee
            .apply(&mut state, seat, action.clone())
            .map_err(refused)?;
        if let Some((log, before)) = log.as_mut().zip(before) {
            log.write(LogEntry::Action {
                seat,
                action: &action,
                before: &before,
                after: &state,
            });
        }
    }
    Err(ENDLESS.into())
}

/// The same round, where every bot has a shortcut and nobody watches.
#[inline(never)]
fn play_quickly<R: Rules>(
    mut state: R,
    round: usize,
    turn: &mut Turn<R>,
    bots: &mut [Box<dyn Bot<R>>],
) -> Result<Outcome, Refusal> {
    let mut legal = Vec::new();
    for moves in 0..MOST_MOVES {
        let seat = match state.to_act() {
            Some(seat) => seat,
            None => match state.outcome() {
                Some(outcome) => return Ok(outcome),
                None => next_seat(&state, bots.len(), &mut legal).ok_or(STALLED)?,
            },
        };
        let bot = bots.get_mut(seat.index()).ok_or(STALLED)?;
        let Some(action) = bot.shortcut(&state, seat, round, moves) else {
            return state.outcome().ok_or(STALLED.into());
        };
        state.apply(seat, action, turn).map_err(refused)?;
    }
    Err(ENDLESS.into())
}

#[cold]
fn refused(why: Refusal) -> Refusal {
    format!("a bot's action was refused: {why}").into()
}

/// The results of `work` on each job, in the jobs' order.
fn in_parallel<J: Sync, T: Send>(
    jobs: &[J],
    threads: usize,
    work: impl Fn(&J) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let results: Vec<Mutex<Option<T>>> = jobs.iter().map(|_| Mutex::new(None)).collect();
    let worker = || {
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(number) else { return };
            let result = work(job);
            if let Ok(mut slot) = results[number].lock() {
                *slot = Some(result);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.min(jobs.len()) {
            // If the system has no more threads, those that it gave do the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    results
        .into_iter()
        .filter_map(|slot| slot.into_inner().ok()?)
        .collect()
}
