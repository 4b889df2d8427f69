//! One card on the table: where it belongs, and how it is getting there.

use super::{
    badge::Badge,
    card::Look,
    motion::{MS, Ramp, Span, Time, WHOLE, between, place_between},
    zone::ZoneId,
};
use crate::{Point, layout::Place};

/// A zone and a place in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub zone: ZoneId,
    pub index: usize,
}

/// How high above the table a card is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Resting,
    PoppedOut,
    Flying,
    Held,
}

pub(super) struct Item<C> {
    pub card: C,
    /// Where the game last put it, and whether a zone still lists it.
    pub spot: Spot,
    pub listed: bool,
    /// Its spot as last arranged; `None` for a card that is new.
    pub arranged: Option<Spot>,
    pub from: Place,
    pub home: Place,
    pub flight: Span,
    /// The spot that it is flying from, if it is crossing the table.
    pub origin: Option<Spot>,
    pub face_up: bool,
    pub flip: Span,
    pub lift: Ramp,
    pub lift_step: Point,
    /// Whether it is popped out, and how far it has come upright, in `0..=WHOLE`.
    pub popped_out: bool,
    pub upright: Ramp,
    pub shake: Span,
    pub pop: Span,
    /// Its part in a shuffle, and how far it swings out.
    pub riffle: (Span, i32),
    pub look: Look,
    pub badges: Vec<Badge>,
    pub selected: bool,
    /// Whether it is in the player's grip.
    pub held: bool,
}

impl<C> Item<C> {
    pub fn new(card: C, spot: Spot) -> Self {
        Self {
            card,
            spot,
            listed: true,
            arranged: None,
            from: Place::default(),
            home: Place::default(),
            flight: Span::default(),
            origin: None,
            face_up: true,
            flip: Span::default(),
            lift: Ramp::default(),
            lift_step: Point::ZERO,
            popped_out: false,
            upright: Ramp::default(),
            shake: Span::default(),
            pop: Span::default(),
            riffle: (Span::default(), 0),
            look: Look::PLAIN,
            badges: Vec::new(),
            selected: false,
            held: false,
        }
    }

    /// Where it is, before any lift or shake.
    pub fn base(&self, now: Time) -> Place {
        place_between(self.from, self.home, self.flight.eased(now))
    }

    /// Whether it is scrolled out of sight, and not on its way there.
    pub fn is_hidden(&self, now: Time) -> bool {
        self.home.hidden && (self.from.hidden || now >= self.flight.end())
    }

    /// Where it is drawn.
    pub fn place(&self, now: Time) -> Place {
        const WOBBLE: [i32; 9] = [0, -3, 3, -2, 2, -1, 1, 0, 0];
        let wobble = WOBBLE[(self.shake.progress(now) * 8 / WHOLE) as usize];
        let t = self.riffle.0.progress(now);
        let swing = (i64::from(self.riffle.1) * 4 * t * (WHOLE - t) / (WHOLE * WHOLE)) as i32;
        let mut place = self.base(now);
        place.rect = place
            .rect
            .offset(self.lift_step * self.lift.at(now) + (wobble + swing, 0));
        if place.angle.0.unsigned_abs() < 90 {
            place.angle.0 = between(place.angle.0, 0, self.upright.at(now).into());
        }
        place
    }

    /// Whether `point` is on the card, or on the path by which it has lifted. Counting the path
    /// keeps a card from sliding out from under the pointer that lifted it.
    pub fn covers(&self, point: Point, now: Time) -> bool {
        let base = self.base(now);
        let on_path =
            || (0..=self.lift.at(now)).any(|step| base.contains(point - self.lift_step * step));
        !base.hidden && (on_path() || self.place(now).contains(point))
    }

    /// Whether the face shows now, and how much of the card's width, in `0..=WHOLE`.
    pub fn side(&self, now: Time) -> (bool, i64) {
        let turned = 2 * self.flip.progress(now) - WHOLE;
        (self.face_up == (turned >= 0), turned.abs())
    }

    /// The order of drawing, which is also the order of picking. A card that waits its turn stays
    /// in its old pile, and one in the air passes over the rest.
    pub fn depth(&self, now: Time) -> (Layer, Spot) {
        match self.origin {
            _ if self.held => (Layer::Held, self.spot),
            Some(origin) if now < self.flight.start => (Layer::Resting, origin),
            Some(_) if self.flight.progress(now) < WHOLE * 3 / 4 => (Layer::Flying, self.spot),
            _ if self.popped_out || self.is_popping(now) => (Layer::PoppedOut, self.spot),
            _ => (Layer::Resting, self.spot),
        }
    }

    pub fn start_shaking(&mut self, now: Time) {
        self.shake = Span {
            start: now,
            length: 320 * MS,
        };
    }

    /// Pops once it has landed.
    pub fn start_popping(&mut self, now: Time) {
        self.pop = Span {
            start: now.max(self.flight.end()),
            length: 300 * MS,
        };
    }

    pub fn is_popping(&self, now: Time) -> bool {
        (self.pop.start..self.pop.end()).contains(&now)
    }

    /// How many pixels a pop adds on each side.
    pub fn swelling(&self, now: Time) -> i32 {
        const SWELLING: [i32; 9] = [0, 3, 4, 3, 2, 1, 1, 0, 0];
        SWELLING[(self.pop.progress(now) * 8 / WHOLE) as usize]
    }

    pub fn rests_at(&self) -> Time {
        [self.flight, self.flip, self.shake, self.pop, self.riffle.0]
            .map(Span::end)
            .into_iter()
            .max()
            .unwrap_or(0)
    }
}
