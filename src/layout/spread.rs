//! The centred spread: a hand that closes up as it grows.

use super::{Contents, Layout, Place, whole};
use crate::{Degrees, Point, Rect, Size};

/// The spread's five constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpreadParams {
    /// MW: the widest that a hand may be.
    pub max_width: i32,
    /// SG: the smallest step from one card's left edge to the next.
    pub min_gap: i32,
    /// LG: the largest step.
    pub max_gap: i32,
    /// CW: a card's width.
    pub card_width: i32,
    /// Y: the cards' top edge.
    pub y: i32,
}

impl Default for SpreadParams {
    fn default() -> Self {
        Self {
            max_width: 275,
            min_gap: 12,
            max_gap: 20,
            card_width: 47,
            y: 172,
        }
    }
}

/// Why a spread's constants cannot work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named after the constants")]
pub enum SpreadError {
    /// A constant is zero, negative or absurdly large.
    #[error("the {name} is {value}; it must be from {least} to {}", Spread::LIMIT)]
    #[non_exhaustive]
    OutOfRange {
        name: &'static str,
        value: i32,
        least: i32,
    },
    /// CW is more than MW.
    #[error("the card width (CW {card_width}) is more than the maximum width (MW {max_width})")]
    #[non_exhaustive]
    CardTooWide { card_width: i32, max_width: i32 },
    /// SG is more than LG.
    #[error("the smallest gap (SG {min_gap}) is more than the largest gap (LG {max_gap})")]
    #[non_exhaustive]
    GapsReversed { min_gap: i32, max_gap: i32 },
}

/// What a hand does once it holds more than its [capacity](Spread::capacity).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// Keeps SG and MW, and shows a window of the cards.
    #[default]
    Scroll,
    /// Gives up SG. Once cards are one pixel apart, it scrolls.
    Squeeze,
    /// Adds rows behind the first, as many as fill half of the canvas. Past that, rows scroll.
    Rows,
    /// Keeps SG and MW, and lays the rest on the last card: for backs, which need not all show.
    Stack,
}

/// The side of the canvas that a hand lies along. Each is the bottom's layout, turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the sides")]
pub enum Edge {
    #[default]
    Bottom,
    Left,
    Top,
    Right,
}

/// The formula's results for the cards that show in one row, as seen from the bottom edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpreadMetrics {
    /// The step from one card's left edge to the next.
    pub gap: i32,
    /// From the first card's left edge to the last card's right edge.
    pub width: i32,
    /// The first card's left edge.
    pub x: i32,
    /// The cards' top edge.
    pub y: i32,
    /// How many cards show.
    pub visible: usize,
}

impl SpreadMetrics {
    /// The top left corner of visible card `index`.
    pub fn position(&self, index: usize) -> Point {
        Point::new(self.x, self.y) + Point::new(self.gap, 0) * whole(index)
    }
}

/// A hand laid out by the centred-spread formula. As a [`Layout`] it takes CW from the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    params: SpreadParams,
    overflow: Overflow,
    edge: Edge,
    bounds: Rect,
}

impl Default for Spread {
    fn default() -> Self {
        let params = SpreadParams::default();
        Self {
            params,
            overflow: Overflow::Scroll,
            edge: Edge::Bottom,
            bounds: Size::SCREEN.into(),
        }
    }
}

impl Spread {
    const LIMIT: i32 = 16_384;

    /// A spread with other constants than the default ones.
    pub fn new(params: SpreadParams) -> Result<Self, SpreadError> {
        let SpreadParams {
            max_width,
            min_gap,
            max_gap,
            card_width,
            y,
        } = params;
        for (name, value, least) in [
            ("maximum width (MW)", max_width, 1),
            ("smallest gap (SG)", min_gap, 1),
            ("largest gap (LG)", max_gap, 1),
            ("card width (CW)", card_width, 1),
            ("top edge (Y)", y, -Self::LIMIT),
        ] {
            if !(least..=Self::LIMIT).contains(&value) {
                return Err(SpreadError::OutOfRange { name, value, least });
            }
        }
        if card_width > max_width {
            return Err(SpreadError::CardTooWide {
                card_width,
                max_width,
            });
        }
        if min_gap > max_gap {
            return Err(SpreadError::GapsReversed { min_gap, max_gap });
        }
        Ok(Self {
            params,
            ..Self::default()
        })
    }

    /// The formula, for a hand of `count` cards.
    pub fn measure(&self, count: usize) -> SpreadMetrics {
        let SpreadParams {
            max_width: mw,
            max_gap: lg,
            card_width: cw,
            y,
            ..
        } = self.params();
        let visible = count.min(self.row_length());
        let n = whole(visible);

        let gap = if n > 1 {
            lg.min((mw - cw) / (n - 1))
        } else {
            0
        };
        let width = if n > 0 { gap * (n - 1) + cw } else { 0 };
        let x = (self.length() - width).div_euclid(2);

        SpreadMetrics {
            gap,
            width,
            x,
            y,
            visible,
        }
    }

    /// How many cards fit at the smallest gap: `(MW - CW) / SG + 1`.
    pub fn capacity(&self) -> usize {
        ((self.params().max_width - self.params.card_width) / self.params.min_gap + 1) as usize
    }

    /// The five constants, as they apply along its edge.
    pub fn params(&self) -> SpreadParams {
        let SpreadParams {
            max_width,
            card_width,
            y,
            ..
        } = self.params;
        let between_hands = self.bounds.h - 2 * (self.bounds.h - y + 2);
        match self.edge {
            Edge::Left | Edge::Right => SpreadParams {
                max_width: max_width.min(between_hands).max(card_width),
                ..self.params
            },
            Edge::Top | Edge::Bottom => self.params,
        }
    }

