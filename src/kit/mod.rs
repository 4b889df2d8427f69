//! [`Rules`](crate::rules::Rules) on a table: say where the piles lie, and a [`Game`] has its
//! screens, bots, hints, undo, saves, statistics, replays, text play, play with friends and command line.
//!
//! `docs/rules.md` builds one step by step.

#[cfg(feature = "saves")]
mod board;
mod cast;
mod chair;
#[cfg(all(feature = "kit", not(target_family = "wasm")))]
mod commands;
#[cfg(feature = "saves")]
mod context;
#[cfg(feature = "saves")]
mod controls;
#[cfg(feature = "saves")]
mod design;
#[cfg(feature = "saves")]
mod desk;
#[cfg(all(feature = "kit", not(target_family = "wasm")))]
mod friends;
#[cfg(feature = "saves")]
mod game;
#[cfg(feature = "saves")]
mod gestures;
#[cfg(feature = "saves")]
mod library;
#[cfg(feature = "saves")]
mod match_list;
#[cfg(feature = "saves")]
mod menus;
mod online;
#[cfg(feature = "saves")]
mod plates;
#[cfg(feature = "saves")]
mod play;
#[cfg(feature = "saves")]
mod replay;
#[cfg(feature = "saves")]
mod scores;
#[cfg(feature = "saves")]
mod sitting;
#[cfg(feature = "saves")]
mod terminal;
#[cfg(feature = "saves")]
mod title;
#[cfg(feature = "saves")]
mod visit;
#[cfg(feature = "saves")]
mod words;

pub use cast::{Cast, Character, Mood};
pub use chair::Chair;
#[cfg(feature = "saves")]
pub use context::{Context, Settings, Standings, Wish};
#[cfg(feature = "saves")]
pub use design::{Part, Playable, Spot};
#[cfg(feature = "saves")]
pub use game::Game;
#[cfg(feature = "saves")]
pub use library::{Library, Shelved};
pub use online::{Invitation, Lobby, Online};

/// What a game on the kit needs, in one import.
#[cfg(feature = "saves")]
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
