//! What every reader of users' files shares: the error, size limits, encodings and TOML.

mod document;
#[cfg(feature = "files")]
mod encoding;
mod error;

pub(crate) use document::{Document, Node};
#[cfg(feature = "files")]
pub(crate) use encoding::{decode_text, natural_key};
pub use error::{LoadError, LoadErrorKind, printable};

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

/// Enough of a user's text to recognise it by, in a message.
#[cfg(any(feature = "files", feature = "rules"))]
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    text.chars()
        .take(LONGEST)
        .chain(text.chars().nth(LONGEST).map(|_| '…'))
        .collect()
}
