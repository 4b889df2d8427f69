//! Keeping the player's preferences in a store, in step with other windows.

use super::{Frame, Preferences};
use crate::store::{Report, Saver, Saves};

const KIND: &str = "preferences";
/// The record's name is the version of its format.
const NAME: &str = "1";

pub(super) struct Keeper {
    saver: Saver,
    /// The preferences as they were last read or written.
    kept: Preferences,
    /// What a player has who has stored none.
    usual: Preferences,
}

impl Keeper {
    pub fn new(saves: &Saves) -> Self {
        Self {
            saver: Saver::new(saves.store().clone()),
            kept: Preferences::default(),
            usual: Preferences::default(),
        }
    }

    /// Takes up the stored preferences, or else `usual`, but for those that a host has set already.
    pub fn load(&mut self, frame: &mut Frame<'_>, usual: Preferences) {
        let before = frame.preferences();
        let stored = self.read().unwrap_or(usual);
        frame.set_preferences(before.merged(Preferences::default(), stored));
        (self.kept, self.usual) = (stored, usual);
    }

    /// Saves them whenever they change.
    pub fn sync(&mut self, frame: &mut Frame<'_>) {
        if std::mem::take(&mut frame.context.rereads_preferences) {
            self.catch_up(frame, self.kept);
        }
        while let Some(report) = self.saver.poll() {
            if let Report::Conflict(refused) = report {
                let base = refused
                    .first()
                    .and_then(|change| change.must_hold.as_deref());
                self.catch_up(frame, base.and_then(parse).unwrap_or(self.usual));
            }
        }
        let preferences = frame.preferences();
        if std::mem::replace(&mut self.kept, preferences) != preferences
            && let Ok(text) = ron::to_string(&preferences)
        {
            self.saver.put(KIND, NAME, text);
        }
        frame.keep_pace(self.saver.pace());
    }

    /// Takes up what is stored, except for the choices made here since `base`.
    fn catch_up(&mut self, frame: &mut Frame<'_>, base: Preferences) {
        let stored = self.read().unwrap_or(base);
        frame.set_preferences(frame.preferences().merged(base, stored));
        self.kept = stored;
    }

    fn read(&mut self) -> Option<Preferences> {
        parse(&self.saver.get(KIND, NAME).ok()??)
    }
}

fn parse(text: &str) -> Option<Preferences> {
    ron::from_str(text).ok()
}
