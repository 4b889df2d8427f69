//! A place at the table.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A place at the table, from 0. Clockwise play goes to the next higher one. It indexes a `Vec`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    /// The most seats that a game can have.
    pub const MOST: usize = 10;

    /// Its number, to index with.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Every seat at a table of `seats`.
    pub fn all(seats: usize) -> impl Iterator<Item = Self> + Clone {
        (0..seats.min(Self::MOST) as u8).map(Self)
    }

    /// The seat `steps` on from this one, clockwise, at a table of `seats`.
    #[inline]
    pub fn after(self, steps: usize, seats: usize) -> Self {
        let seats = seats.max(1);
        Self(((self.index() + steps % seats) % seats) as u8)
    }

    /// Its bit in a set of seats.
    pub(super) fn mask(self) -> u16 {
        1_u16.checked_shl(self.0.into()).unwrap_or(0)
    }
}

impl<T> Index<Seat> for Vec<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.as_slice()[usize::from(seat.0)]
    }
}

impl<T> IndexMut<Seat> for Vec<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.as_mut_slice()[usize::from(seat.0)]
    }
}
