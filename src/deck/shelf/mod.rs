//! Decks kept in a store, and backups of them.

mod backup;
mod names;
mod removed;

pub use removed::RemovedDeck;

use super::{CardId, CardSet, Deck, Fault, normalize};
use crate::{
    LoadError,
    store::{Change, Store, StoreError},
};
use backup::{Records, merge, read_backup, write_backup};
use names::{is_good_name, variants};
use removed::{Bin, Replacement};
use std::{collections::BTreeMap, rc::Rc};

/// A record's name is the set's normalised name, a tab, and the deck's. Its value is the
/// deckstring, then an `ID name` line for each card, by which one that leaves the set can be named, and a line
/// with the name of its energy, which counts for more than the place that the deckstring has.
const KIND: &str = "decks";
const ENERGY_LINE: &str = "energy ";
/// How often a write is worked out again when another program gets in between its read and itself.
const TRIES: usize = 5;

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
    /// The deck of that name is no longer as it was read.
    #[error("`{}` was changed or deleted in another window", crate::printable(.0))]
    Changed(String),
    /// The deck of that name cannot be read, for this reason. [`Shelf::remove_unreadable`] removes it.
    #[error("the deck `{}` cannot be read: {}", crate::printable(.0), crate::printable(.1))]
    Unreadable(String, String),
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
    /// The name of its energy, if the set no longer has that.
    lost_energy: Option<String>,
}

impl StoredDeck {
    /// What `name` held when it was last read or written, to give to [`Shelf::update`].
    pub fn new(name: &str, deck: Deck) -> Self {
        Self {
            name: name.trim().into(),
            deck,
            names: BTreeMap::new(),
            lost_energy: None,
        }
    }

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
        let energy = self
            .lost_energy
            .iter()
            .map(|name| format!("Its energy, {name}, is missing from the set"));
        self.mismatch(set)
            .into_iter()
            .chain(energy)
            .chain(faults)
            .collect()
    }
}

/// The stored decks of one set. Each write has reached the store when it returns, and is made only
/// if the records that it was worked out from have not changed.
#[derive(Clone)]
pub struct Shelf {
    store: Rc<dyn Store>,
    set: CardSet,
    has_undo: bool,
}

impl Shelf {
    /// The most decks that one set can have.
    pub const MAX_DECKS: usize = 1000;
    /// The longest name, in characters.
    pub const MAX_NAME: usize = names::MAX_NAME;
    /// The largest backup that is read, in bytes.
    pub const MAX_BACKUP: usize = backup::MAX_BACKUP;
    /// How many of a set's deleted and replaced decks can be brought back.
    pub const MAX_REMOVED: usize = removed::MAX_REMOVED;

