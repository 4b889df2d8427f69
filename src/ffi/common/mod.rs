//! What both languages are given, in safe code: the engine without its generics.

mod art;
mod game;
mod hands;
mod surface;
mod table;
mod zones;

pub use art::{built_in_art, mixer_at, palette_for, sprite_in, stock_sound};
pub use game::{MiniGame, MiniGameSetup};
pub use hands::Hands;
pub use surface::{Lettering, colors_of, with_compositor};
pub use table::{KeyedCard, KeyedTable};
pub use zones::{ZoneKind, ZonePlan};

use crate::{
    LoadError, Point, games::uno::SetupError, gfx::FramebufferError, layout::SpreadError, printable,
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

impl From<SetupError> for Mistake {
    fn from(error: SetupError) -> Self {
        Self::Invalid(error.to_string())
    }
}

pub fn point(x: i32, y: i32) -> Point {
    Point::new(x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST))
}

/// A length of time that was given in seconds. More than a day counts as a day.
pub fn seconds(seconds: f64) -> Result<Duration, Mistake> {
    let length = Duration::try_from_secs_f64(seconds.clamp(f64::MIN, 86_400.0));
    length.map_err(|_| Mistake::Invalid(format!("a time cannot be {seconds} seconds")))
}
