//! Version 1 of Last Card's settings, which held the preferences too. It is read for as long as a
//! player has saved no others.

use super::{design::SORTING, format::write_rules};
use crate::{app::Preferences, kit::Settings, store::Store};
use serde::Deserialize;

const FIRST_VOLUME: i32 = 7;

#[derive(Deserialize)]
struct OldSettings {
    #[serde(flatten)]
    preferences: Preferences,
    sorting: Option<String>,
    players: Option<usize>,
    humans: Option<usize>,
    #[serde(default)]
    names: Vec<String>,
    target: Option<i32>,
    level: Option<String>,
    #[serde(default)]
    rules: Vec<String>,
}

fn read(store: &dyn Store) -> Option<OldSettings> {
    serde_json::from_str(&store.get("last-card/settings", "1").ok()??).ok()
}

/// The volume, speed and so on for a player who has saved none in `store`.
#[doc(hidden)]
pub fn usual_preferences(store: &dyn Store) -> Preferences {
    let old = read(store).map(|old| old.preferences);
    let mut preferences = old.unwrap_or_default();
    if old.is_none() {
        preferences.volume = FIRST_VOLUME;
    }
    preferences
}

pub(super) fn take_up(settings: &mut Settings, store: &dyn Store) {
    let Some(old) = read(store) else { return };
    settings.seats = old.players.unwrap_or(settings.seats);
    settings.people = old.humans.unwrap_or(settings.people);
    settings.names = old.names;
    settings.target = old.target.unwrap_or(settings.target);
    settings.bot = old.level.unwrap_or(settings.bot.clone());
    settings.options = write_rules(
        old.rules
            .iter()
            .filter_map(|name| name.parse().ok())
            .collect(),
    );
    settings
        .preferences
        .extend(old.sorting.map(|sorting| (SORTING.into(), sorting)));
}
