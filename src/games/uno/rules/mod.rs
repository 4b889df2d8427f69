//! The rules: a pure, seeded state machine. Actions go in and events come out, and a round's state
//! is nothing but its events folded up, so a list of them is a save, a replay and a log.

mod action;
mod card;
mod definition;
mod event;
mod fold;
mod hand;
mod play;
mod round;
mod setup;
#[cfg(test)]
mod tests;
mod view;
mod wire;

use crate::rules::Seat;

pub use action::{Action, Choice, Refusal};
pub use card::{Card, Face, Rank, Suit, UnknownName};
pub use event::{Event, Reason};
pub use round::{Direction, Phase, Round};
pub use setup::{HouseRule, Rules, Setup, SetupError};
pub use view::View;
