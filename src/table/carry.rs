//! Cards in the player's grip, by pointer or by keys: where they are, and where they would land.

use super::{Card, Drag, Event, Move, Rule, Table, ZoneId, item::Spot};
use crate::{Point, Rect, layout::Place};

pub(super) struct Carry {
    pub key: u64,
    pub from: Spot,
    pub count: usize,
    /// From the first card's corner to the pointer; `None` when carrying by keys.
    pub grip: Option<Point>,
    /// The first card, when it follows the pointer.
    pub rect: Rect,
    /// Where a drop would go, and whether it would be taken.
    pub target: Option<Spot>,
    pub allowed: bool,
    /// The other zones that would take the cards.
    pub takers: Vec<ZoneId>,
}

/// The room that a reorderable zone makes for a carried card.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    at: usize,
    /// The card's own place, if it comes from this zone.
    pub vacated: Option<usize>,
}

impl Gap {
    pub fn shift(self, index: usize) -> usize {
        let closed = index - usize::from(self.vacated.is_some_and(|vacated| index > vacated));
        closed + usize::from(closed >= self.at)
    }
}

impl<C: Card> Table<C> {
    /// Picks up the card at `from`, with any run on it, if its zone allows.
    pub(super) fn pick_up(&mut self, from: Spot, pointer: Option<Point>) -> bool {
        let (Some(item), Some(count)) = (self.item_at(from), self.run_length(from)) else {
            return false;
        };
        let rect = Rect::at(
            item.place(self.clock.now()).rect.corner(),
            self.size_in(from.zone),
        );
        let (key, grip) = (item.card.key(), pointer.map(|at| at - rect.corner()));
        self.carry = Some(Carry {
            key,
            from,
            count,
            grip,
            rect,
            target: Some(from),
            allowed: true,
            takers: Vec::new(),
        });
        self.stale = true;
        true
    }

    fn run_length(&self, from: Spot) -> Option<usize> {
        let state = &self.zones[from.zone];
        let above = state.cards.len().checked_sub(from.index)?;
        match state.zone.drag {
            _ if state.zone.inert => None,
            Drag::Top if above == 1 => Some(1),
            Drag::Any => Some(1),
            Drag::Run if self.item_at(from)?.card.face_up() => Some(above),
            _ => None,
        }
    }

    /// Follows the carried card if the game has shifted it, and lets go if the game has taken it.
    pub(super) fn check_carry(&mut self) {
        let Some(mut carry) = self.carry.take() else {
            return;
        };
        let spot = self.by_key.get(&carry.key).map(|&i| self.items[i].spot);
        if let Some(spot) =
            spot.filter(|s| s.zone == carry.from.zone && self.run_length(*s) == Some(carry.count))
        {
            carry.from = spot;
            carry.target = carry.target.map(|to| match self.zones[to.zone].zone.inert {
                true => spot,
                false => Spot {
                    index: to.index.min(self.last_place(&carry, to.zone)),
                    ..to
                },
            });
            self.carry = Some(carry);
        }
    }

    pub(super) fn put_back(&mut self) {
        self.stale |= self.carry.take().is_some();
    }

    /// Ends the carry, with whatever [`aim`](Self::aim) has been highlighting.
    pub(super) fn let_go(&mut self, rule: Rule<'_, C>) -> Option<Event<C>> {
        self.aim(rule);
        let carry = self.carry.take()?;
        self.stale = true;
        let proposal = self.proposal(&carry, carry.target.filter(|&to| to != carry.from)?)?;
        if carry.allowed {
            return Some(Event::Dropped(proposal));
        }
        self.shake(&proposal.card);
        Some(Event::Refused(proposal))
    }

    fn proposal(&self, carry: &Carry, to: Spot) -> Option<Move<C>> {
        let (card, from) = (self.item_at(carry.from)?.card.clone(), carry.from);
        Some(Move {
            card,
            count: carry.count,
            from: from.zone,
            from_index: from.index,
            to: to.zone,
            to_index: to.index,
        })
    }

    fn allows(&self, carry: &Carry, to: Spot, rule: Rule<'_, C>) -> bool {
        to.zone == carry.from.zone
            || self
                .proposal(carry, to)
                .is_some_and(|proposal| rule(&proposal))
    }

    pub(super) fn reorders(&self, carry: &Carry, zone: ZoneId) -> bool {
        self.zones[zone].zone.reorderable && carry.count == 1
    }

    /// The last place in `zone` that the cards could take.
    pub(super) fn last_place(&self, carry: &Carry, zone: ZoneId) -> usize {
        self.zones[zone].cards.len()
            - if zone == carry.from.zone {
                carry.count
            } else {
                0
            }
    }

