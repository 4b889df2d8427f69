//! Decks kept in a store, and backups of them.

use super::{CardId, CardSet, Deck, Fault, normalize};
use crate::{
    LoadError, load,
    store::{Change, Store, StoreError},
};
use serde_json::{Value, json};
use std::{collections::BTreeMap, rc::Rc};

/// A record's name is the set's normalised name, a tab, and the deck's. Its value is the
/// deckstring, then an `ID name` line for each card, by which one that leaves the set can be named.
const KIND: &str = "decks";
const FORMAT: &str = "felt320-decks";
const VERSION: u64 = 1;

/// Why a deck could not be stored, or a backup used. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShelfError {
    /// Another deck has that name.
    #[error("there is already a deck named `{}`", crate::printable(.0))]
    Exists(String),
    /// No deck has that name.
    #[error("no deck is named `{}`", crate::printable(.0))]
    NotFound(String),
    /// The name is empty, too long or not on one line.
    #[error("a deck's name is 1 to {} characters on one line", Shelf::MAX_NAME)]
    BadName,
    /// The set has its limit of decks.
    #[error("a set can have at most {} stored decks", Shelf::MAX_DECKS)]
    Full,
    /// The store failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// A backup could not be read.
    #[error(transparent)]
    Backup(#[from] LoadError),
}

/// A deck on a [`Shelf`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredDeck {
    /// Its name.
    pub name: String,
    /// Its contents, with any cards that have left the set.
    pub deck: Deck,
    names: BTreeMap<CardId, String>,
}

impl StoredDeck {
    /// Why it seems to be another set's deck, if it does. Sets with no name share a shelf, and one
    /// number may be a different card in each.
    pub fn mismatch(&self, set: &CardSet) -> Option<String> {
        let known = self
            .names
            .iter()
            .filter_map(|(&id, was)| Some((id, was, &set.card(id)?.name)));
        let renamed = known
            .clone()
            .all(|(_, was, is)| normalize(was) != normalize(&crate::printable(is)));
        let (id, was, _) = known
            .clone()
            .next()
            .filter(|_| renamed && set.name().is_empty())?;
        Some(format!(
            "It was saved with another set, in which {id} is {was}"
        ))
    }

    /// What makes it illegal, in words. A card that has left the set goes by the name that it had.
    pub fn fault_messages(&self, set: &CardSet) -> Vec<String> {
        let words = |fault: Fault| match fault {
            Fault::MissingCard(id) if self.names.contains_key(&id) => {
                format!("{} ({id}) is missing from the set", self.names[&id])
            }
            other => other.to_string(),
        };
        let faults = self.deck.faults(set).into_iter().map(words);
        self.mismatch(set).into_iter().chain(faults).collect()
    }
}

/// The stored decks of one set.
#[derive(Clone)]
pub struct Shelf {
    store: Rc<dyn Store>,
    set: CardSet,
}

/// Records by name.
type Records = BTreeMap<String, String>;

impl Shelf {
    /// The most decks that one set can have.
    pub const MAX_DECKS: usize = 1000;
    /// The longest name, in characters.
    pub const MAX_NAME: usize = 60;
    /// The largest backup that is read, in bytes.
    pub const MAX_BACKUP: usize = 64 << 20;

    /// The decks of `set` in `store`. Sets with no declared name share one shelf.
    pub fn new(store: Rc<dyn Store>, set: CardSet) -> Self {
        Self { store, set }
    }

    /// The set.
    pub fn set(&self) -> &CardSet {
        &self.set
    }

    /// The store.
    pub fn store(&self) -> &Rc<dyn Store> {
        &self.store
    }

    fn key(&self, name: &str) -> String {
        format!("{}\t{}", normalize(self.set.name()), name.trim())
    }

    fn open(&self, name: &str, value: &str) -> Result<StoredDeck, ShelfError> {
        let mut lines = value.lines();
        let deck = Deck::from_code(lines.next().unwrap_or(""), &self.set)
            .map_err(|error| StoreError::new(name, error))?;
        let names = lines
            .filter_map(|line| line.split_once(' '))
            .filter_map(|(id, name)| Some((CardId(id.parse().ok()?), name.into())));
        Ok(StoredDeck {
            name: name.into(),
            deck,
            names: names.collect(),
        })
    }

