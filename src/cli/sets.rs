//! The flags that say how to read a card set.

use super::{Outcome, with_spinner};
use crate::deck::{CardSet, SetReader, SetReport};
use std::path::Path;

/// How to read a set's file.
#[derive(clap::Args)]
pub struct Columns {
    /// Take a field from a column with an unusual heading, as in name=Titel
    #[arg(long, global = true, value_name = "FIELD=HEADING", value_parser = parse_column)]
    column: Vec<(String, String)>,
    /// A workbook's sheet that has cards; may be repeated [default: the first with cards, and those with its headings]
    #[arg(long, global = true, value_name = "NAME")]
    sheet: Vec<String>,
}

fn parse_column(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(field, heading)| (field.into(), heading.into()))
        .ok_or("expected FIELD=HEADING, such as name=Titel")
}

impl Columns {
    /// Reads a built-in set by its name, or else a file, with these flags added to `reader`.
    pub fn report(&self, set: &Path, reader: SetReader) -> Outcome<Result<SetReport, CardSet>> {
        if let Some(built_in) = set
            .to_str()
            .and_then(CardSet::built_in)
            .filter(|_| !set.is_file())
        {
            return Ok(Err(built_in));
        }
        if !set.exists() {
            return Err(format!(
                "{}: there is no such file, and the built-in sets are {}",
                set.display(),
                CardSet::BUILT_IN.join(" and ")
            )
            .into());
        }
        let reader = self.column.iter().fold(reader, |reader, (field, heading)| {
            reader.with_column(field, heading)
        });
        let reader = self
            .sheet
            .iter()
            .fold(reader, |reader, name| reader.with_sheet(name));
        Ok(Ok(with_spinner("reading", set, || reader.load(set))?))
    }

    pub fn load(&self, set: &Path) -> Outcome<CardSet> {
        Ok(self
            .report(set, SetReader::new())?
            .map_or_else(Ok, SetReport::into_set)?)
    }
}

pub fn parse_size(text: &str) -> Result<crate::Size, String> {
    let sides = text
        .to_lowercase()
        .split_once('x')
        .and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
    let size = sides.filter(|(w, h)| (8..=4096).contains(w) && (8..=4096).contains(h));
    size.map(Into::into)
        .ok_or("expected WxH, such as 800x500, with sides from 8 to 4096".into())
}
