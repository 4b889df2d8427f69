//! Who plays with whom.

use super::{Rules, Seat};
use crate::sort::sort_by_key;

/// The teams of a match. Partners sit alternately, so with two teams the even seats play the odd ones.
/// In a game without partners each seat is a team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Teams {
    seats: usize,
    count: usize,
}

impl Teams {
    /// `count` teams at a table of `seats`. With 0 nobody has a partner.
    pub(crate) fn new(seats: usize, count: usize) -> Self {
        let count = if count == 0 { seats } else { count.min(seats) };
        Self { seats, count }
    }

    pub(crate) fn for_rules<R: Rules>(seats: usize, options: &R::Options) -> Self {
        Self::new(seats, R::teams(seats, options))
    }

    /// How many there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// Whether any seat has a partner.
    pub fn has_partners(self) -> bool {
        self.count < self.seats
    }

    /// The number of the team of `seat`, from 0. That is also the number of its first seat.
    pub fn of(self, seat: Seat) -> usize {
        seat.index() % self.count.max(1)
    }

    /// The seats of the team that `seat` is in, itself included.
    pub fn with(self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(self.seats).filter(move |&other| self.of(other) == self.of(seat))
    }

    /// How many there are, for a message that leaves out 0: the count where there are partners.
    pub(crate) fn count_if_partners(self) -> usize {
        if self.has_partners() { self.count } else { 0 }
    }

    /// The seats in the order that people take them: team by team, unless they `are_rivals`.
    pub(crate) fn seating_order(self, are_rivals: bool) -> Vec<Seat> {
        let mut seats: Vec<Seat> = Seat::all(self.seats).collect();
        if !are_rivals {
            sort_by_key(&mut seats, |&seat| self.of(seat));
        }
        seats
    }
}
