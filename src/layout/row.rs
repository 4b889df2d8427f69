//! Whole cards side by side.

use super::{Contents, Layout, Place, whole};
use crate::{Rect, Size};

/// Cards in the middle of a rectangle, each wholly in sight until there are too many to fit. Then
/// they overlap evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    area: Rect,
    gap: i32,
}

impl Row {
    /// A row in `area`.
    pub fn new(area: Rect) -> Self {
        Self { area, gap: 4 }
    }

    /// Sets the space between cards, where there is room for it.
    pub fn gap(self, gap: i32) -> Self {
        Self {
            gap: gap.max(0),
            ..self
        }
    }
}

impl Layout for Row {
    fn place(&self, index: usize, contents: &Contents) -> Place {
        let card = contents.card;
        let steps = whole(contents.count.saturating_sub(1));
        let room = self.area.w.saturating_sub(card.w).max(0);
        let span = room.min(card.w.saturating_add(self.gap).saturating_mul(steps));
        let along = i64::from(span) * i64::from(whole(index)) / i64::from(steps.max(1));
        let all = Rect::around(self.area.center(), (span.saturating_add(card.w), card.h));
        Place::new(Rect::at(all.corner() + (along as i32, 0), card))
    }

    fn area(&self, _card: Size) -> Rect {
        self.area
    }
}
