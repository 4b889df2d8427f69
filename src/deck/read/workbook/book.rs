//! A workbook of either kind, as rows of text.

use super::{merges::Area, ods, xlsx};
use crate::{
    LoadError,
    deck::read::{composed, rows::check_width},
};
use calamine::{Data, Ods, Reader, SheetVisible, Xlsx};
use std::{
    fmt::Display,
    io::{BufReader, Cursor, Read},
};

/// The most that a workbook may unpack to. Its markup is several times its text.
const MAX_UNPACKED: u64 = 512 << 20;
/// Cells can share one long text, so that a small file holds a great deal.
const MAX_ROW: usize = 1 << 20;

pub(super) type Bytes<'a> = Cursor<&'a [u8]>;
/// A cell's row and column, from 0.
pub(super) type Position = (u32, u32);
/// The cells that hold something, in reading order.
pub(super) type Cells<'a> = Box<dyn Iterator<Item = Result<(Position, String), LoadError>> + 'a>;

pub(super) enum Book<'a> {
    Xlsx {
        book: Box<Xlsx<Bytes<'a>>>,
        is_uncalculated: bool,
    },
    Ods(Box<Ods<Bytes<'a>>>, ods::Survey),
}

pub(super) struct Row {
    /// As the spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn texts(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).collect()
    }
}

pub(super) fn unreadable(cause: impl Display) -> LoadError {
    LoadError::invalid(format!(
        "not a readable workbook ({cause}); save it as CSV, xlsx or ods, with no password"
    ))
}

impl<'a> Book<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let size = archive.decompressed_size();
        if size.is_some_and(|size| size > MAX_UNPACKED.into()) {
            return Err(LoadError::too_large(format!(
                "it unpacks to more than the limit of {} MiB",
                MAX_UNPACKED >> 20
            )));
        }
        if let Ok(content) = archive.by_name("content.xml") {
            let survey = ods::Survey::of(BufReader::new(content.take(MAX_UNPACKED)))?;
            let book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
            return Ok(Self::Ods(book.into(), survey));
        }
        let settings = archive.by_name("xl/workbook.xml");
        let is_uncalculated = settings
            .is_ok_and(|part| xlsx::is_uncalculated(BufReader::new(part.take(MAX_UNPACKED))));
        let book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        Ok(Self::Xlsx {
            book: book.into(),
            is_uncalculated,
        })
    }

    /// Each sheet's name and whether it is visible, with the hidden ones last.
    pub fn sheets(&self) -> Vec<(String, bool)> {
        let sheets = match self {
            Self::Xlsx { book, .. } => book.sheets_metadata(),
            Self::Ods(book, _) => book.sheets_metadata(),
        };
        let sheets = sheets.iter();
        let mut sheets: Vec<_> = sheets
            .map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible))
            .collect();
        sheets.sort_by_key(|(_, is_visible)| !is_visible);
        sheets
    }

    pub fn merges(&mut self, sheet: &str) -> Result<Vec<Area>, LoadError> {
        match self {
            Self::Xlsx { book, .. } => xlsx::merges(book, sheet),
            Self::Ods(_, survey) => Ok(survey.merges(sheet)),
        }
    }

    /// The rows that hold something. The first few come quickly.
    pub fn rows(&mut self, sheet: &str) -> Result<Rows<'_>, LoadError> {
        let cells = match self {
            Self::Xlsx { book, .. } => xlsx::cells(book, sheet, Vec::new())?,
            Self::Ods(book, survey) => survey.cells(book, sheet)?,
        };
        Ok(Rows(cells.peekable()))
    }

    /// The same, once the whole sheet has been searched for formulas with no result.
    pub fn checked_rows(&mut self, sheet: &str) -> Result<Rows<'_>, LoadError> {
        match self {
            Self::Xlsx {
                book,
                is_uncalculated,
            } => {
                let unsaved = xlsx::unsaved_formulas(book, sheet, *is_uncalculated)?;
                Ok(Rows(xlsx::cells(book, sheet, unsaved)?.peekable()))
            }
            Self::Ods(..) => self.rows(sheet),
        }
    }
}

/// A value as its sheet shows it, but for dates, which are written year first.
pub(super) fn text_of(value: &Data, is_percentage: bool) -> String {
    match value {
        // Rounding hides the error of the multiplication.
        Data::Float(share) if is_percentage => format!("{}%", (share * 1e8).round() / 1e6),
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let minutes = (moment.as_f64() * 24.0 * 60.0).round() as i64;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        }
        Data::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}

pub(super) struct Rows<'a>(std::iter::Peekable<Cells<'a>>);

impl Rows<'_> {
    fn row_of(&mut self, y: u32) -> Result<Row, LoadError> {
        let (number, mut cells, mut length) = (y as usize + 1, Vec::new(), 0);
        let is_below =
            |cell: &Result<(Position, _), _>| matches!(cell, Ok(((row, _), _)) if *row != y);
        while let Some(cell) = self.0.next_if(|cell| !is_below(cell)) {
            let ((_, x), text) = cell?;
            let width = cells.len().max(x as usize + 1);
            check_width(width).map_err(|error| error.on_line(number))?;
            length += text.len();
            if length > MAX_ROW {
                let cause = format!("the row has more than the limit of {} KiB", MAX_ROW >> 10);
                return Err(LoadError::too_large(cause).on_line(number));
            }
            cells.resize(width, String::new());
            // Excel writes a carriage return as `_x000D_`.
            cells[x as usize] =
                composed(text.replace("_x000D_", "").replace('\r', "").trim().into());
        }
        Ok(Row { number, cells })
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, LoadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.0.peek()? {
            &Ok(((y, _), _)) => Some(self.row_of(y)),
            Err(_) => self.0.next()?.err().map(Err),
        }
    }
}
