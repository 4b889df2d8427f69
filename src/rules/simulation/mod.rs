//! Many rounds among bots, on every core.

mod balance;
mod log;
mod round;
mod tally;

pub use log::LogEntry;
pub use tally::Tally;
#[cfg(all(feature = "kit", not(target_family = "wasm")))]
pub(crate) use {balance::Balance, tally::wilson};

use super::{
    Bot, BotMaker, Facts, Outcome, Refusal, Rules, Setup, Teams, built_in_bot,
    definition::next_seat,
    ending::{add_scores, judge},
    referee::{Past, deal, deal_afresh},
};
use crate::{Rng, printable};
use balance::Decisions;
use log::{Log, LogFormat, standard_lines};
use round::Players;
use serde_json::Value;
use std::{
    io::{self, Write},
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

/// A match should end well before this many rounds.
const MOST_ROUNDS: usize = 10_000;
/// Single rounds are numbered from 0 to this many times the seats, and then from 0 again.
const ROUND_NUMBERS_A_SEAT: usize = 4;
/// Among bots that are quick enough for it to slow them, only so many of the first rounds are studied.
const QUICK_STUDIES: u64 = 1000;
/// Rounds go in waves of up to this many batches, so that the log comes out in order without being held whole.
const WAVE: u64 = 256;
const LARGEST_BATCH: u64 = 512;
const LARGEST_LOGGED_BATCH: u64 = 16;

/// Single rounds or whole matches among bots, who move round one seat each time. The result is the same for any
/// number of threads.
pub struct Simulation<R: Rules> {
    setup: Setup<R::Options>,
    entrants: Vec<String>,
    maker: BotMaker<R>,
    format: LogFormat<R>,
    threads: Option<usize>,
    dealing: Dealing,
}

/// What one of a simulation's games is.
#[derive(Clone, Copy, PartialEq)]
enum Dealing {
    /// The next round of one long match, in which nothing carries over.
    NextRound,
    FirstRound,
    WholeMatch,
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
            dealing: Dealing::NextRound,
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
            dealing: Dealing::FirstRound,
            ..self
        }
    }

    /// Plays whole matches, to `target`, in place of single rounds. Wins are then of matches, and scores are totals.
    pub fn with_whole_matches(self, target: i32) -> Self {
        Self {
            setup: self.setup.with_target(target),
            dealing: Dealing::WholeMatch,
            ..self
        }
    }

    #[inline]
    pub(crate) fn facts(&self) -> Facts {
        R::facts(&self.setup.options)
    }

    pub(crate) fn teams(&self) -> Teams {
        self.setup.teams::<R>()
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
        let lap = self.games_a_round_number();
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
                let batch = self.play_batch(range.clone(), lap, is_logged);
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
            format!("`{name}` is not a bot; every game has random, greedy, search and search:N")
                .into()
        })
    }

    /// Where the first move goes round the table with the round's number, it would keep step with the
    /// bots, and fall to the same ones every time. So there each number lasts until all have had each seat.
    fn games_a_round_number(&self) -> u64 {
        let first_to_move = |round| {
            let state: R = deal_afresh(Rng::new(0), &self.setup, round).0;
            next_seat(&state, self.setup.seats, &mut Vec::new())
        };
        let has_second_round = self.dealing == Dealing::NextRound && self.facts().rounds != 1;
        match has_second_round && first_to_move(0) != first_to_move(1) {
            true => self.setup.seats as u64,
            false => 1,
        }
    }

    fn play_batch(&self, games: Range<u64>, lap: u64, is_logged: bool) -> Result<Batch, Refusal> {
        let seats = self.setup.seats;
        let mut batch = Batch {
            tally: Tally::new(seats),
            log: is_logged.then(Vec::new),
        };
        let mut setup = self.setup.clone();
        let opening_totals = setup.opening_totals::<R>();
        let mut entrants = Vec::with_capacity(seats);
        let mut bots = Vec::with_capacity(seats);
        for number in games {
            let mut seeds = Rng::stream(!self.setup.seed, number);
            let (mut round, mut stream) = ((number / lap) as usize, number as usize);
            if self.dealing != Dealing::NextRound {
                seeds = Rng::stream(self.setup.seed, number);
                setup.seed = seeds.next_u64();
                (round, stream) = (0, 0);
            }
            // Stakes may rise with a round's number, so it stays as low as in a real match.
            round %= ROUND_NUMBERS_A_SEAT * seats;
            round = round.checked_rem(self.facts().rounds).unwrap_or(round);
            let shift = (number % seats as u64) as usize;
            entrants.clear();
            entrants.extend((shift..seats).chain(0..shift));
            bots.clear();
            for &entrant in &entrants {
                bots.push(self.bot(&self.entrants[entrant], seeds.next_u64())?);
            }
            let is_studied = number < QUICK_STUDIES || bots.iter().any(|bot| !bot.has_shortcut());
            let mut game = Game {
                simulation: self,
                setup: &setup,
                entrants: &entrants,
                tally: &mut batch.tally,
                players: Players {
                    bots: &mut bots,
                    teams: self.teams(),
                    log: batch.log.as_mut().map(|lines| Log {
                        lines,
                        number,
                        format: self.format,
                    }),
                    study: is_studied.then(Decisions::default),
                },
            };
            let (mut state, rng) = deal_afresh(setup.chance_for(stream), &setup, round);
            let outcome = match self.dealing {
                Dealing::WholeMatch => game.play_match(state, rng),
                _ => game.play_round(&mut state, round, rng, &opening_totals),
            };
            let unit = if self.dealing == Dealing::WholeMatch {
                "match"
            } else {
                "round"
            };
            let outcome = outcome
                .map_err(|why| format!("{unit} {number} of seed {}: {why}", self.setup.seed))?;
            if let Some(study) = game.players.study {
                batch.tally.balance.count_decisions(study, &outcome);
            }
            batch.tally.count(&outcome, &entrants);
        }
        Ok(batch)
    }
}

