//! A game's saved matches, and the results that its statistics are summed from.

use crate::{
    LoadError,
    rules::{Record, Rules},
    store::{MATCH_INFIX, Saves},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const VERSION: u32 = 1;
/// How many finished matches are kept to watch. Matches under way are all kept.
const FINISHED_KEPT: usize = 10;
/// How many of the latest matches are read to find one to continue, or to make way. There may be thousands.
const RECENT: usize = 20;

/// One saved match.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shelved {
    /// The name that it is saved under.
    #[serde(skip)]
    pub name: String,
    /// A line about it, for a list.
    pub summary: String,
    /// Whether it has been played to its end.
    pub is_over: bool,
    /// Higher for one that was played later.
    serial: u64,
    /// Its [`Record`], as JSON.
    record: String,
}

impl Shelved {
    /// Reads the match that is saved as `name`, if there is one.
    pub(super) fn load(saves: &mut Saves, name: &str) -> Result<Option<Self>, LoadError> {
        let shelved: Option<Self> = saves.load(name, VERSION)?;
        let name = name.to_owned();
        Ok(shelved.map(|shelved| Self { name, ..shelved }))
    }

    /// Its record, if that is of `R` and can be read.
    pub fn record<R: Rules, O: DeserializeOwned>(&self) -> Result<Record<O>, LoadError> {
        Record::from_json::<R>(self.record.as_bytes()).map_err(|error| error.in_file(&self.name))
    }
}

/// How the people did in one match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MatchResult {
    /// The bots' name; empty if there were none, or several people.
    pub against: String,
    pub is_won: bool,
    pub score: i32,
}

/// Where one match is saved. Each has a name of its own, so a save that cannot be read is never
/// written over.
#[derive(Clone, Debug)]
pub struct Library {
    name: String,
    serial: u64,
}

impl Library {
    /// The latest 20 saved matches of `R`, the latest first. One that cannot be read becomes a notice.
    pub fn list<R: Rules>(saves: &mut Saves) -> Vec<Shelved> {
        let names = saves.latest_first();
        let mut recent: Vec<Shelved> = Self::recent::<R>(saves, names).collect();
        // Copying the data folder can lose the store's own order.
        recent.sort_by_key(|shelved| std::cmp::Reverse(shelved.serial));
        recent
    }

    /// Whether there is a match of `R` to go on with. It reads no more of them than it must.
    pub(super) fn has_unfinished<R: Rules>(saves: &mut Saves) -> bool {
        let names = saves.latest_first_at_title();
        Self::recent::<R>(saves, names).any(|shelved| !shelved.is_over)
    }

    /// The names of all the saved matches of `R`, the latest written first.
    pub(super) fn names<R: Rules>(saves: &mut Saves) -> Vec<String> {
        let prefix = Self::prefix::<R>();
        let mut names = saves.latest_first();
        names.retain(|name| name.starts_with(&prefix));
        names
    }

    /// The first matches of `R` among `names` that can be read.
    fn recent<R: Rules>(saves: &mut Saves, names: Vec<String>) -> impl Iterator<Item = Shelved> {
        let prefix = Self::prefix::<R>();
        let names = names
            .into_iter()
            .filter(move |name| name.starts_with(&prefix));
        let read = |name: String| {
            Shelved::load(saves, &name).unwrap_or_else(|error| {
                saves.tell(format!("Cannot open {error}"));
                None
            })
        };
        names.filter_map(read).take(RECENT)
    }

    /// A place for a new match of `R`. The oldest finished ones make way.
    pub fn begin<R: Rules>(saves: &mut Saves) -> Self {
        let recent = Self::list::<R>(saves);
        Self::make_way::<R>(saves, &recent);
        let name = |number| format!("{}{number}", Self::prefix::<R>());
        let is_free = |name: &String| !saves.has(name) && !saves.has(&result_name(name));
        Self {
            name: (1_u64..).map(name).find(is_free).unwrap_or_default(),
            serial: next_serial(&recent),
        }
    }

    /// Deletes finished matches until there is room for one more. Of those that are older than `recent`,
    /// the finished ones are known by having a result.
    fn make_way<R: Rules>(saves: &mut Saves, recent: &[Shelved]) {
        let mut older = Self::names::<R>(saves);
        older.retain(|name| recent.iter().all(|shelved| shelved.name != *name));
        older.retain(|name| saves.has(&result_name(name)));
        let finished = recent.iter().filter(|shelved| shelved.is_over);
        let finished = finished.map(|shelved| &shelved.name).chain(&older);
        for name in finished.skip(FINISHED_KEPT - 1) {
            if matches!(Shelved::load(saves, name), Ok(Some(old)) if old.is_over) {
                saves.delete(name);
            }
        }
    }

    /// The place of a saved match that is to be played on, and the match as it is stored by now, since
    /// another window may have played it.
    pub fn resume<R: Rules>(saves: &mut Saves, name: &str) -> Result<(Self, Shelved), LoadError> {
        let library = Self {
            name: name.into(),
            serial: next_serial(&Self::list::<R>(saves)),
        };
        let deleted = || LoadError::invalid("it was deleted in another window").in_file(name);
        Ok((library, Shelved::load(saves, name)?.ok_or_else(deleted)?))
    }

    /// Saves the match as it stands.
    pub fn save<O: Serialize>(
        &self,
        saves: &mut Saves,
        record: &Record<O>,
        summary: String,
        is_over: bool,
    ) {
        match record.to_json() {
            Ok(record) => {
                let shelved = Shelved {
                    name: String::new(),
                    summary,
                    is_over,
                    serial: self.serial,
                    record,
                };
                saves.save(&self.name, VERSION, &shelved);
            }
            Err(error) => saves.tell(format!("Not saved: {error}")),
        }
    }

    /// Keeps the match's result, which outlasts the match; or forgets it, after an undo.
    pub(super) fn set_result(&self, saves: &mut Saves, result: Option<&MatchResult>) {
        let name = result_name(&self.name);
        match result {
            Some(result) => saves.save(&name, VERSION, result),
            None if saves.has(&name) => saves.delete(&name),
            None => {}
        }
    }

    pub(super) fn results<R: Rules>(saves: &mut Saves) -> Vec<MatchResult> {
        let prefix = result_name(&Self::prefix::<R>());
        let names = saves.names().filter(|name| name.starts_with(&prefix));
        let names: Vec<String> = names.map(String::from).collect();
        names
            .iter()
            .filter_map(|name| saves.get(name, VERSION))
            .collect()
    }

    fn prefix<R: Rules>() -> String {
        format!("{}{MATCH_INFIX}", R::NAME)
    }
}

fn result_name(match_name: &str) -> String {
    format!("result-{match_name}")
}

fn next_serial(latest_first: &[Shelved]) -> u64 {
    latest_first
        .first()
        .map_or(1, |latest| latest.serial.saturating_add(1))
}
