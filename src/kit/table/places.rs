//! Where cards, piles and seats are on the screen.

use super::{
    board::{Board, MIDDLE},
    hand::key_of,
};
use crate::{
    prelude::*,
    rules::{Focus, Name, Rules, Seat, Seen},
};

/// Where things are on the ready table in this frame, for [drawing over them](crate::kit::Game::with_over_painter).
/// Whatever is off the screen has no place.
pub struct Places<'a, R: Rules>(pub(super) &'a Board<R>);

impl<R: Rules> Places<'_, R> {
    /// What a card covers, if the viewer knows where it is.
    pub fn of_card(&self, card: R::Card) -> Option<Rect> {
        self.of_seen(&self.seen_by_key(card.key())?)
    }

    /// What a pile's top card covers, or its slot.
    pub fn of_pile(&self, name: impl Into<Name>) -> Option<Rect> {
        on_screen(self.0.table.top(self.0.zone_of(name.into())?))
    }

    /// A seat's plate.
    pub fn of_seat(&self, seat: Seat) -> Option<Rect> {
        let plate = self.0.plates.iter().find(|(own, _)| *own == seat);
        plate.map(|&(_, rect)| rect)
    }

    pub(super) fn of_seen(&self, seen: &Seen<R::Card>) -> Option<Rect> {
        let place = self.0.table.place_of(seen).filter(|place| !place.hidden)?;
        on_screen(place.bounds())
    }

    /// The place of an act's target, if that is a pile or a seat.
    pub(super) fn of_target(&self, target: Name) -> Option<Rect> {
        let seat = target.seat().filter(|&seat| target == seat.into());
        self.of_pile(target).or_else(|| self.of_seat(seat?))
    }

    pub(super) fn of_focus(&self, focus: &Focus) -> Option<Point> {
        let rect = match focus {
            Focus::Table => return Some(MIDDLE),
            Focus::Seat(seat) => self.of_seat(*seat),
            Focus::Card(key) => self.of_seen(&self.seen_by_key(*key)?),
            Focus::Pile(text) => {
                let mut names = self.0.view.piles().iter().map(|pile| pile.name);
                self.of_pile(names.find(|name| name.to_string() == *text)?)
            }
        };
        rect.map(Rect::center)
    }

    pub(super) fn seen_by_key(&self, key: u64) -> Option<Seen<R::Card>> {
        let mut cards = self.0.view.piles().iter().flat_map(|pile| &pile.cards);
        cards.find(|seen| key_of(seen) == Some(key)).copied()
    }

    /// What the cards that are face up cover. Of a stack, only the top one counts.
    pub(super) fn of_faces(&self) -> Vec<Rect> {
        let mut rects = Vec::new();
        for pile in self.0.view.piles() {
            let is_stacked = self
                .0
                .zone_of(pile.name)
                .is_some_and(|zone| self.0.table.is_stacked(zone));
            let shown = pile
                .cards
                .iter()
                .rev()
                .take(if is_stacked { 1 } else { usize::MAX });
            rects.extend(
                shown
                    .filter(|seen| seen.is_face_up)
                    .filter_map(|seen| self.of_seen(seen)),
            );
        }
        rects
    }
}

fn on_screen(rect: Rect) -> Option<Rect> {
    Some(rect).filter(|rect| !rect.intersection(Size::SCREEN.into()).is_empty())
}
