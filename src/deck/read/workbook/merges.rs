//! A merged cell's value, which is saved only in its corner, is every card's that it covers.

use super::book::{Position, Row};
use crate::deck::read::{columns::Field, numbers::whole_number, rows::Headings};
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

    /// Fills the covered cells of the next row of cards. If the row is a band across the table, where one cell covers
    /// the name and another field, it returns that cell's text.
    pub fn fill(&mut self, row: &mut Row, headings: &Headings) -> Option<Rc<str>> {
        let (y, mut band) = (row.number as u32 - 1, None);
        self.covering.resize(row.cells.len(), None);
        while let Some(area) = self.below.pop_if(|area| area.start().0 <= y) {
            let ((top, left), (bottom, right)) = area.into_inner();
            // One that began higher up is empty, or is a heading.
            let Some(text) = row.cells.get(left as usize).filter(|_| top == y) else {
                continue;
            };
            let text = Rc::<str>::from(text.as_str());
            let columns = left as usize..row.cells.len().min(right as usize + 1);
            let fields = Vec::from_iter(columns.clone().filter_map(|x| headings.field(x)));
            if fields.len() > 1 && fields.contains(&Field::Name) && !text.is_empty() {
                band = Some(text.clone());
            }
            // A number is merged sideways because it is each column's. Words are for room, and over the stats
            // and the rules text they are rules text.
            let is_text = |&x: &usize| headings.field(x) == Some(Field::Text);
            let is_stat = matches!(
                fields[..],
                [Field::Cost | Field::Attack | Field::Defence, ..]
            );
            let filled = match columns.clone().find(is_text) {
                _ if whole_number(&text).is_some() => columns,
                Some(x) if is_stat => {
                    row.cells[columns.start].clear();
                    x..x + 1
                }
                _ => columns.start..columns.start + 1,
            };
            for x in filled.filter(|&x| headings.is_headed(x)) {
                self.covering[x] = Some((text.clone(), bottom));
            }
        }
        // Without an ID of its own, a row under a merged name is more of that card, and not another.
        let is_id =
            |(x, cell): (usize, &String)| headings.field(x) == Some(Field::Id) && !cell.is_empty();
        let has_id = row.cells.iter().enumerate().any(is_id);
        for (x, covering) in self.covering.iter().enumerate() {
            let is_shared = has_id || !matches!(headings.field(x), Some(Field::Id | Field::Name));
            if let Some((text, _)) = covering
                .as_ref()
                .filter(|(_, last)| y <= *last && is_shared)
            {
                row.cells[x] = text.to_string();
            }
        }
        band
    }
}
