//! CSV and TSV as spreadsheets save them.

use super::{
    SetReader,
    build::{Builder, Cell},
    columns::Field,
};
use crate::{LoadError, deck::normalize, load};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the headings may be, under titles and notes.
const TITLE_ROWS: usize = 30;
const MAX_COLUMNS: usize = 1000;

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
        for (index, record) in records(&head, separator)
            .records()
            .flatten()
            .take(TITLE_ROWS)
            .enumerate()
        {
            let fields = reader.fields(&record.iter().take(MAX_COLUMNS).collect::<Vec<_>>())?;
            let score = (
                fields.iter().flatten().count(),
                std::cmp::Reverse(index),
                record.len(),
            );
            if fields.contains(&Some(Field::Name)) && best.is_none_or(|(top, _)| score > top) {
                best = Some((score, (separator, index)));
            }
        }
    }
    best.map(|(_, found)| found).ok_or_else(|| match text.lines().zip(1..).find(|(line, _)| !line.trim().is_empty()) {
        Some((line, number)) => {
            let advice = "head one `name`, or map one with --column name=HEADING or [columns] in a TOML file";
            LoadError::invalid(format!("no column holds the cards' names in `{}`; {advice}", load::excerpt(line))).on_line(number)
        }
        None => LoadError::invalid("it is empty"),
    })
}

pub(super) fn read(
    bytes: &[u8],
    reader: &SetReader,
    builder: &mut Builder,
) -> Result<(), LoadError> {
    let text = super::text_of(bytes)?;
    let (separator, skipped) = find_headings(&text, reader)?;
    let (text, unclosed) = tidied(&text, separator);
    if let Some(line) = unclosed {
        return Err(LoadError::invalid("a quote opens here and is never closed").on_line(line));
    }
    let (mut headings, mut fields, mut wrapped) = (Vec::<String>::new(), Vec::new(), 0);
    for (index, record) in records(&text, separator).into_records().enumerate() {
        let record = record.map_err(LoadError::invalid)?;
        // The reader skips blank lines, which a spreadsheet counts; and counts lines within cells, which it does not.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let row = line + text[byte..].bytes().take_while(|&b| b == b'\n').count() - wrapped;
        wrapped += record
            .iter()
            .map(|cell| cell.matches('\n').count())
            .sum::<usize>();
        if record.len() > MAX_COLUMNS {
            return Err(LoadError::too_large(format!(
                "more than the limit of {MAX_COLUMNS} columns"
            ))
            .on_line(line));
        }
        let cells: Vec<&str> = record.iter().map(str::trim).collect();
        if index == skipped {
            (fields, headings) = (
                reader.fields(&cells)?,
                cells.iter().map(|&cell| cell.into()).collect(),
            );
            let taken = fields
                .iter()
                .zip(&headings)
                .filter_map(|(field, heading)| Some(((*field)?.name().into(), heading.clone())));
            builder.columns.extend(
                taken
                    .filter(|column| !builder.columns.contains(column))
                    .collect::<Vec<_>>(),
            );
            for (field, heading) in reader
                .mapped
                .iter()
                .filter(|(_, own)| !cells.iter().any(|cell| normalize(cell) == normalize(own)))
            {
                builder.error(
                    row,
                    format!("`{field}` is mapped to `{heading}`, but no column has that heading"),
                );
            }
        }
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_note = filled == 1 && (cells[0].starts_with("# ") || cells[0].starts_with("// "));
        let is_rule = cells
            .iter()
            .all(|cell| cell.trim_matches(['-', ':', '=', ' ']).is_empty());
        if index <= skipped || is_rule || is_note || cells == headings {
            continue;
        }
        if cells
            .iter()
            .skip(headings.len())
            .any(|cell| !cell.is_empty())
        {
            builder.warn(
                row,
                format!(
                    "it has {} cells under {} headings; a separator in a cell needs quotes",
                    cells.len(),
                    headings.len()
                ),
            );
        }
        let unnamed: Vec<String> = (headings.len()..cells.len())
            .map(|i| format!("column {}", i + 1))
            .collect();
        let cell = |(i, (heading, value))| Cell {
            field: fields.get(i).copied().flatten(),
            heading,
            value,
        };
        builder.add_card(
            row,
            headings
                .iter()
                .chain(&unnamed)
                .map(String::as_str)
                .zip(cells)
                .enumerate()
                .map(cell),
        )?;
    }
    Ok(())
}
