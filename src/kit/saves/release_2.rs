//! Release 2 kept a kit game's matches, results and settings among the game's own saves, as
//! `GAME-match-N`, `result-GAME-match-N` and `GAME-settings`.

use super::{Archive, Tally, archive::json_of};
use crate::{
    kit::Settings,
    sort::sort_by_key,
    store::{Change, SAVES_KIND, Saves, parse_save},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct OldMatch {
    /// Higher for one that was played later.
    serial: u64,
    /// The match's record, as JSON.
    record: String,
}

#[derive(Deserialize)]
struct OldResult {
    /// The bots' name; empty if there were none, or several people.
    against: String,
    is_won: bool,
    score: i32,
}

#[derive(Deserialize)]
struct OldSettings<O> {
    seats: usize,
    people: usize,
    bot: String,
    target: i32,
    options: O,
}

/// Takes the old settings of the game `name` into `settings`, if there are any.
pub(in crate::kit) fn read_old_settings<O: Serialize + DeserializeOwned>(
    name: &str,
    saves: &mut Saves,
    settings: &mut Settings,
) {
    if let Ok(Some(old)) = saves.load::<OldSettings<O>>(&format!("{name}-settings"), VERSION) {
        settings.seats = old.seats;
        settings.people = old.people;
        settings.bot = old.bot;
        settings.target = old.target;
        settings.options = serde_json::to_value(old.options).unwrap_or_default();
    }
}

impl Archive {
    /// Moves the old matches and results of the game `name` here, in one write. One that is damaged
    /// moves as it is, to be listed and told of like any other.
    pub(super) fn move_release_2_saves(&mut self, name: &str) {
        let prefix = format!("{name}-match-");
        let mut moves = Vec::new();
        for old_name in self.saver.names(SAVES_KIND).unwrap_or_default() {
            let result_of = old_name.strip_prefix("result-");
            let new_name = result_of.unwrap_or(&old_name);
            if !new_name.starts_with(&prefix) {
                continue;
            }
            let Ok(Some(text)) = self.saver.get(SAVES_KIND, &old_name) else {
                continue;
            };
            let (kind, serial, value) = match result_of {
                Some(_) => (&self.kinds.results, 0, new_result(&text).unwrap_or(text)),
                None => match parse_save::<OldMatch>(&text, VERSION) {
                    Ok(old) => (&self.kinds.matches, old.serial, old.record),
                    Err(_) => (&self.kinds.matches, 0, text),
                },
            };
            // Release 2 may have been run again since, and have used the name for another match.
            let is_free = |name: &String| {
                let kinds = [&self.kinds.matches, &self.kinds.results];
                kinds.map(|kind| self.store().get(kind, name)) == [Ok(None), Ok(None)]
            };
            let spare_names = (2..100).map(|number| format!("{new_name}-{number}"));
            let free_name = [new_name.to_owned()]
                .into_iter()
                .chain(spare_names)
                .find(is_free);
            if let Some(free_name) = free_name {
                let put = Change::put(kind, &free_name, value);
                moves.push((serial, [put, Change::delete(SAVES_KIND, &old_name)]));
            }
        }
        sort_by_key(&mut moves, |&(serial, _)| serial);
        let changes = moves.into_iter().flat_map(|(_, changes)| changes);
        self.saver.write(changes.collect());
    }
}

fn new_result(text: &str) -> Option<String> {
    let old: OldResult = parse_save(text, VERSION).ok()?;
    let against = Some(old.against).filter(|bot| !bot.is_empty());
    Some(json_of(&Tally {
        level: against.unwrap_or(Tally::FRIENDS.into()),
        matches: 1,
        matches_won: old.is_won.into(),
        points: old.score.into(),
        matches_scored: 1,
        ..Tally::default()
    }))
}
