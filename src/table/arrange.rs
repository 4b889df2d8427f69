//! Working out where each card belongs, and sending it there.

use super::{
    Card, Table, ZoneId,
    item::{Item, Layer, Spot},
    motion::{MS, Span, Time, WHOLE},
};
use crate::layout::{Contents, Place};
use std::cmp::Reverse;

const CROSSING: Time = 380 * MS;
const REFLOW: Time = 220 * MS;
const FLIP: Time = 220 * MS;
const LIFT: Time = 110 * MS;

impl<C: Card> Table<C> {
    /// Records that `card` is at `spot`, and returns its item; `None` if the zone has it already.
    pub(super) fn enlist(&mut self, card: &C, spot: Spot) -> Option<usize> {
        let i = *self.by_key.entry(card.key()).or_insert_with(|| {
            self.items.push(Item {
                listed: false,
                ..Item::new(card.clone(), spot)
            });
            self.items.len() - 1
        });
        let item = &mut self.items[i];
        let taken_from = item.listed.then_some(item.spot.zone);
        if taken_from == Some(spot.zone) {
            return None;
        }
        self.stale |= item.card.face_up() != card.face_up();
        item.card.clone_from(card);
        (item.spot, item.listed) = (spot, true);
        if let Some(zone) = taken_from {
            let cards = &mut self.zones[zone].cards;
            cards.retain(|&other| other != i);
            cards
                .iter()
                .enumerate()
                .for_each(|(index, &other)| self.items[other].spot.index = index);
        }
        Some(i)
    }

    /// Brings homes and the order of drawing up to date.
    pub(super) fn arrange(&mut self) {
        if std::mem::take(&mut self.stale) {
            let listed = self.items.len();
            self.forget_unlisted();
            self.check_carry();
            self.follow_cursor();
            let dealer = self.gather_for_deal();
            let departures = self.departures(dealer);
            let mut moved = listed != self.items.len();
            for zone in self.zone_ids() {
                let changed = self.arrange_zone(zone, &departures);
                if changed && self.clock.now() < self.zones[zone].riffling_until {
                    self.riffle(zone);
                }
                moved |= changed;
            }
            if moved {
                self.began_at_rest = false;
                self.put_off_pause();
            }
        }
        self.shown = false;
        let (now, items) = (self.clock.now(), &self.items);
        self.order.clear();
        self.order.extend(
            self.zones
                .iter()
                .flat_map(|state| &state.cards)
                .filter(|&&i| !items[i].is_hidden(now)),
        );
        self.order
            .sort_unstable_by_key(|&i| (items[i].depth(now), i));
    }

    fn forget_unlisted(&mut self) {
        if self.items.iter().all(|item| item.listed) {
            return;
        }
        self.items.retain(|item| item.listed);
        self.by_key.clear();
        for (i, item) in self.items.iter().enumerate() {
            self.by_key.insert(item.card.key(), i);
            self.zones[item.spot.zone].cards[item.spot.index] = i;
        }
    }

    /// Keeps the cursor on its card while that stays in the zone, or else on its place.
    fn follow_cursor(&mut self) {
        let Some(cursor) = self.cursor else { return };
        let same_card = self
            .items
            .iter()
            .find(|item| item.arranged == Some(cursor) && item.spot.zone == cursor.zone);
        self.cursor = Some(self.nearest_stop(same_card.map_or(cursor, |item| item.spot)));
    }

    /// If a deal is due, puts its cards back on its pile and returns that.
    fn gather_for_deal(&mut self) -> Option<ZoneId> {
        let pile = self.dealing_from.take_if(|_| self.shown)?;
        let mut dealt: Vec<usize> = (0..self.items.len())
            .filter(|&i| self.items[i].spot.zone != pile)
            .collect();
        dealt.sort_by_key(|&i| Reverse((self.items[i].spot.index, self.items[i].spot.zone)));
        let (left, contents) = (
            self.zones[pile].cards.len(),
            Contents::new(self.items.len(), self.size_in(pile)),
        );
        self.items.iter_mut().for_each(|item| {
            *item = Item {
                look: item.look,
                ..Item::new(item.card.clone(), item.spot)
            }
        });
        for (i, index) in dealt.into_iter().zip(left..) {
            let item = &mut self.items[i];
            item.home = self.zones[pile].zone.layout.place(index, &contents);
            (item.arranged, item.face_up) = (Some(Spot { zone: pile, index }), false);
        }
        Some(pile)
    }

