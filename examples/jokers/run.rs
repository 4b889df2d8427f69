//! A run: all that is saved.

use super::joker::Joker;
use felt320::game_prelude::*;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Run {
    pub seed: u64,
    pub round: u32,
    pub score: u32,
    pub gold: u32,
    pub plays: u32,
    pub discards: u32,
    pub deck: Vec<PlayingCard>,
    pub hand: Vec<PlayingCard>,
    pub jokers: Vec<Unique<Joker>>,
    pub for_sale: Vec<Unique<Joker>>,
}

impl Run {
    pub fn new(seed: u64) -> Self {
        let mut run = Self {
            seed,
            ..Self::default()
        };
        run.next_round();
        run
    }

    pub fn goal(&self) -> u32 {
        100 + 150 * self.round * self.round
    }

    pub fn next_round(&mut self) {
        self.round += 1;
        self.score = 0;
        self.plays = 4;
        self.discards = 3;
        let mut rng = Rng::stream(self.seed, self.round.into());
        self.deck = PlayingCard::shuffled(rng.next_u64());
        self.for_sale = (0..3).map(|_| Joker::random(&mut rng)).collect();
        self.hand.clear();
        self.replace(&[]);
    }

    /// Takes `cards` from the hand, and draws up to eight.
    pub fn replace(&mut self, cards: &[PlayingCard]) {
        self.hand.retain(|card| !cards.contains(card));
        let kept = (self.deck.len() + self.hand.len()).saturating_sub(8);
        self.hand.extend(self.deck.drain(kept..));
        self.hand.sort_by_key(|card| (card.rank + 11) % 13);
    }
}
