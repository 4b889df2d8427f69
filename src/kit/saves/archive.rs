//! A game's matches and results in a store. Trouble with the store never stops play: it waits as
//! notices, to be shown.

use super::{
    Reader, SavedMatch, Slot, Summary, Tally, conflicts::Fork, saved::Notes, settings::KeptSettings,
};
use crate::{
    LoadError, LoadErrorKind, Pace, host,
    kit::about::About,
    sort::sort_by_key,
    store::{Change, Report, Saver, Store, StoreError},
};
use std::{collections::VecDeque, io::Write, rc::Rc};

/// How many finished matches are kept to watch. Matches under way are all kept.
pub(in crate::kit) const FINISHED_KEPT: usize = 10;
/// How many deals that nobody has played on are kept.
const DEALS_KEPT: usize = 3;
/// How many of the latest matches are read to find one to continue, or to make way. There may be thousands.
const RECENT: usize = 20;
/// Settling a conflict writes, which may meet another. This many are settled at a time.
const REPORTS_A_POLL: usize = 16;

/// The kinds of record that a game has in a store.
pub(super) struct Kinds {
    pub settings: String,
    pub matches: String,
    pub results: String,
    pub hands: String,
}

pub(in crate::kit) struct Archive {
    pub(super) saver: Saver,
    pub(super) kinds: Kinds,
    pub(super) reader: Box<dyn Reader>,
    pub(super) settings: KeptSettings,
    pub(super) forks: Vec<Fork>,
    can_undo: bool,
    notices: VecDeque<String>,
    /// Why saves are failing, and why reads are, while they are.
    write_failure: Option<StoreError>,
    read_failure: Option<StoreError>,
    /// What has been reported as unreadable.
    unreadable: Vec<String>,
    has_warned_of_closing: bool,
    is_finished: bool,
}

/// How the saves are going.
impl Archive {
    pub fn new(store: Rc<dyn Store>, about: &About, reader: Box<dyn Reader>) -> Self {
        let name = &about.facts.name;
        let mut archive = Self {
            saver: Saver::new(store),
            kinds: Kinds {
                settings: format!("{name}/settings"),
                matches: format!("{name}/matches"),
                results: format!("{name}/results"),
                hands: format!("{name}/hands"),
            },
            reader,
            settings: KeptSettings::new(about),
            forks: Vec::new(),
            can_undo: about.facts.can_undo,
            notices: VecDeque::new(),
            write_failure: None,
            read_failure: None,
            unreadable: Vec::new(),
            has_warned_of_closing: false,
            is_finished: false,
        };
        archive.move_release_2_saves(name);
        archive
    }

