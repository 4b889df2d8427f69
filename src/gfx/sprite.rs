//! A picture prepared for drawing: its pixels, and the runs of them that are not transparent.

use super::{BufferSizeError, Canvas, Color, color::Pixel};
use crate::{Point, Rect, Size};
use std::sync::Arc;

/// A stretch of one row that is all opaque or all translucent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub start: u32,
    pub end: u32,
    pub opaque: bool,
}

struct Data {
    size: Size,
    pixels: Vec<Pixel>,
    runs: Vec<Run>,
    /// Row `y` has the runs `row_starts[y]..row_starts[y + 1]`.
    row_starts: Vec<u32>,
    /// Made on first use by a batch.
    masks: std::sync::OnceLock<Option<Vec<u64>>>,
    solid: bool,
}

/// An image that never changes. Clones share their pixels.
#[derive(Clone)]
pub struct Sprite(Arc<Data>);

impl Sprite {
    pub(crate) fn from_pixels(size: Size, pixels: Vec<Pixel>) -> Self {
        let size = if pixels.is_empty() {
            Size::default()
        } else {
            size
        };
        let (mut runs, mut row_starts) = (Vec::new(), vec![0]);
        let class = |pixel: &Pixel| (pixel[3] == 0, pixel[3] == 255);
        for row in pixels.chunks(size.w.max(1) as usize) {
            let mut start = 0;
            for run in row.chunk_by(|a, b| class(a) == class(b)) {
                let end = start + run.len() as u32;
                if let (false, opaque) = class(&run[0]) {
                    runs.push(Run { start, end, opaque });
                }
                start = end;
            }
            row_starts.push(runs.len() as u32);
        }
        let solid = runs.len() == size.h as usize
            && runs
                .iter()
                .all(|run| run.opaque && run.end - run.start == size.w as u32);
        Self(Arc::new(Data {
            size,
            pixels,
            runs,
            row_starts,
            masks: Default::default(),
            solid,
        }))
    }

    /// A sprite from RGBA bytes with straight alpha.
    pub fn from_rgba(rgba: &[u8], size: impl Into<Size>) -> Result<Self, BufferSizeError> {
        let size = size.into();
        match rgba.as_chunks() {
            (pixels, []) if pixels.len() == size.area() => {
                let premultiplied = pixels
                    .iter()
                    .map(|&[r, g, b, a]| Color { r, g, b, a }.pixel());
                Ok(Self::from_pixels(size, premultiplied.collect()))
            }
            _ => Err(BufferSizeError {
                size,
                bytes: rgba.len(),
            }),
        }
    }

    /// A sprite whose every pixel comes from `color_at`.
    pub fn from_fn(size: impl Into<Size>, mut color_at: impl FnMut(Point) -> Color) -> Self {
        let size = size.into();
        let size = Size::new(size.w.min(Canvas::MAX_SIDE), size.h.min(Canvas::MAX_SIDE));
        Self::from_pixels(
            size,
            Rect::from(size)
                .points()
                .map(|at| color_at(at).pixel())
                .collect(),
        )
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.0.size
    }

    /// The colour at `point`; clear outside the sprite.
    pub fn get(&self, point: impl Into<Point>) -> Color {
        Color::from_pixel(self.pixel(point.into()))
    }

    /// The part within `rect`; whatever of `rect` lies outside the sprite is clear.
    pub fn cropped(&self, rect: Rect) -> Self {
        let mut canvas = Canvas::new(rect.size());
        canvas.draw(self, Point::ZERO - rect.corner());
        canvas.to_sprite()
    }

    /// The smallest rectangle that holds everything not fully transparent.
    pub fn content(&self) -> Rect {
        let spans = (0..self.size().h).flat_map(|y| self.runs(y).iter().map(move |run| (y, run)));
        spans.fold(Rect::default(), |all, (y, run)| {
            all.union(Rect::new(
                run.start as i32,
                y,
                (run.end - run.start) as i32,
                1,
            ))
        })
    }

    /// Each pixel as a block of `factor` by `factor`.
    pub fn enlarged(&self, factor: i32) -> Self {
        let corner = Point::new(self.size().w, self.size().h) * factor;
        let mut canvas = Canvas::new((corner.x, corner.y));
        canvas.draw_stretched(self, Rect::at(Point::ZERO, (corner.x, corner.y)));
        canvas.to_sprite()
    }

    /// The RGBA bytes, with straight alpha.
    pub fn to_rgba(&self) -> Vec<u8> {
        let straight = self.pixels().iter().map(|&pixel| Color::from_pixel(pixel));
        straight
            .flat_map(|Color { r, g, b, a }| [r, g, b, a])
            .collect()
    }

    pub(crate) fn pixels(&self) -> &[Pixel] {
        &self.0.pixels
    }

    /// Whether every pixel is opaque.
    pub(super) fn is_solid(&self) -> bool {
        self.0.solid
    }

    /// A bit for each opaque pixel, in columns 64 wide; `None` if any pixel is translucent.
    pub(super) fn masks(&self) -> Option<&[u64]> {
        let word = |pixels: &[Pixel]| {
            pixels
                .iter()
                .rev()
                .fold(0, |word, pixel| word << 1 | u64::from(pixel[3] == 255))
        };
        let column = |x: usize| {
            (0..self.size().h).map(move |y| word(self.row(y)[x..].chunks(64).next().unwrap_or(&[])))
        };
        let all = || {
            (0..self.size().w as usize)
                .step_by(64)
                .flat_map(column)
                .collect()
        };
        self.0
            .masks
            .get_or_init(|| self.0.runs.iter().all(|run| run.opaque).then(all))
            .as_deref()
    }

    pub(super) fn pixel(&self, at: Point) -> Pixel {
        if Rect::from(self.size()).contains(at) {
            self.row(at.y)[at.x as usize]
        } else {
            [0; 4]
        }
    }

    #[inline]
    pub(super) fn row(&self, y: i32) -> &[Pixel] {
        let width = self.0.size.w as usize;
        &self.0.pixels[y as usize * width..][..width]
    }

    #[inline]
    pub(super) fn runs(&self, y: i32) -> &[Run] {
        let starts = &self.0.row_starts[y as usize..][..2];
        &self.0.runs[starts[0] as usize..starts[1] as usize]
    }
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.size() == other.size() && self.pixels() == other.pixels())
    }
}

impl Eq for Sprite {}

impl std::fmt::Debug for Sprite {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sprite({})", self.size())
    }
}
