//! The cards.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr, sync::LazyLock};

/// A word that names no colour, card, rule or level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not {expected}", crate::printable(word))]
pub struct UnknownName {
    word: String,
    expected: String,
}

impl UnknownName {
    /// The one of `all` whose name is `word`, in any case.
    pub(in crate::games::uno) fn find<T: Copy>(
        word: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let found = all
            .iter()
            .copied()
            .find(|&item| name(item).eq_ignore_ascii_case(word.trim()));
        found.ok_or_else(|| {
            let names: Vec<_> = all.iter().copied().map(name).collect();
            Self {
                word: word.into(),
                expected: format!("one of {}", names.join(", ")),
            }
        })
    }
}

/// One of the four colours, each of which has a shape too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suit {
    /// Triangles.
    Red,
    /// Circles.
    Yellow,
    /// Squares.
    Green,
    /// Diamonds.
    Blue,
}

impl Suit {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Red, Self::Yellow, Self::Green, Self::Blue];

    /// Its thirteen faces, a bit for each by [`Face::index`].
    pub(super) fn faces(self) -> u64 {
        0x1fff << (13 * self as u64)
    }

    /// The colour, in lower case.
    pub fn name(self) -> &'static str {
        ["red", "yellow", "green", "blue"][self as usize]
    }
}

impl FromStr for Suit {
    type Err = UnknownName;
    fn from_str(word: &str) -> Result<Self, UnknownName> {
        UnknownName::find(word, &Self::ALL, Self::name)
    }
}

/// The number or symbol on a coloured card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names are the ranks")]
pub enum Rank {
    Zero,
    One,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Skip,
    Reverse,
    DrawTwo,
}

impl Rank {
    /// All thirteen.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [
            Zero, One, Two, Three, Four, Five, Six, Seven, Eight, Nine, Skip, Reverse, DrawTwo,
        ]
    };

    /// Whether it is Skip, Reverse or +2.
    pub fn is_action(self) -> bool {
        self >= Self::Skip
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skip => f.write_str("Skip"),
            Self::Reverse => f.write_str("Reverse"),
            Self::DrawTwo => f.write_str("+2"),
            number => write!(f, "{}", *number as u8),
        }
    }
}

/// What a card shows. It prints as `red 7` or `Wild +4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// A number or an action in one colour.
    Colored(Suit, Rank),
    /// Names a colour.
    Wild,
    /// Names a colour, and the next player draws four.
    WildFour,
}

impl Face {
    /// The 54 faces, by colour and then rank.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let colored = Suit::ALL
            .into_iter()
            .flat_map(|suit| Rank::ALL.map(|rank| Self::Colored(suit, rank)));
        colored.chain([Self::Wild, Self::WildFour])
    }

    /// Its place in [`all`](Self::all).
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Colored(suit, rank) => suit as usize * 13 + rank as usize,
            Self::Wild => 52,
            Self::WildFour => 53,
        }
    }

    /// How many the classic deck has.
    pub fn copies(self) -> usize {
        match self {
            Self::Colored(_, Rank::Zero) => 1,
            Self::Colored(..) => 2,
            Self::Wild | Self::WildFour => 4,
        }
    }

    /// Its colour, unless it is a wild.
    pub fn suit(self) -> Option<Suit> {
        if let Self::Colored(suit, _) = self {
            Some(suit)
        } else {
            None
        }
    }

    /// Its number or symbol, unless it is a wild.
    pub fn rank(self) -> Option<Rank> {
        if let Self::Colored(_, rank) = self {
            Some(rank)
        } else {
            None
        }
    }

    /// What it scores: a number its value, an action 20, a wild 50.
    pub fn points(self) -> u32 {
        self.rank()
            .map_or(50, |rank| if rank.is_action() { 20 } else { rank as u32 })
    }

    /// How many cards it makes the next player draw.
    pub fn penalty(self) -> u16 {
        match self {
            Self::Colored(_, Rank::DrawTwo) => 2,
            Self::WildFour => 4,
            _ => 0,
        }
    }

    /// Whether it goes on `top` while `color` is in force.
    #[inline]
    pub fn matches(self, top: Self, color: Option<Suit>) -> bool {
        match self {
            Self::Colored(suit, rank) => (Some(suit) == color) | (Some(rank) == top.rank()),
            Self::Wild | Self::WildFour => true,
        }
    }

    /// Its name in files and in the art: `red-7`, `blue-draw-two`, `wild-four`.
    pub fn name(self) -> &'static str {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let name = |face: Face| {
                face.to_string()
                    .to_lowercase()
                    .replace("+2", "draw-two")
                    .replace("+4", "four")
            };
            Face::all()
                .map(|face| name(face).replace(' ', "-"))
                .collect()
        });
        &NAMES[self.index()]
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Colored(suit, rank) => write!(f, "{} {rank}", suit.name()),
            Self::Wild => f.write_str("Wild"),
            Self::WildFour => f.write_str("Wild +4"),
        }
    }
}

impl FromStr for Face {
    type Err = UnknownName;
    fn from_str(word: &str) -> Result<Self, UnknownName> {
        let unknown = || UnknownName {
            word: word.into(),
            expected: "a card, such as red-7 or wild-four".into(),
        };
        Self::all()
            .find(|face| face.name() == word)
            .ok_or_else(unknown)
    }
}

/// One physical card. In JSON it is `red-7#13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub struct Card {
    /// What it shows.
    pub face: Face,
    /// Its place in the unshuffled deck, which tells it from its twins.
    pub id: u16,
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        format!("{}#{}", card.face.name(), card.id)
    }
}

impl TryFrom<String> for Card {
    type Error = UnknownName;
    fn try_from(word: String) -> Result<Self, UnknownName> {
        let parts = word
            .split_once('#')
            .and_then(|(face, id)| Some((face, id.parse().ok()?)));
        let (face, id) = parts.ok_or_else(|| UnknownName {
            word: word.clone(),
            expected: "a card, such as red-7#13".into(),
        })?;
        Ok(Self {
            face: face.parse()?,
            id,
        })
    }
}
