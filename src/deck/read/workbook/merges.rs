//! A merged cell's value, which is saved only in its corner, is every card's that it covers.

use super::book::{Position, Row};
use crate::deck::read::rows::Headings;
use std::{ops::RangeInclusive, rc::Rc};

/// From the top left cell to the bottom right one.
pub(super) type Area = RangeInclusive<Position>;

pub(super) struct Merges {
    /// Those that have yet to begin, the next last.
    below: Vec<Area>,
    /// For each column, the value that covers it and the last row that it does.
    covering: Vec<Option<(Rc<str>, u32)>>,
}

impl Merges {
    pub fn new(mut below: Vec<Area>) -> Self {
        below.sort_unstable_by(|a, b| b.start().cmp(a.start()));
        Self {
            below,
            covering: Vec::new(),
        }
    }

    /// Fills the covered cells of the next row of cards. Returns whether the row is a band across the table, where
    /// one cell covers the name and another field.
    pub fn fill(&mut self, row: &mut Row, headings: &Headings, name_column: usize) -> bool {
        let (y, mut is_band) = (row.number as u32 - 1, false);
        self.covering.resize(row.cells.len(), None);
        while let Some(area) = self.below.pop_if(|area| area.start().0 <= y) {
            let ((top, left), (bottom, right)) = area.into_inner();
            // One that began higher up is empty, or is a heading.
            let Some(text) = row.cells.get(left as usize).filter(|_| top == y) else {
                continue;
            };
            let text = Rc::<str>::from(text.as_str());
            let columns = left as usize..row.cells.len().min(right as usize + 1);
            let fields = columns.clone().filter(|&x| headings.is_field(x)).count();
            is_band |= columns.contains(&name_column) && fields > 1 && !text.is_empty();
            for x in columns.filter(|&x| headings.is_headed(x)) {
                self.covering[x] = Some((text.clone(), bottom));
            }
        }
        for (cell, covering) in row.cells.iter_mut().zip(&self.covering) {
            if let Some((text, _)) = covering.as_ref().filter(|(_, last)| y <= *last) {
                *cell = text.to_string();
            }
        }
        is_band
    }
}
