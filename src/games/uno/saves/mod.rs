//! What Last Card keeps in a store: settings, matches and results.

mod conflicts;
mod saved;
mod tally;

pub(super) use saved::Saved;
pub(super) use tally::Tally;

use super::{Match, replay::SaveNotes, settings::Settings};
use crate::{
    Pace, host,
    store::{Change, Report, Saver, Store, StoreError},
};
use conflicts::Fork;
use serde::Serialize;
use std::{collections::VecDeque, io::Write, rc::Rc};

const SETTINGS: &str = "last-card/settings";
const MATCHES: &str = "last-card/matches";
const RESULTS: &str = "last-card/results";
/// How many finished matches are kept to watch. Matches under way are all kept.
pub(super) const FINISHED_KEPT: usize = 10;
/// How many deals that nobody has played on are kept.
const DEALS_KEPT: usize = 3;
/// How many of the latest matches are read to find one to continue, or to make way. There may be thousands.
const RECENT: usize = 20;
/// Settling a conflict writes, which may meet another. This many are settled at a time.
const REPORTS_A_POLL: usize = 16;

/// Trouble with the store never stops play. It waits as notices, to be shown.
pub(super) struct Saves {
    saver: Saver,
    notices: VecDeque<String>,
    /// Why saves are failing, and why reads are, while they are.
    write_failure: Option<StoreError>,
    read_failure: Option<StoreError>,
    /// What has been reported as unreadable.
    unreadable: Vec<String>,
    forks: Vec<Fork>,
    /// The settings as the game last had them, and the result of a merge that it has yet to take.
    last_settings: Settings,
    merged_settings: Option<Settings>,
    is_finished: bool,
}

