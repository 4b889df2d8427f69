//! Card sets in xlsx and ods workbooks.

use super::{
    MAX_FILE, SetReader,
    build::Builder,
    composed,
    rows::{Headings, NAME_ADVICE, TITLE_ROWS, check_width, known_headings},
};
use crate::{LoadError, deck::normalize, load};
use calamine::{Data, Reader, SheetVisible, Sheets};
use quick_xml::events::Event;
use std::{
    fmt::Display,
    io::{BufRead, BufReader, Cursor, Read},
};

/// The most that a workbook may unpack to. Its markup is several times its text.
const MAX_UNPACKED: u64 = 512 << 20;
const MAX_ODS_CELLS: u64 = 8_000_000;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
/// A cell that holds something: its row and column, from 0, and its text.
type Filled = ((u32, u32), String);
type Cells<'a> = Box<dyn Iterator<Item = Result<Filled, LoadError>> + 'a>;

/// Whether `bytes` start as a zip file does, or as Excel's older files do.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

fn unreadable(cause: impl Display) -> LoadError {
    LoadError::invalid(format!(
        "not a readable workbook ({cause}); save it as CSV, xlsx or ods, with no password"
    ))
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>, LoadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    if archive
        .decompressed_size()
        .is_some_and(|size| size > MAX_UNPACKED.into())
    {
        return Err(LoadError::too_large(format!(
            "it unpacks to more than the limit of {} MiB",
            MAX_UNPACKED >> 20
        )));
    }
    if let Ok(content) = archive.by_name("content.xml") {
        check_repeats(BufReader::new(content.take(MAX_UNPACKED)))?;
        Reader::new(Cursor::new(bytes))
            .map(Sheets::Ods)
            .map_err(unreadable)
    } else {
        Reader::new(Cursor::new(bytes))
            .map(Sheets::Xlsx)
            .map_err(unreadable)
    }
}

/// An ods file can say in a few bytes that a cell repeats for ever, and calamine would lay every one
/// out as it opens the file. So the box round each sheet's values is measured first.
fn check_repeats(content: impl BufRead) -> Result<(), LoadError> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let (mut earlier, mut rows, mut columns) = (0, 0_u64, 0_u64);
    let (mut height, mut width) = (0, 0);
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let attribute = |name: &str| tag.try_get_attribute(name).ok().flatten();
        let times = |name| {
            attribute(name)
                .and_then(|times| times.value.parse::<u32>().ok())
                .map_or(1, u64::from)
        };
        match tag.name().as_ref() {
            "table:table" => (earlier, rows, height, width) = (earlier + height * width, 0, 0, 0),
            "table:table-row" => (rows, columns) = (rows + times("table:number-rows-repeated"), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                columns += times("table:number-columns-repeated");
                if tag
                    .attributes()
                    .flatten()
                    .any(|attribute| is_content(attribute.key.as_ref()))
                {
                    (height, width) = (rows, width.max(columns));
                }
            }
            _ => {}
        }
        if height.saturating_mul(width) > MAX_ODS_CELLS - earlier {
            return Err(LoadError::too_large(format!(
                "its sheets span more than the limit of {MAX_ODS_CELLS} cells"
            )));
        }
    }
}

fn is_content(attribute: &str) -> bool {
    attribute.starts_with("office:") || attribute == "table:formula"
}

pub(super) fn read(
    bytes: &[u8],
    reader: &SetReader,
    builder: &mut Builder,
) -> Result<(), LoadError> {
    let mut book = open(bytes)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    let mut sheets: Vec<String> = sheets.into_iter().map(|sheet| sheet.name).collect();
    let all = listed(&sheets);
    if let Some(wanted) = &reader.sheet {
        sheets.retain(|name| normalize(name) == normalize(wanted));
        if sheets.is_empty() {
            return Err(LoadError::invalid(format!(
                "no sheet is named `{wanted}`; it has {all}"
            )));
        }
    }
    for (place, sheet) in sheets.iter().enumerate() {
        let headings_row = find_headings(cells(&mut book, sheet)?, reader)?;
        if let Some(first) = headings_row {
            let mut others = sheets[place + 1..].to_vec();
            others.retain(|other| {
                let found = cells(&mut book, other).and_then(|cells| find_headings(cells, reader));
                matches!(found, Ok(Some(_)))
            });
            if !others.is_empty() {
                builder.warn(first, format!("the cards are read from the sheet `{sheet}`, and not from {}; --sheet chooses another", listed(&others)));
            }
            return read_sheet(cells(&mut book, sheet)?, first, reader, builder);
        }
    }
    let tried = listed(&sheets);
    Err(LoadError::invalid(format!(
        "no column holds the cards' names on {tried}; {NAME_ADVICE}"
    )))
}