    /// The place in `zone` that the cards would take from where they are.
    pub(super) fn place_in(&self, carry: &Carry, zone: ZoneId) -> Spot {
        let last = self.last_place(carry, zone);
        let index = match carry.grip {
            Some(_) if self.reorders(carry, zone) => {
                let mut contents = self.contents(zone);
                contents.count = last + 1;
                let places = (0..=last)
                    .map(|index| (index, self.zones[zone].zone.layout.place(index, &contents)));
                let distance = |place: Place| {
                    let d = place.rect.center() - carry.rect.center();
                    (i64::from(d.x).pow(2)).saturating_add(i64::from(d.y).pow(2))
                };
                places
                    .filter(|(_, place)| !place.hidden)
                    .min_by_key(|&(_, place)| distance(place))
                    .map_or(last, |(index, _)| index)
            }
            _ if zone == carry.from.zone => carry.from.index,
            _ => last,
        };
        Spot { zone, index }
    }

    /// Decides where the carried cards would land. Highlight and drop both use the result.
    pub(super) fn aim(&mut self, rule: Rule<'_, C>) {
        let Some(mut carry) = self.carry.take() else {
            return;
        };
        let before = (carry.rect, carry.target, carry.allowed);
        if let (Some(grip), Some(pointer)) = (carry.grip, self.pointer) {
            carry.rect = Rect::at(pointer - grip, carry.rect.size());
        }
        carry.takers.clear();
        let (live, home) = (
            self.zone_ids().filter(|&zone| !self.zones[zone].zone.inert),
            carry.from.zone,
        );
        let pointed_at = |zone: ZoneId| {
            self.pointer
                .is_some_and(|at| self.drop_area(zone).contains(at))
        };
        let aimed_elsewhere = live.clone().any(|zone| zone != home && pointed_at(zone));
        let mut best: Option<((bool, bool, usize), Spot)> = None;
        for zone in live {
            let to = self.place_in(&carry, zone);
            let allowed = self.allows(&carry, to, rule);
            if allowed && zone != home {
                carry.takers.push(zone);
            }
            let area = self.drop_area(zone);
            let overlap = area.intersection(carry.rect).size().area();
            // Brushing a zone does not outweigh pointing at another, and the cards' own zone has to be pointed at.
            let brushed = 4 * overlap < area.size().area().min(carry.rect.size().area());
            let meant = pointed_at(zone) || (zone != home && !(brushed && aimed_elsewhere));
            let rank = (allowed && meant, pointed_at(zone), overlap);
            if overlap > 0 && best.is_none_or(|(top, _)| rank > top) {
                best = Some((rank, to));
            }
        }
        if carry.grip.is_some() {
            carry.target = best.map(|(_, to)| to);
        }
        carry.allowed = carry.target.is_some_and(|to| self.allows(&carry, to, rule));
        self.stale |= before != (carry.rect, carry.target, carry.allowed);
        self.carry = Some(carry);
    }

    pub(super) fn drop_area(&self, zone: ZoneId) -> Rect {
        let rules = &self.zones[zone].zone;
        let contents = self.contents(zone);
        let last = rules
            .layout
            .place(contents.count.saturating_sub(1), &contents)
            .bounds();
        rules
            .drop_area
            .unwrap_or_else(|| rules.layout.area(contents.card).union(last))
    }

    pub(super) fn gap_in(&self, zone: ZoneId) -> Option<Gap> {
        let carry = self
            .carry
            .as_ref()
            .filter(|carry| carry.allowed && self.reorders(carry, zone))?;
        let at = carry.target.filter(|to| to.zone == zone)?.index;
        Some(Gap {
            at,
            vacated: (zone == carry.from.zone).then_some(carry.from.index),
        })
    }

    /// Where the card at `spot` is held, if it is among those carried.
    pub(super) fn held_place(&self, spot: Spot) -> Option<Place> {
        let carry = self
            .carry
            .as_ref()
            .filter(|carry| carry.from.zone == spot.zone)?;
        spot.index
            .checked_sub(carry.from.index)
            .filter(|&above| above < carry.count)?;
        let (layout, contents) = (&self.zones[spot.zone].zone.layout, self.contents(spot.zone));
        let along = layout.place(spot.index, &contents).rect.corner()
            - layout.place(carry.from.index, &contents).rect.corner();
        let first = match carry.target {
            Some(to) if carry.grip.is_none() => {
                let (rules, mut contents) = (&self.zones[to.zone].zone, self.contents(to.zone));
                contents.count = self.last_place(carry, to.zone) + carry.count;
                let hover = if rules.lift > 4 {
                    rules.layout.lift() * rules.lift
                } else {
                    Point::new(3, 3)
                };
                rules.layout.place(to.index, &contents).rect.offset(hover)
            }
            _ => carry.rect,
        };
        Some(Place::new(first.offset(along)))
    }
}
