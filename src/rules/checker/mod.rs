//! Playing seeded matches to find where rules go wrong.

mod deals;
mod moves;
mod secrecy;

#[cfg(all(test, feature = "server", feature = "uno"))]
pub(crate) use secrecy::swap_hidden;

use super::{
    BotMaker, Match, Outcome, Rules, Seat, Setup, View, bots::most_appealing, built_in_bot, offers,
};
use crate::{Rng, text::counted};
use deals::Waivers;
use moves::{apply_and_count_cards, check_deal};
use std::{
    fmt,
    ops::RangeInclusive,
    panic::{AssertUnwindSafe, catch_unwind},
};

/// A match is left once it has had this many rounds.
const MOST_ROUNDS: usize = 500;
/// After a match's first moves, one in this many is checked in every way.
const CLOSE_INTERVAL: usize = 100;
/// In every other pair of matches, this share of the moves follows the game's rule of thumb, which
/// reaches what random players do not.
const SENSIBLE_PERCENT: usize = 85;

/// How much is played, so that a check ends in seconds.
struct Effort {
    matches: u64,
    /// How many first deals are looked at, for each number of seats.
    deals: u64,
    /// So many of a match's first moves are checked in every way.
    close_moves: usize,
    /// A match is left once it has had this many moves.
    match_moves: usize,
    /// A round that has had this many does not end.
    round_moves: usize,
}

impl Effort {
    const fn of<R: Rules>() -> Self {
        match R::IS_SCRIPT {
            false => Self {
                matches: 20,
                deals: 1000,
                close_moves: 400,
                match_moves: 20_000,
                round_moves: 20_000,
            },
            true => Self {
                matches: 12,
                deals: 200,
                close_moves: 80,
                match_moves: 300,
                round_moves: 5000,
            },
        }
    }
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A card left every pile, or is in two places.
    CardLost,
    /// The game has a card that is in none of its piles, and so is hidden from nobody.
    CardUnlisted,
    /// A listed action was refused.
    LegalRefused,
    /// An action that was not listed was carried out.
    UnlistedAccepted,
    /// A refused action changed the state.
    RefusalChangedState,
    /// What a seat sees, or may do, depended on a card hidden from it.
    ViewLeaks,
    /// A bot's choice depended on a hidden card, or was not legal.
    BotUnfair,
    /// A round or a match went on and on, or nobody could act in it.
    NoEnd,
    /// Partners did not score alike, or a seat that was out could still act.
    SeatsDisagree,
    /// The rules panicked.
    Panicked,
    /// The set-up or the bots that the checker was given cannot be used.
    BadSetup,
}

/// What the [`Checker`] found, and where.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("seed {seed}, {}, round {}, move {}: {cause}", counted(*.seats, "seat"), .round + 1, .moves + 1)]
#[non_exhaustive]
pub struct Fault {
    /// What kind it is.
    pub kind: FaultKind,
    /// The match's seed.
    pub seed: u64,
    /// How many played.
    pub seats: usize,
    /// The round, from 0.
    pub round: usize,
    /// How many actions that round had had before it.
    pub moves: usize,
    /// What went wrong.
    pub cause: String,
}

/// So that `unwrap` prints the sentence.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

type Trouble = (FaultKind, String);
type Checked<T = ()> = Result<T, Trouble>;

/// Plays seeded matches for every number of seats, and stops at the first [`Fault`]. In a game's
/// tests: `Checker::<MyGame>::default().run().unwrap()`.
pub struct Checker<R: Rules> {
    options: R::Options,
    matches: u64,
    seats: RangeInclusive<usize>,
    target: i32,
    maker: BotMaker<R>,
    bots: Vec<String>,
    may_tell: fn(&R::Action) -> bool,
    waivers: Waivers,
    pub(crate) is_same: fn(&R, &R) -> bool,
    /// Shown a seat's view at each move that is checked in every way.
    pub(crate) inspect: fn(&View<R>),
}

/// How much was played, by a [`Checker`] that found nothing wrong.
#[derive(Clone, Copy, Default)]
pub(crate) struct Coverage {
    matches: usize,
    rounds: usize,
    moves: usize,
    /// The matches that were left before their end, since play seldom scored in them.
    unfinished: usize,
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rounds, moves) = (counted(self.rounds, "round"), counted(self.moves, "move"));
        let ending = if self.matches == 1 { "" } else { "es" };
        write!(
            f,
            "No faults in {} match{ending}, with {rounds} and {moves}",
            self.matches
        )?;
        match self.unfinished {
            0 => Ok(()),
            count => write!(
                f,
                "; {count} of the matches were long, and were not played to the end"
            ),
        }
    }
}

impl<R: Rules<Options: Default> + PartialEq> Default for Checker<R> {
    fn default() -> Self {
        Self::new(R::Options::default())
    }
}

impl<R: Rules + PartialEq> Checker<R> {
    /// One that plays 20 matches with `options`.
    pub fn new(options: R::Options) -> Self {
        Self::comparing_by(R::eq, options)
    }
}

