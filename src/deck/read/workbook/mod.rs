//! Card sets in xlsx and ods workbooks: which sheets hold the cards.

mod book;
mod merges;
mod ods;
mod xlsx;

use super::{
    MAX_FILE, SetReader,
    build::Builder,
    columns::Field,
    rows::{Headings, NAME_ADVICE, TITLE_ROWS, known_headings},
};
use crate::{LoadError, deck::normalize, load};
use book::Book;
use merges::Merges;
use std::collections::{BTreeSet, HashSet};

/// So many of a sheet's rows show whether it is a copy of another.
const SAMPLED_ROWS: usize = 200;
const MOST_LISTED: usize = 20;

/// Whether `bytes` start as a zip file does, or as Excel's older files do.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// A sheet that has a column of names.
struct Candidate {
    name: String,
    is_visible: bool,
    headings_row: usize,
    headings: BTreeSet<String>,
    /// The first of its cards' names.
    sample: HashSet<String>,
}

pub(super) fn read(
    bytes: &[u8],
    reader: &SetReader,
    builder: &mut Builder,
) -> Result<(), LoadError> {
    let mut book = Book::open(bytes)?;
    let all = book.sheets();
    let wanted = wanted_sheets(&all, reader)?;
    let mut candidates = Vec::new();
    for (name, is_visible) in &wanted {
        match Candidate::of(&mut book, name, *is_visible, reader) {
            Ok(None) if reader.sheets.is_empty() => {}
            Ok(None) => return Err(no_names(&[name])),
            Ok(Some(candidate)) => candidates.push(candidate),
            // A sheet of something else may be past the limits.
            Err(error) if reader.sheets.is_empty() && !candidates.is_empty() => {
                let (name, cause) = (load::excerpt(name), error.into_cause());
                builder.warn(1, format!("the sheet `{name}` is left out: {cause}"));
            }
            Err(error) => return Err(error),
        }
    }
    let (chosen, left_out) = match reader.sheets.is_empty() {
        true => choose(candidates),
        false => (candidates, Vec::new()),
    };
    let Some(first) = chosen.first() else {
        return Err(no_names(&Vec::from_iter(all.iter().map(|(name, _)| name))));
    };

    let mut length = 0;
    for sheet in &chosen {
        builder.place.sheet = (all.len() > 1).then(|| sheet.name.as_str().into());
        if sheet.name == first.name && reader.sheets.is_empty() {
            tell_of_choice(&chosen, &left_out, builder);
        }
        read_sheet(&mut book, sheet, reader, builder, &mut length)?;
    }
    builder.place.sheet = None;
    Ok(())
}

/// The sheets that the reader names, or else all.
fn wanted_sheets(
    all: &[(String, bool)],
    reader: &SetReader,
) -> Result<Vec<(String, bool)>, LoadError> {
    let is_named = |name: &str, wanted: &str| normalize(name) == normalize(wanted);
    for wanted in &reader.sheets {
        if !all.iter().any(|(name, _)| is_named(name, wanted)) {
            let names = listed(all.iter().map(|(name, _)| name));
            return Err(LoadError::invalid(format!(
                "no sheet is named `{wanted}`; it has {names}"
            )));
        }
    }
    let is_wanted = |(name, _): &&(String, bool)| {
        reader.sheets.is_empty() || reader.sheets.iter().any(|wanted| is_named(name, wanted))
    };
    Ok(all.iter().filter(is_wanted).cloned().collect())
}

fn no_names(sheets: &[&String]) -> LoadError {
    let tried = listed(sheets.iter().copied());
    LoadError::invalid(format!(
        "no column holds the cards' names on {tried}; {NAME_ADVICE}"
    ))
}

fn listed<'a>(sheets: impl Iterator<Item = &'a String>) -> String {
    let quoted = sheets.map(|name| format!("`{}`", load::excerpt(name)));
    Vec::from_iter(quoted.take(MOST_LISTED)).join(", ")
}

