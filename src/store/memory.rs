//! A store that lasts as long as the program.

use super::{Change, Store, StoreError};
use std::cell::RefCell;

/// A [`Store`] in memory: for tests, and for playing on when the real one cannot be opened.
#[derive(Clone, Debug, Default)]
pub struct MemoryStore(RefCell<Vec<Change>>);

impl MemoryStore {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Store for MemoryStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let records = self.0.borrow();
        let of_kind = records.iter().rev().filter(|record| record.kind == kind);
        Ok(of_kind
            .filter_map(|record| Some((record.name.clone(), record.value.clone()?)))
            .collect())
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        Change::check(changes, "memory", |kind, name| self.get(kind, name))?;
        let mut records = self.0.borrow_mut();
        for change in changes {
            records.retain(|record| !record.is_for(&change.kind, &change.name));
            if let Some(value) = &change.value {
                records.push(Change::put(&change.kind, &change.name, value));
            }
        }
        Ok(())
    }
}
