//! Where cards go: pure arithmetic, with no drawing and no state.
//!
//! ```
//! use felt320::layout::Spread;
//!
//! let hand = Spread::default().measure(7);
//! assert_eq!((hand.gap, hand.width, hand.x, hand.y), (20, 167, 76, 172));
//! assert_eq!(hand.position(2), felt320::Point::new(116, 172));
//! ```

mod fan;
mod grid;
mod row;
mod spread;
mod stack;

pub use fan::Fan;
pub use grid::Grid;
pub use row::Row;
pub use spread::{Edge, Overflow, Spread, SpreadError, SpreadMetrics, SpreadParams};
pub use stack::{Cascade, Pile};

use crate::{Degrees, Point, Rect, Size, geometry::Rotation};

/// What a [`Layout`] is asked to arrange.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contents {
    /// How many cards there are.
    pub count: usize,
    /// The size of each.
    pub card: Size,
    /// How many cards, from the first, lie face down.
    pub face_down: usize,
    /// How far the zone is scrolled, from 0 to [`Layout::max_scroll`].
    pub scroll: usize,
}

impl Contents {
    /// `count` cards of size `card`, face up and not scrolled.
    pub fn new(count: usize, card: Size) -> Self {
        Self {
            count,
            card,
            face_down: 0,
            scroll: 0,
        }
    }
}

/// Where one card rests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The card before it is turned.
    pub rect: Rect,
    /// How far it is turned about its centre.
    pub angle: Degrees,
    /// Whether it is scrolled out of sight, where it is neither drawn nor picked.
    pub hidden: bool,
}

impl Place {
    /// An upright card in plain sight.
    pub fn new(rect: Rect) -> Self {
        Self {
            rect,
            ..Self::default()
        }
    }

    /// The same place, turned.
    pub fn turned(self, angle: Degrees) -> Self {
        Self { angle, ..self }
    }

    /// The same place, out of sight if `hidden`.
    pub fn hidden_if(self, hidden: bool) -> Self {
        Self { hidden, ..self }
    }

    /// A rectangle that covers the turned card; exact for quarter turns.
    pub fn bounds(self) -> Rect {
        if self.angle.0 == 0 {
            self.rect
        } else {
            Rotation::new(self.rect, self.angle).bounds()
        }
    }

    /// Whether the turned card covers `point`.
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        match self.angle.0 {
            0 => self.rect.contains(point),
            _ => Rotation::new(self.rect, self.angle).source(point).is_some(),
        }
    }
}

/// A way to arrange a zone's cards. Later cards lie on top of earlier ones.
///
/// ```
/// use felt320::{Rect, layout::{Layout, Place, Contents}};
///
/// struct Stairs;
/// impl Layout for Stairs {
///     fn place(&self, index: usize, contents: &Contents) -> Place {
///         let step = 10 * index as i32;
///         Place::new(Rect::at((20 + step, 20 + step), contents.card))
///     }
/// }
/// ```
pub trait Layout {
    /// Where card `index` of `contents.count` rests.
    fn place(&self, index: usize, contents: &Contents) -> Place;

    /// Where a card may be dropped, besides on the cards that are there. By default, where a
    /// single card would rest.
    fn area(&self, card: Size) -> Rect {
        self.place(0, &Contents::new(1, card)).bounds()
    }

    /// The direction in which a card lifts under the pointer, as a step of one pixel.
    fn lift(&self) -> Point {
        Point::new(0, -1)
    }

    /// The largest useful [`Contents::scroll`].
    fn max_scroll(&self, _contents: &Contents) -> usize {
        0
    }

    /// Where the two scroll arrows go: the one for earlier cards, then the one for later cards.
    fn scroll_arrows(&self, _contents: &Contents) -> Option<[Rect; 2]> {
        None
    }
}

/// A count or an index as a multiplier of pixels.
fn whole(n: usize) -> i32 {
    i32::try_from(n).unwrap_or(i32::MAX)
}
