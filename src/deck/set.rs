//! A card set: its cards, and the rules for building with them.

use super::{CardDef, CardId, Deck, IdScheme, SetReader, Skill, SkillId, normalize};
use crate::{Atlas, Color, LoadError};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

/// A group of cards with a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Faction {
    /// Its name.
    pub name: String,
    /// The colour of its frames.
    pub color: Color,
    /// The energy that pays for its cards, as a place in [`CardSet::energies`]; any, if `None`.
    pub energy: Option<usize>,
}

/// What makes a deck legal. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckRules {
    /// The fewest cards.
    pub min: Option<u32>,
    /// The most cards.
    pub max: Option<u32>,
    /// The most copies of one card, its upgrades included.
    pub copies: Option<u32>,
    /// The most skills.
    pub skills: Option<u32>,
}

/// A deck that comes with a set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Starter {
    /// Its name.
    pub name: String,
    /// Its contents.
    pub deck: Deck,
}

/// Where a set's pictures are.
#[derive(Clone, Debug, Default)]
pub(super) enum Pictures {
    #[default]
    None,
    BuiltIn(fn() -> &'static Atlas),
    At(PathBuf),
}

#[derive(Clone, Debug, Default)]
pub(super) struct SetData {
    pub name: String,
    pub scheme: IdScheme,
    pub rules: DeckRules,
    pub energies: Vec<String>,
    pub factions: Vec<Faction>,
    pub kinds: Vec<String>,
    pub subtypes: Vec<String>,
    pub cards: Vec<CardDef>,
    pub skills: Vec<Skill>,
    pub starters: Vec<Starter>,
    pub by_id: HashMap<CardId, usize>,
    pub by_name: HashMap<String, usize>,
    /// The places of all the cards that share a name, by the place of the first.
    pub namesakes: HashMap<usize, Vec<usize>>,
    /// The folder that picture files are named from.
    pub folder: Option<PathBuf>,
    pub art: Pictures,
    pub whole_faces: bool,
    /// Each field that was read from a table, and the heading that it was under.
    pub columns: Vec<(String, String)>,
}

/// A set of cards. Clones are cheap.
#[derive(Clone, Debug)]
pub struct CardSet(pub(super) Arc<SetData>);

macro_rules! embedded {
    ($folder:literal, $art:path) => {{
        static SET: LazyLock<CardSet> = LazyLock::new(|| {
            let cards = include_bytes!(concat!("../../sprites/", $folder, "/cards.csv"));
            let report = SetReader::new().read_toml(
                include_bytes!(concat!("../../sprites/", $folder, "/set.toml")),
                |_| Ok(cards.to_vec()),
            );
            let mut set = report
                .and_then(|report| report.into_set())
                .unwrap_or_else(|error| panic!("sprites/{}: {error}", $folder));
            Arc::make_mut(&mut set.0).art = Pictures::BuiltIn($art);
            set
        });
        SET.clone()
    }};
}

impl CardSet {
    /// The names that [`built_in`](Self::built_in) knows.
    pub const BUILT_IN: &[&str] = &["frontier", "last-card"];

    /// Frontier: 90 cards in nine factions, for the duel.
    pub fn frontier() -> Self {
        embedded!("frontier", crate::art::frontier)
    }

    /// Last Card's 54 faces, numbered from 1.
    pub fn last_card() -> Self {
        embedded!("last-card", crate::art::last_card)
    }

    /// A set of `cards`, whose names and IDs differ, with no rules for building decks.
    #[cfg(feature = "script")]
    pub(crate) fn of_cards(cards: Vec<CardDef>) -> Self {
        let mut set = SetData::default();
        for (place, card) in cards.iter().enumerate() {
            set.by_id.insert(card.id, place);
            if !card.kind.is_empty() && !set.kinds.contains(&card.kind) {
                set.kinds.push(card.kind.clone());
            }
            if !card.faction.is_empty() && set.factions.iter().all(|one| one.name != card.faction) {
                set.factions.push(Faction {
                    color: super::looks::unnamed_color(&card.faction, set.factions.len()),
                    name: card.faction.clone(),
                    energy: None,
                });
            }
        }
        Self(Arc::new(SetData { cards, ..set }))
    }

    /// A built-in set by name, in any case.
    pub fn built_in(name: &str) -> Option<Self> {
        match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "frontier" => Some(Self::frontier()),
            "lastcard" | "uno" => Some(Self::last_card()),
            _ => None,
        }
    }

