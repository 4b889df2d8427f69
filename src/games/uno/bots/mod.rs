//! Computer players. Each sees only a [`View`].

mod belief;
mod heuristic;
mod random;
mod search;

use super::{Action, Round, Seat, UnknownName, View};
use crate::{Rng, rules};
use heuristic::{Habits, Heuristic};
use std::str::FromStr;

/// A computer player. `examples/bot.rs` writes one.
pub trait Bot: Send {
    /// Thinks a little about what to do, when the round is waiting for `view`'s seat. Returning
    /// `None` asks for another call with the same view, so that a long search stalls no frame.
    fn think(&mut self, view: &View<'_>) -> Option<Action>;

    /// Thinks until it has decided.
    fn decide(&mut self, view: &View<'_>) -> Action {
        loop {
            if let Some(action) = self.think(view) {
                return action;
            }
        }
    }

    /// Cuts its thinking short, and answers with the best action that it has found so far. A busy
    /// server asks for this when the move is due. With `None` it gets to think on.
    fn best_so_far(&mut self, _view: &View<'_>) -> Option<Action> {
        None
    }
}

/// One of the built-in bots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// The baseline: any honest card, and never a challenge, a catch or a jump.
    Random,
    /// Plays carelessly, and often forgets the call.
    Easy,
    /// Keeps its wilds, and plays actions first and its longest colour.
    #[default]
    Normal,
    /// Guesses at the hidden cards from what it has seen, and plays each guess out.
    Hard,
}

impl Level {
    /// Every one, weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Easy, Self::Normal, Self::Hard];

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        ["random", "easy", "normal", "hard"][self as usize]
    }

    /// A bot of this level, whose every decision follows from `seed` and what it sees.
    pub fn bot(self, seed: u64) -> Box<dyn Bot> {
        let rng = Rng::new(seed);
        match self {
            Self::Random => Box::new(random::Random(rng)),
            Self::Easy => Box::new(Heuristic {
                habits: Habits::EASY,
                rng,
            }),
            Self::Normal => Box::new(Heuristic {
                habits: Habits::NORMAL,
                rng,
            }),
            Self::Hard => Box::new(search::Search::new(rng)),
        }
    }

    /// The same bot, for the engine's matches. It is not a box in a box, which would slow simulation.
    fn seated(self, seed: u64) -> Box<dyn rules::Bot<Round>> {
        let rng = Rng::new(seed);
        let habits = match self {
            Self::Random => return Box::new(Seated(random::Random(rng))),
            Self::Hard => return Box::new(Seated(search::Search::new(rng))),
            Self::Easy => Habits::EASY,
            Self::Normal => Habits::NORMAL,
        };
        Box::new(Seated(Heuristic { habits, rng }))
    }
}

/// The built-in bots by their levels' names, for a [`Simulation`](rules::Simulation) or a
/// [`Checker`](rules::Checker): a [`BotMaker`](rules::BotMaker).
pub fn bot_named(name: &str, seed: u64) -> Option<Box<dyn rules::Bot<Round>>> {
    let level = Level::ALL.iter().find(|level| level.name() == name)?;
    Some(level.seated(seed))
}

/// One of ours as a bot of the engine's.
struct Seated<B>(B);

impl<B: Bot> rules::Bot<Round> for Seated<B> {
    fn think(&mut self, view: &rules::View<Round>) -> Option<Action> {
        self.0.think(&view.state().view(view.seat()?))
    }

    fn best_so_far(&mut self, view: &rules::View<Round>) -> Option<Action> {
        self.0.best_so_far(&view.state().view(view.seat()?))
    }

    fn has_shortcut(&self) -> bool {
        true
    }

    fn shortcut(&mut self, round: &Round, seat: Seat, _: usize, _: usize) -> Option<Action> {
        Some(self.0.decide(&round.view(seat)))
    }
}

impl FromStr for Level {
    type Err = UnknownName;
    fn from_str(word: &str) -> Result<Self, UnknownName> {
        UnknownName::find(word, Self::ALL, Self::name)
    }
}

/// Whether `action` leaves one card, with the call still to make.
#[inline]
fn needs_call(view: &View<'_>, action: Action) -> bool {
    matches!(action, Action::Play { .. }) && view.hand().len() == 2 && view.allows(Action::Call)
}
