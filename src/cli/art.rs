//! The flags that name a user's art.

use super::{Outcome, note, sets::parse_size, with_spinner};
use crate::{
    Atlas, Size,
    deck::{CardSet, Faces},
    gfx::{ArtReader, ArtUse, ArtWatcher, Filter},
};
use std::path::{Path, PathBuf};

/// Where the art is.
#[derive(clap::Args)]
pub struct Art {
    /// Art to use: a folder of pictures, a sheet, an Aseprite or SVG file, a manifest or a packer's file
    #[arg(long, value_name = "PATH")]
    art: Option<PathBuf>,
    /// Cut a bare sheet into cards of this size
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "art")]
    cell: Option<Size>,
}

impl Art {
    pub fn path(&self) -> Option<&Path> {
        self.art.as_deref()
    }

    /// Reads it for `purpose`, and prints what the reader has to say.
    pub fn watch(&self, purpose: ArtUse) -> Outcome<Option<ArtWatcher>> {
        let Some(path) = self.path() else {
            return Ok(None);
        };
        let reader = self
            .cell
            .into_iter()
            .fold(ArtReader::new(purpose), ArtReader::with_cell);
        let watcher = with_spinner("reading", path, || ArtWatcher::with_reader(path, reader))?;
        for words in watcher.notes() {
            note(format!("note: {words}"));
        }
        Ok(Some(watcher))
    }

    pub fn atlas(&self, purpose: ArtUse) -> Outcome<Option<Atlas>> {
        Ok(self.watch(purpose)?.map(|watcher| watcher.atlas().clone()))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FilterName {
    Nearest,
    Area,
    Lanczos,
}

/// Where the art is, and how it is scaled.
#[derive(clap::Args)]
pub struct Pictures {
    #[command(flatten)]
    pub art: Art,
    /// How the art given with --art is scaled
    #[arg(long, default_value = "area")]
    filter: FilterName,
}

impl Pictures {
    pub fn filter(&self) -> Filter {
        [Filter::Nearest, Filter::Area, Filter::Lanczos][self.filter as usize]
    }

    pub fn faces(&self, set: &CardSet) -> Outcome<Faces> {
        Ok(match self.art.atlas(ArtUse::Pictures)? {
            Some(art) => {
                let faces = Faces::with_art(set, art, self.filter(), Faces::BUDGET);
                if let Some(words) = faces.note_on_missing() {
                    note(format!("note: {words}"));
                }
                faces
            }
            None => Faces::new(set)?,
        })
    }
}
