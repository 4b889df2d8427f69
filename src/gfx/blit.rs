//! Drawing sprites. Opaque blocks are copied; only translucent pixels are blended.

use super::{
    Canvas, Color, Sprite,
    block::{Area, Rows},
    color::{Pixel, blend, modulate},
};
use crate::{Degrees, Point, Rect, Size, geometry::Rotation};

/// How a sprite is changed as it is drawn. Flips apply before the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    flip_x: bool,
    flip_y: bool,
    angle: Degrees,
    tint: Color,
    silhouette: bool,
}

impl Default for Effects {
    fn default() -> Self {
        Self::NONE
    }
}

impl Effects {
    /// The sprite as it is.
    pub const NONE: Self = Self {
        flip_x: false,
        flip_y: false,
        angle: Degrees(0),
        tint: Color::WHITE,
        silhouette: false,
    };

    /// Mirrors left and right.
    pub fn flip_x(self) -> Self {
        Self {
            flip_x: !self.flip_x,
            ..self
        }
    }

    /// Mirrors top and bottom.
    pub fn flip_y(self) -> Self {
        Self {
            flip_y: !self.flip_y,
            ..self
        }
    }

    /// Turns about the centre. At any angle each pixel shows exactly once, unblended.
    pub fn turn(self, angle: Degrees) -> Self {
        Self { angle, ..self }
    }

    /// Multiplies every pixel by `tint`, alpha included.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets the opacity.
    pub fn alpha(self, alpha: u8) -> Self {
        self.tint(self.tint.with_alpha(alpha))
    }

    /// Draws only the sprite's shape, in `color`: a shadow, a glow or a flash.
    pub fn silhouette(self, color: Color) -> Self {
        Self {
            silhouette: true,
            ..self.tint(color)
        }
    }

    #[inline]
    fn shade(&self, pixel: Pixel, tint: Pixel) -> Pixel {
        modulate(
            if self.silhouette {
                [pixel[3]; 4]
            } else {
                pixel
            },
            tint,
        )
    }
}

