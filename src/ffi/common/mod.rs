//! What both languages are given, in safe code: the engine without its generics.

mod art;
mod cards;
mod colors;
mod game;
mod hands;
mod origin;
mod save;
mod shared;
mod surface;
mod table;
mod window;
mod zones;

pub use art::{built_in_art, font_from, mixer_at, palette_for, sprite_in, stock_sound};
pub use cards::{KeyedCard, Stance};
pub use colors::color_dress;
pub use game::HostGame;
pub use hands::{Hands, Press};
pub use origin::Wanted;
pub use shared::SharedTable;
pub use surface::{Lettering, with_compositor, word_of};
pub use table::KeyedTable;
pub use zones::{ZoneKind, ZonePlan};

use crate::{
    Canvas, LoadError, Point, Rect, gfx::FramebufferError, layout::SpreadError, printable,
};
use std::time::Duration;

/// Further from the origin than any picture reaches, and near enough for any sum to fit.
const FARTHEST: i32 = 1 << 20;

/// What a caller has got wrong.
#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    ShortBuffer(String),
    #[error("the table has no zone {0}")]
    NoZone(usize),
    #[error("{0}")]
    NotFound(String),
    #[error(
        "the table cannot be changed from inside its own call; a drop rule may only list its cards"
    )]
    Busy,
    #[error("{0}")]
    Script(String),
    #[error(transparent)]
    File(#[from] LoadError),
}

impl Mistake {
    /// `name` is not one of the `known` names of its `kind`.
    pub fn unknown(kind: &str, name: &str, known: &str) -> Self {
        let name = printable(name);
        Self::Invalid(format!("there is no {kind} `{name}`; there are {known}"))
    }
}

impl From<FramebufferError> for Mistake {
    fn from(error: FramebufferError) -> Self {
        match error {
            FramebufferError::Short { .. } => Self::ShortBuffer(error.to_string()),
            _ => Self::Invalid(error.to_string()),
        }
    }
}

impl From<SpreadError> for Mistake {
    fn from(error: SpreadError) -> Self {
        Self::Invalid(error.to_string())
    }
}

pub fn point(x: i32, y: i32) -> Point {
    Point::new(x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST))
}

/// `rect`, unless a side of it is empty or longer than any picture's. `what` names it in an error.
pub fn area(rect: Rect, what: &str) -> Result<Rect, Mistake> {
    let Rect { x, y, w, h } = rect;
    let sides = 1..=Canvas::MAX_SIDE;
    if !sides.contains(&w) || !sides.contains(&h) {
        let most = Canvas::MAX_SIDE;
        let cause = format!("{what}'s sides must be from 1 to {most}, not {w}x{h}");
        return Err(Mistake::Invalid(cause));
    }
    Ok(Rect::at(point(x, y), (w, h)))
}

/// A length of time that was given in seconds. More than a day counts as a day.
pub fn seconds(seconds: f64) -> Result<Duration, Mistake> {
    let length = Duration::try_from_secs_f64(seconds.clamp(f64::MIN, 86_400.0));
    length.map_err(|_| Mistake::Invalid(format!("a time cannot be {seconds} seconds")))
}
