//! PNG, JPEG, GIF, WebP and BMP.

use super::NAMES;
use crate::{LoadError, Sprite, gfx::png_io::check_size};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use std::io::Cursor;
use zune_jpeg::{JpegDecoder, zune_core::bytestream::ZCursor};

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
    if format == ImageFormat::Jpeg && !is_whole(bytes) {
        return Err(LoadError::invalid(
            "not a readable JPEG: part of it is missing or damaged",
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

/// Whether a JPEG has all of its pixels. `image` fills in what is missing with grey, and says nothing.
fn is_whole(jpeg: &[u8]) -> bool {
    let mut decoder = JpegDecoder::new(ZCursor::new(jpeg));
    // Cameras leave harmless slips in the headers, so those are read leniently.
    decoder.set_options(decoder.options().set_strict_mode(false));
    decoder.decode_headers().is_ok() && {
        decoder.set_options(decoder.options().set_strict_mode(true));
        // A progressive JPEG that ends in its first pass is no error to the decoder.
        decoder.decode().is_ok() && decoder.decoded_scans() != Some(1)
    }
}
