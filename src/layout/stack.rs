//! Cards on top of each other: squared up in a pile, or stepped in a cascade.

use super::{Contents, Layout, Place, whole};
use crate::{Point, Rect};

/// A pile that grows a little thicker with its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pile {
    corner: Point,
    thickness: i32,
}

impl Pile {
    /// A pile whose bottom card has its top left corner at `corner`.
    pub fn new(corner: impl Into<Point>) -> Self {
        Self {
            corner: corner.into(),
            thickness: 2,
        }
    }

    /// Sets how many edges, two pixels each and one for twelve cards, may show under the top card.
    pub fn thickness(self, edges: i32) -> Self {
        Self {
            thickness: edges.clamp(0, 1000),
            ..self
        }
    }
}

impl Layout for Pile {
    fn place(&self, index: usize, contents: &Contents) -> Place {
        let rise = 2 * whole(index / 12).min(self.thickness);
        Place::new(Rect::at(self.corner - (0, rise), contents.card))
    }
}

/// A column in which each card shows the top of the one beneath, closing up to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cascade {
    corner: Point,
    face_up_step: i32,
    face_down_step: i32,
    reach: i32,
}

impl Cascade {
    /// A column from `corner`, whose last card still shows its index on a 200-row canvas. One that begins
    /// below that canvas does not close up until it is given a [`reach`](Self::reach).
    pub fn new(corner: impl Into<Point>) -> Self {
        let corner = corner.into();
        Self {
            corner,
            face_up_step: 11,
            face_down_step: 3,
            reach: 0,
        }
        .reach(if corner.y < 188 {
            188_i32.saturating_sub(corner.y)
        } else {
            i32::MAX
        })
    }

    /// Sets how many rows of a covered card show.
    pub fn steps(self, face_up: i32, face_down: i32) -> Self {
        Self {
            face_up_step: face_up.max(1),
            face_down_step: face_down.max(0),
            ..self
        }
    }

    /// Sets how far below the first card the last one may start.
    pub fn reach(self, reach: i32) -> Self {
        Self {
            reach: reach.max(0),
            ..self
        }
    }
}

impl Layout for Cascade {
    fn place(&self, index: usize, contents: &Contents) -> Place {
        let covered = whole(contents.count.saturating_sub(1));
        let down = whole(contents.face_down).min(covered);
        let up = covered - down;
        // Face-down cards give up their room first.
        let spare = self
            .reach
            .saturating_sub(up.saturating_mul(self.face_up_step));
        let down_step = (spare / down.max(1)).max(1).min(self.face_down_step);
        let left = self.reach.saturating_sub(down.saturating_mul(down_step));
        let up_step = (left / up.max(1)).clamp(1, self.face_up_step);
        let under = whole(index).min(down);
        let corner = self.corner
            + Point::new(0, down_step) * under
            + Point::new(0, up_step) * (whole(index) - under);
        Place::new(Rect::at(corner, contents.card))
    }
}
