//! The motion that a game asks for, its speed, and whether anything is still moving.

use super::{
    Card, Table, ZoneId,
    item::Item,
    motion::{MS, Span, Time},
};
use crate::Pace;
use std::time::Duration;

/// How many of a zone's top cards swing out in a riffle.
const RIFFLED: usize = 8;
const SWING: Time = 260 * MS;
const BETWEEN_SWINGS: Time = 30 * MS;

impl<C: Card> Table<C> {
    /// Deals afresh. Call it before showing the dealt hands: each card that is then outside `pile`
    /// starts on it, and flies out in its turn.
    pub fn deal_from(&mut self, pile: ZoneId) {
        (self.dealing_from, self.shown) = (Some(pile), false);
        (self.carry, self.stale) = (None, true);
    }

    /// Riffles a zone's cards, with any that are about to be shown there, once they have arrived.
    /// Their order is the game's to change.
    pub fn riffle(&mut self, zone: ZoneId) {
        let (cards, reach) = (&self.zones[zone].cards, self.size_in(zone).w * 2 / 5);
        let start = cards
            .iter()
            .map(|&i| self.items[i].flight.end())
            .fold(self.clock.now(), Time::max);
        for (n, &i) in cards.iter().rev().enumerate() {
            let span = Span {
                start: start + n as Time * BETWEEN_SWINGS,
                length: SWING,
            };
            self.items[i].riffle = match n {
                _ if n >= RIFFLED || self.reduced_motion => Default::default(),
                _ => (span, if n % 2 == 0 { reach } else { -reach }),
            };
        }
        self.zones[zone].riffling_until = start + SWING;
        self.put_off_pause();
    }

    /// Shakes a card to say no.
    pub fn shake(&mut self, card: &C) {
        let start = self.clock.now();
        if let Some(item) = self.item_mut(card) {
            item.shake = Span {
                start,
                length: 320 * MS,
            };
        }
    }

    /// Sets the speed of all motion and pauses, from 0.1 to 20; 1 is normal.
    pub fn set_speed(&mut self, speed: f32) {
        self.clock.percent = ((speed * 100.0).round() as u32).clamp(10, 2000);
    }

    /// Makes cards arrive at once, with no flying, flipping or shaking. Pauses remain.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        self.reduced_motion = reduced;
    }

    /// Keeps the table [moving](Self::is_moving) for `length` after the cards come to rest: a
    /// bot's moment of thought, say. A move that is shown meanwhile puts it off, so it may come
    /// before or after [`show`](Self::show). It follows the speed and can be skipped.
    pub fn hold(&mut self, length: Duration) {
        self.pause = length.min(Duration::from_secs(3600)).as_micros() as Time;
        self.paused_until = self.cards_rest_at() + self.pause;
    }

    /// Starts a running pause again, from when the cards will rest.
    pub(super) fn put_off_pause(&mut self) {
        if self.clock.now() < self.paused_until {
            self.paused_until = self.cards_rest_at() + self.pause;
        }
    }

    /// Finishes all motion and any pause.
    pub fn skip(&mut self) {
        self.arrange();
        self.clock
            .skip_to(self.cards_rest_at().max(self.paused_until));
    }

    /// Whether cards are on their way or a pause is running. Lifting under the pointer does not count.
    pub fn is_moving(&self) -> bool {
        self.stale || self.clock.now() < self.cards_rest_at().max(self.paused_until)
    }

    /// Whether the table needs another frame. After any move it asks for one that begins at rest,
    /// so a game that acts when the table is not [moving](Self::is_moving) always gets its chance.
    pub fn pace(&self) -> Pace {
        let (now, hovered) = (self.clock.now(), self.hovered_spot());
        let lifting = |item: &Item<C>| {
            now < item.lift.span.end().max(item.upright.span.end())
                || item.lift.at(now) != self.lift_for(item, hovered)
        };
        Pace::busy_if(
            !self.began_at_rest
                || self.is_moving()
                || !self.queue.is_empty()
                || self.items.iter().any(lifting),
        )
    }

    fn cards_rest_at(&self) -> Time {
        self.items
            .iter()
            .map(Item::rests_at)
            .fold(self.clock.now(), Time::max)
    }
}
