//! What every reader of users' files shares: the error, size limits, encodings, TOML and JSON.

#[cfg(feature = "files")]
mod encoding;
mod entries;
mod error;
#[cfg(feature = "files")]
mod json;
mod toml;
#[cfg(feature = "files")]
mod watch;

pub(crate) use self::toml::from_toml;
#[cfg(feature = "files")]
pub(crate) use encoding::{decode_text, natural_key};
pub(crate) use entries::Entries;
pub use error::{LoadError, LoadErrorKind, printable};
#[cfg(feature = "files")]
pub(crate) use json::from_json;
#[cfg(feature = "files")]
pub(crate) use watch::FileWatch;

use std::{fs::File, io::Read, path::Path};

/// Reads at most `limit` bytes, and refuses anything longer without reading on.
pub(crate) fn read_limited(source: impl Read, limit: usize) -> Result<Vec<u8>, LoadError> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    check_length(&bytes, limit)?;
    Ok(bytes)
}

pub(crate) fn check_length(bytes: &[u8], limit: usize) -> Result<(), LoadError> {
    if bytes.len() > limit {
        return Err(LoadError::too_large(format!(
            "larger than the limit of {} MiB",
            limit >> 20
        )));
    }
    Ok(())
}

/// Reads a file of at most `limit` bytes and parses it, naming the file in any error.
pub(crate) fn from_file<T>(
    path: &Path,
    limit: usize,
    parse: impl FnOnce(&[u8]) -> Result<T, LoadError>,
) -> Result<T, LoadError> {
    let read = || parse(&read_limited(File::open(path)?, limit)?);
    read().map_err(|error| error.in_file(path.display()))
}

/// Refuses a `path` that leads out of `folder`, by a link or otherwise, or to a device or a pipe.
/// The folder is given as its real path.
#[cfg(feature = "files")]
pub(crate) fn check_within(folder: &Path, path: &Path) -> Result<(), LoadError> {
    match path.canonicalize() {
        Ok(real) if real.starts_with(folder) && (real.is_file() || real.is_dir()) => Ok(()),
        _ => Err(LoadError::invalid(
            "there is no such file in the game's own folder",
        )),
    }
}

/// Enough of a user's text to recognise it by, in a message.
#[cfg(any(feature = "files", feature = "rules"))]
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    text.chars()
        .take(LONGEST)
        .chain(text.chars().nth(LONGEST).map(|_| '…'))
        .collect()
}

/// Tells which line of a text a byte is on.
pub(crate) struct LineIndex(Vec<u32>);

impl LineIndex {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at as u32).collect())
    }

    /// The line, from 1, of the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| (end as usize) < offset) + 1
    }
}
