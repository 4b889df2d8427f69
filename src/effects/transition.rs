//! Ways for one picture to give way to the next.

use super::{Ease, Mix};
use crate::{Canvas, Color, Point, Sprite};
use std::time::Duration;

/// How the last scene's picture gives way to the next one's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transition {
    /// At once.
    #[default]
    Cut,
    /// Pixel by pixel, in an ordered pattern.
    Dissolve,
    /// Through the dark.
    Fade,
    /// Behind an edge that crosses from the left.
    Wipe,
}

impl Transition {
    /// How long it takes at normal speed.
    pub fn length(self) -> Duration {
        Duration::from_millis(match self {
            Self::Cut => 0,
            Self::Dissolve => 220,
            Self::Wipe => 320,
            Self::Fade => 440,
        })
    }

    /// Draws what is left of `old`, at `progress` from 0 to 1, over the new picture on `canvas`.
    pub fn draw(self, canvas: &mut Canvas<'_>, old: &Sprite, progress: f32) {
        let progress = progress.clamp(0.0, 1.0);
        let mut all = canvas.rect();
        match self {
            Self::Cut => {}
            Self::Dissolve => canvas.draw_dithered(old, 16.mix(0, progress) as u8),
            Self::Fade => {
                if progress < 0.5 {
                    canvas.draw(old, Point::ZERO);
                }
                let darkness = 255.mix(0, (2.0 * progress - 1.0).abs());
                canvas.fill(all, Color::INK.with_alpha(darkness as u8));
            }
            Self::Wipe => {
                let passed = all.cut_left(0.mix(all.w, Ease::InOut.at(progress)));
                canvas.clipped(all).draw(old, Point::ZERO);
                if !passed.is_empty() {
                    canvas.fill(all.cut_left(2), Color::INK);
                }
            }
        }
    }
}
