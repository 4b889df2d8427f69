//! The sums of a simulation, and their intervals.

use super::balance::Balance;
use crate::rules::Outcome;

/// For an interval of 95%.
const Z: f64 = 1.959_964;

/// How each entrant did. Sums are whole numbers, so the order of adding cannot matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    rounds: u64,
    wins: Vec<u64>,
    sums: Vec<i128>,
    squares: Vec<i128>,
    pub(crate) balance: Balance,
}

impl Tally {
    pub(super) fn new(entrants: usize) -> Self {
        Self {
            rounds: 0,
            wins: vec![0; entrants],
            sums: vec![0; entrants],
            squares: vec![0; entrants],
            balance: Balance::new(entrants),
        }
    }

    pub(super) fn count(&mut self, outcome: &Outcome, entrants: &[usize]) {
        self.rounds += 1;
        for (&entrant, &score) in entrants.iter().zip(&outcome.scores) {
            self.sums[entrant] += i128::from(score);
            self.squares[entrant] += i128::from(i64::from(score).pow(2));
        }
        for &seat in outcome
            .winners
            .iter()
            .filter(|seat| seat.index() < entrants.len())
        {
            self.wins[entrants[seat.index()]] += 1;
            self.balance.seat_wins[seat] += 1;
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.rounds += other.rounds;
        self.balance.add(&other.balance);
        for i in 0..self.wins.len() {
            self.wins[i] += other.wins[i];
            self.sums[i] += other.sums[i];
            self.squares[i] += other.squares[i];
        }
    }

    /// The rounds that each entrant won or shared.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The Wilson interval, at 95%, of each one's share of wins.
    pub fn win_intervals(&self) -> Vec<[f64; 2]> {
        self.wins
            .iter()
            .map(|&wins| wilson(wins, self.rounds))
            .collect()
    }

    /// Each one's mean score a round.
    pub fn scores(&self) -> Vec<f64> {
        let rounds = self.rounds.max(1) as f64;
        self.sums.iter().map(|&sum| sum as f64 / rounds).collect()
    }

    /// How far each true mean may be from that, at 95%.
    pub fn score_margins(&self) -> Vec<f64> {
        let rounds = self.rounds.max(2) as f64;
        let margin = |(mean, &squares): (f64, &i128)| {
            let variance = (squares as f64 - rounds * mean * mean).max(0.0) / (rounds - 1.0);
            Z * (variance / rounds).sqrt()
        };
        self.scores()
            .into_iter()
            .zip(&self.squares)
            .map(margin)
            .collect()
    }
}

pub(crate) fn wilson(wins: u64, rounds: u64) -> [f64; 2] {
    let (n, p) = (rounds as f64, wins as f64 / rounds as f64);
    let margin = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
    let end = |margin: f64| ((p + Z * Z / (2.0 * n) + margin) / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
    // At the extremes the formula is exact, but for rounding.
    let low = if wins == 0 { 0.0 } else { end(-margin) };
    let high = if wins == rounds { 1.0 } else { end(margin) };
    [low, high]
}
