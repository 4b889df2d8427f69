//! What a set says about one card, or one skill.

use super::{CardId, SkillId};
use std::fmt;

/// A cost, an attack or a defence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stat {
    /// A whole number.
    Number(i32),
    /// Anything else, such as `X` or `2+`. It sorts after the numbers.
    Text(String),
}

impl Stat {
    /// The number, if it is one.
    pub fn number(&self) -> Option<i32> {
        if let Self::Number(number) = self {
            Some(*number)
        } else {
            None
        }
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// When an ability applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AbilityGroup {
    /// As the card is played.
    Entry,
    /// Each turn.
    Automatic,
    /// When its owner chooses.
    Activated,
    /// Always, to the card itself.
    Passive,
    /// As it leaves play.
    Exit,
    /// Always, to other cards.
    Aura,
}

impl AbilityGroup {
    /// All six.
    pub const ALL: &[Self] = &[
        Self::Entry,
        Self::Automatic,
        Self::Activated,
        Self::Passive,
        Self::Exit,
        Self::Aura,
    ];

    /// Its name, with a capital.
    pub fn name(self) -> &'static str {
        ["Entry", "Automatic", "Activated", "Passive", "Exit", "Aura"][self as usize]
    }
}

/// One ability. What its text means is up to the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ability {
    /// When it applies.
    pub group: AbilityGroup,
    /// What it does.
    pub text: String,
}

/// One card of a set. Text that the set does not give is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CardDef {
    /// Its number, or the hash of its name.
    pub id: CardId,
    /// Its name.
    pub name: String,
    /// Its faction's name.
    pub faction: String,
    /// Its kind, such as `Ship`.
    pub kind: String,
    /// Its subtype, such as `Frigate`.
    pub subtype: String,
    /// What it costs.
    pub cost: Option<Stat>,
    /// Its rarity.
    pub rarity: String,
    /// Its attack.
    pub attack: Option<Stat>,
    /// Its defence.
    pub defence: Option<Stat>,
    /// Its rules or flavour text.
    pub text: String,
    /// Its picture: a sprite's name in the set's art, or a picture file beside the set.
    pub picture: String,
    /// How many copies the player owns, if the set says.
    pub owned: Option<u32>,
    /// Its abilities.
    pub abilities: Vec<Ability>,
    /// The heading and value of each column that is none of the above.
    pub extra: Vec<(String, String)>,
}

impl CardDef {
    /// A card with only an ID and a name.
    pub fn new(id: CardId, name: impl Into<String>) -> Self {
        let [faction, kind, subtype, rarity, text, picture] = Default::default();
        let (abilities, extra) = Default::default();
        Self {
            id,
            name: name.into(),
            faction,
            kind,
            subtype,
            cost: None,
            rarity,
            attack: None,
            defence: None,
            text,
            picture,
            owned: None,
            abilities,
            extra,
        }
    }
}

/// A passive modifier that is attached to a whole deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skill {
    /// Its number, or the hash of its name.
    pub id: SkillId,
    /// Its name.
    pub name: String,
    /// Its description.
    pub text: String,
    /// Its picture, as for a card.
    pub picture: String,
    /// What it changes. What each means is up to the game.
    pub modifiers: Vec<String>,
}

impl Skill {
    /// The skill as a card of the kind `Skill`, so that it can have a face and be searched for.
    pub fn to_card(&self) -> CardDef {
        let lines: Vec<&str> = self
            .modifiers
            .iter()
            .chain([&self.text])
            .map(String::as_str)
            .filter(|line| !line.is_empty())
            .collect();
        let picture = if self.picture.is_empty() {
            format!("skill {}", self.name)
        } else {
            self.picture.clone()
        };
        CardDef {
            kind: "Skill".into(),
            text: lines.join("\n"),
            picture,
            ..CardDef::new(CardId(self.id.0), &self.name)
        }
    }
}
