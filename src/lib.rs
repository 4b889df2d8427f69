//! A retro 320x200 card-table engine.
//!
//! The engine does no I/O: [`Input`] and elapsed time go in, pixels and events come out. Use as
//! much of it as you need:
//!
//! - [`layout`]: only the arithmetic of spreads, fans, piles, cascades and grids.
//! - [`table`], [`text`] and [`ui`]: drawn on a [`Canvas`] over your own buffer, in your own loop.
//! - [`App`] and [`host`]: our window runs your game, and the test kit plays it.
//! - [`app::Scenes`]: a whole game, with options, [`effects`], music and saves.
//! - `rules` and `kit`: write only the rules, and get a table, bots, undo, saves and replays.
//!
//! `docs/tutorial.md` makes a game from nothing. `docs/embedding.md` lists the Cargo features.

#![deny(missing_docs)]

pub mod app;
pub mod art;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "decks")]
pub mod deck;
pub mod effects;
#[cfg(feature = "hosting")]
mod ffi;
pub mod games;
mod geometry;
pub mod gfx;
pub mod host;
pub mod input;
#[cfg(feature = "rules")]
pub mod kit;
pub mod layout;
mod load;
#[cfg(feature = "rules")]
pub mod net;
mod pace;
mod rng;
#[cfg(feature = "rules")]
pub mod rules;
mod save;
#[cfg(feature = "script")]
pub mod script;
mod sort;
pub mod sound;
pub mod standard;
pub mod store;
pub mod table;
pub mod text;
pub mod ui;

pub use app::{App, Frame};
pub use geometry::{Degrees, Point, Rect, Size};
pub use gfx::{Atlas, Canvas, Color, Sprite};
pub use input::Input;
pub use load::{LoadError, LoadErrorKind, printable};
pub use pace::Pace;
pub use rng::Rng;
pub use save::{OutputFile, write_file};

/// What most games need, in one import.
pub mod prelude {
    #[cfg(feature = "window")]
    pub use crate::host::{Window, WindowError};
    pub use crate::{
        App, Atlas, Canvas, Color, Degrees, Frame, Input, Pace, Point, Rect, Rng, Size, Sprite,
        art,
        input::Key,
        layout::{Edge, Spread},
        sound::Sound,
        table::{Card, Drag, Event, Look, Move, Table, Zone, ZoneId},
        text::Style,
        ui::{Label, Ui},
    };
}

/// The [`prelude`], and what a game made of scenes adds to it.
pub mod game_prelude {
    #[cfg(feature = "saves")]
    pub use crate::store::Saves;
    pub use crate::{
        app::{Options, Question, Scene, Scenes, Stage, Timer},
        effects::{Burst, CountUp, Ease, Transition, Tween},
        host, mixed_cards,
        prelude::*,
        standard::{PlayingCard, Suit},
        table::{Touch, Unique},
    };
}

/// Compiles the code in the manual.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    #[doc = include_str!("../docs/embedding.md")]
    struct Embedding;
    #[doc = include_str!("../docs/storage.md")]
    struct Storage;
    #[doc = include_str!("../docs/tutorial.md")]
    struct Tutorial;
    #[doc = include_str!("../docs/games.md")]
    struct Games;
    #[doc = include_str!("../docs/rules.md")]
    struct Rules;
    #[doc = include_str!("../docs/more-rules.md")]
    struct MoreRules;
    #[doc = include_str!("../docs/ready-table.md")]
    struct ReadyTable;
    #[doc = include_str!("../docs/bots.md")]
    struct Bots;
    #[doc = include_str!("../docs/own-table.md")]
    struct OwnTable;
    #[doc = include_str!("../docs/friends.md")]
    struct Friends;
    #[doc = include_str!("../docs/art.md")]
    struct Art;
    #[doc = include_str!("../docs/cards.md")]
    struct Cards;
    #[doc = include_str!("../docs/decks.md")]
    struct Decks;
    #[doc = include_str!("../docs/last-card.md")]
    struct LastCard;
    #[doc = include_str!("../docs/shipping.md")]
    struct Shipping;
    #[doc = include_str!("../README.md")]
    struct Readme;
}
