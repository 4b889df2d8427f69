//! The duel: a compact collectible card game against a bot, for Frontier or any set that keeps to
//! its vocabulary. `docs/duel.md` has the rules.
//!
//! ```
//! use felt320::{deck::CardSet, games::duel::{Duel, bot_action}};
//!
//! let set = CardSet::frontier();
//! let mut duel = Duel::new(&set, [&set.starters()[0].deck, &set.starters()[1].deck], 1)?;
//! while duel.winner().is_none() {
//!     duel.apply(bot_action(&duel))?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod bot;
mod combat;
mod definition;
mod effects;
mod event;
mod format;
mod help;
mod hud;
mod narrate;
mod piece;
mod playback;
mod rules;
mod screen;
mod slot;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
mod words;

pub use bot::{bot_action, bot_named};
pub use definition::Decks;
pub use event::{Cause, Event};
pub use piece::{Kind, Piece, Side};
pub use rules::{Action, Refusal, SetupError};
pub use screen::DuelScreen;
pub use slot::Slot;
pub use state::Duel;
