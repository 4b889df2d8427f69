//! A sprite to and from a file.

use super::Sprite;
use crate::LoadError;
use std::path::Path;

/// The size of the largest picture file, in bytes.
pub(super) const MAX_FILE: usize = 64 << 20;

impl Sprite {
    /// Reads a PNG file of up to 64 MiB. The `files` feature adds JPEG, GIF, WebP, BMP and Aseprite,
    /// each of which gives its first frame, and the `svg` feature adds SVG.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        #[cfg(feature = "files")]
        return super::formats::read_one(path.as_ref());
        #[cfg(not(feature = "files"))]
        crate::load::from_file(path.as_ref(), MAX_FILE, Self::from_png)
    }

    /// Writes a PNG file; see [`write_file`](crate::write_file).
    pub fn save(&self, path: impl AsRef<Path>) -> std::io::Result<()> {
        crate::write_file(path, &self.to_png())
    }
}
