//! Working out where each card belongs, and sending it there.

use super::{
    board::Board,
    card::Card,
    carry::Carry,
    item::{Item, Layer, Spot},
    motion::{MS, Span, Time},
    timeline::Timeline,
    zone::ZoneId,
};
use crate::{
    layout::{Contents, Place},
    sort::sort_by_key,
};
use std::cmp::Reverse;

const CROSSING: Time = 380 * MS;
const REFLOW: Time = 220 * MS;
const FLIP: Time = 220 * MS;
/// The longest wait between cards that leave a stack together.
const BETWEEN_CARDS: Time = 110 * MS;
/// How long all of them may take to set off: for another stack, and for anywhere else.
const RESTACKING: Time = 300 * MS;
const DEALING: Time = 2000 * MS;
/// How many of a zone's top cards swing out in a riffle.
const RIFFLED: usize = 8;
const SWING: Time = 260 * MS;
const BETWEEN_SWINGS: Time = 30 * MS;

/// A deal that has been asked for.
pub(super) struct Deal {
    pub pile: ZoneId,
    /// The zones that it fills, if not all.
    pub only: Option<Vec<ZoneId>>,
    /// Whether a zone has been shown since, which it waits for.
    pub is_due: bool,
}

impl Deal {
    fn fills(&self, zone: ZoneId) -> bool {
        zone != self.pile && self.only.as_ref().is_none_or(|only| only.contains(&zone))
    }
}

/// Sends every card towards its home. Those of a `deal` start from its pile.
/// Returns whether any card has come, changed places or turned over.
pub(super) fn arrange<C: Card>(
    board: &mut Board<C>,
    timeline: &Timeline,
    carry: Option<&Carry>,
    deal: Option<&Deal>,
) -> bool {
    if let Some(deal) = deal {
        gather(board, deal);
    }
    let dealer = deal.map(|deal| deal.pile);
    let departures = departures(board, dealer, timeline.now());
    let mut moved = false;
    for zone in board.zone_ids() {
        let changed = arrange_zone(board, zone, timeline, carry, &departures);
        if changed && timeline.now() < board.zones[zone].riffling_until {
            riffle(board, zone, timeline);
        }
        moved |= changed;
    }
    moved
}

/// Puts the cards that are to be dealt back on their pile.
fn gather<C: Card>(board: &mut Board<C>, deal: &Deal) {
    let pile = deal.pile;
    let mut dealt: Vec<usize> = (0..board.items.len())
        .filter(|&i| deal.fills(board.items[i].spot.zone))
        .collect();
    sort_by_key(&mut dealt, |&i| {
        Reverse((board.items[i].spot.index, board.items[i].spot.zone))
    });
    let left = board.count(pile);
    let contents = Contents::new(left + dealt.len(), board.size_in(pile));
    let is_involved = |zone| zone == pile || deal.fills(zone);
    for item in board
        .items
        .iter_mut()
        .filter(|item| is_involved(item.spot.zone))
    {
        *item = Item {
            look: item.look,
            badges: std::mem::take(&mut item.badges),
            ..Item::new(item.card.clone(), item.spot)
        };
    }
    for (i, index) in dealt.into_iter().zip(left..) {
        let item = &mut board.items[i];
        item.home = board.zones[pile].zone.layout.place(index, &contents);
        item.arranged = Some(Spot { zone: pile, index });
        item.face_up = false;
    }
}

/// When each item sets off. Cards leave a stack one by one from the top, after any other move.
fn departures<C: Card>(board: &Board<C>, dealer: Option<ZoneId>, now: Time) -> Vec<Time> {
    let mut departures = vec![now; board.items.len()];
    let leaving = board.items.iter().enumerate().filter_map(|(i, item)| {
        let old = item.arranged.filter(|old| old.zone != item.spot.zone)?;
        Some((old, i))
    });
    let (mut dealt, others): (Vec<_>, Vec<_>) =
        leaving.partition(|(old, _)| board.rules(old.zone).stacked || Some(old.zone) == dealer);
    sort_by_key(&mut dealt, |&(old, _)| (old.zone, Reverse(old.index)));
    let first = if others.is_empty() {
        now
    } else {
        now + CROSSING * 2 / 3
    };
    for batch in dealt.chunk_by(|a, b| a.0.zone == b.0.zone) {
        let between_stacks = batch
            .iter()
            .all(|&(_, i)| board.rules(board.items[i].spot.zone).stacked);
        let budget = if between_stacks { RESTACKING } else { DEALING };
        let step = (budget / batch.len() as Time).min(BETWEEN_CARDS);
        for (&(_, i), n) in batch.iter().zip(0..) {
            departures[i] = first + n * step;
        }
    }
    departures
}

