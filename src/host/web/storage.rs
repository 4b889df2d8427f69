//! Saves in the browser's local storage.

use super::bridge::call;
use crate::store::{Change, Store, StoreError};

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
}

fn set(key: &str, value: Option<&str>) -> Result<(), StoreError> {
    let complaint = value.map_or_else(
        || call("remove", key, &[]),
        |value| call("set", key, value.as_bytes()),
    );
    complaint.map_or(Ok(()), |cause| {
        Err(StoreError::new("the browser's storage", cause))
    })
}

impl Store for BrowserStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let (prefix, keys) = (
            format!("{}{kind}\t", self.prefix),
            call("keys", "", &[]).unwrap_or_default(),
        );
        let record = |key: &str| {
            let (name, stored) = (key.strip_prefix(&prefix)?, call("get", key, &[])?);
            let (serial, value) = stored.split_once('\n')?;
            Some((
                std::cmp::Reverse(serial.parse::<u64>().ok()?),
                (name.to_owned(), value.to_owned()),
            ))
        };
        let mut records: Vec<_> = keys.split('\0').filter_map(record).collect();
        records.sort_unstable();
        Ok(records.into_iter().map(|(_, record)| record).collect())
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        let first = call("get", &self.prefix, &[])
            .and_then(|serial| serial.parse::<u64>().ok())
            .unwrap_or(0);
        set(
            &self.prefix,
            Some(&(first + changes.len() as u64).to_string()),
        )?;
        let mut undo = Vec::new();
        let written = changes
            .iter()
            .zip(first..)
            .try_for_each(|(change, serial)| {
                let key = format!("{}{}\t{}", self.prefix, change.kind, change.name);
                let old = call("get", &key, &[]);
                if change.must_be_new && old.is_some() {
                    return Err(StoreError::new(
                        "the browser's storage",
                        format!("`{}` exists already", change.name),
                    ));
                }
                undo.push((key.clone(), old));
                set(
                    &key,
                    change
                        .value
                        .as_ref()
                        .map(|value| format!("{serial}\n{value}"))
                        .as_deref(),
                )
            });
        written.inspect_err(|_| {
            undo.iter()
                .rev()
                .for_each(|(key, old)| _ = set(key, old.as_deref()))
        })
    }
}
