//! Points, sizes and rectangles in whole pixels. Arithmetic saturates, so no position can panic.

use std::ops::{Add, Mul, Sub};

/// A position in pixels, with y growing downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Pixels from the left.
    pub x: i32,
    /// Pixels from the top.
    pub y: i32,
}

impl Point {
    /// The top left corner.
    pub const ZERO: Self = Self::new(0, 0);

    /// A point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The larger of the horizontal and the vertical distance to `other`.
    pub(crate) fn distance(self, other: Self) -> i32 {
        let d = self - other;
        d.x.saturating_abs().max(d.y.saturating_abs())
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl<P: Into<Point>> Add<P> for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: P) -> Self {
        let other = other.into();
        Self::new(
            self.x.saturating_add(other.x),
            self.y.saturating_add(other.y),
        )
    }
}

impl<P: Into<Point>> Sub<P> for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: P) -> Self {
        let other = other.into();
        Self::new(
            self.x.saturating_sub(other.x),
            self.y.saturating_sub(other.y),
        )
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, k: i32) -> Self {
        Self::new(self.x.saturating_mul(k), self.y.saturating_mul(k))
    }
}

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Width.
    pub w: i32,
    /// Height.
    pub h: i32,
}

impl Size {
    /// The default canvas, 320x200.
    pub const SCREEN: Self = Self::new(320, 200);
    /// The card that the spread's defaults were made for, 47x73.
    pub const CARD: Self = Self::new(47, 73);

    /// A size of `w` by `h`.
    pub const fn new(w: i32, h: i32) -> Self {
        Self { w, h }
    }

    /// The number of pixels; zero if a side is zero or negative.
    pub const fn area(self) -> usize {
        if self.w <= 0 || self.h <= 0 {
            0
        } else {
            (self.w as usize).saturating_mul(self.h as usize)
        }
    }
}

impl From<(i32, i32)> for Size {
    #[inline]
    fn from((w, h): (i32, i32)) -> Self {
        Self { w, h }
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.w, self.h)
    }
}

/// A rectangle that includes its left and top edges and excludes its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// Left edge.
    pub x: i32,
    /// Top edge.
    pub y: i32,
    /// Width.
    pub w: i32,
    /// Height.
    pub h: i32,
}

impl Rect {
    /// A rectangle from its left and top edges, width and height.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// A rectangle of `size` whose top left corner is `corner`.
    pub fn at(corner: impl Into<Point>, size: impl Into<Size>) -> Self {
        let (corner, size) = (corner.into(), size.into());
        Self::new(corner.x, corner.y, size.w, size.h)
    }

    /// A rectangle of `size` whose [`center`](Self::center) is `center`.
    pub fn around(center: impl Into<Point>, size: impl Into<Size>) -> Self {
        let size = size.into();
        Self::at(center.into() - (size.w / 2, size.h / 2), size)
    }

    /// The top left corner.
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    pub const fn size(self) -> Size {
        Size::new(self.w, self.h)
    }

    /// The first column past the rectangle.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row past the rectangle.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// The middle pixel.
    pub fn center(self) -> Point {
        self.corner() + (self.w / 2, self.h / 2)
    }

    /// Whether it covers no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether it covers `point`.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// The same rectangle, moved.
    #[inline]
    pub fn offset(self, by: impl Into<Point>) -> Self {
        Self::at(self.corner() + by, self.size())
    }

    /// Smaller by `by` on every side, or larger if `by` is negative.
    pub fn inset(self, by: i32) -> Self {
        self.inset_xy(by, by)
    }

    /// Smaller by `x` on the left and right, and by `y` at the top and bottom.
    pub fn inset_xy(self, x: i32, y: i32) -> Self {
        let shrink = |side: i32, by: i32| side.saturating_sub(by.saturating_mul(2));
        Self::at(
            self.corner() + (x, y),
            (shrink(self.w, x), shrink(self.h, y)),
        )
    }

    /// The pixels that both cover.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let w = self.right().min(other.right()).saturating_sub(x);
        let h = self.bottom().min(other.bottom()).saturating_sub(y);
        Self::new(x, y, w.max(0), h.max(0))
    }

    /// The smallest rectangle that covers both. An empty one adds nothing.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let w = self.right().max(other.right()).saturating_sub(x);
        Self::new(x, y, w, self.bottom().max(other.bottom()).saturating_sub(y))
    }

    /// The same rectangle, moved as little as it takes to lie within `bounds`.
    pub fn kept_within(self, bounds: Self) -> Self {
        let x = self
            .x
            .min(bounds.right().saturating_sub(self.w))
            .max(bounds.x);
        let y = self
            .y
            .min(bounds.bottom().saturating_sub(self.h))
            .max(bounds.y);
        Self::new(x, y, self.w, self.h)
    }

    /// Removes `h` rows from the top and returns them. With the other cuts, this lays out a screen.
    pub fn cut_top(&mut self, h: i32) -> Self {
        let piece = Self {
            h: h.clamp(0, self.h.max(0)),
            ..*self
        };
        *self = Self {
            y: piece.bottom(),
            h: self.h - piece.h,
            ..*self
        };
        piece
    }

    /// Removes `h` rows from the bottom and returns them.
    pub fn cut_bottom(&mut self, h: i32) -> Self {
        let h = h.clamp(0, self.h.max(0));
        self.h -= h;
        Self {
            y: self.bottom(),
            h,
            ..*self
        }
    }

    /// Removes `w` columns from the left and returns them.
    pub fn cut_left(&mut self, w: i32) -> Self {
        let piece = Self {
            w: w.clamp(0, self.w.max(0)),
            ..*self
        };
        *self = Self {
            x: piece.right(),
            w: self.w - piece.w,
            ..*self
        };
        piece
    }

    /// Removes `w` columns from the right and returns them.
    pub fn cut_right(&mut self, w: i32) -> Self {
        let w = w.clamp(0, self.w.max(0));
        self.w -= w;
        Self {
            x: self.right(),
            w,
            ..*self
        }
    }

    /// `N` rectangles side by side that fill this one, with `gap` between.
    pub fn columns<const N: usize>(self, gap: i32) -> [Self; N] {
        std::array::from_fn(|i| self.column(i, N, gap))
    }

    /// The same, one above another.
    pub fn rows<const N: usize>(self, gap: i32) -> [Self; N] {
        std::array::from_fn(|i| self.row(i, N, gap))
    }

    /// One of `count` [columns](Self::columns), from 0.
    pub fn column(self, index: usize, count: usize, gap: i32) -> Self {
        let (x, w) = share(self.x, self.w, index, count, gap);
        Self { x, w, ..self }
    }

    /// One of `count` [rows](Self::rows), from 0.
    pub fn row(self, index: usize, count: usize, gap: i32) -> Self {
        let (y, h) = share(self.y, self.h, index, count, gap);
        Self { y, h, ..self }
    }

    /// Every pixel, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}

