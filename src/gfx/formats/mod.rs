//! The formats of users' pictures, and what one file of each holds.

#[cfg(not(target_family = "wasm"))]
mod aseprite;
#[cfg(not(target_family = "wasm"))]
mod guard;
#[cfg(not(target_family = "wasm"))]
mod raster;
#[cfg(all(feature = "svg", not(target_family = "wasm")))]
mod svg;

use super::{Sprite, picture_files::MAX_FILE};
use crate::{LoadError, load};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// PNG and JPEG. In a folder these are the finished cards, beside their sources.
    Export,
    OtherPixels,
    Aseprite,
    Svg,
}

/// The endings of the files that are pictures. Of two files with one name, the earlier is read.
const ENDINGS: [(&str, Kind); 10] = [
    ("png", Kind::Export),
    ("jpg", Kind::Export),
    ("jpeg", Kind::Export),
    ("gif", Kind::OtherPixels),
    ("webp", Kind::OtherPixels),
    ("bmp", Kind::OtherPixels),
    ("aseprite", Kind::Aseprite),
    ("ase", Kind::Aseprite),
    ("svg", Kind::Svg),
    ("svgz", Kind::Svg),
];
/// The formats of those files, for messages.
pub(crate) const NAMES: &str = "PNG, JPEG, GIF, WebP, BMP, SVG or Aseprite";

/// What is to be made of a file that may hold several pictures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The whole of its first frame.
    One,
    /// The whole of each frame, to be cut into cells.
    Sheets,
    /// Each picture that it names, or else the whole.
    Parts,
    /// As `Parts`, from one of many files. Its own name counts for more, and a drawing is made no larger
    /// than a card needs.
    PartsAmongFiles,
}

/// What a picture file holds.
#[derive(Default)]
pub(crate) struct Contents {
    pub parts: Vec<Part>,
    /// Where the pictures may not be as their artist sees them.
    pub notes: Vec<String>,
}

/// One picture in a file.
pub(crate) struct Part {
    /// Its names within the file, outermost first: a tag, say, and a slice. A file's only picture has none.
    pub labels: Vec<String>,
    pub sprite: Sprite,
}

impl From<Sprite> for Contents {
    fn from(sprite: Sprite) -> Self {
        let labels = Vec::new();
        Self {
            parts: vec![Part { labels, sprite }],
            ..Self::default()
        }
    }
}

/// Reads a picture file. Enough frames with no names are taken for the cards of `deck`, if it has any.
#[cfg_attr(target_family = "wasm", expect(unused_variables))]
pub(crate) fn read(path: &Path, wanted: Wanted, deck: &[String]) -> Result<Contents, LoadError> {
    load::from_file(path, MAX_FILE, |bytes| match kind_of(path) {
        #[cfg(not(target_family = "wasm"))]
        Some(Kind::Aseprite) => {
            let (bytes, stem, deck) = (bytes.to_vec(), stem(path), deck.to_vec());
            guard::guarded(move || aseprite::read(bytes, &stem, wanted, &deck))
        }
        #[cfg(all(feature = "svg", not(target_family = "wasm")))]
        Some(Kind::Svg) => {
            let bytes = bytes.to_vec();
            guard::guarded(move || svg::read(&bytes, wanted))
        }
        #[cfg(not(feature = "svg"))]
        Some(Kind::Svg) => Err(LoadError::invalid(
            "this program reads no SVG, since it was built without the `svg` feature",
        )),
        _ => decode(bytes).map(Contents::from),
    })
}

pub(crate) fn read_one(path: &Path) -> Result<Sprite, LoadError> {
    let first = read(path, Wanted::One, &[])?.parts.into_iter().next();
    let none = || LoadError::invalid("there is no picture in it").in_file(path.display());
    Ok(first.ok_or_else(none)?.sprite)
}

/// Decodes a picture of pixels, in whichever format its bytes show. A page has only PNG.
pub(crate) fn decode(bytes: &[u8]) -> Result<Sprite, LoadError> {
    #[cfg(not(target_family = "wasm"))]
    return raster::decode(bytes);
    #[cfg(target_family = "wasm")]
    Sprite::from_png(bytes)
}

/// Whether the file starts as a picture does, which is far quicker to tell than whether it is sound.
#[cfg(feature = "decks")]
pub(crate) fn may_be_picture(path: &Path) -> bool {
    #[cfg(not(target_family = "wasm"))]
    if raster::has_signature(path) {
        return true;
    }
    matches!(kind_of(path), Some(Kind::Aseprite | Kind::Svg))
}

/// Whether it is a PNG or a JPEG.
pub(crate) fn is_export(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Export)
}

pub(crate) fn is_picture(path: &Path) -> bool {
    kind_of(path).is_some()
}

fn kind_of(path: &Path) -> Option<Kind> {
    let ending = ending(path);
    let found = ENDINGS.iter().find(|(one, _)| *one == ending);
    found.map(|&(_, kind)| kind)
}

/// The endings of pictures, the preferred first.
pub(crate) fn endings() -> impl Iterator<Item = &'static str> {
    ENDINGS.iter().map(|&(ending, _)| ending)
}

/// `name` without its ending, if that is a picture's.
pub(crate) fn without_ending(name: &str) -> &str {
    let is_known = |ending: &str| endings().any(|one| one.eq_ignore_ascii_case(ending));
    match name.rsplit_once('.') {
        Some((stem, ending)) if is_known(ending) => stem,
        _ => name,
    }
}

/// A file's ending, in lower case.
pub(crate) fn ending(path: &Path) -> String {
    let ending = path.extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}

pub(crate) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
