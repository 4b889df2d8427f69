//! Decks that were deleted or replaced, kept so that this can be undone after a restart too.

use crate::store::{Change, Store, StoreError};

/// A record's name is the set's normalised name, a tab, and a number that counts up. Its value is
/// four lines and then the deck's own record: the version, the deck's name, and the deckstring and
/// former name of the deck that replaced it, both empty if none did.
const KIND: &str = "decks/removed";
const VERSION: &str = "1";
pub const MAX_REMOVED: usize = 100;

/// A deck that a shelf can bring back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RemovedDeck {
    /// The name that it had.
    pub name: String,
    key: String,
    record: String,
    value: String,
    replacement_code: String,
    replacement_name: String,
}

impl RemovedDeck {
    fn parse(key: &str, record: &str) -> Option<Self> {
        let [VERSION, name, code, former, value] = record.splitn(5, '\n').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Self {
            name: name.into(),
            key: key.into(),
            record: record.into(),
            value: value.into(),
            replacement_code: code.into(),
            replacement_name: former.into(),
        })
    }

    /// Whether another deck took its place, rather than its being deleted.
    pub fn was_replaced(&self) -> bool {
        !self.replacement_code.is_empty()
    }

    pub(super) fn value(&self) -> &str {
        &self.value
    }

    /// What the deck with `code` was called before, if it is the one that replaced this.
    pub(super) fn former_name_of(&self, code: &str) -> Option<&str> {
        (self.was_replaced() && self.replacement_code == code).then_some(&self.replacement_name)
    }

    pub(super) fn forget(&self) -> Change {
        Change::delete(KIND, &self.key).if_still(Some(&self.record))
    }
}

/// The deck that takes another's place.
#[derive(Clone, Copy, Default)]
pub struct Replacement<'a> {
    pub code: &'a str,
    pub former_name: &'a str,
}

/// One set's removed decks.
pub struct Bin {
    prefix: String,
    /// The latest first.
    decks: Vec<RemovedDeck>,
    last_number: u64,
}

impl Bin {
    /// Reads the records whose names start with `prefix`.
    pub fn read(store: &dyn Store, prefix: String) -> Result<Self, StoreError> {
        let mut numbered: Vec<(u64, Option<RemovedDeck>)> = Vec::new();
        for (key, record) in store.list(KIND)? {
            if let Some(Ok(number)) = key.strip_prefix(&prefix).map(str::parse) {
                numbered.push((number, RemovedDeck::parse(&key, &record)));
            }
        }
        numbered.sort_by_key(|&(number, _)| std::cmp::Reverse(number));
        Ok(Self {
            prefix,
            last_number: numbered.first().map_or(0, |&(number, _)| number),
            decks: numbered.into_iter().filter_map(|(_, deck)| deck).collect(),
        })
    }

    pub fn into_decks(self) -> Vec<RemovedDeck> {
        self.decks
    }

    /// The changes that add the deck `name`, whose record holds `value`, and forget the oldest.
    pub fn add(
        &self,
        name: &str,
        value: &str,
        replacement: Option<Replacement<'_>>,
    ) -> Vec<Change> {
        let Replacement { code, former_name } = replacement.unwrap_or_default();
        let key = format!("{}{}", self.prefix, self.last_number.wrapping_add(1));
        let record = [VERSION, name, code, former_name, value].join("\n");
        let oldest = self.decks.iter().skip(MAX_REMOVED - 1);
        let mut changes = vec![Change::create(KIND, &key, record)];
        changes.extend(oldest.map(RemovedDeck::forget));
        changes
    }
}
