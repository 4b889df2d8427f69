//! The file that holds the decks of every set.

use super::names::{is_good_name, variants};
use crate::{LoadError, deck::normalize, load};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const FORMAT: &str = "felt320-decks";
const VERSION: u64 = 1;
pub const MAX_BACKUP: usize = 64 << 20;

/// Records by name.
pub type Records = BTreeMap<String, String>;

pub fn write_backup(records: &Records) -> Vec<u8> {
    let entry = |(key, value): (&String, &String)| {
        let ((set, name), mut lines) = (key.split_once('\t').unwrap_or(("", key)), value.lines());
        json!({"set": set, "name": name, "code": lines.next(), "cards": lines.collect::<Vec<_>>()})
    };
    let decks: Vec<Value> = records.iter().map(entry).collect();
    format!(
        "{:#}\n",
        json!({"format": FORMAT, "version": VERSION, "decks": decks})
    )
    .into_bytes()
}

/// Adds each deck that is not there under its name or a numbered one, and returns the new keys.
pub fn merge(records: &mut Records, incoming: Records) -> Vec<String> {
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

pub fn read_backup(bytes: &[u8]) -> Result<Records, LoadError> {
    load::check_length(bytes, MAX_BACKUP)?;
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
