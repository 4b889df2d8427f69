//! CSV and TSV as spreadsheets save them.

use super::{
    SetReader,
    build::Builder,
    rows::{Headings, NAME_ADVICE, TITLE_ROWS, check_width, known_headings},
};
use crate::{LoadError, load};
use std::cmp::Reverse;

const SEPARATORS: [u8; 4] = *b",;\t|";

fn records(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Drops the spaces that typists put between a separator and an opening quote, which would
/// otherwise make the quote part of the text. Also finds the line of a quote that is never closed.
fn tidied(text: &str, separator: u8) -> (String, Option<usize>) {
    let (mut out, mut opened, mut at_start, mut line) =
        (String::with_capacity(text.len()), None, true, 1);
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        line += usize::from(c == '\n');
        match (opened, c) {
            (None, ' ') if at_start => continue,
            (None, '"') if at_start => opened = Some(line),
            (Some(_), '"') if characters.next_if_eq(&'"').is_some() => out.push('"'),
            // A quote in the middle of a later line's cell is that cell's own, and closes nothing.
            (Some(start), '"')
                if start < line
                    && out.ends_with(char::from(separator))
                    && characters.peek().is_some_and(|c| c.is_alphanumeric()) =>
            {
                break;
            }
            (Some(_), '"') => opened = None,
            _ => {}
        }
        at_start = opened.is_none() && (c == '\n' || c == char::from(separator));
        out.push(c);
    }
    (out, opened)
}

/// The separator and the record under which the most headings are known, the name among them.
fn find_headings(text: &str, reader: &SetReader) -> Result<(u8, usize), LoadError> {
    let (head, mut best) = (&text[..text.floor_char_boundary(1 << 18)], None);
    for separator in SEPARATORS {
        let head = tidied(head, separator).0;
        let first_records = records(&head, separator)
            .into_records()
            .flatten()
            .take(TITLE_ROWS);
        for (index, record) in first_records.enumerate() {
            let cells: Vec<&str> = record.iter().collect();
            let Some(known) = known_headings(&cells, reader)? else {
                continue;
            };
            let score = (known, Reverse(index), cells.len());
            if best.is_none_or(|(top, _)| score > top) {
                best = Some((score, (separator, index)));
            }
        }
    }
    best.map(|(_, found)| found)
        .ok_or_else(|| no_headings(text))
}

fn no_headings(text: &str) -> LoadError {
    let Some((line, number)) = text
        .lines()
        .zip(1..)
        .find(|(line, _)| !line.trim().is_empty())
    else {
        return LoadError::invalid("it is empty");
    };
    let advice = if line.trim_start().starts_with(['[', '{']) {
        "if it is JSON, end its name in .json"
    } else {
        NAME_ADVICE
    };
    let line = load::excerpt(line);
    LoadError::invalid(format!(
        "no column holds the cards' names in `{line}`; {advice}"
    ))
    .on_line(number)
}

pub(super) fn read(
    bytes: &[u8],
    reader: &SetReader,
    builder: &mut Builder,
) -> Result<(), LoadError> {
    let untidy = super::text_of(bytes)?;
    let (separator, skipped) = find_headings(&untidy, reader)?;
    let (text, unclosed) = tidied(&untidy, separator);
    drop(untidy);
    if let Some(line) = unclosed {
        return Err(LoadError::invalid("a quote opens here and is never closed").on_line(line));
    }
    let (mut headings, mut wrapped) = (Headings::default(), 0);
    for (index, record) in records(&text, separator).into_records().enumerate() {
        let record = record.map_err(LoadError::invalid)?;
        // The reader skips blank lines, which a spreadsheet counts; and counts lines within cells, which it does not.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let row = line + text[byte..].bytes().take_while(|&b| b == b'\n').count() - wrapped;
        wrapped += record.as_slice().matches('\n').count();
        check_width(record.len()).map_err(|error| error.on_line(line))?;
        let cells: Vec<&str> = record.iter().map(str::trim).collect();
        if index == skipped {
            headings = Headings::of_row(row, &cells, reader, builder)?;
        } else if index > skipped {
            headings.add_row(row, &cells, reader, builder)?;
        }
    }
    Ok(())
}