/// One round or one match of a simulation.
struct Game<'a, R: Rules> {
    simulation: &'a Simulation<R>,
    setup: &'a Setup<R::Options>,
    /// By seat.
    entrants: &'a [usize],
    tally: &'a mut Tally,
    players: Players<'a, R>,
}

impl<R: Rules> Game<'_, R> {
    #[inline]
    fn play_round(
        &mut self,
        state: &mut R,
        round: usize,
        rng: Rng,
        totals: &[i32],
    ) -> Result<Outcome, Refusal> {
        if let Some(log) = &mut self.players.log {
            let name = |&entrant: &usize| self.simulation.entrants[entrant].as_str();
            log.write(LogEntry::Deal {
                state,
                entrants: self.entrants,
                bots: &Vec::from_iter(self.entrants.iter().map(name)),
            });
        }
        let (outcome, actions) = self.players.play(state, round, rng, totals)?;
        self.tally.balance.count_round(actions);
        Ok(outcome)
    }

    /// Plays on from the first deal, and returns the totals and the winners.
    fn play_match(&mut self, mut state: R, mut rng: Rng) -> Result<Outcome, Refusal> {
        let mut totals = self.setup.opening_totals::<R>();
        for round in 0..MOST_ROUNDS {
            if let Some(log) = &mut self.players.log {
                log.number = round as u64;
            }
            let outcome = self.play_round(&mut state, round, rng, &totals)?;
            add_scores(&mut totals, &outcome.scores);
            if let Some(verdict) = judge(&state, &outcome, self.setup, round, &totals) {
                return Ok(Outcome {
                    scores: verdict.totals,
                    winners: verdict.winners,
                    ..outcome
                });
            }
            let past = Past {
                last: Some(&state),
                totals: &totals,
            };
            (state, rng) = deal(self.setup, round + 1, past);
        }
        Err(format!("it had not ended after {MOST_ROUNDS} rounds").into())
    }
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
