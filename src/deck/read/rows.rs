//! The rows of a table, wherever they come from: which is the headings, and which are cards.

use super::{
    SetReader,
    build::{Builder, Cell},
    columns::{Field, usual_field},
};
use crate::{LoadError, deck::normalize, load::excerpt};

/// How far down the headings may be, under titles and notes.
pub(super) const TITLE_ROWS: usize = 30;
pub(super) const MAX_COLUMNS: usize = 1000;
pub(super) const NAME_ADVICE: &str =
    "head one `name`, or map one with --column name=HEADING or [columns] in a TOML file";

pub(super) fn check_width(columns: usize) -> Result<(), LoadError> {
    if columns > MAX_COLUMNS {
        return Err(LoadError::too_large(format!(
            "more than the limit of {MAX_COLUMNS} columns"
        )));
    }
    Ok(())
}

/// How many fields `cells` would give as headings, if the name is among them.
pub(super) fn known_headings(
    cells: &[&str],
    reader: &SetReader,
) -> Result<Option<usize>, LoadError> {
    let fields = reader.fields(&cells[..cells.len().min(MAX_COLUMNS)])?;
    let known = fields.iter().flatten().count();
    Ok(fields.contains(&Some(Field::Name)).then_some(known))
}

/// A table's headings, and the field of each.
#[derive(Default)]
pub(super) struct Headings {
    texts: Vec<String>,
    fields: Vec<Option<Field>>,
    /// Whether a row of cards has come under them.
    has_cards: bool,
    /// Whether a cell under an empty heading has had its warning.
    has_told_of_gap: bool,
}

impl Headings {
    /// Reads them, and lists in the report those that are fields.
    pub fn new(
        cells: &[&str],
        reader: &SetReader,
        builder: &mut Builder,
    ) -> Result<Self, LoadError> {
        let fields = reader.fields(cells)?;
        for (field, heading) in fields.iter().zip(cells) {
            let column = field.map(|field| (field.name().to_owned(), heading.to_string()));
            builder
                .columns
                .extend(column.filter(|column| !builder.columns.contains(column)));
        }
        let texts = cells.iter().map(ToString::to_string).collect();
        Ok(Self {
            texts,
            fields,
            ..Self::default()
        })
    }

    /// The same for a row of headings, which must have every one that is mapped.
    pub fn of_row(
        row: usize,
        cells: &[&str],
        reader: &SetReader,
        builder: &mut Builder,
    ) -> Result<Self, LoadError> {
        for (field, heading) in &reader.mapped {
            if !cells
                .iter()
                .any(|cell| normalize(cell) == normalize(heading))
            {
                builder.error(
                    row,
                    format!("`{field}` is mapped to `{heading}`, but no column has that heading"),
                );
            }
        }
        let headings = Self::new(cells, reader, builder)?;
        if let Some(name) = headings.name_heading()
            && cells
                .iter()
                .filter(|cell| cell.eq_ignore_ascii_case(name))
                .count()
                > 1
        {
            let name = excerpt(name);
            builder.warn(row, format!("several columns are headed `{name}`, and only the first names cards; put a second table under the first"));
        }
        Ok(headings)
    }

    fn name_heading(&self) -> Option<&str> {
        let column = self
            .fields
            .iter()
            .position(|&field| field == Some(Field::Name));
        column.map(|column| self.texts[column].as_str())
    }

    /// The headings from here down, if `cells` are more headings: those of another block of cards, or
    /// a second row of them, as `Attack` and `Defence` are under a merged `Stats`.
    fn following<'a>(&'a self, cells: &[&'a str]) -> Option<Vec<&'a str>> {
        let name = self.name_heading()?;
        let filled = cells.iter().filter(|cell| !cell.is_empty());
        let known = || {
            filled
                .clone()
                .filter(|cell| usual_field(cell).is_some())
                .count()
        };
        if cells.iter().any(|cell| cell.eq_ignore_ascii_case(name)) {
            return (known() > 1 && known() * 2 > filled.clone().count()).then(|| cells.to_vec());
        }
        let is_named = self
            .label(cells)
            .any(|cell| cell.field == Some(Field::Name) && !cell.value.is_empty());
        if self.has_cards || is_named || known() == 0 {
            return None;
        }
        let lower = |(column, upper): (usize, &'a String)| {
            let own = cells.get(column).filter(|cell| !cell.is_empty());
            own.copied().unwrap_or(upper)
        };
        Some(self.texts.iter().enumerate().map(lower).collect())
    }

    pub fn are(&self, cells: &[&str]) -> bool {
        self.texts == cells
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn width(&self) -> usize {
        self.texts.len()
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn is_headed(&self, column: usize) -> bool {
        !self.texts[column].is_empty()
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn field(&self, column: usize) -> Option<Field> {
        self.fields[column]
    }

    pub fn has_name(&self) -> bool {
        self.fields.contains(&Some(Field::Name))
    }

    /// `cells`, each with its heading and field. Those past the headings are left out.
    pub fn label<'a>(&'a self, cells: &'a [&str]) -> impl Iterator<Item = Cell<'a>> {
        let columns = self.texts.iter().zip(&self.fields);
        columns.zip(cells).map(|((heading, &field), value)| Cell {
            field,
            heading,
            value,
        })
    }

    /// Warns once of a column with no heading between others, as a heading that is merged over two leaves.
    fn tell_of_gap(&mut self, row: usize, cells: &[&str], builder: &mut Builder) {
        let mut pairs = self.texts.windows(2).zip(cells.iter().skip(1));
        let gap = pairs
            .find(|(pair, cell)| pair[1].is_empty() && !pair[0].is_empty() && !cell.is_empty());
        if let Some((pair, _)) = gap.filter(|_| !self.has_told_of_gap) {
            let before = excerpt(&pair[0]);
            builder.warn(row, format!("the column after `{before}` has no heading, so it is no field; give each column a heading of its own"));
            self.has_told_of_gap = true;
        }
    }

    /// Adds the card in a row, unless it is a note, a rule or more headings.
    pub fn add_row(
        &mut self,
        row: usize,
        cells: &[&str],
        reader: &SetReader,
        builder: &mut Builder,
    ) -> Result<(), LoadError> {
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_note = filled == 1 && (cells[0].starts_with("# ") || cells[0].starts_with("// "));
        let is_rule = cells
            .iter()
            .all(|cell| cell.trim_matches(['-', ':', '=', ' ']).is_empty());
        if is_rule || is_note || self.are(cells) {
            return Ok(());
        }
        if let Some(texts) = self.following(cells) {
            *self = Self::new(&texts, reader, builder)?;
            builder.warn(
                row,
                "this row is taken as the headings of the rows below it".into(),
            );
            return Ok(());
        }
        self.has_cards = true;
        self.tell_of_gap(row, cells, builder);
        let width = self.texts.len();
        let beyond = cells.get(width..).unwrap_or_default();
        if beyond.iter().any(|cell| !cell.is_empty()) {
            let count = cells.len();
            builder.warn(row, format!("it has {count} cells under {width} headings; a separator in a cell needs quotes"));
        }
        let numbered: Vec<String> = (width..cells.len())
            .map(|i| format!("column {}", i + 1))
            .collect();
        let unheaded = numbered.iter().zip(beyond);
        let unheaded = unheaded.map(|(heading, value)| Cell {
            field: None,
            heading,
            value,
        });
        builder.add_card(row, self.label(cells).chain(unheaded))
    }
}
