//! Pixels, lines, rectangles, circles and dither fills, on whole pixels.

use super::{Canvas, Color, color::blend};
use crate::{Point, Rect};

/// The 4x4 ordered-dither threshold at a pixel, from 0 to 15.
pub(crate) fn bayer(at: Point) -> u8 {
    const MATRIX: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    MATRIX[(at.y & 3) as usize][(at.x & 3) as usize]
}

impl Canvas<'_> {
    /// Replaces everything visible with `color`, without blending.
    pub fn clear(&mut self, color: Color) {
        self.rows(self.visible())
            .for_each(|(_, row)| row.fill(color.pixel()));
    }

    /// Draws one pixel.
    pub fn pixel(&mut self, at: impl Into<Point>, color: Color) {
        let at = at.into() + self.view.corner();
        if self.clip.contains(at) && !self.blind {
            let index = self.index(at);
            blend(&mut self.pixels_mut()[index], color.pixel());
        }
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        let top = color.pixel();
        for (_, row) in self.rows(rect) {
            match color.a {
                255 => row.fill(top),
                _ => row.iter_mut().for_each(|pixel| blend(pixel, top)),
            }
        }
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, mut rect: Rect, color: Color) {
        for side in [
            rect.cut_top(1),
            rect.cut_bottom(1),
            rect.cut_left(1),
            rect.cut_right(1),
        ] {
            self.fill(side, color);
        }
    }

    /// Draws the outermost pixels of a rectangle with its corners cut, as a card's are.
    pub fn rounded_outline(&mut self, rect: Rect, color: Color) {
        let (mut across, mut down) = (rect.inset_xy(2, 0), rect.inset_xy(0, 2));
        for side in [
            across.cut_top(1),
            across.cut_bottom(1),
            down.cut_left(1),
            down.cut_right(1),
        ] {
            self.fill(side, color);
        }
        let mut inner = rect.inset(1);
        for mut row in [inner.cut_top(1), inner.cut_bottom(1)] {
            self.fill(row.cut_left(1), color);
            self.fill(row.cut_right(1), color);
        }
    }

    /// Colours `sixteenths` of every 16 pixels in `rect`, in an ordered pattern.
    pub fn dither(&mut self, rect: Rect, color: Color, sixteenths: u8) {
        for (start, row) in self.rows(rect) {
            for (pixel, dx) in row.iter_mut().zip(0..) {
                if bayer(start + (dx, 0)) < sixteenths {
                    blend(pixel, color.pixel());
                }
            }
        }
    }

    /// Draws `sixteenths` of every 16 pixels of `sprite`, from the origin, in the same pattern.
    pub(crate) fn draw_dithered(&mut self, sprite: &super::Sprite, sixteenths: u8) {
        for (start, row) in self.rows(sprite.size().into()) {
            let source = &sprite.row(start.y)[start.x as usize..];
            for ((pixel, &over), dx) in row.iter_mut().zip(source).zip(0..) {
                if bayer(start + (dx, 0)) < sixteenths {
                    blend(pixel, over);
                }
            }
        }
    }

    /// Moves all that is visible. The strip that this uncovers keeps its pixels.
    pub(crate) fn shift(&mut self, by: Point) {
        let target = self.clip.intersection(self.clip.offset(by));
        if by == Point::ZERO || target.is_empty() || self.blind {
            return;
        }
        for step in 0..target.h {
            let row = if by.y > 0 { target.h - 1 - step } else { step };
            let to = target.corner() + (0, row);
            let (from, to) = (self.index(to - by), self.index(to));
            self.pixels_mut()
                .copy_within(from..from + target.w as usize, to);
        }
    }

    /// Draws a line one pixel wide, with both of its ends.
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, color: Color) {
        let (from, to, visible) = (from.into(), to.into(), self.visible());
        let steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
        let swap = |p: Point| if steep { Point::new(p.y, p.x) } else { p };
        let (a, b) = (swap(from), swap(to));
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        let (run, rise) = (
            i128::from(b.x) - i128::from(a.x),
            i128::from(b.y) - i128::from(a.y),
        );
        // Only the visible stretch is walked, so a line of any length is quick.
        let (first, last) = (
            swap(visible.corner()).x,
            swap(Point::new(visible.right(), visible.bottom())).x,
        );
        for x in a.x.max(first)..=b.x.min(last) {
            let along = i128::from(x) - i128::from(a.x);
            let y = i128::from(a.y) + (2 * along * rise + run).div_euclid((2 * run).max(1));
            self.pixel(swap(Point::new(x, y as i32)), color);
        }
    }

    /// Draws a circle one pixel wide, `2 * radius + 1` across.
    pub fn circle(&mut self, center: impl Into<Point>, radius: i32, color: Color) {
        self.round(center.into(), radius, color, |dy| {
            half_chord(radius, dy + 1).min(half_chord(radius, dy) - 1)
        });
    }

    /// Fills that circle.
    pub fn fill_circle(&mut self, center: impl Into<Point>, radius: i32, color: Color) {
        self.round(center.into(), radius, color, |_| -1);
    }

    /// Fills each row of a circle but for a hole that reaches `hole(dy)` to either side.
    fn round(&mut self, center: Point, radius: i32, color: Color, hole: impl Fn(i64) -> i64) {
        let visible = self.visible();
        let column = |dx: i64| {
            (i64::from(center.x) + dx).clamp(visible.x.into(), visible.right().into()) as i32
        };
        for y in visible.y..visible.bottom() {
            let dy = i64::from(y.abs_diff(center.y));
            let (outer, inner) = (half_chord(radius, dy), hole(dy));
            let spans = if inner < 0 {
                [(-outer, outer + 1), (0, 0)]
            } else {
                [(-outer, -inner), (inner + 1, outer + 1)]
            };
            for (from, to) in spans {
                self.fill(
                    Rect::new(column(from), y, column(to) - column(from), 1),
                    color,
                );
            }
        }
    }
}

/// How far a circle reaches to either side `dy` rows from its centre; -1 past its top.
fn half_chord(radius: i32, dy: i64) -> i64 {
    let r = i64::from(radius);
    if dy > r {
        -1
    } else {
        (r * r + r * 4 / 5 - dy * dy).isqrt()
    }
}
