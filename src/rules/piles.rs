//! How a game tells the engine where its cards are, and who may see them.

use super::Seat;
use crate::{
    standard::{PlayingCard, Suit},
    table::Card,
};
use std::fmt;

/// A card that can be kept from a seat. Twins must differ in their [key](Card::key), and in order.
pub trait Hideable: Card + Copy + Ord + Send + Sync + 'static {
    /// What stands in for every hidden card in a [view's state](super::View::state).
    const HIDDEN: Self;

    /// All that is written on it besides its name, as plain text, for when it is inspected.
    fn text(&self) -> String {
        String::new()
    }
}

impl Hideable for PlayingCard {
    const HIDDEN: Self = Self {
        suit: Suit::Clubs,
        rank: Self::JOKER,
        pack: u8::MAX,
        face_up: false,
    };
}

/// The name of a pile or of a choice: a word, a number or both, as in `stock`, `3` or `hand-2`.
/// A `&str`, a `usize` and a pair of them each convert to one, and so does a [`Seat`], as `seat-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// The word, which may be empty.
    pub kind: &'static str,
    number: Option<u32>,
}

impl Name {
    /// The number, or 0 if it has none.
    pub fn number(self) -> usize {
        self.number.unwrap_or(0) as usize
    }

    /// The seat that has its number, if it has one that a seat could.
    pub fn seat(self) -> Option<Seat> {
        let number = self
            .number
            .filter(|&number| (number as usize) < Seat::MOST)?;
        Some(Seat(number as u8))
    }
}

impl From<&'static str> for Name {
    fn from(kind: &'static str) -> Self {
        Self { kind, number: None }
    }
}

impl From<Seat> for Name {
    fn from(seat: Seat) -> Self {
        ("seat", seat.index()).into()
    }
}

impl From<usize> for Name {
    fn from(number: usize) -> Self {
        ("", number).into()
    }
}

impl From<(&'static str, usize)> for Name {
    fn from((kind, number): (&'static str, usize)) -> Self {
        let number = Some(number.try_into().unwrap_or(u32::MAX));
        Self { kind, number }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.number) {
            (kind, None) => f.write_str(kind),
            ("", Some(number)) => write!(f, "{number}"),
            (kind, Some(number)) => write!(f, "{kind}-{number}"),
        }
    }
}

/// Who sees the faces in a pile. A seat remembers a card that it has seen, until that is shuffled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sight {
    /// It lies face up.
    Everyone,
    /// It lies face down.
    Nobody,
    /// The seat that has the pile's number.
    Owner,
    /// Everyone sees this many of its last cards.
    Top(usize),
}

/// All about a pile but its cards.
#[derive(Clone, Copy)]
pub(super) struct Pile {
    pub name: Name,
    pub sight: Sight,
    pub pack: usize,
}

impl Pile {
    /// The seats that see card `index` of `count`, as bits. Every bit is set for everyone.
    pub fn watchers(self, index: usize, count: usize) -> u16 {
        match self.sight {
            Sight::Everyone => u16::MAX,
            Sight::Top(shown) if count - index <= shown => u16::MAX,
            Sight::Top(_) | Sight::Nobody => 0,
            Sight::Owner => self.name.seat().map_or(0, Seat::mask),
        }
    }
}

/// What a game [lists its piles](super::Rules::piles) to. A pile's top card is its last.
pub struct Piles<'a, C> {
    visit: &'a mut dyn FnMut(Pile, &mut [C]),
    pack: usize,
}

impl<'a, C> Piles<'a, C> {
    pub(super) fn new(visit: &'a mut dyn FnMut(Pile, &mut [C])) -> Self {
        Self { visit, pack: 0 }
    }

    /// One pile.
    pub fn one(&mut self, name: impl Into<Name>, sight: Sight, cards: &mut [C]) {
        let pile = Pile {
            name: name.into(),
            sight,
            pack: self.pack,
        };
        (self.visit)(pile, cards);
    }

    /// Piles named `kind-0`, `kind-1` and so on: one for each seat, say.
    pub fn each(&mut self, kind: &'static str, sight: Sight, piles: &mut [Vec<C>]) {
        for (number, cards) in piles.iter_mut().enumerate() {
            self.one((kind, number), sight, cards);
        }
    }

    /// The piles from here on have cards of their own, which everyone knows never mix with those
    /// before: another player's deck, say.
    pub fn next_pack(&mut self) {
        self.pack += 1;
    }
}
