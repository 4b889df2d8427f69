//! Choosing the place in a palette that stands for a pixel.

use super::target::{PixelFormat, color_at};
use crate::{
    Color, Point,
    gfx::{
        color::{Pixel, blend},
        palette::{Rgb, brightness, distance, mix, rgb},
    },
};
use std::{collections::HashMap, ops::RangeInclusive};

const RECENT_BITS: u32 = 12;
const MOST_KNOWN: usize = 1 << 18;
/// A shade that changes the brightness by less than this may be left out.
const FAINT: i32 = 12;
/// A chequer is noisy, so this share of the distance between its two colours counts against it.
const NOISE_SHARE: i32 = 12;

/// The places for the even and for the odd squares of a chequer. Most often they are the same.
type Pair = [u8; 2];

/// A pixel, with the place beneath it in the upper half if that shows through. Never 0.
type Question = u64;

#[derive(Default)]
pub(super) struct Matcher {
    palette: Vec<Color>,
    usable: Vec<u8>,
    /// The latest answer in each slot, which spares most pixels the map.
    recent: Vec<(Question, Pair)>,
    known: HashMap<Question, Pair>,
}

impl Matcher {
    /// Forgets its answers if the palette has changed.
    pub fn follow(&mut self, format: &PixelFormat<'_>) {
        let PixelFormat::Indexed { palette, usable } = format else {
            return;
        };
        if self.palette != *palette || !self.uses(usable) {
            self.palette = palette.to_vec();
            self.usable = usable.clone().collect();
            self.recent.clear();
            self.recent.resize(1 << RECENT_BITS, (0, [0; 2]));
            self.known.clear();
        }
    }

    fn uses(&self, range: &RangeInclusive<u8>) -> bool {
        self.usable.first() == Some(range.start()) && self.usable.last() == Some(range.end())
    }

    /// Lays `row`, which begins at `start`, over the places in `under`.
    pub fn lay(&mut self, row: &[Pixel], under: &mut [u8], start: Point) {
        let first_square = (start.x + start.y) as usize;
        for (i, (under, &top)) in under.iter_mut().zip(row).enumerate() {
            let pixel = Question::from(u32::from_ne_bytes(top));
            match top[3] {
                0 => {}
                255 => *under = self.answer(pixel)[0],
                _ => {
                    let pair = self.answer(Question::from(*under) << 32 | pixel);
                    *under = pair[(first_square + i) % 2];
                }
            }
        }
    }

    #[inline(always)]
    fn answer(&mut self, question: Question) -> Pair {
        let slot = (question.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize;
        if self.recent[slot].0 != question {
            self.recent[slot] = (question, self.look_up(question));
        }
        self.recent[slot].1
    }

    #[cold]
    fn look_up(&mut self, question: Question) -> Pair {
        if let Some(&pair) = self.known.get(&question) {
            return pair;
        }
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        let top = (question as u32).to_ne_bytes();
        let pair = if top[3] == 255 {
            [self.nearest(rgb(Color::from_pixel(top))); 2]
        } else {
            self.shade((question >> 32) as u8, top)
        };
        self.known.insert(question, pair);
        pair
    }

    fn rgb_at(&self, index: u8) -> Rgb {
        rgb(color_at(&self.palette, index))
    }

    fn nearest(&self, wanted: Rgb) -> u8 {
        let places = self.usable.iter().copied();
        let nearest = places.min_by_key(|&index| distance(self.rgb_at(index), wanted));
        nearest.unwrap_or_default()
    }

    /// What `under` becomes beneath a translucent pixel. The nearest colour is often the one that is
    /// there already, or a lighter one of another hue. So a shadow chooses only among darker
    /// colours, and a glow among lighter ones, either whole or in a chequer with `under`.
    fn shade(&self, under: u8, top: Pixel) -> Pair {
        let before = self.rgb_at(under);
        let mut pixel = color_at(&self.palette, under).pixel();
        blend(&mut pixel, top);
        let wanted = rgb(Color::from_pixel(pixel));
        let change = |to: Rgb| brightness(to) - brightness(before);
        let is_faint = change(wanted).abs() < FAINT;
        let goes_the_right_way =
            |&index: &u8| is_faint || change(self.rgb_at(index)) * change(wanted) > 0;
        let places = self.usable.iter().copied().filter(goes_the_right_way);
        let pairs = places.flat_map(|index| [[index; 2], [index, under]]);
        let cost = |&[even, odd]: &Pair| {
            let (even, odd) = (self.rgb_at(even), self.rgb_at(odd));
            distance(mix(even, odd, 1, 2), wanted) + distance(even, odd) / NOISE_SHARE
        };
        let unchanged = is_faint.then_some([under; 2]);
        let best = unchanged.into_iter().chain(pairs).min_by_key(cost);
        best.unwrap_or([under; 2])
    }
}
