//! Saves, settings and decks, behind one small trait. A game keeps its own types in
//! `Saves`, or text through a [`Saver`].

#[cfg(all(
    any(feature = "sqlite", feature = "saves"),
    not(target_family = "wasm")
))]
mod background;
mod change;
#[cfg(all(feature = "saves", not(target_family = "wasm")))]
mod files;
mod memory;
mod outbox;
mod saver;
#[cfg(feature = "saves")]
mod saves;
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
mod sqlite;

pub use change::Change;
#[cfg(all(feature = "saves", not(target_family = "wasm")))]
pub use files::FileStore;
pub use memory::MemoryStore;
pub use outbox::Outbox;
pub use saver::{Report, Saver};
#[cfg(feature = "saves")]
pub use saves::Saves;
#[cfg(feature = "rules")]
pub(crate) use saves::{KIND as SAVES_KIND, parse as parse_save};
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
pub use sqlite::SqliteStore;

/// What sort of trouble a [`StoreError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoreErrorKind {
    /// A record was not as a [`Change`] required, so nothing was written.
    Conflict,
    /// Another program holds the store.
    Busy,
    /// There is no room left.
    Full,
    /// One record cannot be read. The others still can be.
    Unreadable,
    /// Anything else.
    Other,
}

/// Why a store could not be read or written: where it is, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", crate::printable(place), crate::printable(cause))]
pub struct StoreError {
    place: String,
    cause: String,
    kind: StoreErrorKind,
}

impl StoreError {
    /// An error in the store at `place`.
    pub fn new(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self {
            place: place.to_string(),
            cause: cause.to_string(),
            kind: StoreErrorKind::Other,
        }
    }

    /// The same error, of another kind than [`StoreErrorKind::Other`].
    pub fn with_kind(self, kind: StoreErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// The cause alone.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What sort of trouble it is.
    pub fn kind(&self) -> StoreErrorKind {
        self.kind
    }

    /// Whether a record was not as a [`Change`] required.
    pub fn is_conflict(&self) -> bool {
        self.kind == StoreErrorKind::Conflict
    }

    fn is_unreadable(&self) -> bool {
        self.kind == StoreErrorKind::Unreadable
    }

    /// The last resort, for a loss that is found when there is no caller left to tell.
    fn warn_of_loss(&self) {
        use std::io::Write;
        let _ = writeln!(
            std::io::stderr(),
            "warning: {self}; the latest changes were not saved"
        );
    }
}

/// Text records, each with a kind and a name.
pub trait Store {
    /// The name and value of each record of a kind, the latest written first. A record that is
    /// [unreadable](StoreErrorKind::Unreadable) is left out.
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError>;

    /// The name of each record of a kind, readable or not, the latest written first. The stores
    /// on a disk answer without reading the values.
    fn names(&self, kind: &str) -> Result<Vec<String>, StoreError> {
        Ok(self.list(kind)?.into_iter().map(|(name, _)| name).collect())
    }

    /// One record's value.
    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        Ok(self
            .list(kind)?
            .into_iter()
            .find(|(other, _)| other == name)
            .map(|(_, value)| value))
    }

    /// Makes all of the changes, or none. [`Change::check`] says whether their conditions hold.
    fn write(&self, changes: &[Change]) -> Result<(), StoreError>;

    /// How a [`Saver`] writes. It may return before the disk has the changes, so as not to hold up
    /// a frame; later reads see them, and what goes wrong later is left in `outbox`.
    ///
    /// The default checks the conditions and calls [`write`](Self::write). A store that wraps
    /// another passes the call on.
    fn write_tracked(&self, changes: &[Change], outbox: &Outbox) -> Result<(), StoreError> {
        let _ = outbox;
        Change::check(changes, "the store", |kind, name| self.get(kind, name))?;
        self.write(changes)
    }

    /// Waits for the writes that have not reached the disk. An error says why one has not.
    fn flush(&self) -> Result<(), StoreError> {
        Ok(())
    }
}
