//! A view on a table: a zone for each pile, and a plate for each seat. It decides nothing.

use super::{
    Places, ReadyTable, Spot,
    hand::{HandOrder, key_of},
    layout::ControlLayout,
    plates::{Plate, draw_plate, draw_status, plate_of},
};
use crate::{
    kit::{Chair, Situation},
    layout::{Pile, SpreadParams},
    prelude::*,
    rules::{Hideable, Name, Rules, Seat, Seen, SeenPile, Sight, View},
    sort::sort_by_key,
    table::Touch,
};
use std::rc::Rc;

pub(super) const MIDDLE: Point = Point::new(160, 94);

pub(super) struct Board<R: Rules> {
    pub table: Table<Seen<R::Card>>,
    pub view: View<R>,
    pub field: ZoneId,
    pub controls: ControlLayout,
    /// The empty piles that a hint points to.
    pub lit_slots: Vec<Name>,
    /// The keys of the viewer's cards as they have arranged them, if they have.
    pub arranged: Vec<u64>,
    /// Each seat's plate as it was last drawn.
    pub plates: Vec<(Seat, Rect)>,
    design: Rc<ReadyTable<R>>,
    zones: Vec<(Name, ZoneId)>,
    dealer: ZoneId,
    chairs: Vec<Chair>,
    /// The seat at the bottom.
    bottom: Seat,
}

/// What is shown.
impl<R: Rules> Board<R> {
    pub fn new(design: &Rc<ReadyTable<R>>, now: &Situation<'_, R>) -> Self {
        let view = now.view().clone();
        let mut table = Table::new(design.art.clone());
        table.set_touch(Touch::LIFT);
        table.set_colors(now.looks().marks);
        let middle = Rect::around(MIDDLE, design.art.size()).corner();
        let mut board = Self {
            field: table.add(off_screen(middle)),
            dealer: table.add(Zone::new(Pile::new(middle)).stacked().inert()),
            table,
            controls: ControlLayout::new(None, view.seats()),
            lit_slots: Vec::new(),
            arranged: now.arrangement().to_vec(),
            plates: Vec::new(),
            design: design.clone(),
            zones: Vec::new(),
            chairs: Chair::around_table(view.seats()),
            bottom: now.bottom(),
            view,
        };
        board.lay_out();
        board.table.skip();
        board
    }

    /// Shows the view that `now` has. From another seat than before, that is at once.
    pub fn show(&mut self, now: &Situation<'_, R>) {
        let has_turned = std::mem::replace(&mut self.bottom, now.bottom()) != now.bottom();
        self.view = now.view().clone();
        self.arranged = now.arrangement().to_vec();
        self.lay_out();
        if has_turned {
            self.table.skip();
        }
    }

    /// Shows a new round, with its cards coming from the first face-down pile or else the middle.
    pub fn deal(&mut self, now: &Situation<'_, R>) {
        self.show(now);
        let is_stock = |pile: &&SeenPile<R::Card>| {
            pile.sight == Sight::Nobody && pile.name.seat().is_none() && self.is_in_sight(pile.name)
        };
        let stock = self.view.piles().iter().find(is_stock);
        let stock = stock.and_then(|pile| self.zone_of(pile.name));
        self.table.deal_from(stock.unwrap_or(self.dealer));
        self.lay_out();
    }

    /// Puts the viewer's hand in the order of `keys`, or with none, in the game's.
    pub fn arrange(&mut self, keys: Vec<u64>) {
        self.arranged = keys;
        self.lay_out();
    }

