//! Saves, settings and decks, behind one small trait.

mod memory;
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
mod sqlite;

pub use memory::MemoryStore;
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
pub use sqlite::SqliteStore;

/// Why a store could not be read or written: where it is, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", crate::printable(place), crate::printable(cause))]
pub struct StoreError {
    place: String,
    cause: String,
}

impl StoreError {
    /// An error in the store at `place`.
    pub fn new(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self {
            place: place.to_string(),
            cause: cause.to_string(),
        }
    }

    /// The cause alone.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A change to one record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The kind of record, such as `settings`.
    pub kind: String,
    /// Its name within the kind.
    pub name: String,
    /// Its new value, or `None` to delete it.
    pub value: Option<String>,
    /// Whether the whole write must fail if the record is there already.
    pub must_be_new: bool,
}

impl Change {
    /// Writes a record, over any of that name.
    pub fn put(kind: &str, name: &str, value: impl Into<String>) -> Self {
        Self {
            value: Some(value.into()),
            ..Self::delete(kind, name)
        }
    }

    /// Writes a record that must not exist yet.
    pub fn create(kind: &str, name: &str, value: impl Into<String>) -> Self {
        Self {
            must_be_new: true,
            ..Self::put(kind, name, value)
        }
    }

    /// Deletes a record, if it is there.
    pub fn delete(kind: &str, name: &str) -> Self {
        Self {
            kind: kind.into(),
            name: name.into(),
            value: None,
            must_be_new: false,
        }
    }
}

/// Text records, each with a kind and a name.
pub trait Store {
    /// The name and value of each record of a kind, the latest written first.
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError>;

    /// One record's value.
    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        Ok(self
            .list(kind)?
            .into_iter()
            .find(|(other, _)| other == name)
            .map(|(_, value)| value))
    }

    /// Makes all of the changes, or none.
    fn write(&self, changes: &[Change]) -> Result<(), StoreError>;

    /// The same, but it may return before the disk has them, so as not to hold up a frame. An
    /// error may then be an earlier call's. Later reads see the changes.
    fn write_soon(&self, changes: Vec<Change>) -> Result<(), StoreError> {
        self.write(&changes)
    }
}
