//! A hand held in an arc.

use super::{Contents, Layout, Place};
use crate::{Degrees, Point, Rect, Size};

/// Cards along the top of a circle, each turned to follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fan {
    center: Point,
    radius: i32,
    step: Degrees,
    sweep: Degrees,
}

impl Fan {
    /// A fan whose middle card has its centre at `center`.
    pub fn new(center: impl Into<Point>) -> Self {
        Self {
            center: center.into(),
            radius: 190,
            step: Degrees(6),
            sweep: Degrees(56),
        }
    }

    /// Sets the circle's radius; a larger one is flatter and wider.
    pub fn radius(self, radius: i32) -> Self {
        Self { radius, ..self }
    }

    /// Sets the largest angle between neighbours, and between the first card and the last.
    pub fn angles(self, step: Degrees, sweep: Degrees) -> Self {
        Self {
            step,
            sweep,
            ..self
        }
    }
}

impl Layout for Fan {
    fn place(&self, index: usize, contents: &Contents) -> Place {
        let gaps = contents.count.saturating_sub(1) as f64;
        let step = f64::from(self.step.0).min(f64::from(self.sweep.0) / gaps.max(1.0));
        let angle = (index as f64 - gaps / 2.0) * step;
        let (sin, cos) = angle.to_radians().sin_cos();
        // Rounding twice keeps a last-digit difference between maths libraries off the screen.
        let pixels =
            |unit: f64| ((unit * f64::from(self.radius) * 1024.0).round() / 1024.0).round() as i32;
        let center = self.center + (pixels(sin), pixels(1.0 - cos));
        Place::new(Rect::around(center, contents.card)).turned(Degrees(angle.round() as i32))
    }

    fn area(&self, card: Size) -> Rect {
        let full = Contents::new(21, card);
        [0, 10, 20].into_iter().fold(Rect::default(), |all, i| {
            all.union(self.place(i, &full).bounds())
        })
    }
}
