//! What the player chooses once, for every scene.

use super::Scaling;
use crate::table::{Card, Table};

/// How fast cards and effects move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the speeds")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    VeryFast,
}

impl Speed {
    /// Each with its name, slowest first.
    pub const NAMED: &[(Self, &str)] = &[
        (Self::Slow, "Slow"),
        (Self::Normal, "Normal"),
        (Self::Fast, "Fast"),
        (Self::VeryFast, "Very fast"),
    ];

    /// What time is multiplied by.
    pub fn factor(self) -> f32 {
        match self {
            Self::Slow => 0.6,
            Self::Normal => 1.0,
            Self::Fast => 1.7,
            Self::VeryFast => 3.0,
        }
    }
}

/// The player's choices. The [`Frame`](super::Frame) carries them, and [`Options`](super::Options)
/// changes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Preferences {
    /// The volume of effects, from 0 to 10.
    pub volume: i32,
    /// The volume of music, likewise.
    pub music_volume: i32,
    /// How fast things move.
    pub speed: Speed,
    /// Whether things arrive at once, with no shake or particles.
    pub reduced_motion: bool,
    /// How the picture is fitted to the window.
    pub scaling: Scaling,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: Self::LOUDEST,
            music_volume: 7,
            speed: Speed::Normal,
            reduced_motion: false,
            scaling: Scaling::Integer,
        }
    }
}

impl Preferences {
    pub(super) const LOUDEST: i32 = 10;

    /// `theirs`, with each choice that `self` has changed since `base`: for when two windows have
    /// both changed some.
    pub fn merged(self, base: Self, theirs: Self) -> Self {
        fn pick<T: PartialEq>(ours: T, base: T, theirs: T) -> T {
            if ours == base { theirs } else { ours }
        }
        Self {
            volume: pick(self.volume, base.volume, theirs.volume),
            music_volume: pick(self.music_volume, base.music_volume, theirs.music_volume),
            speed: pick(self.speed, base.speed, theirs.speed),
            reduced_motion: pick(
                self.reduced_motion,
                base.reduced_motion,
                theirs.reduced_motion,
            ),
            scaling: pick(self.scaling, base.scaling, theirs.scaling),
        }
    }

    /// Gives a table the speed and reduced motion.
    pub fn apply_to<C: Card>(self, table: &mut Table<C>) {
        table.set_speed(self.speed.factor());
        table.set_reduced_motion(self.reduced_motion);
    }

    pub(super) fn effects_gain(self) -> f32 {
        gain(self.volume)
    }

    pub(super) fn music_gain(self) -> f32 {
        gain(self.music_volume)
    }
}

/// The square makes the slider's steps sound even.
fn gain(volume: i32) -> f32 {
    let share = volume.clamp(0, Preferences::LOUDEST) as f32 / Preferences::LOUDEST as f32;
    share * share
}
