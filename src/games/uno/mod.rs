//! Last Card, the Uno-style game: its rules, its bots and its entry points.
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
#[cfg(not(target_family = "wasm"))]
mod friends;
mod game;
mod preferences;
mod replay;
mod report;
mod rules;
mod saves;
mod screens;
mod session;
mod settings;
mod terminal;
mod typed;
mod words;

use crate::rules::Seat;

pub use crate::kit::Character;
pub use bots::{Bot, Level, bot_named};
#[cfg(not(target_family = "wasm"))]
pub use friends::InText;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
pub use friends::rulebook;
pub use game::{Match, Player};
pub use preferences::WithPreferences;
pub use rules::{
    Action, Card, Choice, Direction, Event, Face, HouseRule, Phase, Rank, Reason, Refusal, Round,
    Rules, Setup, SetupError, Suit, UnknownName, View,
};
pub use screens::{LastCard, Outcome, ReplayScreen};
pub use terminal::{narrate, play_in_text};