impl<R: Rules> Checker<R> {
    pub(crate) fn comparing_by(is_same: fn(&R, &R) -> bool, options: R::Options) -> Self {
        let facts = R::facts(&options);
        Self {
            is_same,
            inspect: |_| {},
            options,
            matches: Effort::of::<R>().matches,
            seats: facts.seats,
            target: facts.target,
            maker: built_in_bot,
            bots: ["random", "greedy", "search:1"].map(String::from).into(),
            may_tell: |_| false,
            waivers: Waivers::default(),
        }
    }

    /// Plays this many matches, with the seeds from 1 up.
    pub fn matches(self, matches: u64) -> Self {
        Self { matches, ..self }
    }

    /// Plays only with this many seats.
    pub fn seats(self, seats: usize) -> Self {
        Self {
            seats: seats..=seats,
            ..self
        }
    }

    /// Plays to another total than the game's usual one; with 0, single rounds.
    pub fn target(self, target: i32) -> Self {
        Self { target, ..self }
    }

    /// Tries the game's own bots for fairness, in place of the built-in ones.
    pub fn with_bots(self, maker: BotMaker<R>, names: &[&str]) -> Self {
        let bots = names.iter().map(|&name| name.into()).collect();
        Self {
            maker,
            bots,
            ..self
        }
    }

    /// Names the actions whose result, by the rules, tells something of a hidden card: a challenge, say.
    pub fn allowing(self, may_tell: fn(&R::Action) -> bool) -> Self {
        Self { may_tell, ..self }
    }

    /// Says that by the rules a deal tells something of its hidden cards: who holds the lowest trump, say.
    pub fn allowing_deal(mut self) -> Self {
        self.waivers.deal_tells = true;
        self
    }

    /// Says that chance at the deal also settles things outside the piles, which all may know: a board
    /// that is laid out at random, say, or which cards are left out of the game.
    pub fn allowing_open_chance(mut self) -> Self {
        self.waivers.open_chance = true;
        self
    }

    /// Plays them.
    pub fn run(&self) -> Result<(), Fault> {
        self.run_with_progress(&|_, _| {}).map(drop)
    }

    /// Plays them, and tells `progress` how many matches of how many are done.
    pub(crate) fn run_with_progress(&self, progress: &dyn Fn(u64, u64)) -> Result<Coverage, Fault> {
        let mut coverage = Coverage::default();
        let counts = self.seats.clone().cycle();
        for (seed, seats) in (1..=self.matches).zip(counts) {
            progress(seed - 1, self.matches);
            let mut at = Place {
                seed,
                ..Place::default()
            };
            let checked = catch_unwind(AssertUnwindSafe(|| {
                self.check_match(seats, &mut at, &mut coverage)
            }));
            let panicked = (
                FaultKind::Panicked,
                "the rules panicked, as is said above".into(),
            );
            checked
                .unwrap_or(Err(panicked))
                .map_err(|(kind, cause)| Fault {
                    kind,
                    seed: at.seed,
                    seats,
                    round: at.round,
                    moves: at.moves,
                    cause,
                })?;
        }
        Ok(coverage)
    }

    fn check_match(&self, seats: usize, at: &mut Place, coverage: &mut Coverage) -> Checked {
        let seed = at.seed;
        let mut setup = Setup::new(seats, seed, self.options.clone()).with_target(self.target);
        // How many matches this number of seats has had. Every other one is played as in a room.
        let lap = (seed - 1) / self.seats.clone().count() as u64;
        setup.is_online = seats > 1 && lap % 2 == 1;
        if lap == 0 {
            deals::check::<R>(&setup, self.waivers, self.is_same).map_err(|(seed, trouble)| {
                at.seed = seed;
                trouble
            })?;
        }
        let mut play = Play {
            game: Match::<R>::new(setup).map_err(|why| (FaultKind::BadSetup, why.to_string()))?,
            rng: Rng::new(seed),
            sensible_percent: if matches!(lap % 4, 1 | 2) {
                SENSIBLE_PERCENT
            } else {
                0
            },
            remembered: Vec::new(),
            moves: 0,
        };
        let mut has_scored = false;
        for round in 0..MOST_ROUNDS {
            at.round = round;
            let outcome = self.check_round(&mut play, at)?;
            has_scored |= outcome.scores.iter().any(|&score| score != 0);
            coverage.rounds += 1;
            if (lap, round) == (0, 0) && play.game.winners().is_none() {
                deals::check_next(&play.game, self.waivers, self.is_same)?;
            }
            if play.moves >= Effort::of::<R>().match_moves || !play.game.deal_next() {
                break;
            }
        }
        coverage.matches += 1;
        coverage.moves += play.moves;
        if play.game.winners().is_some() {
            return Ok(());
        }
        coverage.unfinished += 1;
        // Poor play may never reach a target. But with no score at all nobody could, and a total
        // that is far past it should have ended the match.
        let is_far_past = |&total: &i32| self.target > 0 && total / 10 > self.target;
        let could_end = has_scored && !play.game.totals().iter().any(is_far_past);
        ensure(could_end, FaultKind::NoEnd, "the match does not end")
    }

