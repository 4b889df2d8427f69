//! What is settled before the first deal: seats, house rules, the deck and the seed.

use super::{Card, Face, UnknownName};
use std::{
    ops::RangeInclusive,
    str::FromStr,
    sync::{Arc, LazyLock},
};

pub(super) const HAND: usize = 7;

/// A house rule. They work in any combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseRule {
    /// Answer +2 with +2, or +4 with +4; whoever does not draws the total.
    Stacking,
    /// A 7 swaps hands with a chosen player, and a 0 passes all hands on.
    SevenZero,
    /// Play an identical coloured card out of turn.
    JumpIn,
    /// Draw until a card is playable.
    DrawToMatch,
    /// A playable drawn card must be played.
    ForcedPlay,
    /// A dishonest +4 cannot be played, so there are no challenges.
    NoBluffing,
}

impl HouseRule {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Stacking,
        Self::SevenZero,
        Self::JumpIn,
        Self::DrawToMatch,
        Self::ForcedPlay,
        Self::NoBluffing,
    ];

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        [
            "stacking",
            "seven-zero",
            "jump-in",
            "draw-to-match",
            "forced-play",
            "no-bluffing",
        ][self as usize]
    }
}

impl FromStr for HouseRule {
    type Err = UnknownName;
    fn from_str(word: &str) -> Result<Self, UnknownName> {
        UnknownName::find(word, Self::ALL, Self::name)
    }
}

/// A set of house rules. The default, with none, is the classic game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules(u8);

impl Rules {
    /// Whether `rule` is on.
    pub fn has(self, rule: HouseRule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    /// The same rules, with `rule` on.
    pub fn with(self, rule: HouseRule) -> Self {
        Self(self.0 | 1 << rule as u8)
    }

    /// The same rules, with `rule` off.
    pub fn without(self, rule: HouseRule) -> Self {
        Self(self.0 & !(1 << rule as u8))
    }

    /// The rules that are on.
    pub fn iter(self) -> impl Iterator<Item = HouseRule> {
        HouseRule::ALL
            .iter()
            .copied()
            .filter(move |&rule| self.has(rule))
    }
}

impl FromIterator<HouseRule> for Rules {
    fn from_iter<I: IntoIterator<Item = HouseRule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::default(), Self::with)
    }
}

/// Why a game cannot be set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Too few or too many players.
    #[error("a game takes 2 to 10 players, not {0}")]
    Players(usize),
    /// The deck cannot deal every hand and turn a card.
    #[error(
        "the deck has {cards} cards, but dealing seven to each player and turning one takes {needed}"
    )]
    #[non_exhaustive]
    DeckTooSmall {
        /// How many it has.
        cards: usize,
        /// How many it needs.
        needed: usize,
    },
    /// The deck is past the limit.
    #[error("the deck has more than {} cards", Setup::MAX_DECK)]
    DeckTooLarge,
    /// No card can be turned first.
    #[error("the deck has only Wild +4s, and none of those can be the first card")]
    NoFirstCard,
    /// A built deck has a card that Last Card does not.
    #[error("the deck has card #{0}, which is not one of Last Card's 54")]
    UnknownCard(u64),
}

/// Everything that decides the deals of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    players: usize,
    seed: u64,
    rules: Rules,
    deck: Arc<[Card]>,
    /// Whether a drawn card is offered to its player even if it does not fit. So it is in a room,
    /// where passing at once would tell the others that it did not.
    pub(super) offers_every_draw: bool,
    /// Whether the round is played in a room.
    pub(super) is_online: bool,
}

impl Setup {
    /// How many may play.
    pub const PLAYERS: RangeInclusive<usize> = 2..=10;
    /// The most cards in a custom deck.
    pub const MAX_DECK: usize = 1000;

    /// The classic game for `players`.
    pub fn new(players: usize, seed: u64) -> Result<Self, SetupError> {
        static CLASSIC: LazyLock<Arc<[Card]>> = LazyLock::new(|| {
            numbered(Face::all().flat_map(|face| std::iter::repeat_n(face, face.copies())))
        });
        if !Self::PLAYERS.contains(&players) {
            return Err(SetupError::Players(players));
        }
        Ok(Self {
            players,
            seed,
            rules: Rules::default(),
            deck: CLASSIC.clone(),
            offers_every_draw: false,
            is_online: false,
        })
    }

    /// The same, with house rules.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The same, with another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same with `seed`, and a deck of its own, so that threads do not contend for one
    /// reference count.
    #[inline]
    pub(super) fn copied_with_seed(&self, seed: u64) -> Self {
        Self {
            seed,
            deck: Arc::from(self.deck()),
            ..*self
        }
    }

    /// The same, with a custom deck.
    pub fn with_deck(self, faces: impl IntoIterator<Item = Face>) -> Result<Self, SetupError> {
        let (deck, needed) = (
            numbered(faces.into_iter().take(Self::MAX_DECK + 1)),
            self.players * HAND + 1,
        );
        match deck.len() {
            cards if cards < needed => Err(SetupError::DeckTooSmall { cards, needed }),
            cards if cards > Self::MAX_DECK => Err(SetupError::DeckTooLarge),
            _ if deck.iter().all(|card| card.face == Face::WildFour) => {
                Err(SetupError::NoFirstCard)
            }
            _ => Ok(Self { deck, ..self }),
        }
    }

    /// The same, with a deck of the set [`CardSet::last_card`](crate::deck::CardSet::last_card).
    #[cfg(feature = "decks")]
    pub fn with_built_deck(self, deck: &crate::deck::Deck) -> Result<Self, SetupError> {
        let face = |id: crate::deck::CardId| {
            Face::all()
                .zip(1..)
                .find(|&(_, number)| number == id.0)
                .map(|(face, _)| face)
                .ok_or(SetupError::UnknownCard(id.0))
        };
        self.with_deck(deck.singles().map(face).collect::<Result<Vec<_>, _>>()?)
    }

    /// How many play.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The house rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The deck, unshuffled.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }
}

fn numbered(faces: impl Iterator<Item = Face>) -> Arc<[Card]> {
    faces.zip(0..).map(|(face, id)| Card { face, id }).collect()
}
