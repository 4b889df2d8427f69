//! Keeping the player's preferences in a store, in step with other windows.

use super::{Frame, Preferences};
use crate::store::{Report, Saver, Saves};

const KIND: &str = "preferences";
/// The record's name is the version of its format.
const NAME: &str = "1";

pub(super) struct Keeper {
    saver: Saver,
    /// The preferences as they were last read or written, once they have been.
    kept: Option<Preferences>,
}

impl Keeper {
    pub fn new(saves: &Saves) -> Self {
        Self {
            saver: Saver::new(saves.store().clone()),
            kept: None,
        }
    }

    /// Loads them at first, and saves them whenever they change.
    pub fn sync(&mut self, frame: &mut Frame<'_>) {
        if self.kept.is_none() {
            self.catch_up(frame, frame.preferences());
        }
        while let Some(report) = self.saver.poll() {
            if let Report::Conflict(refused) = report {
                let base = refused
                    .first()
                    .and_then(|change| change.must_hold.as_deref());
                self.catch_up(frame, base.and_then(parse).unwrap_or_default());
            }
        }
        let preferences = frame.preferences();
        if self.kept.replace(preferences) != Some(preferences)
            && let Ok(text) = ron::to_string(&preferences)
        {
            self.saver.put(KIND, NAME, text);
        }
        frame.keep_pace(self.saver.pace());
    }

    /// Takes up what is stored, except for the choices made here since `base`.
    fn catch_up(&mut self, frame: &mut Frame<'_>, base: Preferences) {
        let stored = self.saver.get(KIND, NAME).unwrap_or_default();
        let stored = stored.as_deref().and_then(parse).unwrap_or(base);
        frame.set_preferences(frame.preferences().merged(base, stored));
        self.kept = Some(stored);
    }
}

fn parse(text: &str) -> Option<Preferences> {
    ron::from_str(text).ok()
}