    /// Every deck, the latest saved first. One that cannot be read is an error in its place.
    pub fn list(&self) -> Result<Vec<Result<StoredDeck, ShelfError>>, ShelfError> {
        let (records, prefix) = (self.store.list(KIND)?, self.key(""));
        Ok(records
            .iter()
            .filter_map(|(key, value)| Some(self.open(key.strip_prefix(&prefix)?, value)))
            .collect())
    }

    /// The deck of that name.
    pub fn get(&self, name: &str) -> Result<StoredDeck, ShelfError> {
        self.open(
            name.trim(),
            &self
                .store
                .get(KIND, &self.key(name))?
                .ok_or_else(|| ShelfError::NotFound(name.into()))?,
        )
    }

    /// Stores a deck under a name that is free.
    pub fn add(&self, name: &str, deck: &Deck) -> Result<(), ShelfError> {
        self.save(name, deck, &[])
    }

    /// Stores a deck, and in the same step removes those named in `replacing`. That is how to
    /// overwrite and to rename; any other deck in the way is an error.
    pub fn save(&self, name: &str, deck: &Deck, replacing: &[&str]) -> Result<(), ShelfError> {
        if !is_good_name(name) {
            return Err(ShelfError::BadName);
        }
        let mut records: Records = self.store.list(KIND)?.into_iter().collect();
        let old: Vec<String> = replacing
            .iter()
            .filter_map(|old| records.remove(&self.key(old)))
            .collect();
        if records.contains_key(&self.key(name)) {
            return Err(ShelfError::Exists(name.trim().into()));
        }
        let remembered: Vec<StoredDeck> = old
            .iter()
            .filter_map(|value| self.open(name, value).ok())
            .collect();
        let mut value = deck.to_code(&self.set);
        for (id, _) in deck.cards() {
            let known = self
                .set
                .card(id)
                .map(|card| &card.name)
                .or_else(|| remembered.iter().find_map(|old| old.names.get(&id)));
            value.extend(known.map(|name| format!("\n{} {}", id.0, crate::printable(name))));
        }
        records.insert(self.key(name), String::new());
        check_cap(&records)?;
        let removals = replacing
            .iter()
            .map(|old| Change::delete(KIND, &self.key(old)));
        Ok(self.store.write(
            &removals
                .chain([Change::create(KIND, &self.key(name), value)])
                .collect::<Vec<_>>(),
        )?)
    }

    /// Removes a deck.
    pub fn delete(&self, name: &str) -> Result<(), ShelfError> {
        self.store
            .get(KIND, &self.key(name))?
            .ok_or_else(|| ShelfError::NotFound(name.into()))?;
        Ok(self.store.write(&[Change::delete(KIND, &self.key(name))])?)
    }

    /// `name`, or else the first of `name (2)`, `name (3)` and so on that no deck has.
    pub fn free_name(&self, name: &str) -> Result<String, ShelfError> {
        let records: Records = self.store.list(KIND)?.into_iter().collect();
        Ok(variants(name.trim())
            .find(|name| !records.contains_key(&self.key(name)))
            .unwrap_or_default())
    }

    /// A backup of the decks of every set, merged with any `earlier` backup so that nothing in that is lost.
    pub fn backup(&self, earlier: Option<&[u8]>) -> Result<Vec<u8>, ShelfError> {
        let mut records: Records = self.store.list(KIND)?.into_iter().collect();
        merge(
            &mut records,
            earlier.map(read_backup).transpose()?.unwrap_or_default(),
        );
        let entry = |(key, value): (&String, &String)| {
            let ((set, name), mut lines) =
                (key.split_once('\t').unwrap_or(("", key)), value.lines());
            json!({"set": set, "name": name, "code": lines.next(), "cards": lines.collect::<Vec<_>>()})
        };
        let decks: Vec<Value> = records.iter().map(entry).collect();
        Ok(format!(
            "{:#}\n",
            json!({"format": FORMAT, "version": VERSION, "decks": decks})
        )
        .into_bytes())
    }

