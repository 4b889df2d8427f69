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
        let mut records = self.0.borrow().clone();
        for change in changes {
            let same =
                |record: &mut Change| record.kind == change.kind && record.name == change.name;
            if records.extract_if(.., same).count() > 0 && change.must_be_new {
                return Err(StoreError::new(
                    "memory",
                    format!("`{}` exists already", change.name),
                ));
            }
            records.extend(change.value.is_some().then(|| change.clone()));
        }
        self.0.replace(records);
        Ok(())
    }
}
