//! [`Rules`](crate::rules::Rules) on a table: say where the piles lie, and a [`Game`] has its
//! screens, bots, hints, undo, saves, statistics, replays, text play and command line.
//!
//! `docs/rules.md` builds one step by step.

mod board;
mod cast;
mod chair;
#[cfg(all(feature = "kit", not(target_family = "wasm")))]
mod commands;
mod context;
mod controls;
mod design;
mod game;
mod gestures;
mod library;
mod lines;
mod menus;
mod plates;
mod play;
mod replay;
mod scores;
mod sitting;
mod terminal;
mod title;
mod words;

pub use cast::{Cast, Character, Mood};
pub use chair::Chair;
pub use context::{Context, Settings, Standings, Wish};
pub use design::{Part, Playable, Spot};
pub use game::Game;
pub use library::{Library, Shelved};
pub use lines::{Typed, TypedLines};

/// What a game on the kit needs, in one import.
pub mod prelude {
    pub use super::Game;
    pub use crate::{
        game_prelude::*,
        rules::{
            Act, Checker, Deal, Name, Outcome, Piles, Refusal, Rules, Seat, Sight, Turn, View,
            require,
        },
    };
}
