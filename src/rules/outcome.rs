//! How a round ended.

use super::Seat;
use serde::{Deserialize, Serialize};

/// A round's scores, by seat, and who won it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// What each seat adds to its total.
    pub scores: Vec<i32>,
    /// Several seats may, or in a game for one, none.
    pub winners: Vec<Seat>,
    /// Whether points are penalties, so that the lowest total wins the match.
    pub is_low_good: bool,
}

impl Outcome {
    /// The highest score wins.
    pub fn highest(scores: Vec<i32>) -> Self {
        Self::by_best(scores, false)
    }

    /// The lowest score wins.
    pub fn lowest(scores: Vec<i32>) -> Self {
        Self::by_best(scores, true)
    }

    /// Of `seats`, `winner` scores `points` and the others nothing.
    #[inline]
    pub fn won_by(winner: Seat, points: i32, seats: usize) -> Self {
        let score = |seat| if seat == winner { points } else { 0 };
        Self {
            scores: Seat::all(seats).map(score).collect(),
            winners: vec![winner],
            is_low_good: false,
        }
    }

    /// The end of a game for one.
    pub fn solo(is_won: bool, score: i32) -> Self {
        Self {
            scores: vec![score],
            winners: Seat::all(is_won.into()).collect(),
            is_low_good: false,
        }
    }

    pub(super) fn by_best(scores: Vec<i32>, is_low_good: bool) -> Self {
        let best = if is_low_good {
            scores.iter().min()
        } else {
            scores.iter().max()
        };
        let is_best = |seat: &Seat| Some(&scores[*seat]) == best;
        Self {
            winners: Seat::all(scores.len()).filter(is_best).collect(),
            scores,
            is_low_good,
        }
    }

    /// How well `seat` did: its score against the others' mean, and a little for winning.
    pub(super) fn worth_to(&self, seat: Seat) -> f64 {
        let own = self.scores.get(seat.index()).map_or(0.0, |&own| own.into());
        let all: f64 = self.scores.iter().map(|&score| f64::from(score)).sum();
        let lead = own - (all - own) / (self.scores.len().max(2) - 1) as f64;
        let win = f64::from(u8::from(self.winners.contains(&seat)));
        win + if self.is_low_good { -lead } else { lead }
    }
}