impl From<Size> for Rect {
    #[inline]
    fn from(size: Size) -> Self {
        Self::at(Point::ZERO, size)
    }
}

/// The start and the length of part `index`, when a line is shared among `count` with gaps between.
fn share(start: i32, length: i32, index: usize, count: usize, gap: i32) -> (i32, i32) {
    let whole = i128::from(length) + i128::from(gap);
    let edge = |part: i128| whole * part / count.max(1) as i128;
    let offset = edge(index as i128);
    let size = (edge(index as i128 + 1) - offset - i128::from(gap)).max(0);
    (start.saturating_add(offset as i32), size as i32)
}

/// A clockwise turn in whole degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Degrees(pub i32);

/// Turns a rectangle's pixels about its centre: by quarter turns, then by three shears for the
/// rest. Shears move whole rows and columns, so no pixel is lost, doubled or blended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation {
    size: Size,
    center: Point,
    quarters: i32,
    /// The sine and the half-angle tangent of what is left, in 16.16 fixed point.
    sin: i64,
    tan: i64,
}

impl Rotation {
    pub fn new(rect: Rect, angle: Degrees) -> Self {
        let angle = angle.0.rem_euclid(360);
        let quarters = (angle + 45) / 90;
        let rest = f64::from(angle - quarters * 90).to_radians();
        let fixed = |v: f64| (v * 65536.0).round() as i64;
        let (sin, tan) = (fixed(rest.sin()), fixed((rest / 2.0).tan()));
        Self {
            size: rect.size(),
            center: rect.center(),
            quarters: quarters % 4,
            sin,
            tan,
        }
    }

    fn turned(&self) -> Size {
        if self.quarters % 2 == 1 {
            Size::new(self.size.h, self.size.w)
        } else {
            self.size
        }
    }

    /// A rectangle that covers the result; exact for quarter turns.
    pub fn bounds(&self) -> Rect {
        let size = self.turned();
        let rect = Rect::around(self.center, size);
        let reach = |side: i32| ((i64::from(side) * self.sin.abs()) >> 17) as i32 + 2;
        if self.sin == 0 {
            rect
        } else {
            rect.inset_xy(-reach(size.h), -reach(size.w))
        }
    }

    /// The pixel of the unturned rectangle, from its corner, that lands on `point`.
    #[inline]
    pub fn source(&self, point: Point) -> Option<Point> {
        let shear = |v: i64, k: i64| (v * k + 32768) >> 16;
        let from_center = point - self.center;
        let (mut x, mut y) = (i64::from(from_center.x), i64::from(from_center.y));
        x += shear(y, self.tan);
        y -= shear(x, self.sin);
        x += shear(y, self.tan);
        let Size { w, h } = self.turned();
        let x = i32::try_from(x + i64::from(w / 2))
            .ok()
            .filter(|x| (0..w).contains(x))?;
        let y = i32::try_from(y + i64::from(h / 2))
            .ok()
            .filter(|y| (0..h).contains(y))?;
        Some(match self.quarters {
            0 => Point::new(x, y),
            1 => Point::new(y, w - 1 - x),
            2 => Point::new(w - 1 - x, h - 1 - y),
            _ => Point::new(h - 1 - y, x),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn a_turned_card_shows_each_pixel_once_within_its_bounds() {
        for angle in (-180..180).step_by(7).chain([45, 90, 180, 270]) {
            let turn = Rotation::new(Rect::new(5, 9, 47, 72), Degrees(angle));
            let seen: Vec<_> = turn
                .bounds()
                .points()
                .filter_map(|p| turn.source(p))
                .collect();
            assert_eq!(seen.len(), 47 * 72, "{angle}");
            assert_eq!(
                seen.iter().collect::<HashSet<_>>().len(),
                47 * 72,
                "{angle}"
            );
        }
    }

    #[test]
    fn cuts_share_out_a_rectangle() {
        let mut rect = Rect::new(0, 0, 10, 10);
        assert_eq!(rect.cut_top(2), Rect::new(0, 0, 10, 2));
        assert_eq!(rect.cut_right(3), Rect::new(7, 2, 3, 8));
        assert_eq!(rect.cut_bottom(1), Rect::new(0, 9, 7, 1));
        assert_eq!(rect.cut_left(99), Rect::new(0, 2, 7, 7));
        assert!(rect.is_empty());
    }
}
