//! How a round ended.

use super::{Seat, Teams};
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

    /// Of `seats`, nobody scores and nobody wins.
    pub fn drawn(seats: usize) -> Self {
        Self {
            scores: vec![0; seats],
            winners: Vec::new(),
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

    fn by_best(scores: Vec<i32>, is_low_good: bool) -> Self {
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

    /// How well `seat` did: its team's mean score against the others', and a little for winning.
    /// `extra` adds to a seat's side of that.
    pub(super) fn worth_to(&self, seat: Seat, teams: Teams, extra: impl Fn(Seat) -> f64) -> f64 {
        let sign = if self.is_low_good { -1.0 } else { 1.0 };
        let (mut ours, mut theirs) = ((0.0, 0.0), (0.0, 0.0));
        for (other, &score) in Seat::all(self.scores.len()).zip(&self.scores) {
            let is_ours = teams.of(other) == teams.of(seat);
            let (sum, count) = if is_ours { &mut ours } else { &mut theirs };
            *sum += sign * f64::from(score) + extra(other);
            *count += 1.0;
        }
        let mean = |(sum, count): (f64, f64)| sum / count.max(1.0);
        f64::from(u8::from(self.winners.contains(&seat))) + mean(ours) - mean(theirs)
    }
}
