//! PNG in and out.

use super::{Canvas, Color, Sprite};
use crate::{LoadError, Size};
use png::{BitDepth, ColorType, Transformations};
use std::io::Cursor;

const MAX_PIXELS: u64 = 1 << 25;

/// Refuses a picture by its header, before any memory is spent on it.
pub(super) fn check_size(w: u32, h: u32) -> Result<(), LoadError> {
    if w.max(h) > Canvas::MAX_SIDE as u32 || u64::from(w) * u64::from(h) > MAX_PIXELS {
        let limit = format!("{} pixels a side and {MAX_PIXELS} in all", Canvas::MAX_SIDE);
        return Err(LoadError::too_large(format!(
            "the picture is {w}x{h}; the limit is {limit}"
        )));
    }
    Ok(())
}

impl Sprite {
    /// Decodes a PNG of any colour type, up to 16,384 pixels a side and 33 million in all.
    pub fn from_png(bytes: &[u8]) -> Result<Self, LoadError> {
        let damaged =
            |error: png::DecodingError| LoadError::invalid(format!("not a readable PNG: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let (w, h) = decoder.read_header_info().map_err(damaged)?.size();
        check_size(w, h)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let pixels = samples[..frame.buffer_size()]
            .chunks_exact(frame.color_type.samples())
            .map(|sample| {
                match *sample {
                    [v] => Color::rgb(v, v, v),
                    [v, a] => Color::rgb(v, v, v).with_alpha(a),
                    [r, g, b] => Color::rgb(r, g, b),
                    [r, g, b, a] => Color { r, g, b, a },
                    _ => Color::CLEAR,
                }
                .pixel()
            });
        Ok(Self::from_pixels(
            Size::new(frame.width as i32, frame.height as i32),
            pixels.collect(),
        ))
    }

    /// Encodes an 8-bit RGBA PNG. An empty sprite becomes one clear pixel, the least a PNG holds.
    pub fn to_png(&self) -> Vec<u8> {
        let (size, rgba) = match self.size().area() {
            0 => (Size::new(1, 1), vec![0; 4]),
            _ => (self.size(), self.to_rgba()),
        };
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size.w as u32, size.h as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        // Pixel art repeats whole colours, which filtering would only hide from the compressor.
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&rgba));
        written.expect("the size matches the pixels, and memory takes any write");
        bytes
    }
}
