//! A game's rules as one trait, and all that follows from them without a screen: matches, what
//! each seat sees, bots, records, simulation and a checker. [`kit`](crate::kit) puts them on a table.
//!
//! `docs/rules.md` builds a game step by step.

mod act;
mod bots;
mod checker;
mod clues;
mod cue;
mod definition;
mod ending;
mod facts;
mod matches;
pub(crate) mod offers;
mod outcome;
mod piles;
mod record;
mod referee;
mod seat;
mod simulation;
mod teams;
mod tracker;
mod turn;
mod view;

pub use act::Act;
pub(crate) use act::Amounts;
#[cfg(feature = "script")]
pub(crate) use act::Manner;
pub use bots::{Bot, BotMaker, Bots, Hint, built_in_bot};
#[cfg(all(test, feature = "server", feature = "uno"))]
pub(crate) use checker::swap_hidden;
pub use checker::{Checker, Fault, FaultKind};
pub use cue::{Cue, Focus};
#[cfg(feature = "hosting")]
pub(crate) use definition::each_pile;
pub use definition::{Deal, Race, Refusal, Rules, Setup, require};
pub(crate) use ending::Bonus;
pub use ending::{Ending, MatchSoFar};
#[doc(hidden)]
pub use facts::Facts;
pub use matches::{Match, Step};
pub use outcome::Outcome;
pub use piles::{Hideable, Name, Piles, Sight};
#[cfg(any(
    feature = "hosting",
    all(feature = "server", not(target_family = "wasm"))
))]
pub(crate) use record::visible_name;
pub use record::{Player, Record};
pub use seat::Seat;
#[cfg(all(feature = "kit", not(target_family = "wasm")))]
pub(crate) use simulation::{Balance, wilson};
pub use simulation::{LogEntry, Simulation, Tally};
pub use teams::Teams;
pub use turn::{Line, Turn};
pub use view::{Seen, SeenPile, View};
