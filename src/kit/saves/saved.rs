//! A stored match, and the place that it is stored in.

use super::{Reader, Summary};
use crate::{LoadError, text::counted};
use serde::Deserialize;

const AGES: [(&str, u64); 4] = [
    ("year", 365 * 86_400),
    ("month", 30 * 86_400),
    ("day", 86_400),
    ("hour", 3600),
];

/// Where a match that is being played is saved.
#[derive(Clone, Debug)]
pub(in crate::kit) struct Slot {
    pub name: String,
    /// How many of its rounds are in the statistics under the match that it is a copy of.
    pub counted: usize,
}

/// What a save holds that a replay file does not.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Notes {
    /// When it was saved, in seconds since 1970.
    pub saved: Option<u64>,
    #[serde(default)]
    pub counted: usize,
}

impl Notes {
    pub fn read(json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_default()
    }

    /// Adds the notes to `json`, which is an object that has none.
    pub fn add_to(self, json: &str) -> String {
        let mut fields = String::new();
        if let Some(saved) = self.saved {
            fields += &format!(",\"saved\":{saved}");
        }
        if self.counted > 0 {
            fields += &format!(",\"counted\":{}", self.counted);
        }
        match json.strip_suffix('}') {
            Some(open) => format!("{open}{fields}}}"),
            None => json.into(),
        }
    }

    /// `json` without its notes.
    pub fn remove_from(json: &str) -> String {
        let Ok(serde_json::Value::Object(mut fields)) = serde_json::from_str(json) else {
            return json.into();
        };
        fields.retain(|key, _| key != "saved" && key != "counted");
        serde_json::Value::Object(fields).to_string()
    }
}

/// A match as it is stored.
#[derive(Clone)]
pub(in crate::kit) struct SavedMatch {
    pub name: String,
    pub json: String,
    pub summary: Summary,
    pub(super) notes: Notes,
}

impl SavedMatch {
    pub(super) fn read(name: &str, json: String, reader: &dyn Reader) -> Result<Self, LoadError> {
        Ok(Self {
            name: name.into(),
            summary: reader.summary(&json)?,
            notes: Notes::read(&json),
            json,
        })
    }

    /// How long ago it was saved, if that is known: "3 days ago".
    pub fn age(&self) -> Option<String> {
        let now = crate::host::unix_time()?.as_secs();
        let seconds = now.saturating_sub(self.notes.saved?);
        Some(match AGES.iter().find(|(_, length)| seconds >= *length) {
            Some((unit, length)) => format!("{} ago", counted((seconds / length) as usize, unit)),
            None if seconds >= 60 => format!("{} min ago", seconds / 60),
            None => "just now".into(),
        })
    }
}
