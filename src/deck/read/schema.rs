//! The shape of a set's TOML file. `docs/cards.md` says what each key means.

use crate::load::Entries;
use serde::{
    Deserialize, Deserializer,
    de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};
use std::{fmt, marker::PhantomData};
use toml::{Spanned, Table, Value};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manifest {
    #[serde(rename = "version")]
    _version: u32,
    pub name: String,
    pub ids: Option<Spanned<Ids>>,
    /// The names of files, or cards.
    pub cards: Several<Value>,
    pub sheet: Several<String>,
    pub columns: Entries<Spanned<String>>,
    pub art: Option<String>,
    pub whole_faces: Option<Value>,
    pub energies: Several<String>,
    pub kinds: Several<String>,
    pub subtypes: Several<String>,
    pub deck: Option<Spanned<Limits>>,
    pub faction: Several<FactionEntry>,
    pub skill: Several<SkillEntry>,
    pub card: Several<Table>,
    pub starter: Several<StarterEntry>,
}

/// A preset's name, or a [`Scheme`].
pub(super) type Ids = Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scheme {
    pub factions: u32,
    pub stride: u32,
    pub kinds: Entries<[u32; 2]>,
    #[serde(default)]
    pub upgrades: u32,
    #[serde(default)]
    pub upgrade_step: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Limits {
    pub size: Option<u32>,
    pub min: Option<u32>,
    pub max: Option<u32>,
    pub copies: Option<u32>,
    pub skills: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FactionEntry {
    pub name: String,
    pub color: Option<Spanned<String>>,
    pub energy: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SkillEntry {
    pub id: Option<u32>,
    pub name: String,
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub picture: String,
    #[serde(default)]
    pub modifiers: Several<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StarterEntry {
    pub name: String,
    pub list: String,
}

/// A list, or one item in place of a list. Each item has the offset at which it starts.
pub(super) struct Several<T>(pub Vec<(usize, T)>);

impl<T> Default for Several<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Several<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let whole = Spanned::<OneOrList<T>>::deserialize(deserializer)?;
        let start = whole.span().start;
        let placed = |item: Spanned<T>| (item.span().start, item.into_inner());
        Ok(Self(match whole.into_inner() {
            OneOrList::One(item) => vec![(start, item)],
            OneOrList::List(items) => items.into_iter().map(placed).collect(),
        }))
    }
}

/// Serde's untagged enums would lose both the places and the reason for a refusal.
enum OneOrList<T> {
    One(T),
    List(Vec<Spanned<T>>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrListVisitor(PhantomData))
    }
}

struct OneOrListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrListVisitor<T> {
    type Value = OneOrList<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        T::deserialize(text.into_deserializer()).map(OneOrList::One)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(OneOrList::One)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(OneOrList::List)
    }
}
