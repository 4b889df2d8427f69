//! The cursor of the keyboard and the gamepad: where it can stop, and where each key takes it.

use super::{
    board::Board,
    card::Card,
    carry::Carry,
    item::Spot,
    zone::{Drag, ZoneId},
};
use crate::{
    Point,
    input::{Key, nearest_toward},
};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Cursor {
    pub spot: Option<Spot>,
    /// Whether the keys were used last. Only then does it show.
    pub shows: bool,
}

impl Cursor {
    /// Puts it as near to `to` as it can stop, and scrolls that into sight.
    pub fn move_to<C: Card>(&mut self, board: &mut Board<C>, to: Spot) {
        let to = self.nearest_stop(board, to);
        board.reveal(to);
        self.spot = Some(to);
    }

    /// Keeps to its card while that stays in the zone, or else to its place.
    pub fn follow<C: Card>(&mut self, board: &Board<C>) {
        let Some(spot) = self.spot else { return };
        let mut items = board.items.iter();
        let same_card =
            items.find(|item| item.arranged == Some(spot) && item.spot.zone == spot.zone);
        self.spot = Some(self.nearest_stop(board, same_card.map_or(spot, |item| item.spot)));
    }

    pub fn has_stops<C: Card>(&self, board: &Board<C>, zone: ZoneId) -> bool {
        !self.stops(board, zone).is_empty() && board.is_on_screen(zone)
    }

    /// The places in a zone that it can stop at.
    fn stops<C: Card>(&self, board: &Board<C>, zone: ZoneId) -> Range<usize> {
        let rules = board.rules(zone);
        let count = board.count(zone);
        if rules.inert {
            0..0
        } else if count == 0 {
            0..usize::from(rules.slot.is_some())
        } else if rules.stacked {
            count - 1..count
        } else if rules.drag == Drag::Run && self.shows {
            board.contents(zone).face_down.min(count - 1)..count
        } else {
            0..count
        }
    }

    fn nearest_stop<C: Card>(&self, board: &Board<C>, spot: Spot) -> Spot {
        let stops = self.stops(board, spot.zone);
        let index = spot.index.min(stops.end.saturating_sub(1)).max(stops.start);
        Spot { index, ..spot }
    }

    /// Where it was, or else the start of the zone that is most like a hand.
    pub fn starting_spot<C: Card>(&self, board: &Board<C>) -> Option<Spot> {
        let zones = board
            .zone_ids()
            .rev()
            .filter(|&zone| self.has_stops(board, zone));
        let hand = zones.max_by_key(|&zone| board.rules(zone).lift);
        self.spot
            .filter(|spot| self.has_stops(board, spot.zone))
            .or(hand.map(|zone| Spot { zone, index: 0 }))
    }

    /// Where `key` leads from `from`.
    pub fn destination<C: Card>(&self, board: &Board<C>, from: Spot, key: Key) -> Option<Spot> {
        let end_of = |zone| Spot {
            zone,
            index: usize::MAX,
        };
        match key {
            Key::Home => Some(Spot { index: 0, ..from }),
            Key::End => Some(end_of(from.zone)),
            Key::PageUp | Key::PageDown => {
                let zones = board.zone_ids().filter(|&zone| self.has_stops(board, zone));
                Some(end_of(cycle(zones, from.zone, key)))
            }
            _ => {
                let direction = key.direction()?;
                self.neighbour_in_zone(board, from, direction)
                    .or_else(|| self.neighbour_elsewhere(board, from, direction))
            }
        }
    }

    fn neighbour_in_zone<C: Card>(
        &self,
        board: &Board<C>,
        from: Spot,
        direction: Point,
    ) -> Option<Spot> {
        let layout = &board.rules(from.zone).layout;
        let mut contents = board.contents(from.zone);
        let now = contents.scroll;
        // Looking one step of scroll to either side finds the cards just out of sight.
        [now, now + 1, now.saturating_sub(1)]
            .into_iter()
            .find_map(|scroll| {
                contents.scroll = scroll;
                let center = |index| {
                    let place = layout.place(index, &contents);
                    (!place.hidden).then(|| place.rect.center())
                };
                let here = center(from.index)?;
                let in_line = |at: Point| {
                    let d = at - here;
                    (d.x.unsigned_abs() >= d.y.unsigned_abs()) == (direction.x != 0)
                };
                let centers = self
                    .stops(board, from.zone)
                    .filter_map(|index| Some((Spot { index, ..from }, center(index)?)))
                    .filter(|&(_, at)| in_line(at));
                nearest_toward(here, direction, centers)
            })
    }

    fn neighbour_elsewhere<C: Card>(
        &self,
        board: &Board<C>,
        from: Spot,
        direction: Point,
    ) -> Option<Spot> {
        let middle = |spot: Spot| {
            let item = board.item_at(spot);
            let rect = item.map_or_else(|| board.slot(spot.zone), |item| item.home.rect);
            rect.center().x
        };
        let zones = board.zone_ids().filter(|&zone| self.has_stops(board, zone));
        let zone = zone_toward(board, from.zone, direction, zones)?;
        self.stops(board, zone)
            .map(|index| Spot { zone, index })
            .filter(|&spot| board.item_at(spot).is_none_or(|item| !item.home.hidden))
            .rev()
            .min_by_key(|&spot| middle(spot).abs_diff(middle(from)))
    }
}

/// Where `key` takes cards that are carried by the keys.
pub(super) fn carry_destination<C: Card>(
    board: &Board<C>,
    carry: &Carry,
    key: Key,
) -> Option<Spot> {
    let at = carry.target?;
    if matches!(key, Key::Left | Key::Right) && carry.reorders(board, at.zone) {
        let index = at.index.saturating_add_signed(key.direction()?.x as isize);
        let index = index.min(carry.last_place(board, at.zone));
        return Some(Spot { index, ..at });
    }
    if key.direction().is_none() && !matches!(key, Key::PageUp | Key::PageDown) {
        return None;
    }
    let zones = board.zone_ids().filter(|&zone| {
        zone == carry.from.zone || (carry.takers.contains(&zone) && board.is_on_screen(zone))
    });
    let that_way = key
        .direction()
        .and_then(|direction| zone_toward(board, at.zone, direction, zones.clone()));
    let zone = that_way.unwrap_or_else(|| cycle(zones, at.zone, key));
    Some(carry.place_in(board, zone))
}

fn zone_toward<C: Card>(
    board: &Board<C>,
    from: ZoneId,
    direction: Point,
    zones: impl Iterator<Item = ZoneId>,
) -> Option<ZoneId> {
    let anchors = zones.map(|zone| (zone, board.slot(zone).center()));
    nearest_toward(board.slot(from).center(), direction, anchors)
}

/// The zone after `from` among `zones`, or for a key that goes back the one before it, going round.
fn cycle(
    mut zones: impl DoubleEndedIterator<Item = ZoneId> + Clone,
    from: ZoneId,
    key: Key,
) -> ZoneId {
    let all = zones.clone();
    let next = if matches!(key, Key::Right | Key::Down | Key::PageDown) {
        zones.find(|&zone| zone > from).or_else(|| all.min())
    } else {
        zones.rfind(|&zone| zone < from).or_else(|| all.max())
    };
    next.unwrap_or(from)
}
