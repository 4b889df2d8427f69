//! `tiny-skia` paths on the canvas's own bytes.

use super::{Canvas, Color};
use tiny_skia::{FillRule, Mask, Paint, PathBuilder, PixmapMut, Stroke, Transform};

/// How the edge of a path or a glyph meets the pixel grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// A pixel is in or out.
    #[default]
    Crisp,
    /// Antialiased onto whatever is beneath.
    Smooth,
}

/// Lines and curves to fill or stroke. Whole numbers are the corners of pixels.
///
/// ```
/// use felt320::{Canvas, Color, gfx::{Edges, Path}};
///
/// let drop = Path::new().move_to((8.0, 0.0)).cubic_to((22.0, 20.0), (-6.0, 20.0), (8.0, 0.0));
/// let mut canvas = Canvas::new((16, 16));
/// canvas.fill_path(&drop, Color::SKY, Edges::Crisp);
/// assert_eq!(canvas.get((8, 10)), Some(Color::SKY));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Path(PathBuilder);

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// A closed path through `corners`.
    pub fn polygon(corners: impl IntoIterator<Item = (f32, f32)>) -> Self {
        let mut corners = corners.into_iter();
        let start = corners.next().into_iter().fold(Self::new(), Self::move_to);
        corners.fold(start, Self::line_to).close()
    }

    /// Starts a new outline.
    pub fn move_to(mut self, (x, y): (f32, f32)) -> Self {
        self.0.move_to(x, y);
        self
    }

    /// Adds a line.
    pub fn line_to(mut self, (x, y): (f32, f32)) -> Self {
        self.0.line_to(x, y);
        self
    }

    /// Adds a curve with one control point.
    pub fn quad_to(mut self, control: (f32, f32), (x, y): (f32, f32)) -> Self {
        self.0.quad_to(control.0, control.1, x, y);
        self
    }

    /// Adds a curve with two.
    pub fn cubic_to(mut self, first: (f32, f32), second: (f32, f32), (x, y): (f32, f32)) -> Self {
        self.0.cubic_to(first.0, first.1, second.0, second.1, x, y);
        self
    }

    /// Joins the outline's end to its start.
    pub fn close(mut self) -> Self {
        self.0.close();
        self
    }

    /// Adds a circle, as an outline of its own.
    pub fn circle(mut self, (x, y): (f32, f32), radius: f32) -> Self {
        self.0.push_circle(x, y, radius);
        self
    }
}

/// Past this, `tiny-skia`'s fixed-point edges overflow.
const REACH: f32 = 30_000.0;

impl Canvas<'_> {
    /// Fills a path by the winding rule. One that reaches past 30,000 pixels is not drawn.
    pub fn fill_path(&mut self, path: &Path, color: Color, edges: Edges) {
        if let Some(path) = path.0.clone().finish() {
            self.fill_outline(&path, color, edges);
        }
    }

    /// Strokes a path, at least one pixel wide.
    pub fn stroke_path(&mut self, path: &Path, width: f32, color: Color, edges: Edges) {
        let stroke = Stroke {
            width: width.max(1.0),
            ..Stroke::default()
        };
        // Filling the stroke's outline avoids tiny-skia's hairlines, which can panic at the edge.
        if let Some(outline) = path
            .0
            .clone()
            .finish()
            .and_then(|path| path.stroke(&stroke, 1.0))
        {
            self.fill_outline(&outline, color, edges);
        }
    }

    fn fill_outline(&mut self, path: &tiny_skia::Path, color: Color, edges: Edges) {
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
        let bytes = self.bytes_mut();
        if let Some(mut pixmap) = PixmapMut::from_bytes(bytes, size.w as u32, size.h as u32) {
            pixmap.fill_path(path, &paint, FillRule::Winding, transform, mask.as_ref());
        }
    }
}