    pub fn store(&self) -> &Rc<dyn Store> {
        self.saver.store()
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
        self.saver.pace() | Pace::busy_if(!self.notices.is_empty() || self.settings.has_news())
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

    /// Settles. The first time that something would be lost, it says so and returns false.
    pub fn may_close(&mut self) -> bool {
        self.settle();
        let Some(error) = self.lasting_failure() else {
            return true;
        };
        self.tell(format!(
            "Not saved: {}. Close again to leave anyway",
            error.cause()
        ));
        std::mem::replace(&mut self.has_warned_of_closing, true)
    }

    /// Settles for the last time, and leaves a notice of what is lost.
    pub fn finish(&mut self) {
        self.is_finished = true;
        self.settle();
        if let Some(error) = self.lasting_failure() {
            self.tell(format!("The latest changes were not saved: {error}"));
        }
    }

    pub(super) fn poll(&mut self) {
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

    pub(super) fn tell(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        if !self.notices.contains(&notice) {
            self.notices.push_back(notice);
        }
    }

    fn lasting_failure(&self) -> Option<StoreError> {
        self.write_failure.clone().filter(|_| self.is_pending())
    }

    fn note_write_failure(&mut self, error: StoreError) {
        if self.write_failure.as_ref() != Some(&error) {
            self.tell(format!("Not saving: {}", error.cause()));
            self.write_failure = Some(error);
        }
    }

    /// Says again that saves are failing, if they still are. One notice is easily missed.
    fn repeat_failure(&mut self) {
        if let Some(error) = self.lasting_failure() {
            self.tell(format!("Not saving: {}", error.cause()));
        }
    }

    /// What was read. A failure is told once while it lasts.
    pub(super) fn survive<T>(&mut self, result: Result<T, StoreError>) -> Option<T> {
        let failure = result.as_ref().err().cloned();
        if let Some(error) = &failure
            && failure != self.read_failure
        {
            self.tell(format!("Saves cannot be read: {}", error.cause()));
        }
        self.read_failure = failure;
        result.ok()
    }

    /// Says once that a record cannot be read.
    fn tell_unreadable(&mut self, what: String, why: &dyn std::fmt::Display) {
        if !self.unreadable.contains(&what) {
            self.tell(format!("{what} cannot be read: {why}"));
            self.unreadable.push(what);
        }
    }
}

/// Reading.
impl Archive {
    /// The names of the stored matches, latest first, unless the store cannot be read. Call this
    /// only when no match is at the table.
    pub fn names(&mut self) -> Option<Vec<String>> {
        self.poll();
        let names = self.saver.names(&self.kinds.matches);
        let names = self.survive(names)?;
        self.forks.clear();
        Some(names)
    }

    /// The match of that name as it is stored now, or why it cannot be read. There is none if it
    /// has been deleted.
    pub fn open(&mut self, name: &str) -> Option<Result<SavedMatch, LoadError>> {
        Some(match self.saver.get(&self.kinds.matches, name) {
            Ok(json) => SavedMatch::read(name, json?, &*self.reader),
            Err(error) => Err(LoadError::new(LoadErrorKind::Io, error.cause())),
        })
    }

    /// Opens a match, and reports it if it cannot be read.
    fn open_or_tell(&mut self, name: &str) -> Option<SavedMatch> {
        match self.open(name)? {
            Ok(saved) => return Some(saved),
            Err(error) if error.kind() == LoadErrorKind::Foreign => {}
            Err(error) => self.tell_unreadable(format!("The saved match {name}"), &error),
        }
        None
    }

    /// The match that Continue opens, among `names`: the latest that is unfinished.
    pub fn match_to_continue(&mut self, names: &[String]) -> Option<SavedMatch> {
        self.latest_of(names, |summary| !summary.is_finished())
    }

    /// The latest match among `names` that is unfinished, and is more than a deal.
    pub fn match_under_way(&mut self, names: &[String]) -> Option<SavedMatch> {
        self.latest_of(names, |summary| {
            !summary.is_finished() && !summary.is_untouched
        })
    }

    fn latest_of(
        &mut self,
        names: &[String],
        is_wanted: fn(&Summary) -> bool,
    ) -> Option<SavedMatch> {
        let in_order = self.by_time_saved(names).into_iter();
        // Opening a match plays it through, which takes a script a while, so one that is known to be finished is not opened.
        let open = |name: &String| match self.tally_of(name) {
            Some(tally) if tally.matches_scored > 0 => Some(None),
            _ => self.open_or_tell(name).map(Some),
        };
        let mut recent = in_order.filter_map(open).take(RECENT).flatten();
        recent.find(|saved| is_wanted(&saved.summary))
    }

    /// `names`, with the latest few in order of their own dates, if all have one. Copying the data folder
    /// can lose the store's order.
    fn by_time_saved<'a>(&self, names: &'a [String]) -> Vec<&'a String> {
        let (recent, older) = names.split_at(names.len().min(RECENT));
        let dated = |name: &'a String| {
            let json = self.store().get(&self.kinds.matches, name).ok()??;
            Some((Notes::read(&json).saved?, name))
        };
        let Some(mut recent) = recent.iter().map(dated).collect::<Option<Vec<_>>>() else {
            return names.iter().collect();
        };
        sort_by_key(&mut recent, |&(saved, _)| std::cmp::Reverse(saved));
        recent
            .into_iter()
            .map(|(_, name)| name)
            .chain(older)
            .collect()
    }

    pub fn results(&mut self) -> Vec<Tally> {
        let stored = self.saver.list(&self.kinds.results);
        let stored = self.survive(stored).unwrap_or_default();
        let read = |(name, json): (String, String)| {
            let tally = serde_json::from_str(&json).ok();
            if tally.is_none() {
                self.tell_unreadable(format!("The result of the match {name}"), &"it is damaged");
            }
            tally
        };
        stored.into_iter().filter_map(read).collect()
    }

    /// A match's results, which are quicker to read than the match.
    fn tally_of(&self, name: &str) -> Option<Tally> {
        let json = self.store().get(&self.kinds.results, name).ok()??;
        serde_json::from_str(&json).ok()
    }
}

