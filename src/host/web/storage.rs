//! Saves in the browser's local storage.

use super::bridge::call;
use crate::store::{Change, Store, StoreError, StoreErrorKind};
use std::{collections::BTreeMap, time::Duration};

const PLACE: &str = "the browser's storage";
const FORBIDDEN: &str = "this browser does not let the page keep data";
const FULL: &str = "the browser's storage is full";

/// A record's key is the program's name, the layout's version, the kind and the name, with tabs
/// between. Its value is a serial number, for the order of listing, a line feed, and the text.
pub(crate) struct BrowserStore {
    prefix: String,
}

impl BrowserStore {
    pub fn new(program: &str) -> Self {
        Self {
            prefix: format!("{program}\t1\t"),
        }
    }

    fn key(&self, kind: &str, name: &str) -> String {
        format!("{}{kind}\t{name}", self.prefix)
    }

    /// It is kept under the bare prefix. If that is damaged, the records themselves tell.
    fn next_serial(&self) -> u64 {
        let counter = call("get", &self.prefix, &[]).and_then(|serial| serial.parse().ok());
        counter.unwrap_or_else(|| {
            let keys = keys().unwrap_or_default();
            let own = keys.split('\0').filter(|key| key.starts_with(&self.prefix));
            let serials = own.filter_map(read).map(|(serial, _)| serial);
            serials.max().map_or(0, |last| last.saturating_add(1))
        })
    }
}

/// The page's clock, for dating saves. Its answer starts with the milliseconds since 1970.
pub(crate) fn unix_time() -> Option<Duration> {
    let answer = call("now", "", &[])?;
    let milliseconds = answer.split(' ').next()?.parse().ok()?;
    Some(Duration::from_millis(milliseconds))
}

/// Every key, with NULs between. The page has no answer where storage is forbidden.
fn keys() -> Result<String, StoreError> {
    call("keys", "", &[]).ok_or_else(|| StoreError::new(PLACE, FORBIDDEN))
}

/// A record's serial number and text. One whose number is damaged counts as the oldest.
fn read(key: &str) -> Option<(u64, String)> {
    let stored = call("get", key, &[])?;
    let (serial, value) = stored.split_once('\n').unwrap_or(("", &stored));
    Some((serial.parse().unwrap_or(0), value.to_owned()))
}

fn set(key: &str, value: Option<&str>) -> Result<(), StoreError> {
    let exception = match value {
        Some(value) => call("set", key, value.as_bytes()),
        None => call("remove", key, &[]),
    };
    let Some(exception) = exception else {
        return Ok(());
    };
    if exception.to_ascii_lowercase().contains("quota") {
        return Err(StoreError::new(PLACE, FULL).with_kind(StoreErrorKind::Full));
    }
    let cause = if keys().is_err() || exception.contains("SecurityError") {
        FORBIDDEN
    } else {
        "the browser could not store it"
    };
    Err(StoreError::new(PLACE, cause))
}

impl Store for BrowserStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let prefix = self.key(kind, "");
        let record = |key: &str| {
            let name = key.strip_prefix(&prefix)?;
            let (serial, value) = read(key)?;
            Some((std::cmp::Reverse(serial), (name.to_owned(), value)))
        };
        let mut records: Vec<_> = keys()?.split('\0').filter_map(record).collect();
        crate::sort::sort_by_key(&mut records, |(serial, (name, _))| (*serial, name.clone()));
        Ok(records.into_iter().map(|(_, record)| record).collect())
    }

    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        match read(&self.key(kind, name)) {
            Some((_, value)) => Ok(Some(value)),
            None => keys().map(|_| None),
        }
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        Change::check(changes, PLACE, |kind, name| self.get(kind, name))?;
        let first = self.next_serial();
        // What each key comes to hold.
        let mut edits = BTreeMap::new();
        for (change, serial) in changes.iter().zip(first..) {
            let value = change.value.as_ref();
            let value = value.map(|value| format!("{serial}\n{value}"));
            edits.insert(self.key(&change.kind, &change.name), value);
        }
        // Deletions come first and take no serial number, so that they work when the storage is full.
        if edits.values().any(Option::is_some) {
            let next = first + changes.len() as u64;
            edits.insert(self.prefix.clone(), Some(next.to_string()));
        }
        let (deletions, puts): (Vec<_>, Vec<_>) =
            edits.into_iter().partition(|(_, value)| value.is_none());
        let mut undo: Vec<(String, Option<String>)> = Vec::new();
        for (key, new) in deletions.into_iter().chain(puts) {
            let old = call("get", &key, &[]);
            if let Err(error) = set(&key, new.as_deref()) {
                for (key, old) in undo.iter().rev() {
                    let _ = set(key, old.as_deref());
                }
                return Err(error);
            }
            undo.push((key, old));
        }
        Ok(())
    }
}
