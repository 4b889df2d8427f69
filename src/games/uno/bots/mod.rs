//! Computer players. Each sees only a [`View`].

mod belief;
mod heuristic;
mod random;
mod search;

use super::{Action, UnknownName, View};
use crate::Rng;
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
}

impl FromStr for Level {
    type Err = UnknownName;
    fn from_str(word: &str) -> Result<Self, UnknownName> {
        UnknownName::find(word, Self::ALL, Self::name)
    }
}

/// Whether `action` leaves one card, with the call still to make.
fn needs_call(view: &View<'_>, action: Action) -> bool {
    matches!(action, Action::Play { .. }) && view.hand().len() == 2 && view.allows(Action::Call)
}
