//! Where each player sits, for one to ten of them.

use crate::{
    layout::{Edge, Overflow, Spread, SpreadParams},
    prelude::*,
    rules::Seat,
};

const PLATE: Size = Size::new(62, 28);
const MOST_WIDENING: i32 = 14;

/// One player's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chair {
    /// The portrait, name and count.
    pub plate: Rect,
    /// The edge that full-size cards lie along. In a crowd, small ones lie on the plate instead.
    pub edge: Option<Edge>,
}

impl Chair {
    /// The size of cards where there is no room for whole ones.
    pub const SMALL_CARD: Size = Size::new(11, 17);

    /// Everyone's place, clockwise from the bottom, on a canvas of 320x200.
    pub fn around_table(players: usize) -> Vec<Self> {
        let chair = |x, y, edge| Self {
            plate: Rect::at((x, y), PLATE),
            edge,
        };
        let (left, top, right) = (
            chair(19, 55, Some(Edge::Left)),
            chair(129, 19, Some(Edge::Top)),
            chair(239, 55, Some(Edge::Right)),
        );
        let mut chairs = vec![chair(2, 129, Some(Edge::Bottom))];
        match players.min(Seat::MOST) {
            0 | 1 => {}
            2 => chairs.push(top),
            3 => chairs.extend([left, right]),
            4 => chairs.extend([left, top, right]),
            players => {
                let rows: &[i32] = if players > 7 { &[68, 37] } else { &[58] };
                let across = (players - 1 - 2 * rows.len()) as i32;
                let step = (320 / across).min(80);
                chairs.extend(rows.iter().map(|&y| chair(1, y, None)));
                chairs.extend(
                    (0..across).map(|i| chair(129 + (2 * i + 1 - across) * step / 2, 3, None)),
                );
                chairs.extend(rows.iter().rev().map(|&y| chair(257, y, None)));
            }
        }
        chairs
    }

    /// Where the portrait goes.
    pub fn portrait(self) -> Rect {
        Rect::at(self.plate.corner() + (2, 2), (24, 24))
    }

    /// The rest of the plate.
    pub fn details(self) -> Rect {
        Rect::new(self.plate.x + 28, self.plate.y + 3, self.plate.w - 31, 23)
    }

    /// The same chair, with a plate that is wider for a name of `width`, as far as there is room.
    pub fn widened_for(mut self, width: i32) -> Self {
        let extra = (width - self.details().w).clamp(0, MOST_WIDENING);
        self.plate.x -= match self.edge {
            None => return self,
            Some(Edge::Right) => extra,
            Some(Edge::Top) => extra / 2,
            Some(_) => 0,
        };
        self.plate.w += extra;
        self
    }

    /// Where a remark of this size goes.
    pub fn bubble(self, size: Size) -> Rect {
        let plate = self.plate;
        let center = match self.edge {
            Some(Edge::Bottom) => Point::new(plate.center().x, plate.y - 7),
            Some(Edge::Top) => Point::new(plate.right() + 2 + size.w / 2, plate.center().y),
            Some(_) => Point::new(plate.center().x, plate.bottom() + 7),
            // In a crowd it lies on the plate, where it cannot be taken for a neighbour's.
            None => Point::new(plate.right() - 1 - size.w / 2, plate.bottom() - 5),
        };
        Rect::around(center, size).kept_within(Rect::from(Size::SCREEN).inset(1))
    }

    /// Its cards. Only the viewer's can be handled, and only if they show. Whole ones have the size `card`.
    pub fn hand(self, card: Size, face_up: bool) -> Zone {
        let spread = |max_width, max_gap, card_width, y, bounds| {
            let spread = Spread::new(SpreadParams {
                max_width,
                min_gap: 2,
                max_gap,
                card_width,
                y,
            });
            spread
                .unwrap_or_default()
                .overflow(Overflow::Stack)
                .within(bounds)
        };
        let small = |max_gap, room: Rect| {
            Zone::new(spread(room.w, max_gap, Self::SMALL_CARD.w, 0, room))
                .card_size(Self::SMALL_CARD)
        };
        let (plate, details) = (self.plate, self.details());
        let zone = match self.edge {
            Some(Edge::Bottom) if face_up => return own_hand(card),
            Some(Edge::Bottom) => return own_hand(card).face_down().inert(),
            // Only a sliver of a card shows at these edges, so faces come in beside the plate.
            Some(Edge::Top) if face_up => small(12, Rect::new(4, 1, 312, 17)),
            Some(_) if face_up => small(12, Rect::around(plate.center() - (0, 25), (92, 17))),
            Some(Edge::Top) => {
                Zone::new(spread(190, 11, card.w, 184, Size::SCREEN.into()).along(Edge::Top))
            }
            Some(edge) => {
                Zone::new(spread(104, 8, card.w, 124, Rect::new(0, 0, 320, 138)).along(edge))
            }
            None => small(
                if face_up { 10 } else { 4 },
                Rect::new(details.x, details.y + 6, 32, 17),
            ),
        };
        let zone = zone.named("opponent's hand").inert();
        if face_up { zone } else { zone.face_down() }
    }
}

fn own_hand(card: Size) -> Zone {
    let params = SpreadParams {
        card_width: card.w,
        ..SpreadParams::default()
    };
    Zone::new(Spread::new(params).unwrap_or_default()).named("hand")
}
