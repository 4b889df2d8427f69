//! Users' art on disk: folders, manifests, sheets and palettes.

mod backing;
mod folder;
mod grid;
mod libgdx;
mod naming;
mod pack;
mod palette;
mod sheets;
mod source;
mod watch;

pub use watch::ArtWatcher;

use super::{Atlas, Sprite, card_names::CardNames};
use crate::{LoadError, Rect, Size};
use source::Source;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

const MAX_TEXT: usize = 16 << 20;

/// What art is wanted for, which decides what is made of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArtUse {
    /// Any pictures, as they are.
    #[default]
    Pictures,
    /// The faces and the back of any deck, under their own names. Other pictures are left out, and a
    /// face with no background gets one.
    Faces,
    /// The same for Last Card, named and sized as in [`art::last_card`](crate::art::last_card).
    LastCard,
    /// The same for the standard deck, named as in [`art::standard`](crate::art::standard).
    Standard,
}

impl ArtUse {
    /// The names of its deck's cards, in the built-in order, if it has a deck.
    fn cards(self) -> &'static [String] {
        match self {
            Self::LastCard => &CardNames::last_card().needed,
            Self::Standard => &CardNames::standard().needed,
            Self::Pictures | Self::Faces => &[],
        }
    }
}

/// Art as it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArtReport {
    /// The sprites.
    pub atlas: Atlas,
    /// What was changed, left out or missed, in words. Show them.
    pub notes: Vec<String>,
}

/// Reads a pack of art as it was downloaded.
///
/// ```no_run
/// use felt320::gfx::{ArtReader, ArtUse};
///
/// let pack = ArtReader::new(ArtUse::Standard).load("downloads/cards")?;
/// pack.notes.iter().for_each(|note| eprintln!("{note}"));
/// let ace = &pack.atlas["spades-ace"]; // from AS.png, ace_of_spades.jpg or the like
/// # Ok::<(), felt320::LoadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ArtReader {
    purpose: ArtUse,
    cell: Option<Size>,
}

impl ArtReader {
    /// A reader of art for `purpose`.
    pub fn new(purpose: ArtUse) -> Self {
        Self {
            purpose,
            cell: None,
        }
    }

    /// Cuts each picture that is a bare sheet into cells of this size.
    pub fn with_cell(mut self, cell: impl Into<Size>) -> Self {
        self.cell = Some(cell.into());
        self
    }

    /// Reads anything that [`Atlas::load`] does.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<ArtReport, LoadError> {
        self.load_noting(path.as_ref(), None, &mut Vec::new())
    }

    /// Loads, and adds to `read` each path that the result depends on. With a `fence`, no file outside
    /// that folder is read.
    pub(crate) fn load_noting(
        &self,
        path: &Path,
        fence: Option<&Path>,
        read: &mut Vec<PathBuf>,
    ) -> Result<ArtReport, LoadError> {
        let mut source = Source::new(*self, read);
        source.fence = fence;
        let atlas = source
            .load(path)
            .and_then(|atlas| self.finish(atlas, &mut source));
        Ok(ArtReport {
            atlas: atlas.map_err(|error| error.in_file(path.display()))?,
            notes: source
                .notes
                .iter()
                .map(|note| crate::printable(note))
                .collect(),
        })
    }

    fn finish(&self, mut atlas: Atlas, source: &mut Source<'_>) -> Result<Atlas, LoadError> {
        let (notes, is_cards) = (&mut source.notes, self.purpose != ArtUse::Pictures);
        match self.cell {
            Some(cell) => atlas = grid::cut_sheets(&atlas, cell, self.purpose, notes)?,
            None if is_cards && !source.is_described => grid::check_for_sheet(&atlas, notes)?,
            None => {}
        }
        if is_cards {
            atlas = backing::back_clear_faces(&atlas, notes);
        }
        atlas = atlas.trimmed();
        if atlas.iter().len() == 0 {
            return Err(LoadError::invalid("there are no pictures in it"));
        }
        Ok(pack::sort_out(atlas, self.purpose, notes))
    }
}

impl Atlas {
    /// Reads a folder of pictures, one picture file, a manifest or a packer's sheet file, and trims
    /// the transparent padding. [`ArtReader`] does more for a pack of cards.
    /// `docs/art.md` has the details and the limits.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Ok(ArtReader::default().load(path)?.atlas)
    }

    /// The same sprites without their transparent padding. Sprites of one size stay of one size, and
    /// any that is wholly clear, such as a spare cell of a sheet, is left out.
    pub fn trimmed(&self) -> Self {
        // For each size: the box round all of the contents, and their size if that is the same for all.
        let mut groups = HashMap::<Size, (Rect, Option<Size>)>::new();
        for (_, sprite) in self
            .iter()
            .filter(|(_, sprite)| !sprite.content().is_empty())
        {
            let content = sprite.content();
            let (all, same) = groups
                .entry(sprite.size())
                .or_insert((content, Some(content.size())));
            (*all, *same) = (
                all.union(content),
                same.filter(|&size| size == content.size()),
            );
        }
        let trim = |sprite: &Sprite| match groups
            .get(&sprite.size())
            .filter(|_| !sprite.content().is_empty())
        {
            Some((all, _)) if all.size() == sprite.size() => Some(sprite.clone()),
            Some((_, Some(_))) => Some(sprite.cropped(sprite.content())),
            Some(&(all, None)) => Some(sprite.cropped(all)),
            None => None,
        };
        self.iter()
            .filter_map(|(name, sprite)| Some((name, trim(sprite)?)))
            .collect()
    }
}

/// The first few of `names`, and how many more there are.
pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 60;
    let shown: Vec<&str> = names.iter().take(MOST).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
