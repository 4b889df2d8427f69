//! The duel: a compact collectible card game against a bot, for Frontier or any set that keeps to
//! its vocabulary. `docs/duel.md` has the rules.
//!
//! ```
//! use felt320::{deck::CardSet, games::duel::{Duel, choose}};
//!
//! let set = CardSet::frontier();
//! let mut duel = Duel::new(&set, [&set.starters()[0].deck, &set.starters()[1].deck], 1)?;
//! while duel.winner().is_none() {
//!     duel.apply(choose(&duel))?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod bot;
mod effects;
mod hud;
mod rules;
mod screen;
mod state;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use bot::choose;
pub use rules::{Action, Event, Refusal, SetupError};
pub use screen::DuelScreen;
pub use state::{Duel, Kind, Piece, Side};
