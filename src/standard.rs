//! The standard 52-card deck with jokers, to go with [`art::standard`](crate::art::standard).

use crate::{Rng, table::Card};
use std::sync::LazyLock;

/// A suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the names are the suits")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// `clubs`, `diamonds`, `hearts` or `spades`.
    pub fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }

    /// Whether it is diamonds or hearts.
    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// A playing card, named `hearts-7`, `spades-queen`, `clubs-ace`, `joker-red` and so on. Cards sort
/// by suit, then rank. Turning one over makes it unequal to itself, so compare keys across a flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PlayingCard {
    /// The suit. A joker is black or red by it.
    pub suit: Suit,
    /// From [`ACE`](Self::ACE) to [`KING`](Self::KING), or [`JOKER`](Self::JOKER).
    pub rank: u8,
    /// Which pack it is from, which tells twins apart in a game with several.
    pub pack: u8,
    /// Whether its face shows.
    pub face_up: bool,
}

#[expect(missing_docs, reason = "the names are the ranks")]
impl PlayingCard {
    pub const JOKER: u8 = 0;
    pub const ACE: u8 = 1;
    pub const JACK: u8 = 11;
    pub const QUEEN: u8 = 12;
    pub const KING: u8 = 13;
}

impl PlayingCard {
    /// A face-up card of the first pack.
    pub fn new(suit: Suit, rank: u8) -> Self {
        Self {
            suit,
            rank,
            pack: 0,
            face_up: true,
        }
    }

    /// The 52 cards, face up, by suit and then rank.
    pub fn deck() -> Vec<Self> {
        Suit::ALL
            .into_iter()
            .flat_map(|suit| (Self::ACE..=Self::KING).map(move |rank| Self::new(suit, rank)))
            .collect()
    }

    /// The 52 cards, shuffled by `seed`.
    pub fn shuffled(seed: u64) -> Vec<Self> {
        let mut deck = Self::deck();
        Rng::new(seed).shuffle(&mut deck);
        deck
    }

    /// The black joker and the red one.
    pub fn jokers() -> [Self; 2] {
        [Suit::Spades, Suit::Hearts].map(|suit| Self::new(suit, Self::JOKER))
    }

    /// The same card, face up or down.
    pub fn facing(self, face_up: bool) -> Self {
        Self { face_up, ..self }
    }
}

impl Card for PlayingCard {
    fn key(&self) -> u64 {
        u64::from(self.pack) << 16 | (self.suit as u64) << 8 | u64::from(self.rank)
    }

    fn name(&self) -> &str {
        static NAMES: LazyLock<[[String; 13]; 4]> = LazyLock::new(|| {
            let ranks = [
                "ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king",
            ];
            Suit::ALL.map(|suit| ranks.map(|rank| format!("{}-{rank}", suit.name())))
        });
        match self.rank {
            Self::ACE..=Self::KING => &NAMES[self.suit as usize][usize::from(self.rank - 1)],
            _ if self.suit.is_red() => "joker-red",
            _ => "joker-black",
        }
    }

    fn face_up(&self) -> bool {
        self.face_up
    }
}
