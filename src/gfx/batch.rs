//! Drawing many sprites at once, leaving out what later ones cover.

use super::{
    Canvas, Sprite,
    block::{Area, Rows},
    color::Pixel,
};
use crate::{Point, Rect};

/// The words that note which pixels are done: enough for a 320x200 canvas in one band.
const COVER_WORDS: usize = 1400;
const BAND_ROWS: usize = 200;

impl Canvas<'_> {
    /// Draws sprites in order, as [`draw`](Self::draw) would, but skips what later ones cover. It
    /// pays where they overlap much, as a background and a hand or a crowd of cards do.
    pub fn draw_all(&mut self, sprites: &[(&Sprite, Point)]) {
        let clip = self.clip;
        let words = clip.w.max(0) as usize / 64 + 2;
        let painted: usize = sprites
            .iter()
            .map(|(sprite, _)| sprite.pixels().len())
            .sum();
        let crowded = painted / 3 > clip.size().area() && words <= COVER_WORDS && !self.blind;
        if crowded && sprites.iter().all(|(sprite, _)| sprite.masks().is_some()) {
            return self.draw_from_front(sprites, words);
        }
        for (i, &(sprite, at)) in sprites.iter().enumerate() {
            let mut cores = sprites[i + 1..]
                .iter()
                .map(|&(later, to)| later.core().rect().offset(to - at));
            let mut covered = cores.next().unwrap_or_default();
            // A row of cards on the first sprite hides one rectangle of it.
            for core in cores.take_while(|_| i == 0) {
                let joins = (core.y, core.h) == (covered.y, covered.h)
                    && (covered.x..=covered.right()).contains(&core.x);
                covered = if joins { covered.union(core) } else { covered };
            }
            self.draw_around(sprite, at, Area::of(covered));
        }
    }

    /// Draws opaque sprites from the last to the first, so that no pixel is written twice.
    fn draw_from_front(&mut self, sprites: &[(&Sprite, Point)], words: usize) {
        let (clip, origin) = (self.clip, self.origin());
        let place = |&(sprite, at): &(&Sprite, Point)| {
            Rect::at(at + origin, sprite.size()).intersection(clip)
        };
        let (stride, mut rest) = (
            self.buffer.w as usize,
            sprites.iter().map(place).fold(Rect::default(), Rect::union),
        );
        let pixels = self.pixels_mut();
        while !rest.is_empty() {
            let mut band = Band {
                rect: rest.cut_top((COVER_WORDS / words).min(BAND_ROWS) as i32),
                todo: [0; BAND_ROWS],
                cover: [0; COVER_WORDS],
            };
            for &(sprite, at) in sprites.iter().rev() {
                band.draw(pixels, stride, sprite, Rect::at(at + origin, sprite.size()));
            }
        }
    }
}

/// Some rows of the canvas, and a bit for each of their pixels that is done.
struct Band {
    rect: Rect,
    /// Column by column, each 64 pixels wide.
    cover: [u64; COVER_WORDS],
    todo: [u64; BAND_ROWS],
}

impl Band {
    fn draw(&mut self, canvas: &mut [Pixel], stride: usize, sprite: &Sprite, place: Rect) {
        let area = place.intersection(self.rect);
        let (Some(masks), false) = (sprite.masks(), area.is_empty()) else {
            return;
        };
        let (source, width) = (sprite.pixels(), place.w as usize);
        let first_column = (area.x - place.x) as usize;
        let last_column = first_column + area.w as usize;
        let (top, rows) = ((area.y - place.y) as usize, area.h as usize);
        for word in first_column / 64..last_column.div_ceil(64) {
            let columns = first_column.max(word * 64)..last_column.min(word * 64 + 64);
            let (skip, keep) = (columns.start % 64, !0_u64 >> (64 - columns.len()));
            let x = area.x as usize + columns.start - first_column;
            let left = x - self.rect.x as usize;
            let (shift, height) = ((left % 64) as u32, self.rect.h as usize);
            let cover = &mut self.cover[left / 64 * height + (area.y - self.rect.y) as usize..];
            let (near, far) = cover.split_at_mut(height);

            // First, with no branches, which pixels of each row are still to do.
            let (todo, masks) = (
                &mut self.todo,
                &masks[word * place.h as usize + top..][..rows],
            );
            for (((todo, mask), near), far) in todo.iter_mut().zip(masks).zip(near).zip(far) {
                let mask = mask >> skip & keep;
                *todo = mask & !(*near >> shift | *far << 1 << (63 - shift));
                *near |= mask << shift;
                *far |= mask >> 1 >> (63 - shift);
            }
            // Then rows that are alike, as most of a card's are, go together.
            let (mut to, mut from) = (area.y as usize * stride + x, top * width + columns.start);
            for alike in todo[..rows].chunk_by(|a, b| a == b) {
                let mut left = alike[0];
                while left != 0 {
                    let start = left.trailing_zeros() as usize;
                    let length = (left >> start).trailing_ones() as usize;
                    Rows {
                        to: &mut canvas[to + start..],
                        to_stride: stride,
                        from: &source[from + start..],
                        from_stride: width,
                        length,
                        count: alike.len(),
                    }
                    .copy();
                    left &= left.wrapping_add(1 << start);
                }
                (to, from) = (to + alike.len() * stride, from + alike.len() * width);
            }
        }
    }
}
