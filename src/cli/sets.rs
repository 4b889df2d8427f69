//! The flags that name a card set and its art.

use super::Outcome;
use felt320::{
    Atlas,
    deck::{CardSet, Faces, SetReader, SetReport},
    gfx::Filter,
};
use std::path::{Path, PathBuf};

/// How to read a set's file.
#[derive(clap::Args)]
pub struct Columns {
    /// Take a field from a column with an unusual heading, as in name=Titel
    #[arg(long, global = true, value_name = "FIELD=HEADING", value_parser = parse_column)]
    column: Vec<(String, String)>,
}

fn parse_column(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(field, heading)| (field.into(), heading.into()))
        .ok_or("expected FIELD=HEADING, such as name=Titel")
}

impl Columns {
    /// Reads a built-in set by its name, or else a file.
    pub fn report(&self, set: &Path) -> Outcome<Result<SetReport, CardSet>> {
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
        let reader = self
            .column
            .iter()
            .fold(SetReader::new(), |reader, (field, heading)| {
                reader.with_column(field, heading)
            });
        Ok(Ok(reader.load(set)?))
    }

    pub fn load(&self, set: &Path) -> Outcome<CardSet> {
        Ok(self.report(set)?.map_or_else(Ok, SetReport::into_set)?)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FilterName {
    Nearest,
    Area,
    Lanczos,
}

/// Where pictures come from.
#[derive(clap::Args)]
pub struct Pictures {
    /// Art to use: a folder of PNGs, a manifest, Aseprite JSON or TextureAtlas XML
    #[arg(long, value_name = "PATH")]
    pub art: Option<PathBuf>,
    /// How the art given with --art is scaled
    #[arg(long, default_value = "area")]
    filter: FilterName,
}

impl Pictures {
    pub fn filter(&self) -> Filter {
        [Filter::Nearest, Filter::Area, Filter::Lanczos][self.filter as usize]
    }

    pub fn atlas(&self) -> Outcome<Option<Atlas>> {
        Ok(self.art.as_ref().map(Atlas::load).transpose()?)
    }

    pub fn faces(&self, set: &CardSet) -> Outcome<Faces> {
        Ok(self.atlas()?.map_or_else(
            || Faces::new(set),
            |art| Ok(Faces::with_art(set, art, self.filter(), Faces::BUDGET)),
        )?)
    }
}

pub fn parse_size(text: &str) -> Result<felt320::Size, String> {
    let sides = text
        .to_lowercase()
        .split_once('x')
        .and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
    let size = sides.filter(|(w, h)| (8..=4096).contains(w) && (8..=4096).contains(h));
    size.map(Into::into)
        .ok_or("expected WxH, such as 800x500, with sides from 8 to 4096".into())
}
