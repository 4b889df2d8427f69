//! Bare sheets: pictures of many cards in a grid, with nothing to say where each is.

use super::ArtUse;
use crate::{
    Atlas, LoadError, Size,
    gfx::{Grid, cutter::Cutter},
};

/// The widest gap between cells that is looked for.
const WIDEST_GAP: i32 = 40;
/// A picture this much wider than it is high is no card, unless it is small enough for the table.
const WIDEST_CARD: i32 = 160;
/// Among more pictures than this, a sheet is only one that is not the size of the cards.
const FEW: usize = 3;

impl Grid {
    /// The grid that fills `sheet`, with the narrowest gaps that do. Tools leave a gap between the
    /// cells, and may leave one after the last, or on all sides.
    fn filling(sheet: Size, cell: Size) -> Option<Self> {
        let spacings =
            (0..=WIDEST_GAP).flat_map(|gap| [(gap, 0, 0), (gap, gap, gap), (gap, 0, gap.max(1))]);
        spacings.into_iter().find_map(|(gap, margin, after)| {
            let count = |length: i32, side: i32| {
                let room = length - margin - after + gap;
                (room > 0 && room % (side + gap) == 0).then_some(room / (side + gap))
            };
            Some(Self {
                cell,
                gap,
                margin,
                columns: count(sheet.w, cell.w)?,
                rows: count(sheet.h, cell.h)?,
            })
        })
    }

    /// The card that a cell is taken for, in a grid laid out as decks usually are: a row for each
    /// colour or suit, and the other cards in a last row or a last column.
    fn card(&self, index: i32, deck: &[String]) -> Option<String> {
        let (row, column) = (
            (index / self.columns) as usize,
            (index % self.columns) as usize,
        );
        let place = match (self.columns, row, column) {
            (13, ..) | (14 | 15, ..4, ..13) => row * 13 + column,
            (14 | 15, 0, 13) => 52,
            (14 | 15, _, 13) if row as i32 == self.rows - 1 => 53,
            _ => return None,
        };
        deck.get(place).cloned()
    }
}

/// Cuts each picture that holds more than one `cell`.
pub(super) fn cut_sheets(
    pictures: &Atlas,
    cell: Size,
    purpose: ArtUse,
    notes: &mut Vec<String>,
) -> Result<Atlas, LoadError> {
    let fits = |size: Size| cell.w > 0 && cell.h > 0 && size.w >= cell.w && size.h >= cell.h;
    if !pictures.iter().any(|(_, picture)| fits(picture.size())) {
        return Err(LoadError::invalid(format!(
            "no picture in it holds a cell of {cell}"
        )));
    }
    let deck = purpose.cards();
    let mut cutter = Cutter::default();
    for (name, sheet) in pictures.iter() {
        let size = sheet.size();
        if !fits(size) || (size.w < 2 * cell.w && size.h < 2 * cell.h) {
            cutter.add(name, sheet.clone())?;
            continue;
        }
        let grid = Grid::filling(size, cell).unwrap_or_else(|| {
            notes.push(format!(
                "{name} is {size}, which cells of {cell} do not fill; what is over is left out"
            ));
            Grid::within(size, cell, 0, 0)
        });
        notes.push(format!(
            "{name} is cut into {} by {} cells, {} px apart",
            grid.columns, grid.rows, grid.gap
        ));
        if let Some(first) = grid.card(0, deck) {
            notes.push(format!("its rows are taken in the built-in deck's order, from {first} on; a manifest can name them otherwise"));
        }
        for index in 0..grid.columns * grid.rows {
            let card = grid
                .card(index, deck)
                .filter(|card| cutter.atlas.get(card).is_none() && pictures.get(card).is_none());
            // A name such as `red-3` would pass for a card's.
            let numbered = if deck.is_empty() {
                format!("{name}-{index}")
            } else {
                format!("cell-{}", cutter.atlas.iter().len())
            };
            cutter.add(&card.unwrap_or(numbered), sheet.cropped(grid.rect(index)))?;
        }
    }
    Ok(cutter.atlas)
}

/// Refuses what is plainly a sheet in place of cards, and remarks on what may be one.
pub(super) fn check_for_sheet(pictures: &Atlas, notes: &mut Vec<String>) -> Result<(), LoadError> {
    let size = pictures.card_size();
    let mut cards = pictures
        .iter()
        .filter(|(_, picture)| picture.size() == size);
    let Some((name, _)) = cards.next().filter(|_| cards.count() < FEW) else {
        return Ok(());
    };
    if size.w > size.h && size.w > WIDEST_CARD {
        // The outline of a drawn sheet leaves a pixel or two over.
        let over = |&(columns, rows): &(i32, i32)| (size.w % columns).max(size.h % rows);
        let mut grids = [(13, 4), (13, 5), (14, 4), (14, 8)];
        grids.sort_by_key(over);
        let grids = grids.into_iter().filter(|grid| over(grid) <= 2);
        let mut cells = grids.map(|(columns, rows)| Size::new(size.w / columns, size.h / rows));
        let example = cells
            .find(|cell| cell.h > cell.w && cell.h < 2 * cell.w)
            .map_or("WxH".into(), |cell| cell.to_string());
        return Err(LoadError::invalid(format!(
            "`{name}` is {size}, and looks like a sheet of cards; give the size of one, as in --cell {example}, or name its cells in a manifest"
        )));
    }
    if size.w > size.h || size.w > Size::CARD.w {
        notes.push(format!(
            "{name} ({size}) is taken as one card; if it is a sheet, cut it with --cell WxH"
        ));
    }
    Ok(())
}