fn listed(sheets: &[String]) -> String {
    let quoted = sheets
        .iter()
        .take(20)
        .map(|name| format!("`{}`", load::excerpt(name)));
    quoted.collect::<Vec<_>>().join(", ")
}

/// A sheet's cells in reading order. Those of xlsx are read one at a time, so that a stray cell in a
/// far corner costs nothing.
fn cells<'a>(book: &'a mut Workbook<'_>, sheet: &str) -> Result<Cells<'a>, LoadError> {
    let Sheets::Xlsx(book) = book else {
        let range = book.worksheet_range(sheet).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let places: Vec<_> = range
            .used_cells()
            .map(|(row, column, _)| (top + row as u32, left + column as u32))
            .collect();
        let text = move |place| {
            Ok((
                place,
                range
                    .get_value(place)
                    .map_or(String::new(), Data::to_string),
            ))
        };
        return Ok(Box::new(places.into_iter().map(text)));
    };
    let mut sheet = match book.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Box::new(std::iter::empty())),
        other => other.map_err(unreadable)?,
    };
    let all = std::iter::from_fn(move || sheet.next_cell().transpose()).map(|cell| {
        let cell = cell.map_err(unreadable)?;
        Ok((
            cell.get_position(),
            Data::from(cell.get_value().clone()).to_string(),
        ))
    });
    Ok(Box::new(all.filter(
        |cell| !matches!(cell, Ok((_, text)) if text.is_empty()),
    )))
}

/// Gathers `cells` into rows, each with its number as the spreadsheet shows it.
fn rows(cells: Cells<'_>) -> impl Iterator<Item = Result<(usize, Vec<String>), LoadError>> {
    let mut cells = cells.peekable();
    let mut length = 0;
    let mut next_row = move || {
        let mut row: Option<(usize, Vec<String>)> = None;
        let is_below = |cell: &Result<Filled, _>, number: usize| matches!(cell, Ok(((y, _), _)) if *y as usize + 1 != number);
        while let Some(cell) =
            cells.next_if(|cell| row.as_ref().is_none_or(|row| !is_below(cell, row.0)))
        {
            let ((y, x), text) = cell?;
            let (number, texts) = row.get_or_insert((y as usize + 1, Vec::new()));
            let width = texts.len().max(x as usize + 1);
            check_width(width).map_err(|error| error.on_line(*number))?;
            length += text.len() + width - texts.len();
            if length > MAX_FILE {
                let cause = format!(
                    "it holds more text than the limit of {} MiB",
                    MAX_FILE >> 20
                );
                return Err(LoadError::too_large(cause).on_line(*number));
            }
            texts.resize(width, String::new());
            // Excel writes a carriage return as `_x000D_`.
            texts[x as usize] = composed(text.replace("_x000D_", "").replace('\r', ""));
        }
        Ok(row)
    };
    std::iter::from_fn(move || next_row().transpose())
}

fn trimmed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(|text| text.trim()).collect()
}

/// The first of the rows in which the most headings are known, the name among them.
fn find_headings(cells: Cells<'_>, reader: &SetReader) -> Result<Option<usize>, LoadError> {
    let (mut best, mut most) = (None, None);
    for row in rows(cells).take(TITLE_ROWS) {
        let (number, texts) = row?;
        let known = known_headings(&trimmed(&texts), reader)?;
        if known > most {
            (best, most) = (Some(number), known);
        }
    }
    Ok(best)
}

fn read_sheet(
    cells: Cells<'_>,
    first: usize,
    reader: &SetReader,
    builder: &mut Builder,
) -> Result<(), LoadError> {
    let (mut headings, mut width) = (Headings::default(), 0);
    for row in rows(cells) {
        let (number, texts) = row?;
        let mut cells = trimmed(&texts);
        if number == first {
            (headings, width) = (
                Headings::of_row(number, &cells, reader, builder)?,
                cells.len(),
            );
        } else if number > first {
            cells.resize(cells.len().max(width), "");
            headings.add_row(number, &cells, builder)?;
        }
    }
    Ok(())
}
