//! Drawing on a clear layer, and laying that over the caller's picture.

use super::{
    indexed::Matcher,
    target::{Framebuffer, PixelFormat, from_565, to_565},
};
use crate::{
    Canvas, Point, Rect,
    gfx::color::{Pixel, blend},
};

/// Draws over a [`Framebuffer`]. Pixels that nothing covers keep their exact value. Keep one from
/// frame to frame: it remembers which colour of a palette stands for which of ours.
///
/// ```
/// use felt320::{gfx::{Compositor, Framebuffer, Palette, PixelFormat}, prelude::*};
///
/// let (mut screen, ega) = (vec![1; 320 * 200], Palette::ega());
/// let format = PixelFormat::Indexed { palette: ega.colors(), usable: 0..=15 };
/// let mut compositor = Compositor::new();
/// compositor.draw(&mut Framebuffer::new(&mut screen, (320, 200), format)?, |canvas| {
///     canvas.pixel((1, 0), Color::WHITE);
/// });
/// assert_eq!(screen[..3], [1, 15, 1]);
/// # Ok::<(), felt320::gfx::FramebufferError>(())
/// ```
#[derive(Default)]
pub struct Compositor {
    /// Clear between calls.
    layer: Option<Canvas<'static>>,
    matcher: Matcher,
}

impl Compositor {
    /// One that has not yet drawn.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `draw` a clear canvas of the picture's size, and lays what it draws over the picture.
    pub fn draw<T>(
        &mut self,
        target: &mut Framebuffer<'_>,
        draw: impl FnOnce(&mut Canvas<'_>) -> T,
    ) -> T {
        let fitting = self.layer.take().filter(|old| old.size() == target.size);
        let mut layer = fitting.unwrap_or_else(|| Canvas::new(target.size));
        let result = draw(&mut layer.view(target.size.into()));
        self.matcher.follow(&target.format);
        for (start, row) in layer.rows(target.size.into()) {
            if !is_clear(row) {
                self.lay(row, target, start);
                row.fill([0; 4]);
            }
        }
        self.layer = Some(layer);
        result
    }

    /// Lays a canvas that is drawn already, such as a [`Runner`](crate::host::Runner)'s, over the
    /// picture, with its top left corner at `at`.
    pub fn copy(
        &mut self,
        target: &mut Framebuffer<'_>,
        canvas: &Canvas<'_>,
        at: impl Into<Point>,
    ) {
        let at = at.into();
        let area = canvas.visible().offset(at);
        let area = area.intersection(Rect::from(target.size));
        if area.is_empty() {
            return;
        }
        self.matcher.follow(&target.format);
        for y in area.y..area.bottom() {
            let start = Point::new(area.x, y);
            let first = canvas.index(start - at + canvas.origin());
            self.lay(&canvas.pixels()[first..][..area.w as usize], target, start);
        }
    }

    fn lay(&mut self, row: &[Pixel], target: &mut Framebuffer<'_>, start: Point) {
        let left = start.x as usize * target.format.bytes_per_pixel();
        let under = &mut target.bytes[start.y as usize * target.stride + left..];
        let swapped = |[a, green, b, alpha]: Pixel| [b, green, a, alpha];
        match target.format {
            PixelFormat::Rgba => lay_direct(row, under, |pixel| pixel, |pixel| pixel),
            PixelFormat::Bgra => lay_direct(row, under, swapped, swapped),
            PixelFormat::Rgb565 => lay_direct(row, under, from_565, to_565),
            PixelFormat::Indexed { .. } => self.matcher.lay(row, under, start),
        }
    }
}

/// It reads the whole row, with no early way out, since that can be done many pixels at a time.
fn is_clear(row: &[Pixel]) -> bool {
    let bits = row.iter().map(|&pixel| u32::from_ne_bytes(pixel));
    bits.fold(0, |all, bits| all | bits) == 0
}

/// Lays a row over pixels of `N` bytes that hold their own colour.
fn lay_direct<const N: usize>(
    row: &[Pixel],
    under: &mut [u8],
    read: impl Fn([u8; N]) -> Pixel,
    write: impl Fn(Pixel) -> [u8; N],
) {
    for (under, &top) in under.as_chunks_mut().0.iter_mut().zip(row) {
        match top[3] {
            0 => {}
            255 => *under = write(top),
            _ => {
                let mut pixel = read(*under);
                blend(&mut pixel, top);
                *under = write(pixel);
            }
        }
    }
}
