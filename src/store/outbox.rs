//! Where a store that writes in the background leaves word for the writer.

use super::{Change, StoreError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What became of one [`Saver`](super::Saver)'s writes. Only the engine's stores look inside.
#[derive(Clone, Debug)]
pub struct Outbox(Arc<Mutex<Progress>>);

#[derive(Debug, Default)]
pub(super) struct Progress {
    /// How many writes the store has taken, and neither made nor refused.
    pub waiting: usize,
    /// Why they wait, once that has gone on long enough to be told.
    pub obstacle: Option<StoreError>,
    /// The writes that met a conflict.
    pub refused: Vec<Vec<Change>>,
}

impl Outbox {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    pub(super) fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(all(
        any(feature = "sqlite", feature = "saves"),
        not(target_family = "wasm")
    ))]
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