impl Saves {
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self {
            saver: Saver::new(store),
            notices: VecDeque::new(),
            write_failure: None,
            read_failure: None,
            unreadable: Vec::new(),
            forks: Vec::new(),
            last_settings: Settings::default(),
            merged_settings: None,
            is_finished: false,
        }
    }

    /// The next thing that the player should know.
    pub fn take_notice(&mut self) -> Option<String> {
        self.poll();
        self.notices.pop_front()
    }

    pub fn is_pending(&self) -> bool {
        self.saver.is_pending()
    }

    pub fn pace(&self) -> Pace {
        let has_news = !self.notices.is_empty() || self.merged_settings.is_some();
        self.saver.pace() | Pace::busy_if(has_news)
    }

    /// Waits, for two seconds at most, to learn what became of the saves so far.
    pub fn settle(&mut self) {
        // What settles a conflict has to be stored in its turn.
        for _ in 0..REPORTS_A_POLL {
            let Err(error) = self.saver.flush() else {
                break;
            };
            if !error.is_conflict() {
                self.note_write_failure(error);
                break;
            }
            self.poll();
        }
        self.poll();
    }

    /// Settles for the last time, and leaves a notice of what is lost.
    pub fn finish(&mut self) {
        self.is_finished = true;
        self.settle();
        if let Some(error) = self.write_failure.clone()
            && self.is_pending()
        {
            self.tell(format!("The latest changes were not saved: {error}"));
        }
    }

    fn poll(&mut self) {
        for _ in 0..REPORTS_A_POLL {
            match self.saver.poll() {
                Some(Report::Conflict(refused)) => {
                    refused.iter().for_each(|change| self.resolve(change));
                }
                Some(Report::Failed(error)) => self.note_write_failure(error),
                Some(_) => {}
                None => break,
            }
        }
        if !self.is_pending() && self.write_failure.take().is_some() {
            self.tell("Saving again: nothing was lost");
        }
    }

    fn tell(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        if !self.notices.contains(&notice) {
            self.notices.push_back(notice);
        }
    }

    fn tell_failure(&mut self, error: &StoreError) {
        self.tell(format!("Not saving: {}", error.cause()));
    }

    fn note_write_failure(&mut self, error: StoreError) {
        if self.write_failure.as_ref() != Some(&error) {
            self.tell_failure(&error);
            self.write_failure = Some(error);
        }
    }

    /// What was read. A failure is told once while it lasts.
    fn survive<T>(&mut self, result: Result<T, StoreError>) -> Option<T> {
        let failure = result.as_ref().err().cloned();
        if let Some(error) = &failure
            && failure != self.read_failure
        {
            self.tell(format!("Saves cannot be read: {}", error.cause()));
        }
        self.read_failure = failure;
        result.ok()
    }

    pub fn store(&self) -> &Rc<dyn Store> {
        self.saver.store()
    }

    /// The stored settings, unless the store cannot be read.
    pub fn settings(&mut self) -> Option<Settings> {
        self.poll();
        let stored = self.saver.get(SETTINGS, "1");
        let stored = self.survive(stored)?;
        self.merged_settings = None;
        self.last_settings = read_settings(stored.as_deref());
        Some(self.last_settings.clone())
    }

    /// Saves `settings` if they have changed, and takes into them what a merge with another
    /// window's has brought.
    pub fn sync_settings(&mut self, settings: &mut Settings) {
        self.poll();
        if let Some(merged) = self.merged_settings.take() {
            *settings = settings.merged(&self.last_settings, &merged);
            self.last_settings = merged;
        }
        if *settings != self.last_settings {
            self.saver.put(SETTINGS, "1", json(settings));
            self.last_settings = settings.clone();
        }
    }

    /// The names of the stored matches, latest first, unless the store cannot be read. Call this
    /// only when no match is at the table.
    pub fn names(&mut self) -> Option<Vec<String>> {
        self.poll();
        let names = self.saver.names(MATCHES);
        let names = self.survive(names)?;
        self.forks.clear();
        Some(names)
    }

    /// The match of that name as it is stored now, or why it cannot be read. There is none if it
    /// has been deleted.
    pub fn open(&mut self, name: &str) -> Option<Result<Saved, String>> {
        let json = match self.saver.get(MATCHES, name) {
            Ok(json) => json?,
            Err(error) => return Some(Err(error.cause().into())),
        };
        Some(Saved::read(name, &json).map_err(|error| error.to_string()))
    }

    /// The first few of `names` that can be read, each read as it is asked for. One that cannot be
    /// is reported and left alone.
    fn recent(&mut self, names: &[String]) -> impl Iterator<Item = Saved> {
        let read = |name: &String| match self.open(name)? {
            Ok(saved) => Some(saved),
            Err(why) => {
                self.tell_unreadable(&format!("The saved match {name}"), &why);
                None
            }
        };
        names.iter().filter_map(read).take(RECENT)
    }

    /// Says once that a record cannot be read.
    fn tell_unreadable(&mut self, what: &str, why: &dyn std::fmt::Display) {
        if !self.unreadable.iter().any(|told| told == what) {
            self.tell(format!("{what} cannot be read: {why}"));
            self.unreadable.push(what.into());
        }
    }

    /// The match that Continue opens, among `names`: the latest unfinished one, and a deal only if
    /// none is under way.
    pub fn match_to_continue(&mut self, names: &[String]) -> Option<Saved> {
        let mut deal = None;
        for saved in self.recent(names).filter(|saved| !saved.is_finished()) {
            if !saved.is_untouched() {
                return Some(saved);
            }
            deal.get_or_insert(saved);
        }
        deal
    }

    /// Stores a new match under a name of its own, and makes room for it.
    pub fn begin(&mut self, game: Match) -> Saved {
        let names = self.names().unwrap_or_default();
        let stored: Vec<Saved> = self.recent(&names).collect();
        let deals = stored.iter().filter(|saved| saved.is_untouched());
        for old in deals.skip(DEALS_KEPT - 1) {
            self.saver.delete(MATCHES, &old.name);
        }
        let finished = stored.iter().filter(|saved| saved.is_finished());
        let mut finished: Vec<String> = finished.map(|saved| saved.name.clone()).collect();
        let is_older = |name: &&String| stored.iter().all(|saved| saved.name != **name);
        finished.extend(self.finished_among(names.iter().filter(is_older).collect()));
        for name in finished.iter().skip(FINISHED_KEPT) {
            if matches!(self.open(name), Some(Ok(old)) if old.is_finished()) {
                self.saver.delete(MATCHES, name);
                self.tell("The oldest finished match made way. It still counts in Statistics");
            }
        }
        let saved = Saved::new(fresh_name(&game), game);
        self.save(&saved);
        self.repeat_failure();
        saved
    }

    /// Those of `names` whose results count a whole match. That is quicker than reading the matches.
    fn finished_among(&self, names: Vec<&String>) -> Vec<String> {
        let is_finished = |name: &&String| {
            let json = self.store().get(RESULTS, name).ok().flatten();
            let tally = json.and_then(|json| serde_json::from_str::<Tally>(&json).ok());
            tally.is_some_and(|tally| tally.matches > 0)
        };
        names.into_iter().filter(is_finished).cloned().collect()
    }

    /// A copy of a match that was [opened](Self::open), to play on and save.
    pub fn resume(&mut self, saved: &Saved) -> Saved {
        let results = self.saver.get(RESULTS, &saved.name);
        self.survive(results);
        saved.clone()
    }

    pub fn save(&mut self, saved: &Saved) {
        let mut name = saved.name.clone();
        let mut counted = saved.notes.counted;
        for fork in &self.forks {
            if fork.original == name {
                name = fork.name.clone();
                counted = fork.counted;
            }
        }
        self.write_match(&name, &saved.game, counted);
        if saved.game.round().winner().is_some() {
            self.repeat_failure();
        }
    }

    /// Says again that saves are failing, if they still are. One notice is easily missed.
    fn repeat_failure(&mut self) {
        if let Some(error) = self.write_failure.clone()
            && self.is_pending()
        {
            self.tell_failure(&error);
        }
    }

    /// Results are a record for each match, so that two running copies never count over each other.
    fn write_match(&mut self, name: &str, game: &Match, counted: usize) {
        let notes = SaveNotes {
            time: host::unix_time().map(|time| time.as_secs()),
            counted,
        };
        let mut changes = vec![Change::put(MATCHES, name, game.to_json(notes))];
        let tally = Tally::of(game, counted);
        if tally.rounds > 0 {
            changes.push(Change::put(RESULTS, name, json(&tally)));
        }
        self.saver.write(changes);
    }

    /// Removes a match, unless it has been played since it was listed. Its results stay in the
    /// statistics.
    pub fn forget(&mut self, name: &str) {
        self.saver.delete(MATCHES, name);
        self.settle();
    }

    pub fn results(&mut self) -> Vec<Tally> {
        let stored = self.saver.list(RESULTS);
        let stored = self.survive(stored).unwrap_or_default();
        let read = |(name, json): (String, String)| {
            let tally = serde_json::from_str(&json).ok();
            if tally.is_none() {
                self.tell_unreadable(&format!("The result of the match {name}"), &"it is damaged");
            }
            tally
        };
        stored.into_iter().filter_map(read).collect()
    }
}

impl Drop for Saves {
    /// With the window gone, what is left to say goes to stderr.
    fn drop(&mut self) {
        if self.is_finished {
            return;
        }
        self.finish();
        for notice in &self.notices {
            let _ = writeln!(std::io::stderr(), "{}", crate::printable(notice));
        }
    }
}

fn fresh_name(game: &Match) -> String {
    let seed = game.round().setup().seed();
    format!("{seed:x}-{:x}", host::random_seed())
}

fn read_settings(json: Option<&str>) -> Settings {
    json.and_then(|json| serde_json::from_str(json).ok())
        .unwrap_or_default()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it holds only text, numbers and lists")
}