    fn check_round(&self, play: &mut Play<R>, at: &mut Place) -> Checked<Outcome> {
        at.moves = 0;
        check_deal(&mut play.game)?;
        for moves in 0..Effort::of::<R>().round_moves {
            at.moves = moves;
            let first = play.game.state().to_act();
            let can_act = first.is_none_or(|seat| !play.game.legal(seat).is_empty());
            ensure(
                can_act,
                FaultKind::NoEnd,
                "the seat to act has nothing to do",
            )?;
            if let Some(outcome) = play.game.outcome() {
                (self.inspect)(&play.game.view(Some(Seat(0))));
                check_outcome::<R>(
                    outcome,
                    play.game.setup().teams::<R>(),
                    play.game.setup().seats,
                )?;
                return Ok(outcome.clone());
            }
            let (seat, action) = play.choose()?;
            if play.moves < Effort::of::<R>().close_moves || play.rng.below(CLOSE_INTERVAL) == 0 {
                self.check_move(play, seat, &action)?;
            } else {
                apply_and_count_cards(&mut play.game, seat, &action)?;
            }
            play.moves += 1;
        }
        let last = play.game.log().and_then(|rounds| rounds.last()?.last());
        let last = last
            .map(|(_, action)| format!("; its last move was `{action}`"))
            .unwrap_or_default();
        Err((FaultKind::NoEnd, format!("the round does not end{last}")))
    }
}

/// How far the checking has got.
#[derive(Default)]
struct Place {
    seed: u64,
    round: usize,
    moves: usize,
}

/// One match that is being checked.
struct Play<R: Rules> {
    game: Match<R>,
    rng: Rng,
    sensible_percent: usize,
    /// Actions that were legal earlier, to be tried where they are not.
    remembered: Vec<R::Action>,
    /// How many the whole match has had.
    moves: usize,
}

impl<R: Rules> Play<R> {
    /// All that anyone may do now.
    fn offers(&self) -> Vec<(Seat, R::Action)> {
        let of_seat = |seat| {
            self.game
                .legal(seat)
                .into_iter()
                .map(move |action| (seat, action))
        };
        Seat::all(self.game.setup().seats)
            .flat_map(of_seat)
            .collect()
    }

    fn choose(&mut self) -> Checked<(Seat, R::Action)> {
        let stalled = (
            FaultKind::NoEnd,
            "nobody can act, and the round is not over".into(),
        );
        let (seat, any) = self.rng.pick(&self.offers()).cloned().ok_or(stalled)?;
        let cause = format!("{} is out, but may still `{any}`", name_of::<R>(seat));
        ensure(
            !self.game.state().is_out(seat),
            FaultKind::SeatsDisagree,
            cause,
        )?;
        let sensible =
            (self.sensible_percent > 0 && self.rng.chance(self.sensible_percent)).then(|| {
                most_appealing(
                    self.game.state(),
                    seat,
                    &mut self.game.legal(seat),
                    &mut self.rng,
                )
            });
        let action = sensible.flatten().unwrap_or(any);
        Ok((seat, offers::at_random::<R>(action, &mut self.rng)))
    }
}

fn check_outcome<R: Rules>(outcome: &Outcome, teams: super::Teams, seats: usize) -> Checked {
    let count = outcome.scores.len();
    let cause =
        format!("the outcome has {count} scores, and needs one for each of the {seats} seats");
    ensure(count == seats, FaultKind::SeatsDisagree, cause)?;
    let result = |seat: Seat| (outcome.scores[seat], outcome.winners.contains(&seat));
    for seat in Seat::all(seats) {
        if let Some(partner) = teams
            .with(seat)
            .find(|&partner| result(partner) != result(seat))
        {
            let cause = format!(
                "{} and {} are partners, but do not score and win alike. Give each seat its team's score",
                name_of::<R>(seat),
                name_of::<R>(partner)
            );
            return Err((FaultKind::SeatsDisagree, cause));
        }
    }
    Ok(())
}

fn ensure(holds: bool, kind: FaultKind, cause: impl Into<String>) -> Checked {
    if holds {
        Ok(())
    } else {
        Err((kind, cause.into()))
    }
}

/// A seat by the number that the rules' author knows it by, or a bystander.
fn name_of<R: Rules>(viewer: impl Into<Option<Seat>>) -> String {
    let name = |seat: Seat| format!("seat {}", seat.index() + usize::from(R::IS_SCRIPT));
    viewer.into().map_or("a bystander".into(), name)
}

/// What to write, in the rules' own language.
fn remedy<R: Rules>(in_rust: &'static str, in_lua: &'static str) -> &'static str {
    if R::IS_SCRIPT { in_lua } else { in_rust }
}
