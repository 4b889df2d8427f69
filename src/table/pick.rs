//! What lies under a point: a card, an empty slot or a scroll arrow.

use super::{board::Board, card::Card, item::Spot, motion::Time, zone::ZoneId};
use crate::{Point, Rect};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hit {
    Card(u64),
    Slot(ZoneId),
    /// A scroll arrow, and the way that it scrolls.
    Arrow(ZoneId, isize),
}

/// A scroll arrow that has cards behind it.
pub(super) struct Arrow {
    pub rect: Rect,
    pub step: isize,
    pub hidden: usize,
}

/// What is on top at `point`. A stack answers with its top card, and an inert card hides what it covers.
pub(super) fn pick<C: Card>(board: &Board<C>, point: Point, now: Time) -> Option<Hit> {
    for zone in board.live_zones().rev() {
        if let Some(arrow) = arrows(board, zone).find(|arrow| arrow.rect.contains(point)) {
            return Some(Hit::Arrow(zone, arrow.step));
        }
    }
    let mut from_top = board.order.iter().rev().filter_map(|&i| board.items.get(i));
    let item = from_top.find(|item| {
        item.listed && !item.held && now >= item.flight.start && item.covers(point, now)
    });
    let Some(item) = item else {
        let mut slots = board
            .live_zones()
            .rev()
            .filter(|&zone| board.shows_slot(zone));
        return slots
            .find(|&zone| board.slot(zone).contains(point))
            .map(Hit::Slot);
    };
    let rules = board.rules(item.spot.zone);
    if rules.inert {
        return None;
    }
    let top = board.items_in(item.spot.zone).next_back();
    let answering = top.filter(|_| rules.stacked).unwrap_or(item);
    Some(Hit::Card(answering.card.key()))
}

/// The place of a card or a slot that was hit.
pub(super) fn spot_of<C: Card>(board: &Board<C>, hit: Hit) -> Option<Spot> {
    match hit {
        Hit::Card(key) => board.spot_of(key),
        Hit::Slot(zone) => Some(Spot { zone, index: 0 }),
        Hit::Arrow(..) => None,
    }
}

/// How many cards are scrolled out of sight before those that show, and after them.
pub(super) fn hidden_in<C: Card>(board: &Board<C>, zone: ZoneId) -> (usize, usize) {
    let items = board.items_in(zone);
    let before = items.clone().take_while(|item| item.home.hidden).count();
    (
        before,
        items.filter(|item| item.home.hidden).count() - before,
    )
}

pub(super) fn arrows<C: Card>(
    board: &Board<C>,
    zone: ZoneId,
) -> impl Iterator<Item = Arrow> + use<C> {
    let (before, after) = hidden_in(board, zone);
    let rects = if before + after > 0 {
        board
            .rules(zone)
            .layout
            .scroll_arrows(&board.contents(zone))
    } else {
        None
    };
    let arrow = |rect, step, hidden| Arrow { rect, step, hidden };
    rects
        .into_iter()
        .flat_map(move |[back, on]| [arrow(back, -1, before), arrow(on, 1, after)])
        .filter(|arrow| arrow.hidden > 0)
}