fn arrange_zone<C: Card>(
    board: &mut Board<C>,
    zone: ZoneId,
    timeline: &Timeline,
    carry: Option<&Carry>,
    departures: &[Time],
) -> bool {
    let gap = carry.and_then(|carry| carry.gap_in(board, zone));
    let mut contents = board.contents(zone);
    contents.count += usize::from(gap.is_some_and(|gap| gap.vacated.is_none()));
    contents.scroll = contents
        .scroll
        .min(board.rules(zone).layout.max_scroll(&contents));
    board.zones[zone].scroll = contents.scroll;

    let mut changed = false;
    for index in 0..board.count(zone) {
        let held = carry.and_then(|carry| carry.held_place(board, Spot { zone, index }));
        let i = board.zones[zone].cards[index];
        let rules = &board.zones[zone].zone;
        let place = gap.map_or(index, |gap| gap.shift(index));
        let item = &mut board.items[i];
        let mut home = held.unwrap_or_else(|| rules.layout.place(place, &contents));
        if item.look.sideways && held.is_none() {
            home.angle.0 += 90;
        }
        let face_up = item.card.face_up() && !rules.face_down;
        let follows_pointer = held.is_some() && carry.is_some_and(|carry| carry.grip.is_some());
        let changed_zone = item.arranged.is_some_and(|old| old.zone != zone);
        changed |= item.arranged != Some(item.spot) || face_up != item.face_up;

        if item.arranged.is_none() || follows_pointer {
            (item.from, item.flight, item.origin) = (home, Span::default(), None);
        } else if changed_zone || (item.held && held.is_none()) {
            cross(item, departures[i], timeline);
            item.selected &= !changed_zone;
        } else if home != item.home {
            reflow(item, timeline);
        }
        if face_up != item.face_up && item.arranged.is_some() {
            flip(item, timeline);
        }
        item.home = home;
        item.face_up = face_up;
        item.held = held.is_some();
        item.arranged = Some(item.spot);
        item.lift_step = rules.layout.lift();
    }
    changed
}

/// Starts a flight across the table.
fn cross<C>(item: &mut Item<C>, departure: Time, timeline: &Timeline) {
    let now = timeline.now();
    let waiting_at = item.origin.filter(|_| now < item.flight.start);
    let here = item.base(now);
    item.from = Place {
        rect: here.rect.offset(item.lift_step * item.lift.at(now)),
        ..here
    };
    item.lift = Default::default();
    item.flight = timeline.span(departure, CROSSING);
    item.origin = waiting_at.or(item.arranged);
    item.riffle = Default::default();
}

/// Starts a short move to a new home in the same zone. A card that has yet to set off needs none.
fn reflow<C>(item: &mut Item<C>, timeline: &Timeline) {
    let now = timeline.now();
    if now > item.flight.start {
        item.origin = item.origin.filter(|_| item.depth(now).0 == Layer::Flying);
    } else if item.flight.length > 0 {
        return;
    }
    item.from = item.base(now);
    item.flight = timeline.span(now, REFLOW);
}

/// Turning back in mid-flip carries on from the same width.
fn flip<C>(item: &mut Item<C>, timeline: &Timeline) {
    let now = timeline.now();
    let left = (item.flip.end() - now).clamp(0, FLIP);
    let start = if left > 0 {
        now - left
    } else {
        item.flight.start.max(now)
    };
    item.flip = timeline.span(start, FLIP);
}

/// Swings a zone's top cards out to either side, once they have arrived.
pub(super) fn riffle<C: Card>(board: &mut Board<C>, zone: ZoneId, timeline: &Timeline) {
    let reach = board.size_in(zone).w * 2 / 5;
    let arrivals = board.items_in(zone).map(|item| item.flight.end());
    let start = arrivals.fold(timeline.now(), Time::max);
    for (n, &i) in board.zones[zone].cards.iter().rev().enumerate() {
        let span = Span {
            start: start + n as Time * BETWEEN_SWINGS,
            length: SWING,
        };
        board.items[i].riffle = if n >= RIFFLED || timeline.reduced_motion {
            Default::default()
        } else {
            (span, if n % 2 == 0 { reach } else { -reach })
        };
    }
    board.zones[zone].riffling_until = start + SWING;
}
