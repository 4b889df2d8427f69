//! The rules of Golf: clear the columns by playing cards one rank above or below the pile's.

use felt320::game_prelude::*;
use serde::{Deserialize, Serialize};

pub const COLUMNS: usize = 7;
const ROWS: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct Golf {
    pub columns: Vec<Vec<PlayingCard>>,
    pub stock: Vec<PlayingCard>,
    pub pile: Vec<PlayingCard>,
    pub score: u32,
    /// How many cards have been played since the last draw.
    pub streak: u32,
}

impl Golf {
    pub fn deal(seed: u64) -> Self {
        let mut stock = PlayingCard::shuffled(seed);
        let mut take = |count| stock.split_off(stock.len() - count);
        Self {
            columns: (0..COLUMNS).map(|_| take(ROWS)).collect(),
            pile: take(1),
            stock,
            score: 0,
            streak: 0,
        }
    }

    /// Whether `card` is free, and next in rank to the pile's. Kings and aces are neighbours.
    pub fn can_play(&self, card: &PlayingCard) -> bool {
        let is_free = self.columns.iter().any(|cards| cards.last() == Some(card));
        let is_next = |top: &PlayingCard| matches!(top.rank.abs_diff(card.rank), 1 | 12);
        is_free && self.pile.last().is_some_and(is_next)
    }

    /// Plays `card` if it can be, and returns the points: more for each card of a streak.
    pub fn play(&mut self, card: PlayingCard) -> Option<u32> {
        if !self.can_play(&card) {
            return None;
        }
        for column in &mut self.columns {
            column.retain(|other| *other != card);
        }
        self.pile.push(card);
        self.streak += 1;
        let points = 10 * self.streak;
        self.score += points;
        Some(points)
    }

    pub fn draw(&mut self) {
        if let Some(card) = self.stock.pop() {
            self.pile.push(card);
            self.streak = 0;
        }
    }

    pub fn is_won(&self) -> bool {
        self.columns.iter().all(Vec::is_empty)
    }

    pub fn is_over(&self) -> bool {
        let can_play = self
            .columns
            .iter()
            .flatten()
            .any(|card| self.can_play(card));
        self.is_won() || (self.stock.is_empty() && !can_play)
    }
}
