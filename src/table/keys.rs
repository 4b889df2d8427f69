//! The keyboard and gamepad: a cursor that moves over cards and carries them.

use super::{Card, Drag, Event, Rule, Table, ZoneId, item::Spot, pointer::Hit};
use crate::{
    Point,
    input::{Button, Key, nearest_toward},
};
use std::ops::Range;

impl<C: Card> Table<C> {
    pub(super) fn on_key(&mut self, key: Key, rule: Rule<'_, C>) -> Option<Event<C>> {
        if self.carry.is_some() {
            return self.on_key_carrying(key, rule);
        }
        let acts = matches!(key, Key::Enter | Key::Space | Key::Char('i'));
        if !acts
            && key.direction().is_none()
            && !matches!(key, Key::Home | Key::End | Key::PageUp | Key::PageDown)
        {
            return None;
        }
        let pointed_at = self.hovered_spot();
        self.using_keys = true;
        let Some(cursor) = pointed_at.filter(|spot| self.has_stops(spot.zone)) else {
            // The first key only shows where the cursor is.
            self.move_cursor(self.starting_spot()?);
            return None;
        };
        self.cursor = Some(cursor);
        let hit = self
            .item_at(cursor)
            .map_or(Hit::Slot(cursor.zone), |item| Hit::Card(item.card.key()));
        let to = match key {
            Key::Space if self.pick_up(cursor, None) => return None,
            Key::Enter | Key::Space => return self.click(hit, Button::Primary),
            Key::Char(_) => return self.click(hit, Button::Secondary),
            Key::Home => Spot { index: 0, ..cursor },
            Key::End => Spot {
                index: usize::MAX,
                ..cursor
            },
            Key::PageUp | Key::PageDown => {
                let zones = self.zone_ids().filter(|&zone| self.has_stops(zone));
                Spot {
                    zone: cycle(zones, cursor.zone, key == Key::PageDown),
                    index: usize::MAX,
                }
            }
            _ => self.neighbour(cursor, key.direction()?)?,
        };
        self.move_cursor(to);
        None
    }

    fn on_key_carrying(&mut self, key: Key, rule: Rule<'_, C>) -> Option<Event<C>> {
        if key == Key::Escape {
            self.put_back();
        }
        let carry = self.carry.as_ref().filter(|carry| carry.grip.is_none())?;
        let at = carry.target?;
        let forward = matches!(key, Key::Right | Key::Down | Key::PageDown);
        let to = match key {
            Key::Enter | Key::Space => return self.let_go(rule),
            Key::Left | Key::Right if self.reorders(carry, at.zone) => {
                let index = at.index.saturating_add_signed(if forward { 1 } else { -1 });
                Spot {
                    index: index.min(self.last_place(carry, at.zone)),
                    ..at
                }
            }
            Key::Left | Key::Right | Key::Up | Key::Down | Key::PageUp | Key::PageDown => {
                let zones = self.zone_ids().filter(|&zone| {
                    zone == carry.from.zone
                        || (carry.takers.contains(&zone) && self.is_on_screen(zone))
                });
                let that_way = key
                    .direction()
                    .and_then(|direction| self.zone_toward(at.zone, direction, zones.clone()));
                self.place_in(
                    carry,
                    that_way.unwrap_or_else(|| cycle(zones, at.zone, forward)),
                )
            }
            _ => return None,
        };
        self.carry.as_mut()?.target = Some(to);
        self.reveal(to);
        self.stale = true;
        None
    }

    fn has_stops(&self, zone: ZoneId) -> bool {
        !self.stops(zone).is_empty() && self.is_on_screen(zone)
    }

    /// A zone off the canvas is for cards to come from and go to, and not for the player.
    fn is_on_screen(&self, zone: ZoneId) -> bool {
        let area = self.drop_area(zone);
        self.screen
            .is_none_or(|screen| !screen.intersection(area).is_empty())
    }

    /// The places in a zone that the cursor can stop at.
    fn stops(&self, zone: ZoneId) -> Range<usize> {
        let (rules, count) = (&self.zones[zone].zone, self.zones[zone].cards.len());
        match count {
            _ if rules.inert => 0..0,
            0 => 0..usize::from(rules.slot.is_some()),
            _ if rules.stacked => count - 1..count,
            _ if rules.drag == Drag::Run && self.using_keys => {
                self.contents(zone).face_down.min(count - 1)..count
            }
            _ => 0..count,
        }
    }

    pub(super) fn nearest_stop(&self, spot: Spot) -> Spot {
        let stops = self.stops(spot.zone);
        Spot {
            index: spot.index.min(stops.end.saturating_sub(1)).max(stops.start),
            ..spot
        }
    }

