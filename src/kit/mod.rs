//! The shell around a game's [`Rules`](crate::rules::Rules). A [`Game`] has its screens, bots, hints, undo,
//! saves, statistics, replays, text play, play with friends and command line. It plays on the ready table,
//! once it has said where the piles lie, or on a [table of its own](TableScene).
//!
//! `docs/rules.md` builds one step by step, and `docs/own-table.md` gives one its own table.

mod about;
#[cfg(feature = "decks")]
mod cards;
mod cast;
mod chair;
#[cfg(all(feature = "kit", not(target_family = "wasm")))]
pub(crate) mod commands;
mod context;
mod game;
#[cfg(feature = "hosting")]
pub(crate) mod hosted;
mod looks;
mod matches;
mod move_list;
mod names;
mod online;
mod saves;
mod screens;
mod settings;
mod standings;
mod table;
mod table_scene;
mod text;
mod words;

pub use about::{HelpFor, HelpPage, Offers};
#[cfg(feature = "decks")]
pub use cards::{Cards, SetCard};
pub use cast::{Cast, Character, Mood};
pub use chair::Chair;
pub use context::{Context, Part, Wish};
#[cfg(any(
    feature = "cli",
    all(feature = "script", feature = "window", target_family = "wasm")
))]
pub(crate) use game::Bookmark;
pub use game::Game;
pub use looks::{Looks, Tone};
pub use matches::{Change, ChangeKind, Countdown, FullMatch};
pub use names::Names;
pub use online::{Invitation, Lobby, Online};
pub use saves::{Format, Records};
pub use settings::Settings;
pub use standings::{Sheet, Standings};
#[cfg(feature = "script")]
pub(crate) use table::card_words;
pub use table::{Acting, Chips, Flourish, Places, Playable, Spot};
pub use table_scene::{Advice, Intent, Situation, TableScene, input_for_cards};
pub use words::{Reply, Words};

/// What a game on the kit needs, in one import.
pub mod prelude {
    #[cfg(feature = "decks")]
    pub use super::{Cards, SetCard};
    pub use super::{Chips, Flourish, Game, Places};
    pub use crate::{
        game_prelude::*,
        rules::{
            Act, Checker, Deal, Ending, Hideable, MatchSoFar, Name, Outcome, Piles, Refusal, Rules,
            Seat, Sight, Turn, View, require,
        },
        table::{Badge, Corner},
    };
}