/// Writing.
impl Archive {
    /// A place for a new match. The oldest deals and finished matches make way.
    pub fn begin(&mut self, seed: u64) -> Slot {
        let names = self.names().unwrap_or_default();
        let (mut deals, mut finished) = (Vec::new(), Vec::new());
        for (place, name) in names.iter().enumerate() {
            match self.tally_of(name) {
                Some(tally) if tally.matches > 0 && tally.rounds + tally.matches_scored > 0 => {
                    finished.push(name);
                }
                None if place < RECENT => match self.open_or_tell(name) {
                    Some(saved) if saved.summary.is_untouched => deals.push(name),
                    Some(saved) if saved.summary.is_finished() => finished.push(name),
                    _ => {}
                },
                _ => {}
            }
        }
        for name in deals.into_iter().skip(DEALS_KEPT - 1) {
            self.saver.delete(&self.kinds.matches, name);
        }
        for name in finished.into_iter().skip(FINISHED_KEPT) {
            if matches!(self.open(name), Some(Ok(old)) if old.summary.is_finished()) {
                self.saver.delete(&self.kinds.matches, name);
                self.tell("The oldest finished match made way. It still counts in Statistics");
            }
        }
        Slot {
            name: fresh_name(seed),
            counted: 0,
        }
    }

    /// The place of a match that was [opened](Self::open), to play on in.
    pub fn resume(&mut self, saved: &SavedMatch) -> Slot {
        self.slot_of(&saved.name, saved.notes)
    }

    /// The place of the match of that name, if it is stored, without playing it through.
    #[cfg(any(
        feature = "cli",
        all(feature = "script", feature = "window", target_family = "wasm")
    ))]
    pub fn take_over(&mut self, name: &str) -> Option<Slot> {
        let json = self.saver.get(&self.kinds.matches, name).ok()??;
        Some(self.slot_of(name, Notes::read(&json)))
    }

    fn slot_of(&mut self, name: &str, notes: Notes) -> Slot {
        let results = self.saver.get(&self.kinds.results, name);
        self.survive(results);
        Slot {
            name: name.into(),
            counted: notes.counted,
        }
    }

    pub fn save(&mut self, slot: &Slot, json: &str, summary: &Summary) {
        self.write_match(&self.after_forks(slot), json, summary);
        if summary.is_untouched || summary.outcomes.len() == summary.rounds {
            self.repeat_failure();
        }
    }

    /// Removes a match, unless it has been played since it was read. Its results stay in the statistics.
    pub fn forget(&mut self, name: &str) {
        let slot = self.after_forks(&Slot {
            name: name.into(),
            counted: 0,
        });
        self.saver.delete(&self.kinds.matches, &slot.name);
        self.settle();
    }

    /// Where the match in `slot` is saved by now.
    fn after_forks(&self, slot: &Slot) -> Slot {
        let mut slot = slot;
        for fork in &self.forks {
            if fork.original == slot.name {
                slot = &fork.slot;
            }
        }
        slot.clone()
    }

    /// Results are a record for each match, so that two running copies never count over each other.
    pub(super) fn write_match(&mut self, slot: &Slot, json: &str, summary: &Summary) {
        let notes = Notes {
            saved: host::unix_time().map(|time| time.as_secs()),
            counted: slot.counted,
        };
        let Kinds {
            matches, results, ..
        } = &self.kinds;
        let mut changes = vec![Change::put(matches, &slot.name, notes.add_to(json))];
        let tally = Tally::of(summary, slot.counted);
        if !tally.is_empty() {
            changes.push(Change::put(results, &slot.name, json_of(&tally)));
        } else if self.can_undo {
            changes.push(Change::delete(results, &slot.name));
        }
        self.saver.write(changes);
    }
}

impl Drop for Archive {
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

pub(super) fn fresh_name(seed: u64) -> String {
    format!("{seed:x}-{:x}", host::random_seed())
}

pub(super) fn json_of(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it holds only text, numbers and lists")
}