    /// The decks of `set` in `store`. Sets with no declared name share one shelf.
    pub fn new(store: Rc<dyn Store>, set: CardSet) -> Self {
        Self {
            store,
            set,
            has_undo: true,
        }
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
        let mut deck = Deck::from_code(lines.next().unwrap_or(""), &self.set)
            .map_err(|error| ShelfError::Unreadable(name.into(), error.to_string()))?;
        let mut lost_energy = None;
        if let Some(energy) = energy_of(value) {
            match self.set.find_energy(energy) {
                // It may only have been renamed, so the deck keeps its place.
                None => lost_energy = Some(energy.into()),
                place => deck.set_energy(place),
            }
        }
        let names = lines
            .filter_map(|line| line.split_once(' '))
            .filter_map(|(id, name)| Some((CardId(id.parse().ok()?), name.into())));
        Ok(StoredDeck {
            name: name.into(),
            deck,
            names: names.collect(),
            lost_energy,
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
        self.transact(|records| self.store_over(records, name, deck, &[]))
    }

    /// Stores a new name or new contents for `original`, unless that has
    /// [changed](ShelfError::Changed) since it was read.
    pub fn update(&self, original: &StoredDeck, name: &str, deck: &Deck) -> Result<(), ShelfError> {
        self.transact(|records| {
            self.check_unchanged(records, original)?;
            self.store_over(records, name, deck, &[&original.name])
        })
    }

    /// Stores `deck` in the place of `other`, which can be [brought back](Self::bring_back). If
    /// `deck` is stored already, as `original`, it moves. Neither may have changed since it was read.
    pub fn replace(
        &self,
        other: &StoredDeck,
        deck: &Deck,
        original: Option<&StoredDeck>,
    ) -> Result<(), ShelfError> {
        let original = original.filter(|original| original.name != other.name);
        self.transact(|records| {
            let mut old_names = Vec::new();
            for old in original.into_iter().chain([other]) {
                self.check_unchanged(records, old)?;
                old_names.push(old.name.as_str());
            }
            let mut changes = self.store_over(records, &other.name, deck, &old_names)?;
            let replacement = Replacement {
                code: &deck.to_code(&self.set),
                former_name: old_names[0],
            };
            changes.extend(self.keep_removed(records, &other.name, Some(replacement))?);
            Ok(changes)
        })
    }

    /// Removes a deck, unless it has [changed](ShelfError::Changed) since it was read. It can be
    /// [brought back](Self::bring_back).
    pub fn remove(&self, stored: &StoredDeck) -> Result<(), ShelfError> {
        self.transact(|records| {
            self.check_unchanged(records, stored)?;
            self.deletion(records, &stored.name)
        })
    }

    /// Removes the deck of that name, if it is still [unreadable](ShelfError::Unreadable). It too can be
    /// brought back.
    pub fn remove_unreadable(&self, name: &str) -> Result<(), ShelfError> {
        self.transact(|records| match records.get(&self.key(name)) {
            Some(value) if self.open(name, value).is_ok() => Err(ShelfError::Changed(name.into())),
            _ => self.deletion(records, name),
        })
    }

    /// The same shelf, on which a deck is removed for good, along with those that could be brought
    /// back. That needs no room, and so works when the store is full.
    pub fn without_undo(self) -> Self {
        Self {
            has_undo: false,
            ..self
        }
    }

    /// The decks that were last deleted or replaced, by any program, the latest first.
    pub fn removed(&self) -> Result<Vec<RemovedDeck>, ShelfError> {
        Ok(self.bin()?.into_decks())
    }

    /// Stores a removed deck again, and returns its name. The deck that replaced it steps aside,
    /// and any other deck of that name makes it `name (2)`.
    pub fn bring_back(&self, removed: &RemovedDeck) -> Result<String, ShelfError> {
        let mut name = String::new();
        self.transact(|records| {
            let mut records = records.clone();
            let mut changes = vec![removed.forget()];
            let own_key = self.key(&removed.name);
            if let Some(newcomer) = records.get(&own_key).cloned()
                && let Some(former_name) = removed.former_name_of(code_of(&newcomer))
            {
                let aside = self.key(&self.free_among(&records, former_name));
                changes.push(Change::delete(KIND, &own_key).if_still(Some(&newcomer)));
                changes.push(Change::create(KIND, &aside, &newcomer));
                records.remove(&own_key);
                records.insert(aside, newcomer);
            }
            name = self.free_among(&records, &removed.name);
            changes.push(Change::create(KIND, &self.key(&name), removed.value()));
            records.insert(self.key(&name), String::new());
            check_cap(&records)?;
            Ok(changes)
        })?;
        Ok(name)
    }

    /// `name`, or else the first of `name (2)`, `name (3)` and so on that no deck has.
    pub fn free_name(&self, name: &str) -> Result<String, ShelfError> {
        Ok(self.free_among(&self.records()?, name))
    }

    /// A backup of the decks of every set, merged with any `earlier` backup so that nothing in that is lost.
    pub fn backup(&self, earlier: Option<&[u8]>) -> Result<Vec<u8>, ShelfError> {
        let mut records = self.records()?;
        merge(
            &mut records,
            earlier.map(read_backup).transpose()?.unwrap_or_default(),
        );
        Ok(write_backup(&records))
    }

    /// Adds a backup's decks, of every set, and returns how many were new. One that differs from a
    /// stored deck of the same name comes in beside it, as `name (2)`.
    pub fn restore(&self, backup: &[u8]) -> Result<usize, ShelfError> {
        let incoming = read_backup(backup)?;
        let mut count = 0;
        self.transact(|records| {
            let mut records = records.clone();
            let added = merge(&mut records, incoming.clone());
            check_cap(&records)?;
            count = added.len();
            let create = |key: &String| Change::create(KIND, key, &records[key]);
            Ok(added.iter().map(create).collect())
        })?;
        Ok(count)
    }

    fn records(&self) -> Result<Records, StoreError> {
        Ok(self.store.list(KIND)?.into_iter().collect())
    }

    fn bin(&self) -> Result<Bin, StoreError> {
        Bin::read(self.store.as_ref(), self.key(""))
    }

    /// Writes the changes that `plan` works out from the records, starting again if those move.
    fn transact(
        &self,
        mut plan: impl FnMut(&Records) -> Result<Vec<Change>, ShelfError>,
    ) -> Result<(), ShelfError> {
        let mut tries = 1;
        loop {
            match self.store.write(&plan(&self.records()?)?) {
                Err(error) if error.is_conflict() && tries < TRIES => tries += 1,
                written => return Ok(written?),
            }
        }
    }

    fn check_unchanged(&self, records: &Records, stored: &StoredDeck) -> Result<(), ShelfError> {
        let value = records.get(&self.key(&stored.name));
        match value.map(|value| self.open(&stored.name, value)) {
            Some(Ok(now)) if now.deck == stored.deck => Ok(()),
            _ => Err(ShelfError::Changed(stored.name.clone())),
        }
    }

    fn free_among(&self, records: &Records, name: &str) -> String {
        variants(name.trim())
            .find(|name| !records.contains_key(&self.key(name)))
            .unwrap_or_default()
    }

    /// The changes that store a deck and take out those with `old_names`.
    fn store_over(
        &self,
        records: &Records,
        name: &str,
        deck: &Deck,
        old_names: &[&str],
    ) -> Result<Vec<Change>, ShelfError> {
        if !is_good_name(name) {
            return Err(ShelfError::BadName);
        }
        let mut records = records.clone();
        let mut changes = Vec::new();
        let mut card_names = BTreeMap::new();
        for key in old_names.iter().map(|old| self.key(old)) {
            if let Some(value) = records.remove(&key) {
                changes.push(Change::delete(KIND, &key).if_still(Some(&value)));
                card_names.extend(
                    self.open(name, &value)
                        .into_iter()
                        .flat_map(|old| old.names),
                );
            }
        }
        if records.insert(self.key(name), String::new()).is_some() {
            return Err(ShelfError::Exists(name.trim().into()));
        }
        check_cap(&records)?;
        let mut value = deck.to_code(&self.set);
        for (id, _) in deck.cards() {
            let known = self.set.card(id).map(|card| &card.name);
            if let Some(card) = known.or(card_names.get(&id)) {
                value += &format!("\n{} {}", id.0, crate::printable(card));
            }
        }
        if let Some(energy) = deck
            .energy()
            .and_then(|place| self.set.energies().get(place))
        {
            value += &format!("\n{ENERGY_LINE}{}", crate::printable(energy));
        }
        changes.push(Change::create(KIND, &self.key(name), value));
        Ok(changes)
    }

    fn deletion(&self, records: &Records, name: &str) -> Result<Vec<Change>, ShelfError> {
        let key = self.key(name);
        let value = records
            .get(&key)
            .ok_or_else(|| ShelfError::NotFound(name.into()))?;
        let mut changes = vec![Change::delete(KIND, &key).if_still(Some(value))];
        if self.has_undo {
            changes.extend(self.keep_removed(records, name.trim(), None)?);
        } else {
            changes.extend(self.removed()?.iter().map(RemovedDeck::forget));
        }
        Ok(changes)
    }

    /// The changes that let the deck of that name be brought back.
    fn keep_removed(
        &self,
        records: &Records,
        name: &str,
        replacement: Option<Replacement<'_>>,
    ) -> Result<Vec<Change>, StoreError> {
        match records.get(&self.key(name)) {
            Some(value) => Ok(self.bin()?.add(name, value, replacement)),
            None => Ok(Vec::new()),
        }
    }
}

fn code_of(value: &str) -> &str {
    value.lines().next().unwrap_or("")
}

fn energy_of(value: &str) -> Option<&str> {
    let mut lines = value.lines().skip(1);
    lines.find_map(|line| line.strip_prefix(ENERGY_LINE))
}

/// Whether two records hold one deck. Older ones do not name their energy.
fn is_same_deck(one: &str, other: &str) -> bool {
    let energies = energy_of(one).zip(energy_of(other));
    code_of(one) == code_of(other) && energies.is_none_or(|(one, other)| one == other)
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
