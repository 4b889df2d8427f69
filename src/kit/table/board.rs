//! A view on a table: a zone for each pile, and a plate for each seat. It decides nothing.

use super::{ReadyTable, Spot, plates::draw_plate};
use crate::{
    kit::{Chair, Looks, Situation},
    layout::Pile,
    prelude::*,
    rules::{Name, Rules, Seat, Seen, SeenPile, Sight, View},
    table::Touch,
};
use std::rc::Rc;

const MIDDLE: Point = Point::new(160, 94);
/// Where a card from the hand can be dropped to play it.
const FIELD: Rect = Rect::new(70, 30, 180, 112);
const PROMPT: Point = Point::new(160, 148);
/// Where the prompt goes to be clear of a card that a finger has lifted, and in a game for one.
const RAISED_PROMPT: Point = Point::new(160, 128);
const LOW_PROMPT: Point = Point::new(160, 192);

pub(super) struct Board<R: Rules> {
    pub table: Table<Seen<R::Card>>,
    pub view: View<R>,
    pub field: ZoneId,
    /// The empty piles that a hint points to.
    pub lit_slots: Vec<Name>,
    design: Rc<ReadyTable<R>>,
    zones: Vec<(Name, ZoneId)>,
    dealer: ZoneId,
    chairs: Vec<Chair>,
    /// The seat at the bottom.
    bottom: Seat,
}

impl<R: Rules> Board<R> {
    pub fn new(design: &Rc<ReadyTable<R>>, view: View<R>, bottom: Seat) -> Self {
        let mut table = Table::new(design.art.clone());
        table.set_touch(Touch::LIFT.without_inspecting());
        let field = Zone::grid(FIELD).named("table");
        let field = table.add(if view.seats() > 1 {
            field
        } else {
            field.inert()
        });
        let middle = Rect::around(MIDDLE, design.art.size()).corner();
        let dealer = table.add(Zone::new(Pile::new(middle)).stacked().inert());
        let mut board = Self {
            table,
            field,
            lit_slots: Vec::new(),
            design: design.clone(),
            zones: Vec::new(),
            dealer,
            chairs: Chair::around_table(view.seats()),
            bottom,
            view,
        };
        board.lay_out();
        board.table.skip();
        board
    }

    pub fn show(&mut self, view: View<R>) {
        self.view = view;
        self.lay_out();
    }

    /// Shows a new round, with its cards coming from the first face-down pile or else the middle.
    pub fn deal(&mut self, view: View<R>) {
        self.show(view);
        let is_stock = |pile: &&SeenPile<R::Card>| {
            pile.sight == Sight::Nobody && pile.name.seat().is_none() && self.is_placed(pile.name)
        };
        let stock = self.view.piles().iter().find(is_stock);
        let stock = stock.and_then(|pile| self.zone_of(pile.name));
        self.table.deal_from(stock.unwrap_or(self.dealer));
        self.lay_out();
    }

    /// Shows the table at once from another seat.
    pub fn turn_to(&mut self, bottom: Seat, view: View<R>) {
        self.bottom = bottom;
        self.show(view);
        self.table.skip();
    }

    /// Whether `view` has other cards face up than those shown, or has them in other piles.
    pub fn would_change_faces(&self, view: &View<R>) -> bool {
        let faces = |view: &View<R>| -> Vec<_> {
            let piles = view.piles().iter();
            let cards = piles.flat_map(|pile| pile.cards.iter().map(|seen| (pile.name, *seen)));
            cards.filter(|(_, seen)| seen.is_face_up).collect()
        };
        faces(view) != faces(&self.view)
    }

    pub fn bottom(&self) -> Seat {
        self.bottom
    }

    pub fn zone_of(&self, name: Name) -> Option<ZoneId> {
        let found = self.zones.iter().find(|(own, _)| *own == name);
        found.map(|&(_, zone)| zone)
    }

    pub fn pile_in(&self, zone: ZoneId) -> Option<Name> {
        let found = self.zones.iter().find(|(_, own)| *own == zone);
        found.map(|&(name, _)| name)
    }

