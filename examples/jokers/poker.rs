//! What a poker hand is worth.

use felt320::standard::PlayingCard;

/// A kind of hand, with what it starts from.
#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub chips: u32,
    pub mult: u32,
}

const fn kind(name: &'static str, chips: u32, mult: u32) -> Kind {
    Kind { name, chips, mult }
}

const STRAIGHT_FLUSH: Kind = kind("Straight flush", 100, 8);
const FOUR: Kind = kind("Four of a kind", 60, 7);
const FULL_HOUSE: Kind = kind("Full house", 40, 4);
const FLUSH: Kind = kind("Flush", 35, 4);
const STRAIGHT: Kind = kind("Straight", 30, 4);
const THREE: Kind = kind("Three of a kind", 30, 3);
const TWO_PAIR: Kind = kind("Two pair", 20, 2);
const PAIR: Kind = kind("Pair", 10, 2);
const HIGH_CARD: Kind = kind("High card", 5, 1);

/// The best first.
pub const KINDS: [Kind; 9] = [
    STRAIGHT_FLUSH,
    FOUR,
    FULL_HOUSE,
    FLUSH,
    STRAIGHT,
    THREE,
    TWO_PAIR,
    PAIR,
    HIGH_CARD,
];

pub struct Hand {
    pub name: &'static str,
    pub chips: u32,
    pub mult: u32,
    /// The cards that make it, and so score.
    pub scoring: Vec<PlayingCard>,
}

pub fn chips_of(card: PlayingCard) -> u32 {
    match card.rank {
        PlayingCard::ACE => 11,
        rank => rank.min(10).into(),
    }
}

pub fn rate(cards: &[PlayingCard]) -> Hand {
    let alike = |card: &PlayingCard| cards.iter().filter(|c| c.rank == card.rank).count();
    let mut scoring: Vec<_> = cards.iter().copied().filter(|c| alike(c) > 1).collect();
    let most_alike = cards.iter().map(alike).max().unwrap_or(0);
    let mut ranks: Vec<u8> = cards.iter().map(|card| card.rank).collect();
    ranks.sort();
    let is_five = cards.len() == 5 && most_alike == 1;
    let is_straight = is_five && (ranks[4] - ranks[0] == 4 || ranks == [1, 10, 11, 12, 13]);
    let is_flush = is_five && cards.iter().all(|card| card.suit == cards[0].suit);
    let Kind { name, chips, mult } = match (is_straight, is_flush, most_alike, scoring.len()) {
        (true, true, ..) => STRAIGHT_FLUSH,
        (_, _, 4, _) => FOUR,
        (_, _, 3, 5) => FULL_HOUSE,
        (_, true, ..) => FLUSH,
        (true, ..) => STRAIGHT,
        (_, _, 3, _) => THREE,
        (_, _, 2, 4) => TWO_PAIR,
        (_, _, 2, _) => PAIR,
        _ => HIGH_CARD,
    };
    if is_straight || is_flush {
        scoring = cards.to_vec();
    } else if scoring.is_empty() {
        scoring.extend(cards.iter().max_by_key(|c| (chips_of(**c), c.rank)));
    }
    Hand {
        name,
        chips,
        mult,
        scoring,
    }
}
