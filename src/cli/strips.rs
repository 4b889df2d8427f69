//! Writing a PNG from the top down, a strip at a time, so that a large one is never whole in memory.

use super::Outcome;
use crate::{Canvas, OutputFile, Size, gfx::PaletteFilter};
use std::{io::Write, path::Path};

/// How a picture is written.
pub struct Strips<'a> {
    pub size: Size,
    /// The height of each strip. The last takes what is left.
    pub height: i32,
    /// How many times each pixel is enlarged.
    pub scale: i32,
    pub filter: Option<&'a mut PaletteFilter>,
}

impl Strips<'_> {
    /// Has `draw` paint each strip, given its number and a canvas in the whole picture's coordinates.
    /// It must leave every pixel opaque.
    pub fn save(
        mut self,
        path: &Path,
        mut draw: impl FnMut(usize, &mut Canvas<'_>) -> Outcome,
    ) -> Outcome {
        let Self {
            size,
            height,
            scale,
            ..
        } = self;
        let mut file = OutputFile::create(path)?;
        let mut encoder =
            png::Encoder::new(&mut file, (size.w * scale) as u32, (size.h * scale) as u32);
        encoder.set_color(png::ColorType::Rgba);
        // Pixel art repeats whole colours, which filtering would hide from the compressor. Enlarged,
        // it repeats whole rows, which this filter turns into zeros.
        encoder.set_filter(if scale > 2 {
            png::Filter::Up
        } else {
            png::Filter::NoFilter
        });
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer_with_size(1 << 16)?;
        for (number, top) in (0..size.h).step_by(height as usize).enumerate() {
            let mut strip = Canvas::new((size.w, height.min(size.h - top)));
            let mut in_place = strip.offset((0, -top));
            draw(number, &mut in_place)?;
            if let Some(filter) = &mut self.filter {
                filter.apply(&mut in_place);
            }
            for row in strip.bytes().chunks(4 * size.w as usize) {
                let (pixels, _) = row.as_chunks::<4>();
                let wide: Vec<[u8; 4]> = pixels
                    .iter()
                    .flat_map(|&pixel| std::iter::repeat_n(pixel, scale as usize))
                    .collect();
                (0..scale).try_for_each(|_| rows.write_all(wide.as_flattened()))?;
            }
        }
        rows.finish()?;
        writer.finish()?;
        Ok(file.finish()?)
    }
}
