//! What a finger does that a mouse does not: it lifts a card before playing it, and it swipes.

use super::{
    board::Board,
    card::Card,
    item::Spot,
    motion::Time,
    pick::{Hit, pick},
    zone::ZoneId,
};
use crate::{Point, input::Device};

/// How far a finger goes along a hand before the lifted card follows it.
const SLIDE: i32 = 3;
/// How far it pulls a card out to carry it, and how far to play it by letting go.
const PULL: i32 = 12;
const PULL_TO_PLAY: i32 = 20;
/// A second tap this near another card may have been meant for that one: beside it, and above it.
const DOUBT: Point = Point::new(2, 4);

/// How a [`Table`](super::Table) takes a finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub(super) lifts: bool,
    pub(super) inspects: bool,
}

impl Touch {
    /// As a mouse: a tap clicks, and any slide drags. This is the default.
    pub const TAP: Self = Self {
        lifts: false,
        inspects: true,
    };
    /// For a thumb on a phone. In a hand, a tap or a slide lifts a card clear of the finger, and
    /// a second tap or a pull outwards clicks it. A swipe scrolls any zone that can scroll. Piles,
    /// columns, grids and selectable zones still take one tap.
    pub const LIFT: Self = Self {
        lifts: true,
        ..Self::TAP
    };

    /// For a game with nothing to inspect: a long touch is a tap like any other.
    pub const fn without_inspecting(self) -> Self {
        Self {
            inspects: false,
            ..self
        }
    }

    pub(super) fn lifts_in<C: Card>(self, board: &Board<C>, zone: ZoneId) -> bool {
        let rules = board.rules(zone);
        self.lifts
            && rules.lifts_clearly()
            && !rules.stacked
            && !rules.inert
            && rules.selectable.is_none()
    }
}

impl Default for Touch {
    fn default() -> Self {
        Self::TAP
    }
}

/// The directions of a hand: out of it, and along it.
#[derive(Clone, Copy)]
struct Axes {
    out: Point,
    along: Point,
}

impl Axes {
    fn of<C: Card>(board: &Board<C>, zone: ZoneId) -> Self {
        let out = board.rules(zone).layout.lift();
        Self {
            out,
            along: Point::new(-out.y, out.x),
        }
    }
}

/// How far `way` goes in the direction of `unit`.
fn part(way: Point, unit: Point) -> i32 {
    let x = way.x.saturating_mul(unit.x);
    x.saturating_add(way.y.saturating_mul(unit.y))
}

/// What a finger on a hand has just done.
pub(super) enum Motion {
    Nothing,
    Slid,
    /// It has pulled the lifted card out, holding it here.
    Pulled(Point),
}

/// A finger on a hand.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub zone: ZoneId,
    axes: Axes,
    /// Where it last was while it went along the hand.
    anchor: Point,
    /// Whether it came down on the part of a lifted card that stands clear of the hand.
    holds_card: bool,
    pub has_moved: bool,
}

impl Slide {
    pub fn begin<C: Card>(board: &Board<C>, spot: Spot, at: Point, was_lifted: bool) -> Self {
        let on_hand = board
            .item_at(spot)
            .is_some_and(|item| item.home.contains(at));
        Self {
            zone: spot.zone,
            axes: Axes::of(board, spot.zone),
            anchor: at,
            holds_card: was_lifted && !on_hand,
            has_moved: false,
        }
    }

    /// Whether a tap at the start was surely meant for the card `key`.
    pub fn is_sure_of<C: Card>(&self, board: &Board<C>, key: u64, now: Time) -> bool {
        let beside = self.axes.along * DOUBT.x;
        let beneath = self.anchor - self.axes.out * DOUBT.y;
        [self.anchor + beside, self.anchor - beside, beneath]
            .into_iter()
            .all(|at| pick(board, at, now).is_none_or(|hit| hit == Hit::Card(key)))
    }

