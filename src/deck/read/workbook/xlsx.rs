//! The cells of an xlsx sheet. They are read one at a time, so that a stray one in a far corner costs nothing.

use super::{
    book::{Bytes, Cells, Position, text_of, unreadable},
    merges::Area,
};
use crate::{LoadError, deck::read::cells::UNSAVED_FORMULA};
use calamine::{DataRef, Style, Xlsx, XlsxError};
use quick_xml::events::Event;
use std::io::BufRead;

/// Whether the workbook's settings ask for every formula to be worked out as it opens. Programs that cannot
/// calculate say so, and some save a 0 for each result.
pub(super) fn is_uncalculated(settings: impl BufRead) -> bool {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(settings), Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                if let Ok(Some(flag)) = tag.try_get_attribute("fullCalcOnLoad") {
                    return matches!(&*flag.value, "1" | "true");
                }
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

pub(super) fn merges(book: &mut Xlsx<Bytes<'_>>, sheet: &str) -> Result<Vec<Area>, LoadError> {
    let merged = book.merge_cells_by_sheet_name(sheet).map_err(unreadable)?;
    Ok(merged
        .into_iter()
        .map(|area| area.start..=area.end)
        .collect())
}

/// Where the formulas are that have no result, in order.
pub(super) fn unsaved_formulas(
    book: &mut Xlsx<Bytes<'_>>,
    sheet: &str,
    is_uncalculated: bool,
) -> Result<Vec<Position>, LoadError> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let (mut empty, mut zeros, mut has_results) = (Vec::new(), Vec::new(), false);
    while let Some(cell) = cells
        .next_cell_with_formula_metadata()
        .map_err(unreadable)?
    {
        match cell.value {
            _ if cell.formula.is_none() => {}
            DataRef::Empty => empty.push(cell.pos),
            DataRef::Float(0.0) => zeros.push(cell.pos),
            _ => has_results = true,
        }
    }
    if is_uncalculated && !has_results {
        empty.extend(zeros);
    }
    empty.sort_unstable();
    Ok(empty)
}

pub(super) fn cells<'a>(
    book: &'a mut Xlsx<Bytes<'_>>,
    sheet: &str,
    unsaved: Vec<Position>,
) -> Result<Cells<'a>, LoadError> {
    let mut cells = match book.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Box::new(std::iter::empty())),
        other => other.map_err(unreadable)?,
    };
    let percentages: Vec<bool> = cells.styles().iter().map(is_percentage).collect();
    let all = std::iter::from_fn(move || cells.next_cell_with_style_id().transpose());
    let texts = all.map(move |cell| {
        let (cell, style) = cell.map_err(unreadable)?;
        let (position, is_percentage) =
            (cell.get_position(), percentages.get(style) == Some(&true));
        let text = match unsaved.binary_search(&position) {
            Ok(_) => UNSAVED_FORMULA.into(),
            Err(_) => text_of(&cell.get_value().clone().into(), is_percentage),
        };
        Ok((position, text))
    });
    Ok(Box::new(texts.filter(
        |cell| !matches!(cell, Ok((_, text)) if text.trim().is_empty()),
    )))
}

/// A sign in quotes, or after a backslash, is only printed.
fn is_percentage(style: &Style) -> bool {
    style.number_format.as_ref().is_some_and(|format| {
        let mut unquoted = format.format_code.split('"').step_by(2);
        unquoted.any(|part| part.replace("\\%", "").contains('%'))
    })
}
