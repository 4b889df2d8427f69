//! Playing seeded matches to find where rules go wrong.

mod deals;
mod secrecy;

pub(crate) use secrecy::swap_hidden;

use super::{Bot, BotMaker, Match, Rules, Seat, Setup, Step, built_in_bot, definition::visit};
use crate::{Rng, table::Card};
use deals::Waivers;
use secrecy::{check_legal_is_known, check_secrecy};
use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

const MOST_MOVES: usize = 20_000;
const MOST_ROUNDS: usize = 500;
/// How many actions from earlier are tried at each move, and kept to be.
const STRAYS: usize = 4;
const MOST_REMEMBERED: usize = 512;
/// The bots' fairness is tried at one move in this many.
const BOT_INTERVAL: usize = 16;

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
    /// The set-up or the bots that the checker was given cannot be used.
    BadSetup,
}

/// What the [`Checker`] found, and where.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("seed {seed}, {seats} seats, round {round}, move {moves}: {cause}")]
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

/// Plays random matches for every number of seats, and stops at the first [`Fault`]. In a game's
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
}

impl<R: Rules<Options: Default> + PartialEq> Default for Checker<R> {
    fn default() -> Self {
        Self::new(R::Options::default())
    }
}

impl<R: Rules + PartialEq> Checker<R> {
    /// One that plays 20 matches with `options`.
    pub fn new(options: R::Options) -> Self {
        Self {
            options,
            matches: 20,
            seats: R::SEATS,
            target: R::TARGET,
            maker: built_in_bot,
            bots: vec!["random".into(), "search:1".into()],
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
        let fault = |seed, seats, (round, moves), (kind, cause)| Fault {
            kind,
            seed,
            seats,
            round,
            moves,
            cause,
        };
        let counts = self.seats.clone().cycle();
        for (seed, seats) in (1..=self.matches).zip(counts) {
            let mut setup = Setup::new(seats, seed, self.options.clone()).with_target(self.target);
            // How many matches this number of seats has had. Every other one is played as in a room.
            let lap = (seed - 1) / self.seats.clone().count() as u64;
            setup.is_online = seats > 1 && lap % 2 == 1;
            if lap == 0 {
                deals::check::<R>(&setup, self.waivers)
                    .map_err(|(seed, trouble)| fault(seed, seats, (0, 0), trouble))?;
            }
            let mut at = (0, 0);
            self.play(setup, &mut at)
                .map_err(|trouble| fault(seed, seats, at, trouble))?;
        }
        Ok(())
    }

    /// Plays one match, and keeps its round and move in `at`.
    fn play(&self, setup: Setup<R::Options>, at: &mut (usize, usize)) -> Checked {
        let mut rng = Rng::new(setup.seed);
        let mut game =
            Match::<R>::new(setup).map_err(|why| (FaultKind::BadSetup, why.to_string()))?;
        let mut remembered = Vec::new();
        for round in 0..MOST_ROUNDS {
            for moves in 0..=MOST_MOVES {
                *at = (round, moves);
                let first = game.state().to_act();
                let can_act = first.is_none_or(|seat| !game.legal(seat).is_empty());
                ensure(
                    can_act,
                    FaultKind::NoEnd,
                    "the seat to act has nothing to do",
                )?;
                if game.outcome().is_some() {
                    break;
                }
                ensure(
                    moves < MOST_MOVES,
                    FaultKind::NoEnd,
                    "the round does not end",
                )?;
                self.check_move(&mut game, &mut remembered, &mut rng)?;
            }
            if !game.deal_next() {
                return Ok(());
            }
        }
        Err((FaultKind::NoEnd, "the match does not end".into()))
    }

    fn check_move(
        &self,
        game: &mut Match<R>,
        remembered: &mut Vec<R::Action>,
        rng: &mut Rng,
    ) -> Checked {
        let seats = game.setup().seats;
        let legal_of = |seat| {
            game.legal(seat)
                .into_iter()
                .map(move |action| (seat, action))
        };
        let moves: Vec<_> = Seat::all(seats).flat_map(legal_of).collect();
        let Some((seat, action)) = rng.pick(&moves).cloned() else {
            return Err((
                FaultKind::NoEnd,
                "nobody can act, and the round is not over".into(),
            ));
        };
        remembered.extend(moves.iter().map(|(_, action)| action.clone()));
        rng.shuffle(remembered);
        remembered.truncate(MOST_REMEMBERED);
        for stray in remembered.iter().take(STRAYS) {
            check_stray(game, Seat(rng.below(seats) as u8), stray)?;
        }
        if let Some((other_seat, other)) = rng.pick(&moves) {
            apply_listed(&mut game.clone(), *other_seat, other)?;
        }
        check_legal_is_known(game, seat, rng)?;
        if let Some(first) = game.to_act().filter(|_| rng.below(BOT_INTERVAL) == 0) {
            self.check_bots(game, first, rng)?;
        }

        let mut before = game.clone();
        let steps = apply_listed(game, seat, &action)?;
        check_cards(&mut before, game, &action)?;
        // Scoring may look at any card.
        if (self.may_tell)(&action) || game.outcome().is_some() {
            return Ok(());
        }
        let viewer = Seat::all(seats).nth(rng.below(seats + 1));
        check_secrecy(before, &steps, (seat, &action), viewer, rng)
    }

    fn check_bots(&self, game: &Match<R>, seat: Seat, rng: &mut Rng) -> Checked {
        let view = game.view(Some(seat));
        let seed = rng.next_u64();
        let mut other = game.clone();
        swap_hidden(&mut other, Some(seat), |_| true, rng);
        for name in &self.bots {
            let bot = || -> Checked<Box<dyn Bot<R>>> {
                let missing = (FaultKind::BadSetup, format!("there is no bot `{name}`"));
                (self.maker)(name, seed).ok_or(missing)
            };
            let choice = bot()?.decide(&view);
            let is_legal = game.legal(seat).contains(&choice);
            let cause = format!("the bot {name} chose `{choice}`, which is not legal");
            ensure(is_legal, FaultKind::BotUnfair, cause)?;
            for state in [game.state(), other.state()] {
                let quick = bot()?.shortcut(state, seat, view.round(), view.moves());
                let cause = format!("the choice of the bot {name} depends on a hidden card");
                let is_same = quick.is_none_or(|quick| quick == choice);
                ensure(is_same, FaultKind::BotUnfair, cause)?;
            }
        }
        Ok(())
    }
}

fn ensure(holds: bool, kind: FaultKind, cause: impl Into<String>) -> Checked {
    if holds {
        Ok(())
    } else {
        Err((kind, cause.into()))
    }
}

fn name_of(viewer: Option<Seat>) -> String {
    viewer.map_or("a bystander".into(), |seat| format!("seat {}", seat.0))
}

fn apply_listed<R: Rules>(
    game: &mut Match<R>,
    seat: Seat,
    action: &R::Action,
) -> Checked<Vec<Step<R>>> {
    game.apply(seat, action.clone()).map_err(|why| {
        let cause = format!(
            "`{action}` is listed for seat {}, but is refused: {why}",
            seat.0
        );
        (FaultKind::LegalRefused, cause)
    })
}

/// An action that is not listed must be refused, with nothing changed.
fn check_stray<R: Rules + PartialEq>(game: &Match<R>, seat: Seat, action: &R::Action) -> Checked {
    if game.legal(seat).contains(action) {
        return Ok(());
    }
    let mut trial = game.clone();
    let number = seat.0;
    if trial.apply(seat, action.clone()).is_ok() {
        let cause = format!("`{action}` is not listed for seat {number}, but is carried out");
        return Err((FaultKind::UnlistedAccepted, cause));
    }
    let cause = format!("`{action}` is refused for seat {number}, but changes the state");
    ensure(
        trial.state() == game.state(),
        FaultKind::RefusalChangedState,
        cause,
    )
}

fn check_cards<R: Rules>(
    before: &mut Match<R>,
    after: &mut Match<R>,
    action: &R::Action,
) -> Checked {
    let mut counts = BTreeMap::new();
    visit(before.parts_mut().0, |_, cards| {
        counts.extend(cards.iter().map(|card| (card.key(), (*card, 0))));
    });
    let (state, referee) = after.parts_mut();
    let mut stranger = None;
    visit(state, |_, cards| {
        for card in cards {
            if !counts.contains_key(&card.key()) && !referee.created.contains(&card.key()) {
                stranger = Some(*card);
            }
            counts.entry(card.key()).or_insert((*card, 0)).1 += 1;
        }
    });
    if let Some(card) = stranger {
        let name = card.name();
        let cause = format!(
            "after `{action}`, {name} has come from no pile. List its pile in `piles`, or if the action makes it, say so with `turn.create`"
        );
        return Err((FaultKind::CardUnlisted, cause));
    }
    let Some((card, count)) = counts.values().find(|(_, count)| *count != 1) else {
        return Ok(());
    };
    let cause = format!("after `{action}`, {} is in {count} places", card.name());
    Err((FaultKind::CardLost, cause))
}