    /// When each item sets off. Cards leave a stack one by one from the top, after any other move.
    fn departures(&self, dealer: Option<ZoneId>) -> Vec<Time> {
        let now = self.clock.now();
        let mut departures = vec![now; self.items.len()];
        let leaving = |(i, item): (usize, &Item<C>)| {
            Some((item.arranged.filter(|old| old.zone != item.spot.zone)?, i))
        };
        let (mut dealt, others): (Vec<_>, Vec<_>) = self
            .items
            .iter()
            .enumerate()
            .filter_map(leaving)
            .partition(|(old, _)| self.zones[old.zone].zone.stacked || Some(old.zone) == dealer);
        dealt.sort_by_key(|&(old, _)| (old.zone, Reverse(old.index)));
        for batch in dealt.chunk_by(|a, b| a.0.zone == b.0.zone) {
            let between_stacks = batch
                .iter()
                .all(|&(_, i)| self.zones[self.items[i].spot.zone].zone.stacked);
            let budget = if between_stacks { 300 * MS } else { 2000 * MS };
            let step = (budget / batch.len() as Time).min(110 * MS);
            let first = if others.is_empty() {
                now
            } else {
                now + CROSSING * 2 / 3
            };
            batch
                .iter()
                .zip(0..)
                .for_each(|(&(_, i), n)| departures[i] = first + n * step);
        }
        departures
    }

    /// Returns whether any card has come, changed places or turned over.
    fn arrange_zone(&mut self, zone: ZoneId, departures: &[Time]) -> bool {
        let mut contents = self.contents(zone);
        let gap = self.gap_in(zone);
        contents.count += usize::from(gap.is_some_and(|gap| gap.vacated.is_none()));
        contents.scroll = contents
            .scroll
            .min(self.zones[zone].zone.layout.max_scroll(&contents));
        self.zones[zone].scroll = contents.scroll;
        let reduced = self.reduced_motion;
        let now = self.clock.now();
        let span = |start: Time, length: Time| {
            if reduced {
                Span {
                    start: now,
                    length: 0,
                }
            } else {
                Span { start, length }
            }
        };

        let mut changed = false;
        for index in 0..self.zones[zone].cards.len() {
            let (i, held) = (
                self.zones[zone].cards[index],
                self.held_place(Spot { zone, index }),
            );
            let rules = &self.zones[zone].zone;
            let home = held.unwrap_or_else(|| {
                rules
                    .layout
                    .place(gap.map_or(index, |gap| gap.shift(index)), &contents)
            });
            let item = &mut self.items[i];
            let face_up = item.card.face_up() && !rules.face_down;
            let follows_pointer = held.is_some()
                && self
                    .carry
                    .as_ref()
                    .is_some_and(|carry| carry.grip.is_some());
            let changed_zone = item.arranged.is_some_and(|old| old.zone != zone);
            let here = item.base(now);
            changed |= item.arranged != Some(item.spot) || face_up != item.face_up;

            if item.arranged.is_none() || follows_pointer {
                (item.from, item.flight, item.origin) = (home, Span::default(), None);
            } else if changed_zone || (item.held && held.is_none()) {
                let waiting_at = item.origin.filter(|_| now < item.flight.start);
                (item.from, item.lift) = (lifted(here, item, now), Default::default());
                (item.flight, item.origin) =
                    (span(departures[i], CROSSING), waiting_at.or(item.arranged));
                item.selected &= !changed_zone;
                item.riffle = Default::default();
            } else if home != item.home && now > item.flight.start {
                item.origin = item.origin.filter(|_| item.depth(now).0 == Layer::Flying);
                (item.from, item.flight) = (here, span(now, REFLOW));
            } else if home != item.home && item.flight.length == 0 {
                (item.from, item.flight) = (here, span(now, REFLOW));
            }
            if face_up != item.face_up && item.arranged.is_some() {
                // Turning back in mid-flip carries on from the same width.
                let left = (item.flip.end() - now).clamp(0, FLIP);
                let start = if left > 0 {
                    now - left
                } else {
                    item.flight.start.max(now)
                };
                item.flip = span(start, FLIP);
            }
            (item.home, item.face_up, item.held) = (home, face_up, held.is_some());
            (item.arranged, item.lift_step) = (Some(item.spot), rules.layout.lift());
        }
        changed
    }

    /// Sends each card to the height that hover, selection and its look call for.
    pub(super) fn raise(&mut self) {
        let hovered = self.hovered_spot();
        let span = Span {
            start: self.clock.now(),
            length: if self.reduced_motion { 0 } else { LIFT },
        };
        for i in 0..self.items.len() {
            let height = self.lift_for(&self.items[i], hovered);
            let item = &mut self.items[i];
            item.popped_out =
                hovered == Some(item.spot) && self.zones[item.spot.zone].zone.pops_out;
            item.lift.send(height, span);
            item.upright
                .send(i32::from(item.popped_out) * WHOLE as i32, span);
        }
    }

    pub(super) fn lift_for(&self, item: &Item<C>, hovered: Option<Spot>) -> i32 {
        let full = self.zones[item.spot.zone].zone.lift;
        match item {
            _ if item.held || self.clock.now() < item.flight.start => 0,
            _ if hovered == Some(item.spot) => full,
            _ if item.selected => full * 2 / 3,
            _ if item.look.raised => (full + 2) / 3,
            _ => 0,
        }
    }
}

fn lifted<C>(mut place: Place, item: &Item<C>, now: Time) -> Place {
    place.rect = place.rect.offset(item.lift_step * item.lift.at(now));
    place
}