    /// The zone of the hand at the bottom.
    pub fn hand(&self) -> Option<ZoneId> {
        self.zone_of(("hand", self.bottom.index()).into())
    }

    fn is_placed(&self, name: Name) -> bool {
        self.design.rank_of(name).is_some()
    }

    fn chair_of(&self, seat: Seat) -> Option<Chair> {
        let seats = self.chairs.len();
        let place = (seat.index() + seats - self.bottom.index()) % seats;
        (seat.index() < seats).then(|| self.chairs[place])
    }

    fn lay_out(&mut self) {
        let mut piles: Vec<&SeenPile<R::Card>> = self.view.piles().iter().collect();
        // Later zones are drawn on top: the game's own in its order, and then the hands.
        // Among those before the seats, the first seat's is the nearest.
        let is_first_seats = |name: Name| self.chairs.len() > 1 && name.seat() == Some(Seat(0));
        let rank = |name: Name| self.design.rank_of(name).unwrap_or(usize::MAX);
        piles.sort_by_key(|pile| (rank(pile.name), is_first_seats(pile.name)));
        for &(name, zone) in &self.zones {
            if piles.iter().all(|pile| pile.name != name) {
                self.table.clear(zone);
            }
        }
        for pile in piles {
            let zone = self.zone_for(pile).named(pile.name.to_string());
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
            let mut cards = pile.cards.clone();
            if pile.name.kind == "hand" && cards.iter().all(|seen| seen.is_face_up) {
                let key = |card: &R::Card| self.design.sorting.map_or(0, |key| key(card));
                cards.sort_by_key(|seen| seen.card.map(|card| (key(&card), card)));
            }
            self.table.show(id, cards);
        }
    }

    fn zone_for(&self, pile: &SeenPile<R::Card>) -> Zone {
        let size = self.design.art.size();
        let chair = pile.name.seat().and_then(|seat| self.chair_of(seat));
        if let Some(rank) = self.design.rank_of(pile.name) {
            return self.design.places[rank].1(Spot {
                number: pile.name.number() as i32,
                front: Rect::around(chair.map_or(MIDDLE, front_of), size).corner(),
            });
        }
        if let Some(chair) = chair.filter(|_| pile.name.kind == "hand") {
            let is_open = pile.sight == Sight::Everyone || self.view.seat() == pile.name.seat();
            return chair.hand(size, is_open);
        }
        // A pile with no place lies off the screen, behind its owner if it has one.
        let way = chair.map_or(Point::new(0, -30), |chair| front_of(chair) - MIDDLE);
        let corner = Rect::around(MIDDLE + way * 9, size).corner();
        Zone::new(Pile::new(corner).thickness(0)).inert()
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, now: &Situation<'_, R>) {
        let design = &self.design;
        frame.canvas.draw(&now.looks().backdrop, Point::ZERO);
        if let Some(paint) = &design.painter {
            paint(&mut frame.canvas, &self.view);
        }
        for seat in Seat::all(self.chairs.len()).filter(|_| self.chairs.len() > 1) {
            if let Some(chair) = self.chair_of(seat) {
                draw_plate(&mut frame.canvas, design, now, seat, chair);
            }
        }
        frame.draw_table(&mut self.table);
        for zone in self.lit_slots.iter().filter_map(|&pile| self.zone_of(pile)) {
            let slot = self.table.slot(zone);
            frame.canvas.rounded_outline(slot, Color::LIME);
            frame.canvas.rounded_outline(slot.inset(1), Color::LIME);
        }
    }

    /// Where the line that says what is going on lies.
    pub fn prompt_plate(&self, text: &str, looks: &Looks) -> Rect {
        match (self.chairs.len(), self.table.lifted()) {
            (1, _) => Rect::around(
                LOW_PROMPT,
                ((looks.theme.rich().width(text) + 12).min(310), 13),
            ),
            (_, Some(_)) => looks.prompt_plate(text, RAISED_PROMPT),
            (_, None) => looks.prompt_plate(text, PROMPT),
        }
    }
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
