//! Cards in the player's grip, by pointer or by keys: where they are, and where they would land.

use super::{
    board::Board,
    card::Card,
    event::Move,
    item::Spot,
    motion::Time,
    zone::{Drag, ZoneId},
};
use crate::{Point, Rect, layout::Place};

/// The game's say on a move.
pub(super) type Rule<'a, C> = &'a dyn Fn(&Move<C>) -> bool;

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

/// How many cards come with the one at `from`, if its zone lets it be picked up.
fn run_length<C: Card>(board: &Board<C>, from: Spot) -> Option<usize> {
    let rules = Some(board.rules(from.zone)).filter(|rules| !rules.inert)?;
    let above = board.count(from.zone).checked_sub(from.index)?;
    match rules.drag {
        Drag::Top if above == 1 => Some(1),
        Drag::Any => Some(1),
        Drag::Run if board.item_at(from)?.card.face_up() => Some(above),
        _ => None,
    }
}

impl Carry {
    /// Picks up the card at `from`, with any run on it, if its zone allows.
    pub fn pick_up<C: Card>(
        board: &Board<C>,
        from: Spot,
        pointer: Option<Point>,
        now: Time,
    ) -> Option<Self> {
        let item = board.item_at(from)?;
        let rect = Rect::at(item.place(now).rect.corner(), board.size_in(from.zone));
        Some(Self {
            key: item.card.key(),
            from,
            count: run_length(board, from)?,
            grip: pointer.map(|at| at - rect.corner()),
            rect,
            target: Some(from),
            allowed: true,
            takers: Vec::new(),
        })
    }

    /// Follows the carried card if the game has shifted it; `None` if the game has taken it.
    pub fn follow<C: Card>(mut self, board: &Board<C>) -> Option<Self> {
        let spot = board.spot_of(self.key)?;
        if spot.zone != self.from.zone || run_length(board, spot) != Some(self.count) {
            return None;
        }
        self.from = spot;
        self.target = self.target.map(|to| {
            if board.rules(to.zone).inert {
                return spot;
            }
            let index = to.index.min(self.last_place(board, to.zone));
            Spot { index, ..to }
        });
        Some(self)
    }

    pub fn proposal<C: Card>(&self, board: &Board<C>, to: Spot) -> Option<Move<C>> {
        Some(Move {
            card: board.item_at(self.from)?.card.clone(),
            count: self.count,
            from: self.from.zone,
            from_index: self.from.index,
            to: to.zone,
            to_index: to.index,
        })
    }

    fn may_go<C: Card>(&self, board: &Board<C>, to: Spot, rule: Rule<'_, C>) -> bool {
        to.zone == self.from.zone || self.proposal(board, to).is_some_and(|drop| rule(&drop))
    }

    pub fn reorders<C: Card>(&self, board: &Board<C>, zone: ZoneId) -> bool {
        board.rules(zone).reorderable && self.count == 1
    }

    /// The last place in `zone` that the cards could take.
    pub fn last_place<C: Card>(&self, board: &Board<C>, zone: ZoneId) -> usize {
        let own = if zone == self.from.zone {
            self.count
        } else {
            0
        };
        board.count(zone) - own
    }

    /// The place in `zone` that the cards would take from where they are.
    pub fn place_in<C: Card>(&self, board: &Board<C>, zone: ZoneId) -> Spot {
        let index = if self.grip.is_some() && self.reorders(board, zone) {
            self.nearest_place(board, zone)
        } else if zone == self.from.zone {
            self.from.index
        } else {
            self.last_place(board, zone)
        };
        Spot { zone, index }
    }

    fn nearest_place<C: Card>(&self, board: &Board<C>, zone: ZoneId) -> usize {
        let last = self.last_place(board, zone);
        let mut contents = board.contents(zone);
        contents.count = last + 1;
        let distance = |place: Place| {
            let d = place.rect.center() - self.rect.center();
            (i64::from(d.x).pow(2)).saturating_add(i64::from(d.y).pow(2))
        };
        (0..=last)
            .map(|index| (index, board.rules(zone).layout.place(index, &contents)))
            .filter(|(_, place)| !place.hidden)
            .min_by_key(|&(_, place)| distance(place))
            .map_or(last, |(index, _)| index)
    }

    /// Decides where the cards would land, and returns whether that or their place has changed.
    /// Highlight and drop both use the result.
    pub fn aim<C: Card>(
        &mut self,
        board: &Board<C>,
        pointer: Option<Point>,
        rule: Rule<'_, C>,
    ) -> bool {
        let before = (self.rect, self.target, self.allowed);
        if let (Some(grip), Some(pointer)) = (self.grip, pointer) {
            self.rect = Rect::at(pointer - grip, self.rect.size());
        }
        self.takers.clear();
        let home = self.from.zone;
        let pointed_at = |zone| pointer.is_some_and(|at| board.drop_area(zone).contains(at));
        let aimed_elsewhere = board
            .live_zones()
            .any(|zone| zone != home && pointed_at(zone));
        let mut best: Option<((bool, bool, usize), Spot)> = None;
        for zone in board.live_zones() {
            let to = self.place_in(board, zone);
            let allowed = self.may_go(board, to, rule);
            if allowed && zone != home {
                self.takers.push(zone);
            }
            let area = board.drop_area(zone);
            let overlap = area.intersection(self.rect).size().area();
            // Brushing a zone does not outweigh pointing at another, and the cards' own zone has to be pointed at.
            let brushed = 4 * overlap < area.size().area().min(self.rect.size().area());
            let meant = pointed_at(zone) || (zone != home && !(brushed && aimed_elsewhere));
            let rank = (allowed && meant, pointed_at(zone), overlap);
            if overlap > 0 && best.is_none_or(|(top, _)| rank > top) {
                best = Some((rank, to));
            }
        }
        if self.grip.is_some() {
            self.target = best.map(|(_, to)| to);
        }
        self.allowed = self.target.is_some_and(|to| self.may_go(board, to, rule));
        before != (self.rect, self.target, self.allowed)
    }

    pub fn gap_in<C: Card>(&self, board: &Board<C>, zone: ZoneId) -> Option<Gap> {
        let to = self.target.filter(|to| to.zone == zone)?;
        (self.allowed && self.reorders(board, zone)).then(|| Gap {
            at: to.index,
            vacated: (zone == self.from.zone).then_some(self.from.index),
        })
    }

    /// Where the card at `spot` is held, if it is among those carried.
    pub fn held_place<C: Card>(&self, board: &Board<C>, spot: Spot) -> Option<Place> {
        let run = self.from.index..self.from.index + self.count;
        if spot.zone != self.from.zone || !run.contains(&spot.index) {
            return None;
        }
        let contents = board.contents(spot.zone);
        let corner = |index| {
            board
                .rules(spot.zone)
                .layout
                .place(index, &contents)
                .rect
                .corner()
        };
        let first = match self.target {
            Some(to) if self.grip.is_none() => self.hovering_over(board, to),
            _ => self.rect,
        };
        Some(Place::new(
            first.offset(corner(spot.index) - corner(self.from.index)),
        ))
    }

    /// Where the keys hold the first card.
    fn hovering_over<C: Card>(&self, board: &Board<C>, to: Spot) -> Rect {
        let rules = board.rules(to.zone);
        let mut contents = board.contents(to.zone);
        contents.count = self.last_place(board, to.zone) + self.count;
        let hover = if rules.lifts_clearly() {
            rules.layout.lift() * rules.lift
        } else {
            Point::new(3, 3)
        };
        rules.layout.place(to.index, &contents).rect.offset(hover)
    }
}