    /// Where the cursor was, or else the start of the zone that is most like a hand.
    fn starting_spot(&self) -> Option<Spot> {
        let zones = self.zone_ids().rev().filter(|&zone| self.has_stops(zone));
        let hand = zones
            .max_by_key(|&zone| self.zones[zone].zone.lift)
            .map(|zone| Spot { zone, index: 0 });
        self.cursor
            .filter(|spot| self.has_stops(spot.zone))
            .or(hand)
    }

    pub(super) fn step_cursor(&mut self, by: isize) {
        if let Some(from) = self.hovered_spot().or_else(|| self.starting_spot()) {
            self.using_keys = true;
            self.move_cursor(Spot {
                index: from.index.saturating_add_signed(by),
                ..from
            });
        }
    }

    pub(super) fn move_cursor(&mut self, to: Spot) {
        self.arrange();
        let to = self.nearest_stop(to);
        self.reveal(to);
        self.arrange();
        self.cursor = Some(to);
    }

    fn reveal(&mut self, spot: Spot) {
        let mut contents = self.contents(spot.zone);
        contents.count = contents.count.max(spot.index + 1);
        let (layout, now) = (&self.zones[spot.zone].zone.layout, contents.scroll);
        let shows = |&scroll: &usize| {
            contents.scroll = scroll;
            !layout.place(spot.index, &contents).hidden
        };
        let most = self.max_scroll(spot.zone) + 1;
        let scroll = (0..=most)
            .filter(shows)
            .min_by_key(|scroll| scroll.abs_diff(now))
            .unwrap_or(now);
        self.stale |= scroll != now;
        self.zones[spot.zone].scroll = scroll;
    }

    /// The next card of the zone that way, or else the nearest other zone.
    fn neighbour(&self, from: Spot, direction: Point) -> Option<Spot> {
        let center = |spot: Spot| {
            self.item_at(spot)
                .map_or_else(|| self.slot(spot.zone), |item| item.home.rect)
                .center()
        };
        self.neighbour_in_zone(from, direction).or_else(|| {
            let zones = self.zone_ids().filter(|&zone| self.has_stops(zone));
            let zone = self.zone_toward(from.zone, direction, zones)?;
            let shown = self
                .stops(zone)
                .map(|index| Spot { zone, index })
                .filter(|&s| self.item_at(s).is_none_or(|item| !item.home.hidden));
            shown
                .rev()
                .min_by_key(|&spot| center(spot).x.abs_diff(center(from).x))
        })
    }

    fn zone_toward(
        &self,
        from: ZoneId,
        direction: Point,
        zones: impl Iterator<Item = ZoneId>,
    ) -> Option<ZoneId> {
        let anchors = zones.map(|zone| (zone, self.slot(zone).center()));
        nearest_toward(self.slot(from).center(), direction, anchors)
    }

    fn neighbour_in_zone(&self, from: Spot, direction: Point) -> Option<Spot> {
        let layout = &self.zones[from.zone].zone.layout;
        let mut contents = self.contents(from.zone);
        let now = contents.scroll;
        // Looking one step of scroll to either side finds the cards just out of sight.
        [now, now + 1, now.saturating_sub(1)]
            .into_iter()
            .find_map(|scroll| {
                contents.scroll = scroll;
                let here = Some(layout.place(from.index, &contents))
                    .filter(|place| !place.hidden)?
                    .rect
                    .center();
                let places = self
                    .stops(from.zone)
                    .map(|index| (Spot { index, ..from }, layout.place(index, &contents)));
                let in_line = |at: Point| {
                    let d = at - here;
                    (d.x.unsigned_abs() >= d.y.unsigned_abs()) == (direction.x != 0)
                };
                let centers = places
                    .filter(|(_, place)| !place.hidden)
                    .map(|(spot, place)| (spot, place.rect.center()));
                nearest_toward(here, direction, centers.filter(|&(_, at)| in_line(at)))
            })
    }
}

/// The zone after `from` among `zones`, or the one before it, going round.
fn cycle(
    zones: impl DoubleEndedIterator<Item = ZoneId> + Clone,
    from: ZoneId,
    forward: bool,
) -> ZoneId {
    let next = match forward {
        true => zones
            .clone()
            .find(|&zone| zone > from)
            .or_else(|| zones.min()),
        false => zones
            .clone()
            .rfind(|&zone| zone < from)
            .or_else(|| zones.max()),
    };
    next.unwrap_or(from)
}
