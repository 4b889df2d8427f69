//! Reading card sets. Every format becomes rows of named cells, and one builder makes cards of those.

mod build;
mod cells;
mod columns;
mod json;
mod manifest;
mod markup;
mod names;
mod numbers;
mod other_columns;
mod problem;
mod rows;
mod schema;
mod table;
#[cfg(not(target_family = "wasm"))]
mod workbook;

use super::{CardSet, set::SetData};
use crate::{LoadError, load};
use build::Builder;
pub(super) use columns::usual_field;
pub use problem::{Problem, Severity};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const MAX_FILE: usize = 64 << 20;

/// A set as far as it could be read, with every problem found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SetReport {
    /// The cards that were sound.
    pub set: CardSet,
    /// The errors and warnings. Of many that are alike, the fifth stands for the rest too.
    pub problems: Vec<Problem>,
    /// Each field that was read from a table, and the heading that it was under.
    pub columns: Vec<(String, String)>,
}

impl SetReport {
    /// The set, unless any problem is an error.
    pub fn into_set(self) -> Result<CardSet, LoadError> {
        let Some(mut error) = self
            .problems
            .into_iter()
            .find(|problem| problem.severity == Severity::Error)
        else {
            return Ok(self.set);
        };
        if let Some(sheet) = &error.sheet {
            error.message += &format!(" (on the sheet `{}`)", load::excerpt(sheet));
        }
        let file = error.file.take();
        Err(file.into_iter().fold(
            LoadError::invalid(error.message).on_line(error.row),
            LoadError::in_file,
        ))
    }
}

/// Reads card sets of up to 64 MiB and 200,000 cards.
#[derive(Clone, Debug, Default)]
pub struct SetReader {
    /// Each field, and the heading that stands for it.
    mapped: Vec<(String, String)>,
    sheets: Vec<String>,
    opens_pictures: bool,
}

impl SetReader {
    /// A reader that knows the usual column names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes `field`, such as `name` or `cost`, from the column with this `heading`.
    pub fn with_column(mut self, field: &str, heading: &str) -> Self {
        self.mapped.push((field.into(), heading.into()));
        self
    }

    /// Takes a workbook's cards only from the sheet of this name, and from any others that are named so.
    pub fn with_sheet(mut self, name: &str) -> Self {
        self.sheets.push(name.into());
        self
    }

    /// Reads each card's picture file too, and warns of those that cannot be read.
    #[cfg(feature = "cli")]
    pub(crate) fn opening_pictures(mut self) -> Self {
        self.opens_pictures = true;
        self
    }

    /// Reads a `.toml` or `.json` file, or any other as a table.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<SetReport, LoadError> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut builder = Builder::new(
            Some(path.display().to_string()),
            SetData {
                folder: Some(folder.into()),
                ..SetData::default()
            },
        );
        builder.opens_pictures = self.opens_pictures;
        load::from_file(path, MAX_FILE, |bytes| {
            match path
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
            {
                true => manifest::read(bytes, self.clone(), builder, |name| {
                    load::from_file(&folder.join(name), MAX_FILE, |bytes| Ok(bytes.to_vec()))
                }),
                false => self.finish_table(bytes, builder),
            }
        })
    }

    /// Reads the bytes of a CSV or TSV file or, outside a browser, of an xlsx or ods workbook.
    pub fn read_table(&self, bytes: &[u8]) -> Result<SetReport, LoadError> {
        self.finish_table(bytes, Builder::new(None, SetData::default()))
    }

    /// Reads the bytes of a JSON file.
    pub fn read_json(&self, bytes: &[u8]) -> Result<SetReport, LoadError> {
        let mut builder = Builder::new(None, SetData::default());
        json::read(bytes, self, &mut builder)?;
        builder.finish()
    }

    /// Reads the bytes of a TOML file, calling `table` for each card table that it points at.
    pub fn read_toml(
        &self,
        bytes: &[u8],
        table: impl FnMut(&str) -> Result<Vec<u8>, LoadError>,
    ) -> Result<SetReport, LoadError> {
        manifest::read(
            bytes,
            self.clone(),
            Builder::new(None, SetData::default()),
            table,
        )
    }

    fn finish_table(&self, bytes: &[u8], mut builder: Builder) -> Result<SetReport, LoadError> {
        self.add_cards(bytes, &mut builder)?;
        builder.finish()
    }

    /// Adds the cards of the builder's present file.
    fn add_cards(&self, bytes: &[u8], builder: &mut Builder) -> Result<(), LoadError> {
        load::check_length(bytes, MAX_FILE)?;
        #[cfg(not(target_family = "wasm"))]
        if workbook::is_workbook(bytes) {
            return workbook::read(bytes, self, builder);
        }
        let is_json = |file: &str| file.to_lowercase().ends_with(".json");
        if builder.place.file.as_deref().is_some_and(is_json) {
            json::read(bytes, self, builder)
        } else {
            table::read(bytes, self, builder)
        }
    }
}

fn text_of(bytes: &[u8]) -> Result<String, LoadError> {
    load::check_length(bytes, MAX_FILE)?;
    Ok(composed(load::decode_text(bytes)?))
}

/// Some systems write an accent apart from its letter, where no font here could place it.
fn composed(text: String) -> String {
    if text.is_ascii() {
        text
    } else {
        text.nfc().collect()
    }
}
