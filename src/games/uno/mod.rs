//! Last Card, the Uno-style game: its rules, its bots, its table and its words.
//!
//! ```
//! use felt320::games::uno::{Level, Round, Setup};
//!
//! let mut round = Round::deal(&Setup::new(2, 7)?, 0);
//! let mut bots = [Level::Normal.bot(1), Level::Random.bot(2)];
//! while let Some(seat) = round.to_act() {
//!     let action = bots[seat.index()].decide(&round.view(seat));
//!     round.apply(seat, action)?;
//! }
//! assert!(round.winner().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bots;
mod design;
mod format;
mod help;
#[cfg(feature = "hosting")]
pub(crate) mod hosting;
mod last_card;
mod matches;
mod old_settings;
mod outcome;
mod replay;
mod report;
mod rules;
mod sentences;
mod table;
mod typed;
mod words;

use crate::rules::Seat;

pub use crate::kit::Character;
pub use bots::{Bot, Level, bot_named};
pub use design::{game, game_with_art};
pub use last_card::LastCard;
pub use matches::{Match, Player};
pub use old_settings::usual_preferences;
pub use outcome::Outcome;
pub use rules::{
    Action, Card, Choice, Direction, Event, Face, HouseRule, Phase, Rank, Reason, Refusal, Round,
    Rules, Setup, SetupError, Suit, UnknownName, View,
};
