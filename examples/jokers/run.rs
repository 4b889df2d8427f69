//! A run: all that is saved.

use super::joker::Joker;
use felt320::game_prelude::*;

pub const MOST_JOKERS: usize = 5;
/// The name that a new run is saved under.
pub const FIRST_SLOT: &str = "run";
const VERSION: u32 = 1;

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
    /// All that has been scored in the run, and the most from one hand.
    #[serde(default)]
    pub total: u32,
    #[serde(default)]
    pub best_hand: u32,
    /// The name that it is saved under.
    #[serde(skip)]
    pub slot: String,
}

impl Run {
    pub fn new(seed: u64) -> Self {
        let mut run = Self {
            seed,
            slot: FIRST_SLOT.into(),
            ..Self::default()
        };
        run.next_round();
        run
    }

    /// The names of the saved runs. If two windows play on in one, the second is kept as `run-2`.
    pub fn slots(saves: &Saves) -> Vec<String> {
        let names = saves.names().filter(|name| name.starts_with(FIRST_SLOT));
        names.map(String::from).collect()
    }

    pub fn load(slot: &str, saves: &mut Saves) -> Option<Self> {
        let run: Self = saves.get(slot, VERSION)?;
        Some(Self {
            slot: slot.into(),
            ..run
        })
    }

    pub fn save(&self, saves: &mut Saves) {
        saves.save(&self.slot, VERSION, self);
    }

    pub fn goal(&self) -> u32 {
        goal_of(self.round)
    }

    pub fn next_goal(&self) -> u32 {
        goal_of(self.round + 1)
    }

    /// Counts a hand that has been played.
    pub fn add_hand(&mut self, points: u32) {
        self.score += points;
        self.total += points;
        self.best_hand = self.best_hand.max(points);
        self.plays -= 1;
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

fn goal_of(round: u32) -> u32 {
    100 + 150 * round * round
}
