//! The file that holds the decks of every set.

use super::names::{is_good_name, variants};
use crate::{LoadError, deck::normalize, load};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FORMAT: &str = "felt320-decks";
const VERSION: u64 = 1;
pub const MAX_BACKUP: usize = 64 << 20;

/// Records by name.
pub type Records = BTreeMap<String, String>;

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Backup {
    format: String,
    version: u64,
    decks: Vec<SavedDeck>,
}

#[derive(Serialize, Deserialize)]
struct SavedDeck {
    set: String,
    name: String,
    /// One that cannot be read is kept as it is: one bad deck must not cost the rest.
    code: String,
    cards: Option<Vec<String>>,
}

pub fn write_backup(records: &Records) -> Vec<u8> {
    let saved = |(key, value): (&String, &String)| {
        let (set, name) = key.split_once('\t').unwrap_or(("", key));
        let mut lines = value.lines().map(String::from);
        SavedDeck {
            set: set.into(),
            name: name.into(),
            code: lines.next().unwrap_or_default(),
            cards: Some(lines.collect()),
        }
    };
    let backup = Backup {
        format: FORMAT.into(),
        version: VERSION,
        decks: records.iter().map(saved).collect(),
    };
    let text = serde_json::to_string_pretty(&backup).expect("text and numbers are valid JSON");
    (text + "\n").into_bytes()
}

/// Adds each deck that is not there under its name or a numbered one, and returns the new keys.
pub fn merge(records: &mut Records, incoming: Records) -> Vec<String> {
    let mut added = Vec::new();
    for (key, value) in incoming {
        let (set, name) = key.split_once('\t').unwrap_or(("", &key));
        let differs = |key: &String| {
            records
                .get(key)
                .is_some_and(|held| !super::is_same_deck(held, &value))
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
    let text = load::decode_text(bytes)?;
    let header: Header = serde_json::from_str(&text).map_err(not_a_backup)?;
    if header.format != FORMAT {
        return Err(not_a_backup(format!("its `format` is not `{FORMAT}`")));
    }
    if header.version > VERSION {
        return Err(LoadError::newer(header.version, VERSION));
    }
    let backup: Backup = load::from_json(&text)?;
    let mut records = Records::new();
    for (deck, number) in backup.decks.into_iter().zip(1..) {
        if !is_good_name(&deck.name) {
            return Err(LoadError::invalid(format!(
                "deck {number} has a `name` that no deck may have"
            )));
        }
        let key = format!("{}\t{}", normalize(&deck.set), deck.name.trim());
        let mut lines = deck.cards.unwrap_or_default();
        lines.insert(0, deck.code.trim().into());
        merge(&mut records, Records::from([(key, lines.join("\n"))]));
    }
    Ok(records)
}

fn not_a_backup(cause: impl std::fmt::Display) -> LoadError {
    LoadError::invalid(format!("not a backup of decks: {cause}"))
}