    /// Reads a CSV, TSV, xlsx, ods, JSON or TOML file. [`SetReader`] maps columns and lists every problem.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        SetReader::new().load(path)?.into_set()
    }

    /// The declared name; empty for a bare CSV.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// How its IDs are laid out.
    pub fn scheme(&self) -> &IdScheme {
        &self.0.scheme
    }

    /// What makes a deck legal.
    pub fn rules(&self) -> DeckRules {
        self.0.rules
    }

    /// The energies that a deck can be based on.
    pub fn energies(&self) -> &[String] {
        &self.0.energies
    }

    /// The place among those of the energy with that name, whatever its case, accents and quotes.
    pub fn find_energy(&self, name: &str) -> Option<usize> {
        let plain = |name: &str| normalize(&crate::printable(name));
        let wanted = plain(name);
        self.energies().iter().position(|own| plain(own) == wanted)
    }

    /// The factions: those declared, then any others that cards have.
    pub fn factions(&self) -> &[Faction] {
        &self.0.factions
    }

    /// The kinds of card, likewise.
    pub fn kinds(&self) -> &[String] {
        &self.0.kinds
    }

    /// The subtypes, smallest first: those declared, then the others by name.
    pub fn subtypes(&self) -> &[String] {
        &self.0.subtypes
    }

    /// The cards, in the file's order.
    pub fn cards(&self) -> &[CardDef] {
        &self.0.cards
    }

    /// The skills.
    pub fn skills(&self) -> &[Skill] {
        &self.0.skills
    }

    /// The starter decks.
    pub fn starters(&self) -> &[Starter] {
        &self.0.starters
    }

    /// The card with that ID.
    pub fn card(&self, id: CardId) -> Option<&CardDef> {
        self.0.by_id.get(&id).map(|&index| &self.0.cards[index])
    }

    /// The card with that name, whatever its case, accents and quotes.
    pub fn find(&self, name: &str) -> Option<&CardDef> {
        self.0
            .by_name
            .get(&normalize(name))
            .map(|&index| &self.0.cards[index])
    }

    /// The skill with that ID.
    pub fn skill(&self, id: SkillId) -> Option<&Skill> {
        self.0.skills.iter().find(|skill| skill.id == id)
    }

    /// Each of a card's cells that is not empty, by its heading. One that fills a field is also there by the field's name.
    #[cfg(feature = "rules")]
    pub(crate) fn cells_of(&self, card: &CardDef) -> Vec<(String, String)> {
        let figure =
            |stat: &Option<super::Stat>| stat.as_ref().map(ToString::to_string).unwrap_or_default();
        let fields = [
            ("name", card.name.clone()),
            ("faction", card.faction.clone()),
            ("kind", card.kind.clone()),
            ("subtype", card.subtype.clone()),
            ("cost", figure(&card.cost)),
            ("rarity", card.rarity.clone()),
            ("attack", figure(&card.attack)),
            ("defence", figure(&card.defence)),
            ("text", card.text.clone()),
            (
                "owned",
                card.owned
                    .map(|count| count.to_string())
                    .unwrap_or_default(),
            ),
        ];
        let mut cells = card.extra.clone();
        for (field, value) in fields.into_iter().filter(|(_, value)| !value.is_empty()) {
            let headings = self
                .0
                .columns
                .iter()
                .filter(|(own, heading)| own == field && heading != field);
            let names = headings.map(|(_, heading)| heading.as_str()).chain([field]);
            cells.extend(names.map(|name| (name.to_owned(), value.clone())));
        }
        cells
    }

    /// A card's faction.
    pub fn faction_of(&self, card: &CardDef) -> Option<&Faction> {
        self.0
            .factions
            .iter()
            .find(|faction| faction.name == card.faction)
    }

    /// The most copies of `card` that `deck` may have, by what is owned and by the rules, under
    /// which a card shares its limit with its upgrades.
    pub fn copies_allowed(&self, card: &CardDef, deck: &Deck) -> Option<u32> {
        let base = self.scheme().base(card.id);
        let family = std::iter::successors(Some(base), |&id| self.scheme().upgraded(id)).take(64);
        let shared: u32 = family
            .filter(|&id| id != card.id)
            .map(|id| deck.copies(id))
            .sum();
        self.rules()
            .copies
            .map(|most| most.saturating_sub(shared))
            .into_iter()
            .chain(card.owned)
            .min()
    }
}
