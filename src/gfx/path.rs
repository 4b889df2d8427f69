//! `tiny-skia` paths on the canvas's own bytes.

use super::{Canvas, Color};
use tiny_skia::{FillRule, Mask, Paint, Path, PixmapMut, Stroke, Transform};

/// How the edge of a path or a glyph meets the pixel grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// A pixel is in or out.
    #[default]
    Crisp,
    /// Antialiased onto whatever is beneath.
    Smooth,
}

/// Past this, `tiny-skia`'s fixed-point edges overflow.
const REACH: f32 = 30_000.0;

impl Canvas<'_> {
    /// Fills a path by the winding rule. One that reaches past 30,000 pixels is not drawn.
    pub fn fill_path(&mut self, path: &Path, color: Color, edges: Edges) {
        let (size, clip, origin) = (self.buffer, self.clip, self.view.corner());
        let transform = Transform::from_translate(origin.x as f32, origin.y as f32);
        let in_reach = |b: tiny_skia::Rect| {
            [b.left(), b.top(), b.right(), b.bottom()]
                .iter()
                .all(|v| v.abs() < REACH)
        };
        if clip.is_empty()
            || self.blind
            || !path.bounds().transform(transform).is_some_and(in_reach)
        {
            return;
        }
        let mask = Mask::new(size.w as u32, size.h as u32)
            .filter(|_| clip != size.into())
            .map(|mut mask| {
                for row in mask
                    .data_mut()
                    .chunks_mut(size.w as usize)
                    .skip(clip.y as usize)
                    .take(clip.h as usize)
                {
                    row[clip.x as usize..clip.right() as usize].fill(255);
                }
                mask
            });
        let mut paint = Paint {
            anti_alias: edges == Edges::Smooth,
            ..Paint::default()
        };
        paint.set_color_rgba8(color.r, color.g, color.b, color.a);
        let bytes = self.pixels_mut().as_flattened_mut();
        if let Some(mut pixmap) = PixmapMut::from_bytes(bytes, size.w as u32, size.h as u32) {
            pixmap.fill_path(path, &paint, FillRule::Winding, transform, mask.as_ref());
        }
    }

    /// Strokes a path, at least one pixel wide.
    pub fn stroke_path(&mut self, path: &Path, width: f32, color: Color, edges: Edges) {
        // Filling the stroke's outline avoids tiny-skia's hairlines, which can panic at the edge.
        if let Some(outline) = path.stroke(
            &Stroke {
                width: width.max(1.0),
                ..Stroke::default()
            },
            1.0,
        ) {
            self.fill_path(&outline, color, edges);
        }
    }
}
