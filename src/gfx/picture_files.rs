//! Pictures on disk, in whichever format their bytes show.

use super::Sprite;
use crate::{LoadError, load};
use std::path::Path;

const MAX_FILE: usize = 64 << 20;

impl Sprite {
    /// Reads a PNG file of up to 64 MiB or, with the `files` feature, a JPEG.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load::from_file(path.as_ref(), MAX_FILE, |bytes| {
            #[cfg(all(feature = "files", not(target_family = "wasm")))]
            if bytes.starts_with(super::jpeg::SIGNATURE) {
                return super::jpeg::decode(bytes);
            }
            Self::from_png(bytes)
        })
    }

    /// Writes a PNG file; see [`write_file`](crate::write_file).
    pub fn save(&self, path: impl AsRef<Path>) -> std::io::Result<()> {
        crate::write_file(path, &self.to_png())
    }
}
