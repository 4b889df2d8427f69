//! Keeping a game's settings in a store, in step with other windows.

use super::{Archive, archive::json_of};
use crate::{
    kit::{Settings, about::About},
    store::Change,
};

/// The record's name is the version of its format.
const NAME: &str = "2";

/// Whether stored settings still suit the game.
pub(in crate::kit) type Suits = Box<dyn Fn(&Settings) -> bool>;

pub(super) struct KeptSettings {
    /// For a player who has stored none that suit the game.
    usual: Settings,
    suits: Suits,
    /// What the store is thought to hold.
    stored: Settings,
    /// What the game had when it last synced. That may hold changes for this run alone.
    last: Settings,
    /// What a merge with another window's has given, until the game takes it.
    merged: Option<Settings>,
}

impl KeptSettings {
    pub fn new(about: &About) -> Self {
        let usual = Settings::usual(about);
        Self {
            stored: usual.clone(),
            last: usual.clone(),
            usual,
            suits: Box::new(|_| true),
            merged: None,
        }
    }

    pub fn has_news(&self) -> bool {
        self.merged.is_some()
    }

    fn read(&self, json: Option<&str>) -> Settings {
        let read = json.and_then(|json| serde_json::from_str(json).ok());
        read.filter(&self.suits)
            .unwrap_or_else(|| self.usual.clone())
    }

    /// Takes into `settings` what has changed in the store, which now holds `stored`.
    fn take_up(&mut self, stored: Settings, settings: &mut Settings) {
        let seed = settings.seed;
        *settings = stored.merged(&self.stored, settings);
        settings.seed = seed;
        self.last = stored.merged(&self.stored, &self.last);
        self.stored = stored;
    }
}

impl Archive {
    /// The settings to start with: the stored ones, or else `usual`, and then as `adjust` leaves them.
    /// Its changes are not saved.
    pub fn load_settings(
        &mut self,
        usual: Settings,
        suits: Suits,
        adjust: impl FnOnce(&mut Settings),
    ) -> Settings {
        if suits(&usual) {
            self.settings.usual = usual;
        }
        self.settings.suits = suits;
        let mut settings = self
            .read_settings()
            .unwrap_or_else(|| self.settings.usual.clone());
        self.settings.stored = settings.clone();
        adjust(&mut settings);
        self.settings.last = settings.clone();
        settings
    }

    /// Takes into `settings` what another window has changed in them.
    pub fn reread_settings(&mut self, settings: &mut Settings) {
        self.sync_settings(settings);
        if let Some(stored) = self.read_settings() {
            self.settings.take_up(stored, settings);
        }
    }

    /// Saves what has changed in `settings`, and takes into them what a merge has brought.
    pub fn sync_settings(&mut self, settings: &mut Settings) {
        self.poll();
        let kept = &mut self.settings;
        if let Some(merged) = kept.merged.take() {
            kept.take_up(merged, settings);
        }
        if *settings == kept.last {
            return;
        }
        let mut changed = settings.merged(&kept.last, &kept.stored);
        changed.seed = None;
        kept.last = settings.clone();
        if changed != kept.stored {
            self.saver
                .put(&self.kinds.settings, NAME, json_of(&changed));
            kept.stored = changed;
        }
    }

    pub(super) fn merge_settings(&mut self, refused: &Change) {
        let ours = self.settings.read(refused.value.as_deref());
        let base = self.settings.read(refused.must_hold.as_deref());
        // If they cannot be read now, the write is refused again and comes back here.
        let merged = match self.saver.get(&refused.kind, NAME) {
            Ok(theirs) => ours.merged(&base, &self.settings.read(theirs.as_deref())),
            Err(_) => ours,
        };
        self.saver.put(&refused.kind, NAME, json_of(&merged));
        self.settings.merged = Some(merged);
    }

    /// The stored settings, unless the store cannot be read.
    fn read_settings(&mut self) -> Option<Settings> {
        let stored = self.saver.get(&self.kinds.settings, NAME);
        let stored = self.survive(stored)?;
        Some(self.settings.read(stored.as_deref()))
    }
}