impl Canvas<'_> {
    /// Draws a sprite with its top left corner at `at`.
    pub fn draw(&mut self, sprite: &Sprite, at: impl Into<Point>) {
        self.draw_around(sprite, at.into(), Area::default());
    }

    /// Draws all of a sprite but a part that will be covered.
    pub(super) fn draw_around(&mut self, sprite: &Sprite, at: Point, covered: Area) {
        self.each_block(sprite, at, covered, |rows, opaque| match opaque {
            // A background is one copy.
            true if rows.length == rows.to_stride && rows.length == rows.from_stride => {
                let all = rows.length * rows.count;
                rows.to[..all].copy_from_slice(&rows.from[..all]);
            }
            true => rows.copy(),
            false => rows.each(|under, top| {
                under
                    .iter_mut()
                    .zip(top)
                    .for_each(|(under, &top)| blend(under, top))
            }),
        });
    }

    /// Draws a sprite with its centre at `center`.
    pub fn draw_centered(&mut self, sprite: &Sprite, center: impl Into<Point>) {
        self.draw(sprite, Rect::around(center, sprite.size()).corner());
    }

    /// Draws a sprite flipped, turned or tinted. `at` is its top left corner before the turn.
    pub fn draw_with(&mut self, sprite: &Sprite, at: impl Into<Point>, effects: Effects) {
        self.draw_stretched_with(sprite, Rect::at(at, sprite.size()), effects);
    }

    /// Draws a sprite over `rect`, taking the nearest pixel.
    pub fn draw_stretched(&mut self, sprite: &Sprite, rect: Rect) {
        self.draw_stretched_with(sprite, rect, Effects::NONE);
    }

    /// Draws a sprite over `rect`, taking the nearest pixel, then applies `effects`.
    pub fn draw_stretched_with(&mut self, sprite: &Sprite, rect: Rect, effects: Effects) {
        let (size, tint) = (sprite.size(), effects.tint.pixel());
        let in_place =
            rect.size() == size && effects.angle.0 == 0 && !effects.flip_x && !effects.flip_y;
        if in_place && effects == Effects::NONE {
            return self.draw(sprite, rect.corner());
        }
        if in_place {
            return self.each_block(sprite, rect.corner(), Area::default(), |rows, opaque| {
                // A dimmed card needs no blending, which lets whole rows be shaded at once.
                if opaque && effects.tint.a == 255 && !effects.silhouette {
                    return rows.each(|under, top| {
                        under
                            .iter_mut()
                            .zip(top)
                            .for_each(|(under, &top)| *under = modulate(top, tint));
                    });
                }
                rows.each(|under, top| {
                    under
                        .iter_mut()
                        .zip(top)
                        .for_each(|(under, &top)| blend(under, effects.shade(top, tint)));
                });
            });
        }
        self.resample(size, |at| sprite.pixel(at), rect, effects);
    }

    /// Draws an unclipped view as [`draw_stretched_with`](Self::draw_stretched_with) draws a sprite.
    pub(crate) fn draw_canvas_with(&mut self, source: &Canvas<'_>, rect: Rect, effects: Effects) {
        if !source.clip.is_empty() {
            let pixel = |at: Point| source.pixels()[source.index(at + source.clip.corner())];
            self.resample(source.clip.size(), pixel, rect, effects);
        }
    }

    /// Draws a picture of `size` over `rect`, asking `source` for each pixel that shows.
    fn resample(
        &mut self,
        size: Size,
        source: impl Fn(Point) -> Pixel,
        rect: Rect,
        effects: Effects,
    ) {
        let tint = effects.tint.pixel();
        let nearest = |at: i32, to: i32, from: i32, flip: bool| {
            let at = if to == from {
                at
            } else {
                ((2 * i64::from(at) + 1) * i64::from(from) / (2 * i64::from(to))) as i32
            };
            if flip { from - 1 - at } else { at }
        };
        let rotation = Rotation::new(rect, effects.angle);
        for (start, row) in self.rows(rotation.bounds()) {
            for (under, dx) in row.iter_mut().zip(0..) {
                if let Some(at) = rotation.source(start + (dx, 0)) {
                    let x = nearest(at.x, rect.w, size.w, effects.flip_x);
                    let y = nearest(at.y, rect.h, size.h, effects.flip_y);
                    blend(under, effects.shade(source(Point::new(x, y)), tint));
                }
            }
        }
    }

    /// Draws a frame at any size: the sprite's outer thirds are its corners and edges, and the
    /// middle third is stretched.
    pub fn draw_frame(&mut self, sprite: &Sprite, rect: Rect) {
        let size = sprite.size();
        if size.area() == 0 {
            return;
        }
        let slice = |at: i32, length: i32, source: i32| {
            let corner = (source / 3).min(length / 2);
            match length - at {
                _ if at < corner => at,
                from_end if from_end <= corner => source - from_end,
                _ => source / 2,
            }
        };
        for (start, row) in self.rows(rect) {
            let start = start - rect.corner();
            let source = sprite.row(slice(start.y, rect.h, size.h));
            for (under, x) in row.iter_mut().zip(start.x..) {
                blend(under, source[slice(x, rect.w, size.w) as usize]);
            }
        }
    }

    /// Calls `paint` with what shows of each block outside `covered`, and whether it is opaque.
    #[inline(always)]
    fn each_block(
        &mut self,
        sprite: &Sprite,
        at: Point,
        covered: Area,
        paint: impl Fn(Rows<'_>, bool),
    ) {
        let corner = at + self.origin();
        let shown = Rect::at(corner, sprite.size()).intersection(self.clip);
        if shown.is_empty() || self.blind {
            return;
        }
        let visible = Area::of(Rect::at(shown.corner() - corner, shown.size()));
        let (to_stride, from_stride) = (self.buffer.w as usize, sprite.size().w as usize);
        let first = self.index(shown.corner());
        let canvas = &mut self.pixels_mut()[first..];
        for block in sprite
            .blocks()
            .iter()
            .take_while(|block| block.area.top < visible.bottom)
        {
            let Some(area) = block.area.within(visible) else {
                continue;
            };
            area.around(
                covered,
                #[inline(always)]
                |Area {
                     left,
                     top,
                     right,
                     bottom,
                 }| {
                    let to =
                        (top - visible.top) as usize * to_stride + (left - visible.left) as usize;
                    let rows = Rows {
                        to: &mut canvas[to..],
                        to_stride,
                        from: &sprite.pixels()[top as usize * from_stride + left as usize..],
                        from_stride,
                        length: (right - left) as usize,
                        count: (bottom - top) as usize,
                    };
                    paint(rows, block.opaque);
                },
            );
        }
    }
}
