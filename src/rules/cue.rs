//! Moments that the rules mark, for a table to answer with a flourish.

use super::{Name, Seat};
use crate::table::Card;
use serde::{Deserialize, Serialize};

/// Something that has happened, which [the rules have marked](super::Turn::cue). Everyone is sent it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// What happened, in the game's own word.
    pub name: String,
    /// Where.
    pub at: Focus,
    /// How much.
    pub amount: i32,
}

/// Where a [`Cue`] happens. A seat, a pile's name and a reference to a card each convert to one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Focus {
    /// Nowhere in particular.
    Table,
    /// At a seat.
    Seat(Seat),
    /// On the pile of this name.
    Pile(String),
    /// On the card that has this [key](Card::key), which everyone must be able to see.
    Card(u64),
}

impl From<Seat> for Focus {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

impl From<Name> for Focus {
    fn from(pile: Name) -> Self {
        Self::Pile(pile.to_string())
    }
}

impl From<&'static str> for Focus {
    fn from(pile: &'static str) -> Self {
        Self::Pile(pile.into())
    }
}

impl<C: Card> From<&C> for Focus {
    fn from(card: &C) -> Self {
        Self::Card(card.key())
    }
}