impl Candidate {
    /// The headings are the first of the rows in which the most are known, the name among them.
    fn of(
        book: &mut Book<'_>,
        name: &str,
        is_visible: bool,
        reader: &SetReader,
    ) -> Result<Option<Self>, LoadError> {
        let mut rows = Vec::new();
        for row in book.rows(name)?.take(TITLE_ROWS + SAMPLED_ROWS) {
            rows.push(row?);
        }
        let (mut best, mut most) = (None, None);
        for (place, row) in rows.iter().enumerate().take(TITLE_ROWS) {
            let known = known_headings(&row.texts(), reader)?;
            if known > most {
                (best, most) = (Some(place), known);
            }
        }
        let Some([headings, below @ ..]) = best.map(|place| &rows[place..]) else {
            return Ok(None);
        };
        let fields = reader.fields(&headings.texts())?;
        let name_column = fields.iter().position(|&field| field == Some(Field::Name));
        let name_column = name_column.expect("headings have a name among them");
        let names = below.iter().filter_map(|row| row.cells.get(name_column));
        let filled = |text: &String| Some(normalize(text)).filter(|text| !text.is_empty());
        Ok(Some(Self {
            name: name.into(),
            is_visible,
            headings_row: headings.number,
            headings: headings.cells.iter().filter_map(filled).collect(),
            sample: names.filter_map(filled).collect(),
        }))
    }

    /// Whether it goes on from the `first` sheet, and is no draft or copy of the cards that are `known`.
    fn continues(&self, first: &Self, known: &HashSet<String>) -> bool {
        let repeats = self.sample.intersection(known).count();
        self.headings == first.headings && self.is_visible && 2 * repeats <= self.sample.len()
    }
}

/// The first sheet that has cards with those that continue it, and the others.
fn choose(candidates: Vec<Candidate>) -> (Vec<Candidate>, Vec<Candidate>) {
    let (mut chosen, mut left_out, mut known) = (Vec::new(), Vec::new(), HashSet::new());
    for sheet in candidates {
        let continues = |first| sheet.continues(first, &known);
        if !sheet.sample.is_empty() && chosen.first().is_none_or(continues) {
            known.extend(sheet.sample.iter().cloned());
            chosen.push(sheet);
        } else {
            left_out.push(sheet);
        }
    }
    // Its names may be formulas with no result, which reading it reports.
    if chosen.is_empty() && !left_out.is_empty() {
        chosen.push(left_out.remove(0));
    }
    (chosen, left_out)
}

fn tell_of_choice(chosen: &[Candidate], left_out: &[Candidate], builder: &mut Builder) {
    let names = |sheets: &[Candidate]| listed(sheets.iter().map(|sheet| &sheet.name));
    let mut message = match chosen {
        [_] if left_out.is_empty() => return,
        [_] => format!("the cards are read from the sheet {}", names(chosen)),
        _ => format!("the cards are read from the sheets {}", names(chosen)),
    };
    if !left_out.is_empty() {
        message += &format!(", and not from {}", names(left_out));
    }
    message += "; to choose, give --sheet once for each";
    if !left_out.is_empty() {
        message += ". A sheet is left out if it has other headings, or is hidden, empty or a copy";
    }
    builder.warn(chosen[0].headings_row, message);
}

/// Adds a sheet's cards, and the bytes of their text to `length`.
fn read_sheet(
    book: &mut Book<'_>,
    sheet: &Candidate,
    reader: &SetReader,
    builder: &mut Builder,
    length: &mut usize,
) -> Result<(), LoadError> {
    let mut merges = Merges::new(book.merges(&sheet.name)?);
    let (mut headings, mut has_side_table) = (Headings::default(), false);
    for row in book.checked_rows(&sheet.name)? {
        let mut row = row?;
        if row.number == sheet.headings_row {
            headings = Headings::of_row(row.number, &row.texts(), reader, builder)?;
        }
        if row.number <= sheet.headings_row {
            continue;
        }
        if row.cells.len() > headings.width() && !std::mem::replace(&mut has_side_table, true) {
            let note = "the cells to the right of the headings are left out, here and below; give a column a heading to keep it";
            builder.warn(row.number, note.into());
        }
        row.cells.resize(headings.width(), String::new());
        let band = merges.fill(&mut row, &headings);
        *length += row.cells.iter().map(|text| text.len() + 1).sum::<usize>();
        if *length > MAX_FILE {
            let limit = MAX_FILE >> 20;
            let cause = format!("it holds more text than the limit of {limit} MiB");
            return Err(LoadError::too_large(cause).on_line(row.number));
        }
        if let Some(text) = band {
            let text = load::excerpt(&text);
            let note = format!(
                "`{text}` is merged across the columns, so it is taken as a heading and not as a card"
            );
            builder.warn(row.number, note);
        } else {
            headings.add_row(row.number, &row.texts(), reader, builder)?;
        }
    }
    Ok(())
}
