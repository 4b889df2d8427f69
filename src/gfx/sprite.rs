//! A picture prepared for drawing: its pixels, and the blocks of them that are not transparent.

use super::{
    BufferSizeError, Canvas, Color,
    block::{Area, Block, blocks},
    color::Pixel,
};
use crate::{Point, Rect, Size};
use std::sync::Arc;

struct Data {
    size: Size,
    pixels: Vec<Pixel>,
    blocks: Vec<Block>,
    /// The largest opaque block, which hides whatever is drawn under it.
    core: Area,
    /// Made on first use by a batch.
    masks: std::sync::OnceLock<Option<Vec<u64>>>,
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
        let blocks = blocks(&pixels, size.w as usize);
        let opaque = blocks
            .iter()
            .filter(|block| block.opaque)
            .map(|block| block.area);
        let core = opaque
            .max_by_key(|area| area.rect().size().area())
            .unwrap_or_default();
        Self(Arc::new(Data {
            size,
            pixels,
            blocks,
            core,
            masks: Default::default(),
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
    #[inline]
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
        self.blocks()
            .iter()
            .fold(Rect::default(), |all, block| all.union(block.area.rect()))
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

    pub(super) fn blocks(&self) -> &[Block] {
        &self.0.blocks
    }

    pub(super) fn core(&self) -> Area {
        self.0.core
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
            .get_or_init(|| self.blocks().iter().all(|block| block.opaque).then(all))
            .as_deref()
    }

    #[inline]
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
