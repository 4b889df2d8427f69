//! What a poker hand is worth.

use felt320::standard::PlayingCard;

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
    let (name, chips, mult) = match (is_straight, is_flush, most_alike, scoring.len()) {
        (true, true, ..) => ("Straight flush", 100, 8),
        (_, _, 4, _) => ("Four of a kind", 60, 7),
        (_, _, 3, 5) => ("Full house", 40, 4),
        (_, true, ..) => ("Flush", 35, 4),
        (true, ..) => ("Straight", 30, 4),
        (_, _, 3, _) => ("Three of a kind", 30, 3),
        (_, _, 2, 4) => ("Two pair", 20, 2),
        (_, _, 2, _) => ("Pair", 10, 2),
        _ => ("High card", 5, 1),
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
