//! The cells of a sprite sheet.

use crate::{Rect, Size};

pub(crate) struct Grid {
    pub cell: Size,
    /// Between the cells, and before the first.
    pub gap: i32,
    pub margin: i32,
    pub columns: i32,
    pub rows: i32,
}

impl Grid {
    /// As many cells as fit in `sheet`, and at least one.
    pub fn within(sheet: Size, cell: Size, gap: i32, margin: i32) -> Self {
        let fit = |length: i32, side: i32| ((length - margin + gap) / (side + gap).max(1)).max(1);
        Self {
            cell,
            gap,
            margin,
            columns: fit(sheet.w, cell.w),
            rows: fit(sheet.h, cell.h),
        }
    }

    /// Each of `names` with its cell, row by row. An empty name skips a cell.
    pub fn named<'a, T>(
        &self,
        names: &'a [T],
        text: impl Fn(&T) -> &str,
    ) -> impl Iterator<Item = (&'a T, Rect)> {
        let named = names
            .iter()
            .zip(0..)
            .filter(move |(name, _)| !text(name).is_empty());
        named.map(|(name, index)| (name, self.rect(index)))
    }

    /// The cell at `index`, row by row.
    pub fn rect(&self, index: i32) -> Rect {
        let x = index % self.columns * (self.cell.w + self.gap);
        let y = (index / self.columns).saturating_mul(self.cell.h + self.gap);
        Rect::at((self.margin + x, y.saturating_add(self.margin)), self.cell)
    }
}
