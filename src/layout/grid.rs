//! Cards side by side in rows.

use super::{Contents, Layout, Place, whole};
use crate::{Point, Rect, Size};

/// As many columns and rows as fit a rectangle, filled row by row. Further rows scroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    area: Rect,
    gap: i32,
}

impl Grid {
    /// A grid that fills `area` from its top left corner.
    pub fn new(area: Rect) -> Self {
        Self { area, gap: 2 }
    }

    /// Sets the space between cards.
    pub fn gap(self, gap: i32) -> Self {
        Self {
            gap: gap.max(0),
            ..self
        }
    }

    fn fit(&self, length: i32, card: i32) -> usize {
        (length.saturating_add(self.gap) / card.saturating_add(self.gap).max(1)).max(1) as usize
    }
}

impl Layout for Grid {
    fn place(&self, index: usize, contents: &Contents) -> Place {
        let card = contents.card;
        let (columns, rows) = (self.fit(self.area.w, card.w), self.fit(self.area.h, card.h));
        let scroll = contents.scroll.min(self.max_scroll(contents));
        let row = (index / columns).saturating_sub(scroll).min(rows - 1);
        let across = (Point::new(card.w, 0) + (self.gap, 0)) * whole(index % columns);
        let down = (Point::new(0, card.h) + (0, self.gap)) * whole(row);
        Place::new(Rect::at(self.area.corner() + across + down, card))
            .hidden_if(row + scroll != index / columns)
    }

    fn area(&self, _card: Size) -> Rect {
        self.area
    }

    fn max_scroll(&self, contents: &Contents) -> usize {
        let rows = contents
            .count
            .div_ceil(self.fit(self.area.w, contents.card.w));
        rows.saturating_sub(self.fit(self.area.h, contents.card.h))
    }

    fn scroll_arrows(&self, _contents: &Contents) -> Option<[Rect; 2]> {
        let arrow = |y: i32| Rect::new(self.area.right().saturating_add(1), y, 18, 22);
        Some([
            arrow(self.area.y),
            arrow(self.area.bottom().saturating_sub(22)),
        ])
    }
}