    /// Adds a backup's decks, of every set, and returns how many were new. One that differs from a
    /// stored deck of the same name comes in beside it, as `name (2)`.
    pub fn restore(&self, backup: &[u8]) -> Result<usize, ShelfError> {
        let mut records: Records = self.store.list(KIND)?.into_iter().collect();
        let added = merge(&mut records, read_backup(backup)?);
        check_cap(&records)?;
        self.store.write(
            &added
                .iter()
                .map(|key| Change::create(KIND, key, &records[key]))
                .collect::<Vec<_>>(),
        )?;
        Ok(added.len())
    }
}

fn is_good_name(name: &str) -> bool {
    (1..=Shelf::MAX_NAME).contains(&name.trim().chars().count())
        && !name.trim().contains(char::is_control)
}

fn variants(name: &str) -> impl Iterator<Item = String> {
    let short: String = name.chars().take(Shelf::MAX_NAME - 7).collect();
    std::iter::once(name.to_owned())
        .chain((2..).map(move |n| format!("{} ({n})", short.trim_end())))
}

fn check_cap(records: &Records) -> Result<(), ShelfError> {
    let sets: Vec<_> = records.keys().map(|key| key.split('\t').next()).collect();
    if sets
        .chunk_by(|a, b| a == b)
        .any(|decks| decks.len() > Shelf::MAX_DECKS)
    {
        Err(ShelfError::Full)
    } else {
        Ok(())
    }
}

/// Adds each deck that is not there under its name or a numbered one, and returns the new keys.
fn merge(records: &mut Records, incoming: Records) -> Vec<String> {
    let mut added = Vec::new();
    for (key, value) in incoming {
        let (set, name) = key.split_once('\t').unwrap_or(("", &key));
        let differs = |key: &String| {
            records
                .get(key)
                .is_some_and(|held| held.lines().next() != value.lines().next())
        };
        let key = variants(name)
            .map(|name| format!("{set}\t{name}"))
            .find(|key| !differs(key))
            .unwrap_or_default();
        if !records.contains_key(&key) {
            records.insert(key.clone(), value);
            added.push(key);
        }
    }
    added
}

fn read_backup(bytes: &[u8]) -> Result<Records, LoadError> {
    load::check_length(bytes, Shelf::MAX_BACKUP)?;
    let not_one = |cause: &dyn std::fmt::Display| {
        LoadError::invalid(format!("not a backup of decks: {cause}"))
    };
    let root: Value =
        serde_json::from_str(&load::decode_text(bytes)?).map_err(|error| not_one(&error))?;
    let decks = match (root["version"].as_u64(), root["decks"].as_array()) {
        (Some(newer), _) if root["format"] == FORMAT && newer > VERSION => {
            return Err(LoadError::newer(newer, VERSION));
        }
        (Some(_), Some(decks)) if root["format"] == FORMAT => decks,
        _ => return Err(not_one(&"it needs `format`, `version` and `decks`")),
    };
    let mut records = Records::new();
    for (deck, number) in decks.iter().zip(1..) {
        let fields = deck["set"]
            .as_str()
            .zip(deck["name"].as_str().filter(|name| is_good_name(name)))
            .zip(deck["code"].as_str());
        let ((set, name), code) = fields.ok_or_else(|| {
            LoadError::invalid(format!(
                "deck {number} needs a `set`, a `name` and a `code`"
            ))
        })?;
        // A code that cannot be read is kept as it is: one bad deck must not cost the rest.
        let cards = deck["cards"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        let value = std::iter::once(code.trim())
            .chain(cards)
            .collect::<Vec<_>>()
            .join("\n");
        merge(
            &mut records,
            Records::from([(format!("{}\t{}", normalize(set), name.trim()), value)]),
        );
    }
    Ok(records)
}
