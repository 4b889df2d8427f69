//! What the engine must know of a game before any round of it.

use super::{Refusal, Rules, Seat};
use std::ops::RangeInclusive;

/// The constants of [`Rules`], as a value. A script knows them only once it has been read.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub(crate) name: &'static str,
    pub(crate) version: u32,
    /// What a server and its clients must agree on: the version, or a script's fingerprint.
    pub(crate) edition: u32,
    pub(crate) seats: RangeInclusive<usize>,
    pub(crate) target: i32,
    pub(crate) rounds: usize,
    pub(crate) can_undo: bool,
}

impl Facts {
    #[inline]
    pub(crate) fn of<R: Rules>() -> Self {
        Self {
            name: R::NAME,
            version: R::VERSION,
            edition: R::VERSION,
            seats: (*R::SEATS.start()).max(1)..=(*R::SEATS.end()).min(Seat::MOST),
            target: R::TARGET,
            rounds: R::ROUNDS,
            can_undo: R::UNDO,
        }
    }

    /// Refuses a number of seats that the game does not take.
    pub(crate) fn check_seats(&self, seats: usize) -> Result<(), Refusal> {
        let range = match self.seats.clone().into_inner() {
            _ if self.seats.contains(&seats) => return Ok(()),
            (fewest, most) if fewest == most => fewest.to_string(),
            (fewest, most) => format!("{fewest} to {most}"),
        };
        Err(format!("{} is for {range}, not {seats}", self.name).into())
    }
}
