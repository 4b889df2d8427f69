//! Where the table gets its cards from.

use crate::{
    games::uno::{self, Round, Seat},
    rules::{Seen, View},
};

pub type Shown = Seen<uno::Card>;

/// A round with its cards as they are to be shown: a seat's view, or in a replay, the round itself.
pub trait Source {
    fn round(&self) -> &Round;
    fn draw_pile(&self) -> Vec<Shown>;
    fn discard_pile(&self) -> Vec<Shown>;
    fn cards_of(&self, seat: Seat) -> Vec<Shown>;
}

impl Source for View<Round> {
    fn round(&self) -> &Round {
        self.state()
    }

    fn draw_pile(&self) -> Vec<Shown> {
        self.pile("pile").into()
    }

    fn discard_pile(&self) -> Vec<Shown> {
        self.pile("discards").into()
    }

    fn cards_of(&self, seat: Seat) -> Vec<Shown> {
        self.pile(("hand", seat.index())).into()
    }
}

impl Source for Round {
    fn round(&self) -> &Round {
        self
    }

    fn draw_pile(&self) -> Vec<Shown> {
        self.pile().iter().copied().map(Seen::open).collect()
    }

    fn discard_pile(&self) -> Vec<Shown> {
        self.discards().iter().copied().map(Seen::open).collect()
    }

    fn cards_of(&self, seat: Seat) -> Vec<Shown> {
        self.hand(seat).iter().copied().map(Seen::open).collect()
    }
}
