//! The cells of an ods sheet, with what calamine does not tell of them.

use super::{
    book::{Bytes, Cells, Position, text_of, unreadable},
    merges::Area,
};
use crate::{LoadError, deck::read::cells::UNSAVED_FORMULA};
use calamine::{Data, Ods, Reader};
use quick_xml::events::{BytesStart, Event};
use std::{collections::BTreeMap, io::BufRead};

const MAX_CELLS: u64 = 8_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Oddity {
    Percentage,
    Error,
    UnsavedFormula,
}

#[derive(Default)]
struct Sheet {
    name: String,
    merges: Vec<Area>,
    oddities: BTreeMap<Position, Oddity>,
    /// The box round its values.
    height: u64,
    width: u64,
}

/// One pass over the file, before calamine opens it. A few bytes can say that a cell repeats for ever, and
/// calamine would lay every one out.
pub(super) struct Survey(Vec<Sheet>);

impl Survey {
    pub fn of(content: impl BufRead) -> Result<Self, LoadError> {
        let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
        let (mut sheets, mut sheet, mut room) = (Vec::new(), Sheet::default(), MAX_CELLS);
        let (mut rows, mut columns) = (0..0, 0..0);
        loop {
            buffer.clear();
            let (tag, has_text) = match xml.read_event_into(&mut buffer).map_err(unreadable)? {
                Event::Start(tag) => (tag, true),
                Event::Empty(tag) => (tag, false),
                Event::Eof => break,
                _ => continue,
            };
            match tag.name().as_ref() {
                "table:table" => {
                    room -= sheet.height * sheet.width;
                    sheets.push(std::mem::take(&mut sheet));
                    (sheet.name, rows) = (attribute(&tag, "table:name").unwrap_or_default(), 0..0);
                }
                "table:table-row" => {
                    rows = rows.end..rows.end + times(&tag, "table:number-rows-repeated");
                    columns = 0..0;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns =
                        columns.end..columns.end + times(&tag, "table:number-columns-repeated");
                    if !has_content(&tag) {
                        continue;
                    }
                    (sheet.height, sheet.width) = (rows.end, sheet.width.max(columns.end));
                    if sheet.height.saturating_mul(sheet.width) > room {
                        return Err(LoadError::too_large(format!(
                            "its sheets span more than the limit of {MAX_CELLS} cells"
                        )));
                    }
                    let (spanned, oddity) = (span(&tag), oddity(&tag, has_text));
                    if spanned != (0, 0) || oddity.is_some() {
                        for y in rows.clone() {
                            let places = columns.clone().map(|x| (y as u32, x as u32));
                            places.for_each(|place| sheet.note(place, spanned, oddity));
                        }
                    }
                }
                _ => {}
            }
        }
        sheets.push(sheet);
        Ok(Self(sheets))
    }

    fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.0.iter().rfind(|sheet| sheet.name == name)
    }

    pub fn merges(&self, sheet: &str) -> Vec<Area> {
        let merges = self.sheet(sheet).map(|sheet| sheet.merges.clone());
        merges.unwrap_or_default()
    }

    pub fn cells(&self, book: &mut Ods<Bytes<'_>>, sheet: &str) -> Result<Cells<'_>, LoadError> {
        let range = book.worksheet_range(sheet).map_err(unreadable)?;
        let oddities = self.sheet(sheet).map(|sheet| &sheet.oddities);
        let (top, left) = range.start().unwrap_or_default();
        let used = range
            .used_cells()
            .map(|(y, x, _)| (top + y as u32, left + x as u32));
        let mut places: Vec<_> = used
            .chain(oddities.into_iter().flat_map(|all| all.keys().copied()))
            .collect();
        places.sort_unstable();
        places.dedup();
        let texts = places.into_iter().map(move |place| {
            let value = range.get_value(place).unwrap_or(&Data::Empty);
            let text = match oddities.and_then(|all| all.get(&place)) {
                Some(Oddity::Error) => "#ERROR!".into(),
                Some(Oddity::UnsavedFormula) => UNSAVED_FORMULA.into(),
                oddity => text_of(value, oddity.is_some()),
            };
            (place, text)
        });
        Ok(Box::new(
            texts.filter(|(_, text)| !text.trim().is_empty()).map(Ok),
        ))
    }
}

impl Sheet {
    fn note(&mut self, (y, x): Position, (down, across): (u32, u32), oddity: Option<Oddity>) {
        if (down, across) != (0, 0) {
            let last = (y.saturating_add(down), x.saturating_add(across));
            self.merges.push((y, x)..=last);
        }
        self.oddities.extend(oddity.map(|oddity| ((y, x), oddity)));
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(quick_xml::escape::unescape(&attribute.value).ok()?.into())
}

fn times(tag: &BytesStart<'_>, name: &str) -> u64 {
    let times = attribute(tag, name).and_then(|times| times.parse::<u32>().ok());
    times.unwrap_or(1).max(1).into()
}

fn has_content(cell: &BytesStart<'_>) -> bool {
    let is_content = |key: &str| key.starts_with("office:") || key == "table:formula";
    let mut attributes = cell.attributes().flatten();
    attributes.any(|attribute| is_content(attribute.key.as_ref()))
}

/// How many more rows and columns a cell covers.
fn span(cell: &BytesStart<'_>) -> (u32, u32) {
    let more = |name| times(cell, name) as u32 - 1;
    (
        more("table:number-rows-spanned"),
        more("table:number-columns-spanned"),
    )
}

/// A formula whose result is empty has no type either, but it has an empty text.
fn oddity(cell: &BytesStart<'_>, has_text: bool) -> Option<Oddity> {
    if attribute(cell, "calcext:value-type").as_deref() == Some("error") {
        return Some(Oddity::Error);
    }
    match attribute(cell, "office:value-type").as_deref() {
        Some("percentage") => Some(Oddity::Percentage),
        None if !has_text && attribute(cell, "table:formula").is_some() => {
            Some(Oddity::UnsavedFormula)
        }
        _ => None,
    }
}
