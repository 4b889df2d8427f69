//! A sprite as rectangles of pixels that are all opaque or all translucent, and moving those.
//! A card is one large block and a few rows at its corners.

use super::color::Pixel;
use crate::Rect;

/// Part of a sprite, in its own coordinates. The right and bottom are not in it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Area {
    /// What of `rect` is right of and below the origin.
    #[inline]
    pub fn of(rect: Rect) -> Self {
        let [left, top, right, bottom] =
            [rect.x, rect.y, rect.right(), rect.bottom()].map(|side| side.max(0) as u32);
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub fn rect(self) -> Rect {
        Rect::new(
            self.left as i32,
            self.top as i32,
            (self.right - self.left) as i32,
            (self.bottom - self.top) as i32,
        )
    }

    #[inline]
    pub fn within(self, other: Self) -> Option<Self> {
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (both.left < both.right && both.top < both.bottom).then_some(both)
    }

    /// Gives `each` the parts of it that are outside `hole`.
    #[inline(always)]
    pub fn around(self, hole: Self, mut each: impl FnMut(Self)) {
        let Some(hole) = self.within(hole) else {
            return each(self);
        };
        let parts = [
            Self {
                left: self.left,
                right: hole.left,
                ..hole
            },
            Self {
                bottom: hole.top,
                ..self
            },
            Self {
                top: hole.bottom,
                ..self
            },
            Self {
                left: hole.right,
                right: self.right,
                ..hole
            },
        ];
        for part in parts {
            if part.left < part.right && part.top < part.bottom {
                each(part);
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub area: Area,
    pub opaque: bool,
}

/// The blocks of a picture: each row's runs, joined to the same runs in the row above.
pub(super) fn blocks(pixels: &[Pixel], width: usize) -> Vec<Block> {
    let class = |pixel: &Pixel| (pixel[3] == 0, pixel[3] == 255);
    let (mut blocks, mut above, mut here) = (Vec::<Block>::new(), Vec::<usize>::new(), Vec::new());
    for (row, top) in pixels.chunks(width.max(1)).zip(0..) {
        let (mut right, mut candidates) = (0, above.iter().copied().peekable());
        for run in row.chunk_by(|a, b| class(a) == class(b)) {
            let (left, (clear, opaque)) = (right, class(&run[0]));
            right += run.len() as u32;
            while candidates
                .next_if(|&i| blocks[i].area.left < left)
                .is_some()
            {}
            let same = |&i: &usize| {
                (blocks[i].area.left, blocks[i].area.right, blocks[i].opaque)
                    == (left, right, opaque)
            };
            match candidates.next_if(same) {
                _ if clear => {}
                Some(i) => {
                    blocks[i].area.bottom += 1;
                    here.push(i);
                }
                None => {
                    here.push(blocks.len());
                    blocks.push(Block {
                        area: Area {
                            left,
                            top,
                            right,
                            bottom: top + 1,
                        },
                        opaque,
                    });
                }
            }
        }
        std::mem::swap(&mut above, &mut here);
        here.clear();
    }
    blocks
}

/// Rows of one length in a sprite, and where they go. Each slice starts at the first of them.
pub(super) struct Rows<'a> {
    pub to: &'a mut [Pixel],
    pub to_stride: usize,
    pub from: &'a [Pixel],
    pub from_stride: usize,
    pub length: usize,
    pub count: usize,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn each(self, row: impl Fn(&mut [Pixel], &[Pixel])) {
        let Self {
            mut to,
            mut from,
            length,
            ..
        } = self;
        // Cutting off whole strides leaves one check a row. The last row may end with its buffer.
        for _ in 1..self.count {
            let (under, top);
            ((under, to), (top, from)) = (
                to.split_at_mut(self.to_stride),
                from.split_at(self.from_stride),
            );
            row(&mut under[..length], &top[..length]);
        }
        row(&mut to[..length], &from[..length]);
    }

    /// Copies them. A short row goes as two pieces of a fixed size that overlap, which needs no call.
    #[inline(always)]
    pub fn copy(self) {
        match self.length {
            1 => self.each(ends::<1, 1>),
            2..4 => self.each(ends::<2, 2>),
            4..8 => self.each(ends::<4, 4>),
            8..=12 => self.each(ends::<8, 4>),
            13..=16 => self.each(ends::<8, 8>),
            17..=32 => self.each(ends::<16, 16>),
            33..=48 => self.each(ends::<32, 16>),
            _ => self.each(<[Pixel]>::copy_from_slice),
        }
    }
}

#[inline(always)]
fn ends<const FIRST: usize, const LAST: usize>(to: &mut [Pixel], from: &[Pixel]) {
    let last = from.len() - LAST;
    to[..FIRST].copy_from_slice(&from[..FIRST]);
    to[last..last + LAST].copy_from_slice(&from[last..]);
}
