//! The one transform between the canvas and a window, for the picture and the pointer alike.

use crate::{Canvas, Point, Rect, Size, app::Scaling, gfx::Filter};

/// Where a canvas lies in a window, in physical pixels. Make a new one on every resize.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    canvas: Size,
    window: Size,
    picture: Rect,
}

impl Viewport {
    /// Fits a canvas of size `canvas` to a window of size `window`.
    pub fn new(canvas: impl Into<Size>, window: impl Into<Size>, scaling: Scaling) -> Self {
        let (canvas, window): (Size, Size) = (canvas.into(), window.into());
        let (canvas, window) = (
            Size::new(canvas.w.max(1), canvas.h.max(1)),
            Size::new(window.w.max(0), window.h.max(0)),
        );
        let whole = (window.w / canvas.w).min(window.h / canvas.h);
        let (across, down) = if scaling == Scaling::FourThree {
            (5, 6)
        } else {
            (1, 1)
        };
        let (w, h) = (i128::from(canvas.w) * across, i128::from(canvas.h) * down);
        let size = match scaling {
            Scaling::Integer if whole > 0 => Size::new(canvas.w * whole, canvas.h * whole),
            _ => {
                let fit = |side: i32, other: i32, num: i128, den: i128| {
                    (i128::from(other) * num / den).max(1).min(side.into()) as i32
                };
                Size::new(fit(window.w, window.h, w, h), fit(window.h, window.w, h, w))
            }
        };
        Self {
            canvas,
            window,
            picture: Rect::at(((window.w - size.w) / 2, (window.h - size.h) / 2), size),
        }
    }

    /// The part of the window that the picture covers. It is empty while the window is minimised.
    pub fn picture(&self) -> Rect {
        self.picture
    }

    /// The size of the window.
    pub fn window(&self) -> Size {
        self.window
    }

    /// The canvas pixel that shows at a window pixel. In the letterbox it lies off the canvas.
    pub fn to_canvas(&self, in_window: impl Into<Point>) -> Point {
        let at = in_window.into() - self.picture.corner();
        Point::new(
            source(at.x, self.picture.w, self.canvas.w),
            source(at.y, self.picture.h, self.canvas.h),
        )
    }

    /// `canvas` filtered down to the picture's size, if the window is too small for it.
    pub(super) fn shrink(&self, canvas: &Canvas<'_>) -> Option<crate::Sprite> {
        let size = self.picture.size();
        (size.w < self.canvas.w || size.h < self.canvas.h)
            .then(|| canvas.to_sprite().scaled(size, Filter::Area))
    }

    /// Paints `canvas` and its letterbox into a window's `0x00RRGGBB` pixels. If either is not of
    /// the size that this viewport was made for, it paints nothing.
    pub fn paint_0rgb(&self, canvas: &Canvas<'_>, window: &mut [u32]) {
        if window.len() != self.window.area()
            || canvas.pixels().len() != self.canvas.area()
            || self.picture.is_empty()
        {
            return;
        }
        let shrunk = self.shrink(canvas);
        let (size, pixels) = shrunk
            .as_ref()
            .map_or((self.canvas, canvas.pixels()), |small| {
                (small.size(), small.pixels())
            });
        let (stride, Rect { x, y, w, h }) = (self.window.w as usize, self.picture);
        let columns: Vec<usize> = (0..w)
            .map(|column| source(column, w, size.w) as usize)
            .collect();
        window[..y as usize * stride].fill(0);
        window[(y + h) as usize * stride..].fill(0);
        for row in 0..h {
            let (start, from) = ((y + row) as usize * stride, source(row, h, size.h));
            if row > 0 && from == source(row - 1, h, size.h) {
                window.copy_within(start - stride..start, start);
                continue;
            }
            let (line, source_row) = (
                &mut window[start..][..stride],
                &pixels[from as usize * size.w as usize..],
            );
            line.fill(0);
            for (out, &column) in line[x as usize..].iter_mut().zip(&columns) {
                *out = u32::from_be_bytes(source_row[column]) >> 8;
            }
        }
    }
}

/// Which of `source` pixels lies under the centre of pixel `at` of `shown`. `present.wgsl` does the same.
fn source(at: i32, shown: i32, source: i32) -> i32 {
    let index =
        ((2 * i64::from(at) + 1) * i64::from(source)).div_euclid(2 * i64::from(shown.max(1)));
    index.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