    /// A game without plates still has them while the player `is_choosing_seat`.
    pub fn draw(&mut self, frame: &mut Frame<'_>, now: &Situation<'_, R>, is_choosing_seat: bool) {
        let design = self.design.clone();
        let canvas = &mut frame.canvas;
        canvas.draw(&now.looks().backdrop, Point::ZERO);
        if let Some(paint) = &design.painter {
            paint(canvas, &self.view, now.looks());
        }
        draw_status(canvas, &design, now);
        let has_plates = self.chairs.len() > 1 || design.note.is_some();
        let seats = Seat::all(self.chairs.len()).filter(|_| has_plates);
        let plates: Vec<_> = seats
            .filter_map(|seat| Some(plate_of(&design, now, seat, self.chair_of(seat)?)))
            .collect();
        let shown = plates
            .iter()
            .filter(|_| now.offers().plates || is_choosing_seat);
        for plate in shown.clone().filter(|plate| !self.is_under_hand(plate)) {
            draw_plate(canvas, now, plate);
        }
        self.plates = plates
            .iter()
            .map(|plate| (plate.seat, plate.chair.plate))
            .collect();

        frame.draw_table(&mut self.table);
        let canvas = &mut frame.canvas;
        shown.for_each(|plate| plate.draw_tag(canvas, now.looks()));
        design
            .chips_in(self.view.state())
            .draw(canvas, &now.looks().theme, |seat| self.chair_of(seat));
        for zone in self.lit_slots.iter().filter_map(|&pile| self.zone_of(pile)) {
            let slot = self.table.slot(zone);
            canvas.rounded_outline(slot, now.looks().marks.allowed);
            canvas.rounded_outline(slot.inset(1), now.looks().marks.allowed);
        }
        if let Some(paint) = &design.over_painter {
            paint(canvas, &self.view, &Places(self), now.looks());
        }
    }
}

/// Where things are.
impl<R: Rules> Board<R> {
    /// Whether `view` has other cards face up than those shown, or has them in other piles.
    pub fn would_change_faces(&self, view: &View<R>) -> bool {
        let faces = |view: &View<R>| -> Vec<_> {
            let piles = view.piles().iter();
            let cards = piles.flat_map(|pile| pile.cards.iter().map(|seen| (pile.name, *seen)));
            cards.filter(|(_, seen)| seen.is_face_up).collect()
        };
        faces(view) != faces(&self.view)
    }

    pub fn zone_of(&self, name: Name) -> Option<ZoneId> {
        let found = self.zones.iter().find(|(own, _)| *own == name);
        found.map(|&(_, zone)| zone)
    }

    pub fn pile_in(&self, zone: ZoneId) -> Option<Name> {
        let found = self.zones.iter().find(|(_, own)| *own == zone);
        found.map(|&(name, _)| name)
    }

    /// Whether a pile has a place on the screen.
    pub fn is_in_sight(&self, name: Name) -> bool {
        Places(self).of_pile(name).is_some()
    }

    /// The zone of the hand at the bottom.
    pub fn hand(&self) -> Option<ZoneId> {
        self.zone_of(("hand", self.bottom.index()).into())
    }

    /// The keys of that hand's cards, from left to right.
    pub fn hand_keys(&self) -> Vec<u64> {
        let cards = self
            .hand()
            .into_iter()
            .flat_map(|hand| self.table.cards(hand));
        cards.filter_map(key_of).collect()
    }

    /// Whether the game has laid a seat's hand over its portrait, as at a showdown.
    fn is_under_hand(&self, plate: &Plate) -> bool {
        let hand = self.view.pile(("hand", plate.seat.index())).iter();
        let cards = hand
            .filter_map(|seen| Places(self).of_seen(seen))
            .reduce(Rect::union);
        cards.is_some_and(|cards| cards.contains(plate.chair.portrait().center()))
    }

    fn steps_from_bottom(&self, seat: Seat) -> Option<usize> {
        let seats = self.chairs.len();
        (seat.index() < seats).then(|| (seat.index() + seats - self.bottom.index()) % seats)
    }

    fn chair_of(&self, seat: Seat) -> Option<Chair> {
        let mut chair = self.chairs[self.steps_from_bottom(seat)?];
        if seat == self.bottom {
            chair.plate = chair.plate.offset(self.controls.shift);
        }
        Some(chair)
    }
}

