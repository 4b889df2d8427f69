//! Which of the files in a folder of art are to be read.

use super::{ArtUse, listed};
use crate::{
    LoadError,
    gfx::{
        card_names::CardNames,
        formats::{self, ending, is_export, is_picture, stem},
    },
    load,
};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};
use walkdir::{DirEntry, WalkDir};

/// Pictures that are not read, but are worth a note.
const UNREAD: [&str; 7] = ["avif", "kra", "psd", "tga", "tif", "tiff", "xcf"];
/// How far down, and through how many files and folders, pictures are looked for.
const DEEPEST: usize = 4;
const MOST_SEARCHED: usize = 100_000;

/// The files of a folder, without what systems leave there unasked.
pub(super) struct Folder<'a> {
    path: &'a Path,
    /// A folder that links are not followed out of.
    fence: Option<&'a Path>,
    pub files: Vec<PathBuf>,
}

impl<'a> Folder<'a> {
    /// Lists the folder's own files.
    pub fn open(path: &'a Path, fence: Option<&'a Path>) -> Result<Self, LoadError> {
        let mut files = Vec::new();
        for entry in walk(path, 1, fence) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Err(error) if error.depth() == 0 => return Err(std::io::Error::from(error).into()),
                _ => {}
            }
        }
        Ok(Self { path, fence, files })
    }

    /// The manifest among the files, or the file that describes the only PNG.
    pub fn sheet(&self) -> Option<&PathBuf> {
        let files = || self.files.iter();
        let pictures: Vec<&PathBuf> = files().filter(|file| ending(file) == "png").collect();
        let is_twin = |file: &Path| matches!(pictures[..], [only] if stem(file) == stem(only));
        files().find(|file| match ending(file).as_str() {
            "toml" => stem(file) == "manifest" || is_twin(file),
            "json" | "xml" => is_twin(file),
            _ => false,
        })
    }

    /// Adds the files in the subfolders. Where the folder has PNGs or JPEGs of its own, it is only those
    /// that are named after cards.
    pub fn add_subfolders(&mut self, purpose: ArtUse, notes: &mut Vec<String>) {
        let has_own = self.files.iter().any(|file| is_export(file));
        if has_own && purpose == ArtUse::Pictures {
            return;
        }
        let mut entries = walk(self.path, 1 + DEEPEST, self.fence).flatten();
        for entry in entries.by_ref().take(MOST_SEARCHED) {
            let name = self.name_of(entry.path());
            let is_card = || CardNames::readings(&name).next().is_some();
            if entry.depth() > 1 && entry.file_type().is_file() && (!has_own || is_card()) {
                self.files.push(entry.into_path());
            }
        }
        if entries.next().is_some() {
            notes.push(format!(
                "only the first {MOST_SEARCHED} files in its subfolders were looked at"
            ));
        }
    }

    /// The pictures, in order. Of several with one name, it is the first by [`formats::endings`].
    pub fn pictures(&self, notes: &mut Vec<String>) -> Vec<&PathBuf> {
        let mut pictures: Vec<&PathBuf> =
            self.files.iter().filter(|file| is_picture(file)).collect();
        pictures.sort_by_cached_key(|file| {
            let (name, ending) = (self.name_of(file), ending(file));
            let preference = formats::endings().position(|one| one == ending);
            (load::natural_key(&name), name, preference)
        });
        let mut twins = Vec::new();
        pictures.dedup_by(|later, first| {
            let is_twin = self.name_of(later) == self.name_of(first);
            twins.extend(is_twin.then_some(*later));
            is_twin
        });
        let unread = self.files.iter();
        let unread = unread.filter(|file| UNREAD.contains(&ending(file).as_str()));
        let other_format = format!("not read, not being {}", formats::NAMES);
        self.note(&other_format, unread, notes);
        self.note("not read, since another file has the name", twins, notes);
        pictures
    }

    /// Notes the pictures that have the name of `sheet`, and were not `read` for it.
    pub fn note_sources(&self, sheet: &Path, read: &[PathBuf], notes: &mut Vec<String>) {
        let is_source = |file: &&PathBuf| is_picture(file) && stem(file) == stem(sheet);
        let unread = self.files.iter().filter(is_source);
        let unread = unread.filter(|file| !read.contains(file));
        self.note("not read, since its export is", unread, notes);
    }

    fn note<'f>(
        &self,
        heading: &str,
        files: impl IntoIterator<Item = &'f PathBuf>,
        notes: &mut Vec<String>,
    ) {
        let shown = |file: &PathBuf| format!("{}.{}", self.name_of(file), ending(file));
        let names: Vec<String> = files.into_iter().map(shown).collect();
        if !names.is_empty() {
            notes.push(format!("{heading}: {}", listed(&names)));
        }
    }

    /// A file's path from the folder, without its ending: `red/5`.
    pub fn name_of(&self, file: &Path) -> String {
        let path = file.strip_prefix(self.path).unwrap_or(file);
        let path = path.with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        parts.join("/")
    }
}

/// The cards that a folder's PNGs and JPEGs show. A source or a preview in another format gives way to them.
pub(super) struct Exports {
    pub are_none: bool,
    cards: HashSet<&'static str>,
}

impl Exports {
    pub fn among(folder: &Folder<'_>, files: &[&PathBuf], purpose: ArtUse) -> Self {
        let exports = files.iter().filter(|file| is_export(file));
        let names: Vec<String> = exports.map(|file| folder.name_of(file)).collect();
        let mut cards = HashSet::new();
        if purpose != ArtUse::Pictures && names.len() < files.len() {
            let readings = names.iter().flat_map(|name| CardNames::readings(name));
            cards.extend(readings.map(|reading| reading.card));
        }
        Self {
            are_none: names.is_empty(),
            cards,
        }
    }

    /// Whether they have the card that `name` means.
    pub fn have(&self, name: &str) -> bool {
        !self.cards.is_empty()
            && CardNames::readings(name).any(|reading| self.cards.contains(reading.card))
    }
}

fn walk(
    folder: &Path,
    deepest: usize,
    fence: Option<&Path>,
) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_wanted = move |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_outside = |fence| load::check_within(fence, entry.path()).is_err();
        let leads_out = entry.file_type().is_dir() && fence.is_some_and(is_outside);
        !name.starts_with('.') && name != "__MACOSX" && !leads_out
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(deepest);
    let walk = walk.follow_links(true).sort_by_file_name();
    walk.into_iter().filter_entry(is_wanted)
}
