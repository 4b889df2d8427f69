//! JPEG in.

use super::{Sprite, png_io::check_size};
use crate::{LoadError, Size};
use std::io::Cursor;
use zune_jpeg::{
    JpegDecoder,
    zune_core::{colorspace::ColorSpace, options::DecoderOptions},
};

pub(super) const SIGNATURE: &[u8] = b"\xff\xd8";

pub(super) fn decode(bytes: &[u8]) -> Result<Sprite, LoadError> {
    let damaged = |error| LoadError::invalid(format!("not a readable JPEG: {error}"));
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (w, h) = decoder.dimensions().unwrap_or_default();
    check_size(w as u32, h as u32)?;
    let samples = decoder.decode().map_err(damaged)?;
    let (pixels, _) = samples.as_chunks::<3>();
    if pixels.len() != w * h {
        return Err(LoadError::invalid(
            "this JPEG's colours are not read; save it as RGB",
        ));
    }
    let opaque = pixels.iter().map(|&[r, g, b]| [r, g, b, 255]);
    Ok(Sprite::from_pixels(
        Size::new(w as i32, h as i32),
        opaque.collect(),
    ))
}