/// Laying out.
impl<R: Rules> Board<R> {
    fn lay_out(&mut self) {
        let mut piles: Vec<&SeenPile<R::Card>> = self.view.piles().iter().collect();
        // Later zones are drawn on top: the game's own in its order, and then the hands.
        // Among those before the seats, the first seat's is the nearest.
        let is_first_seats = |name: Name| self.chairs.len() > 1 && name.seat() == Some(Seat(0));
        let rank = |name: Name| self.design.rank_of(name).unwrap_or(usize::MAX);
        sort_by_key(&mut piles, |pile| {
            (
                rank(pile.name),
                pile.name.kind == "hand",
                is_first_seats(pile.name),
            )
        });
        for &(name, zone) in &self.zones {
            if piles.iter().all(|pile| pile.name != name) {
                self.table.clear(zone);
                self.table.set_zone(zone, off_screen(Point::new(0, -999)));
            }
        }
        for pile in piles {
            let (zone, cards) = self.zone_and_cards(pile);
            let zone = zone.named(pile.name.to_string());
            let id = match self.zone_of(pile.name) {
                Some(id) => {
                    self.table.set_zone(id, zone);
                    id
                }
                None => {
                    let id = self.table.add(zone);
                    self.zones.push((pile.name, id));
                    id
                }
            };
            self.table.show(id, cards);
        }

        let hand = self.hand().map(|hand| self.table.slot(hand));
        self.controls = ControlLayout::new(hand, self.chairs.len());
        let field = Zone::grid(self.controls.field()).named("table");
        let field = if self.controls.is_patience {
            field.inert()
        } else {
            field
        };
        self.table.set_zone(self.field, field);
        let (design, state) = (&self.design, self.view.state());
        self.table.set_badges(|seen, _| {
            let face = seen.card.filter(|_| seen.is_face_up);
            face.map_or_else(Vec::new, |card| design.badges_of(state, card))
        });
    }

    /// A pile's zone, and its cards in the order that they lie there.
    fn zone_and_cards(&self, pile: &SeenPile<R::Card>) -> (Zone, Vec<Seen<R::Card>>) {
        let zone = self.zone_for(pile);
        let is_open_hand =
            pile.name.kind == "hand" && pile.cards.iter().all(|seen| seen.is_face_up);
        let Some(seat) = pile.name.seat().filter(|_| is_open_hand) else {
            return (zone, pile.cards.clone());
        };
        let is_own = Some(seat) == self.view.seat();
        let is_arranged = is_own && self.view.outcome().is_none();
        let order = HandOrder::arranged(&pile.cards, &self.arranged).filter(|_| is_arranged);
        let order = order.unwrap_or_else(|| {
            HandOrder::usual(&self.design, self.view.state(), seat, &pile.cards)
        });
        let zone = zone.grouped(order.group_starts);
        (if is_own { zone.reorderable() } else { zone }, order.cards)
    }

    fn zone_for(&self, pile: &SeenPile<R::Card>) -> Zone {
        let size = self.design.art.size();
        let seat = pile.name.seat();
        let chair = seat.and_then(|seat| self.chair_of(seat));
        let spot = Spot {
            number: pile.name.number() as i32,
            front: Rect::around(chair.map_or(MIDDLE, front_of), size).corner(),
            from_bottom: seat
                .and_then(|seat| self.steps_from_bottom(seat))
                .unwrap_or(0),
        };
        if let Some(zone) = self.design.zone_for(pile.name, spot, self.view.state()) {
            return zone;
        }
        if let Some(chair) = chair.filter(|_| pile.name.kind == "hand") {
            let is_open = pile.sight == Sight::Everyone || self.view.seat() == seat;
            let has_text =
                |seen: &Seen<R::Card>| seen.card.is_some_and(|card| !card.text().is_empty());
            let is_read = self.design.goes_by_names || pile.cards.iter().any(has_text);
            if is_open && seat == Some(self.bottom) && is_read {
                return hand_to_be_read(size);
            }
            return chair.hand(size, is_open);
        }
        // A pile with no place lies off the screen, behind its owner if it has one.
        let way = chair.map_or(Point::new(0, -30), |chair| front_of(chair) - MIDDLE);
        off_screen(Rect::around(MIDDLE + way * 9, size).corner())
    }
}

fn off_screen(corner: Point) -> Zone {
    Zone::new(Pile::new(corner).thickness(0)).inert()
}

/// A hand of cards that are told apart by their names, and not by a corner.
fn hand_to_be_read(card: Size) -> Zone {
    let params = SpreadParams {
        card_width: card.w,
        max_gap: card.w + 1,
        ..SpreadParams::default()
    };
    Zone::new(Spread::new(params).unwrap_or_default()).pop_out()
}

/// The middle of a card that lies in front of `chair`.
fn front_of(chair: Chair) -> Point {
    let way = match chair.edge {
        Some(Edge::Bottom) => Point::new(0, 18),
        Some(Edge::Top) => Point::new(0, -18),
        Some(Edge::Left) => Point::new(-44, 0),
        Some(_) => Point::new(44, 0),
        None => {
            let way = chair.plate.center() - MIDDLE;
            Point::new(way.x * 3 / 5, way.y / 3)
        }
    };
    MIDDLE + way
}
