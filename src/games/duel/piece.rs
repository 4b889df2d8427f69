//! The two sides, and the cards that they play with.

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Has the first turn.
    First,
    /// Starts with one more energy.
    Second,
}

impl Side {
    /// Both.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Takes a ship slot, and strikes.
    Ship,
    /// Takes a structure slot.
    Structure,
    /// Takes effect and goes to the scrapyard.
    Action,
}

/// One physical card, or a drone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub(super) key: u32,
    pub(super) design: usize,
}

impl Piece {
    pub(super) const fn drone(key: u32) -> Self {
        Self { key, design: 0 }
    }

    pub(super) fn is_drone(self) -> bool {
        self.design == 0
    }
}
