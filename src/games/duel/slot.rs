//! The places on one side of the board.

use super::Kind;
use std::ops::{Index, IndexMut};

const SHIPS: u8 = 7;
const STRUCTURES: u8 = 5;

/// One of a side's seven places for a ship, or five for a structure. A ship faces the other side's
/// same slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u8);

/// Something for each slot.
pub(super) type BySlot<T> = [T; (SHIPS + STRUCTURES) as usize];

impl Slot {
    /// Every slot: the ships' from the left, then the structures'.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SHIPS + STRUCTURES).map(Self)
    }

    /// The slots that a kind of card goes in, from the left.
    pub fn row(kind: Kind) -> impl Iterator<Item = Self> + Clone {
        let numbers = match kind {
            Kind::Ship => 0..SHIPS,
            Kind::Structure => SHIPS..SHIPS + STRUCTURES,
            Kind::Action => 0..0,
        };
        numbers.map(Self)
    }

    /// The kind of card that goes in it.
    pub fn kind(self) -> Kind {
        if self.0 < SHIPS {
            Kind::Ship
        } else {
            Kind::Structure
        }
    }

    /// Its place in its row, from 0 on the left.
    pub fn column(self) -> usize {
        (self.0 % SHIPS).into()
    }

    /// How many columns it is from the middle of its row; negative to the left.
    pub(super) fn off_center(self) -> i32 {
        self.column() as i32 - Self::row(self.kind()).count() as i32 / 2
    }
}

impl<T> Index<Slot> for BySlot<T> {
    type Output = T;
    fn index(&self, slot: Slot) -> &T {
        &self.as_slice()[usize::from(slot.0)]
    }
}

impl<T> IndexMut<Slot> for BySlot<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.as_mut_slice()[usize::from(slot.0)]
    }
}