    /// Sets what happens past the capacity.
    pub fn overflow(self, overflow: Overflow) -> Self {
        Self { overflow, ..self }
    }

    /// Moves the hand to another side. As much of each card shows there as at the bottom. The
    /// left and right sides are shorter, so there MW shrinks to keep clear of hands at the top and bottom.
    pub fn along(self, edge: Edge) -> Self {
        Self { edge, ..self }
    }

    /// Centres the hand in `bounds` instead of a 320x200 canvas. Y counts from their top, so on a
    /// canvas of another height, follow it with [`showing`](Self::showing).
    pub fn within(self, bounds: Rect) -> Self {
        let side = |n: i32| n.clamp(0, Self::LIMIT);
        Self {
            bounds: Rect::at(bounds.corner(), (side(bounds.w), side(bounds.h))),
            ..self
        }
    }

    /// Sets Y so that this many rows of each card lie within its bounds; by default it is 28.
    pub fn showing(mut self, rows: i32) -> Self {
        self.params.y = self.bounds.h - rows.clamp(0, Self::LIMIT);
        self
    }

    fn length(&self) -> i32 {
        if matches!(self.edge, Edge::Left | Edge::Right) {
            self.bounds.h
        } else {
            self.bounds.w
        }
    }

    fn row_length(&self) -> usize {
        match self.overflow {
            Overflow::Squeeze => (self.params().max_width - self.params.card_width + 1) as usize,
            Overflow::Scroll | Overflow::Rows | Overflow::Stack => self.capacity(),
        }
    }

    fn row_step(&self, card: Size) -> i32 {
        (self.bounds.h - self.params.y).min(card.h * 2 / 5).max(1)
    }

    fn max_rows(&self, card: Size) -> usize {
        (self.bounds.h / 2 / self.row_step(card)).max(1) as usize
    }

    fn for_card(&self, card: Size) -> Self {
        let card_width = card.w.clamp(1, Self::LIMIT);
        let max_width = self.params.max_width.max(card_width);
        Self {
            params: SpreadParams {
                card_width,
                max_width,
                ..self.params
            },
            ..*self
        }
    }

    /// Turns a rectangle of the bottom edge's layout to this spread's edge.
    fn to_edge(self, rect: Rect) -> Rect {
        let Rect { w, h, .. } = self.bounds;
        let depth = h - rect.y;
        let turned = match self.edge {
            Edge::Bottom => rect,
            Edge::Top => Rect::new(w - rect.right(), depth - rect.h, rect.w, rect.h),
            Edge::Left => Rect::new(depth - rect.h, rect.x, rect.h, rect.w),
            Edge::Right => Rect::new(w - depth, h - rect.right(), rect.h, rect.w),
        };
        turned.offset(self.bounds.corner())
    }
}

impl Layout for Spread {
    fn place(&self, index: usize, contents: &Contents) -> Place {
        let (spread, card) = (self.for_card(contents.card), contents.card);
        let scroll = contents.scroll.min(self.max_scroll(contents));
        let window = |at: usize, shown: usize| {
            let slot = at.saturating_sub(scroll).min(shown.saturating_sub(1));
            (slot, slot + scroll != at)
        };
        let (corner, hidden) = if self.overflow == Overflow::Rows {
            let per_row = spread.capacity();
            let rows = contents
                .count
                .div_ceil(per_row)
                .clamp(1, self.max_rows(card));
            let (row, hidden) = window(index / per_row, rows);
            let up = self.row_step(card) * whole(rows - 1 - row);
            let in_row = contents.count.saturating_sub(index / per_row * per_row);
            (
                spread.measure(in_row).position(index % per_row) - (0, up),
                hidden,
            )
        } else {
            let metrics = spread.measure(contents.count);
            let (slot, hidden) = window(index, metrics.visible);
            (
                metrics.position(slot),
                hidden && self.overflow != Overflow::Stack,
            )
        };
        let center = self.to_edge(Rect::at(corner, card)).center();
        Place {
            rect: Rect::around(center, card),
            angle: Degrees(90 * self.edge as i32),
            hidden,
        }
    }

    fn area(&self, card: Size) -> Rect {
        let width = self.for_card(card).params().max_width;
        self.to_edge(Rect::at(
            ((self.length() - width).div_euclid(2), self.params.y),
            (width, card.h),
        ))
    }

    fn lift(&self) -> Point {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self.edge as usize].into()
    }

    fn max_scroll(&self, contents: &Contents) -> usize {
        let per_row = self.for_card(contents.card).row_length();
        match self.overflow {
            Overflow::Rows => contents
                .count
                .div_ceil(per_row)
                .saturating_sub(self.max_rows(contents.card)),
            Overflow::Scroll | Overflow::Squeeze => contents.count.saturating_sub(per_row),
            Overflow::Stack => 0,
        }
    }

    fn scroll_arrows(&self, contents: &Contents) -> Option<[Rect; 2]> {
        const WIDTH: i32 = 18;
        let row = self.for_card(contents.card).measure(contents.count);
        let height = (self.bounds.h - row.y - 4).clamp(11, 24);
        let arrow = |x: i32| {
            let x = x.min(self.length() - WIDTH).max(0);
            self.to_edge(Rect::new(x, row.y + 2, WIDTH, height))
        };
        Some([arrow(row.x - WIDTH - 2), arrow(row.x + row.width + 3)])
    }
}