    /// Only a steep move that starts on the hand is a pull, so that a slanted swipe plays nothing.
    pub fn move_to<C: Card>(&mut self, board: &Board<C>, to: Point, now: Time) -> Motion {
        if !self.has_moved && to.distance(self.anchor) < Device::Finger.slop() {
            return Motion::Nothing;
        }
        self.has_moved = true;
        let out = part(to - self.anchor, self.axes.out);
        let along = part(to - self.anchor, self.axes.along).saturating_abs();
        let is_steep = along <= out / 2;
        let starts_on_card = || matches!(pick(board, self.anchor, now), Some(Hit::Card(_)));
        if self.holds_card || (is_steep && out >= PULL && starts_on_card()) {
            return Motion::Pulled(self.anchor);
        }
        if is_steep || to.distance(self.anchor) < SLIDE {
            return Motion::Nothing;
        }
        self.anchor = to;
        Motion::Slid
    }

    /// The card at the finger's place along the hand, though the finger may have strayed off it.
    pub fn card<C: Card>(&self, board: &Board<C>) -> Option<u64> {
        let scroll = board.zones[self.zone].scroll;
        let from_top = board
            .items_in(self.zone)
            .rev()
            .map(|item| (item.card.key(), board.place_scrolled(item.spot, scroll)))
            .filter(|(_, place)| !place.hidden);
        let under = from_top
            .clone()
            .find(|(_, place)| place.contains(self.anchor));
        let level = from_top.clone().find(|(_, place)| {
            let off = part(place.rect.center() - self.anchor, self.axes.out);
            place.contains(self.anchor + self.axes.out * off)
        });
        under.or(level).map(|(key, _)| key)
    }

    /// Whether a pulled card that is let go at `at` has come far enough to be played.
    pub fn is_pulled_clear<C: Card>(&self, board: &Board<C>, at: Point) -> bool {
        part(at - self.anchor, self.axes.out) >= PULL_TO_PLAY
            && !board.drop_area(self.zone).contains(at)
    }
}

/// A finger that may scroll a zone, taking the cards along with it.
#[derive(Clone, Copy)]
pub(super) struct Swipe {
    zone: ZoneId,
    start: Point,
    first_scroll: usize,
    /// The way that the cards move as the zone scrolls on, and how far for each step.
    way: Point,
    step: i32,
    has_begun: bool,
}

impl Swipe {
    pub fn begin<C: Card>(board: &Board<C>, zone: ZoneId, start: Point) -> Option<Self> {
        if board.max_scroll(zone) == 0 {
            return None;
        }
        let shift = (0..board.count(zone)).find_map(|index| {
            let [before, after] =
                [0, 1].map(|scroll| board.place_scrolled(Spot { zone, index }, scroll));
            (!before.hidden && !after.hidden).then(|| after.rect.corner() - before.rect.corner())
        });
        // Where no card stays in sight, the zone turns pages.
        let page = Point::new(-board.size_in(zone).w, 0);
        let shift = shift.filter(|&shift| shift != Point::ZERO).unwrap_or(page);
        let way = if shift.x.unsigned_abs() >= shift.y.unsigned_abs() {
            Point::new(shift.x.signum(), 0)
        } else {
            Point::new(0, shift.y.signum())
        };
        Some(Self {
            zone,
            start,
            first_scroll: board.zones[zone].scroll,
            way,
            step: part(shift, way).max(1),
            has_begun: false,
        })
    }

    /// Scrolls the zone, and returns true, once the finger has gone mostly the way that it scrolls.
    pub fn move_to<C: Card>(&mut self, board: &mut Board<C>, to: Point) -> bool {
        let gone = part(to - self.start, self.way);
        let distance = to.distance(self.start);
        self.has_begun |= distance >= Device::Finger.slop() && gone.saturating_abs() == distance;
        if self.has_begun {
            let scroll = self
                .first_scroll
                .saturating_add_signed((gone / self.step) as isize);
            board.set_scroll(self.zone, scroll.min(board.max_scroll(self.zone)));
        }
        self.has_begun
    }
}
