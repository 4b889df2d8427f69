//! Drawing many sprites at once, from the front, so that no pixel is written twice.

use super::{Canvas, Sprite};
use crate::{Point, Rect};

/// The words that note which pixels are done: enough for a 320x200 canvas in one band.
const COVER_WORDS: usize = 1400;

impl Canvas<'_> {
    /// Draws sprites in order, as [`draw`](Self::draw) would, but skips whatever later ones cover.
    /// It pays where they overlap much, as a background and a crowd of cards do. If any has
    /// translucent pixels, they are simply drawn in turn.
    pub fn draw_all(&mut self, sprites: &[(&Sprite, Point)]) {
        let (clip, origin) = (self.clip, self.origin());
        let words = clip.w.max(0) as usize / 64 + 2;
        if self.blind
            || clip.is_empty()
            || words > COVER_WORDS
            || sprites.iter().any(|(sprite, _)| sprite.masks().is_none())
        {
            return sprites
                .iter()
                .for_each(|&(sprite, at)| self.draw(sprite, at));
        }
        let (stride, mut rest) = (self.buffer.w as usize, clip);
        let pixels = self.pixels_mut();
        while !rest.is_empty() {
            let mut band = Band {
                rect: rest.cut_top((COVER_WORDS / words) as i32),
                words,
                cover: [0; COVER_WORDS],
                touched: Rect::default(),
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
    words: usize,
    cover: [u64; COVER_WORDS],
    /// A box round all that is done.
    touched: Rect,
}

impl Band {
    fn draw(&mut self, canvas: &mut [[u8; 4]], stride: usize, sprite: &Sprite, place: Rect) {
        let mut area = place.intersection(self.rect);
        let (Some(masks), false) = (sprite.masks(), area.is_empty()) else {
            return;
        };
        let (source, width) = (sprite.pixels(), place.w as usize);
        let (first_column, whole) = ((area.x - place.x) as usize, area);
        let from = |y: i32| (y - place.y) as usize * width;
        let to = |y: i32| y as usize * stride + whole.x as usize;

        // A background's rows that nothing lies on yet go in one copy.
        if sprite.is_solid() && width == stride && area.w == place.w {
            let clear = if self.touched.is_empty() {
                area.h
            } else {
                self.touched.y - area.y
            };
            let top = area.cut_top(clear);
            canvas[to(top.y)..to(top.bottom())]
                .copy_from_slice(&source[from(top.y)..from(top.bottom())]);
            self.cover[(top.y - self.rect.y) as usize * self.words..]
                [..top.h as usize * self.words]
                .fill(!0);
        }
        self.touched = self.touched.union(whole);

        let (mask_words, last_column) = (width.div_ceil(64), first_column + whole.w as usize);
        for word in (first_column / 64..last_column.div_ceil(64)).filter(|_| !area.is_empty()) {
            let columns = first_column.max(word * 64)..last_column.min(word * 64 + 64);
            let (skip, keep) = (columns.start % 64, !0_u64 >> (64 - columns.len()));
            let left = (whole.x - self.rect.x) as usize + columns.start - first_column;
            let (slot, shift) = (left / 64, (left % 64) as u32);
            let covers = self.cover[(area.y - self.rect.y) as usize * self.words..]
                .chunks_exact_mut(self.words);
            let masks = masks[(area.y - place.y) as usize * mask_words + word..]
                .iter()
                .step_by(mask_words);
            for ((cover, mask), y) in covers.zip(masks).zip(area.y..area.bottom()) {
                let (mask, cover) = (mask >> skip & keep, &mut cover[slot..slot + 2]);
                let mut todo = mask & !(cover[0] >> shift | cover[1] << 1 << (63 - shift));
                if todo == 0 {
                    continue;
                }
                cover[0] |= mask << shift;
                cover[1] |= mask >> 1 >> (63 - shift);
                let (under, top) = (
                    &mut canvas[to(y) + columns.start - first_column..],
                    &source[from(y) + columns.start..],
                );
                while todo != 0 {
                    let start = todo.trailing_zeros() as usize;
                    let end = start + (todo >> start).trailing_ones() as usize;
                    copy(&mut under[start..end], &top[start..end]);
                    todo &= todo.wrapping_add(1 << start);
                }
            }
        }
    }
}

/// Short runs are copied as two blocks of a fixed size that overlap, which needs no call.
#[inline(always)]
fn copy(to: &mut [[u8; 4]], from: &[[u8; 4]]) {
    #[inline(always)]
    fn ends<const N: usize>(to: &mut [[u8; 4]], from: &[[u8; 4]]) {
        let last = from.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[last..last + N].copy_from_slice(&from[last..]);
    }
    match from.len() {
        8..=16 => ends::<8>(to, from),
        4..8 => ends::<4>(to, from),
        2..4 => ends::<2>(to, from),
        1 => ends::<1>(to, from),
        _ => to.copy_from_slice(from),
    }
}
