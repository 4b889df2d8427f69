//! PNG, JPEG, GIF, WebP and BMP.

use super::NAMES;
use crate::{LoadError, Sprite, gfx::png_io::check_size};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use std::io::Cursor;

/// Decodes the first frame, and turns it upright.
pub(super) fn decode(bytes: &[u8]) -> Result<Sprite, LoadError> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let Some(format) = reader.format().filter(ImageFormat::reading_enabled) else {
        return Err(LoadError::invalid(format!(
            "not a readable picture; save it as {NAMES}, with that ending"
        )));
    };
    let name = format!("{format:?}").to_uppercase();
    let damaged = |error: ImageError| LoadError::invalid(format!("not a readable {name}: {error}"));
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (w, h) = decoder.dimensions();
    check_size(w, h)?;
    if format == ImageFormat::Jpeg && !has_end(bytes) {
        return Err(LoadError::invalid(
            "not a readable JPEG: its end is missing",
        ));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    sprite_of(&picture.into_rgba8())
}

#[cfg(feature = "decks")]
pub(super) fn has_signature(path: &std::path::Path) -> bool {
    let guess = |file| ImageReader::new(std::io::BufReader::new(file)).with_guessed_format();
    let reader = std::fs::File::open(path).and_then(guess);
    reader.is_ok_and(|reader| reader.format().is_some_and(|one| one.reading_enabled()))
}

pub(super) fn sprite_of(picture: &RgbaImage) -> Result<Sprite, LoadError> {
    let size = (picture.width() as i32, picture.height() as i32);
    Sprite::from_rgba(picture, size).map_err(LoadError::invalid)
}

/// Whether a JPEG has its closing marker. The decoder fills in what is missing with grey, and says nothing.
fn has_end(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // The segments before the pixels are skipped, since a thumbnail among them has a marker of its own.
    let mut rest = &jpeg[2..];
    while let [0xff, kind, high, low, ..] = *rest
        && kind != START_OF_SCAN
    {
        let length = match kind {
            0xff => 1,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|marker| marker == [0xff, 0xd9])
}
