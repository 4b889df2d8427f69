//! A game's own types, saved under a name and a version.

use super::{Change, MemoryStore, Report, Saver, Store, StoreError};
use crate::{LoadError, LoadErrorKind, Pace};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    rc::Rc,
};

pub(crate) const KIND: &str = "saves";
/// A save's first line is this, the format's number, `, version ` and the game's number.
const HEADING: &str = "// felt320 save ";
const FORMAT: u32 = 1;

/// Any serde type, saved under a name and a version of the game's own. Writes do not wait for the
/// disk, and never replace a save that this game has not seen or could not read.
///
/// ```
/// use felt320::{Rng, standard::PlayingCard, store::Saves};
///
/// let mut saves = Saves::in_memory(); // or host::open_saves("my-game")
/// saves.save("run", 1, &(Rng::new(7), PlayingCard::shuffled(7), 250));
/// let (rng, deck, gold): (Rng, Vec<PlayingCard>, u32) = saves.load("run", 1)?.unwrap();
/// assert_eq!((rng, deck.len(), gold), (Rng::new(7), 52, 250));
/// # Ok::<(), felt320::LoadError>(())
/// ```
pub struct Saves {
    saver: Saver,
    /// Each save's name, with its text as it was last read or written here, unless it could not be read.
    texts: BTreeMap<String, Option<String>>,
    /// The saves that could not be loaded.
    unreadable: BTreeSet<String>,
    /// Where a name's saves go instead, since another window has moved that one on.
    forks: BTreeMap<String, String>,
    notices: VecDeque<String>,
    has_warned_of_closing: bool,
}

impl Saves {
    /// The saves in `store`.
    pub fn new(store: Rc<dyn Store>) -> Self {
        let mut saves = Self {
            saver: Saver::new(store),
            texts: BTreeMap::new(),
            unreadable: BTreeSet::new(),
            forks: BTreeMap::new(),
            notices: VecDeque::new(),
            has_warned_of_closing: false,
        };
        let names = saves.saver.names(KIND).unwrap_or_else(|error| {
            saves.tell(format!("Saves cannot be read: {}", error.cause()));
            Vec::new()
        });
        for name in names {
            saves.texts.insert(name.clone(), None);
            // Loading it will say what is wrong.
            let _ = saves.read(&name);
        }
        saves
    }

    /// Reads a save's text afresh, which lets the next write replace it.
    fn read(&mut self, name: &str) -> Result<Option<String>, StoreError> {
        let text = self.saver.get(KIND, name).inspect_err(|error| {
            if error.is_unreadable() {
                self.texts.insert(name.into(), None);
                self.unreadable.insert(name.into());
            }
        })?;
        match &text {
            Some(text) => self.texts.insert(name.into(), Some(text.clone())),
            None => self.texts.remove(name),
        };
        Ok(text)
    }

    /// Saves that last as long as the program: for tests.
    pub fn in_memory() -> Self {
        Self::new(Rc::new(MemoryStore::new()))
    }

    /// The store. New saves over it are what the game would find on its next run.
    pub fn store(&self) -> &Rc<dyn Store> {
        self.saver.store()
    }

    /// Whether there is a save of this name. It reads no disk, so ask in every frame if you like.
    pub fn has(&self, name: &str) -> bool {
        self.texts.contains_key(name)
    }

    /// The names of all the saves, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.texts.keys().map(String::as_str)
    }

    /// The version that a save was written with, to choose the type that an old one is loaded as.
    pub fn version(&self, name: &str) -> Option<u32> {
        match self.texts.get(name)? {
            Some(text) => version_of(text).ok(),
            None => version_of(&self.store().get(KIND, name).ok()??).ok(),
        }
    }

    /// Reads a save afresh. It is an error if it is damaged, or has another version.
    pub fn load<T: DeserializeOwned>(
        &mut self,
        name: &str,
        version: u32,
    ) -> Result<Option<T>, LoadError> {
        self.poll();
        let place = format!("the save `{name}`");
        let stored = self
            .read(name)
            .map_err(|error| LoadError::new(LoadErrorKind::Io, error.cause()).in_file(&place))?;
        self.forks.remove(name);
        let Some(text) = stored else {
            return Ok(None);
        };
        let value = parse(&text, version).map_err(|error| error.in_file(&place));
        if value.is_ok() {
            self.unreadable.remove(name);
        } else {
            self.unreadable.insert(name.into());
        }
        value.map(Some)
    }

    /// The same, where an error becomes a [notice](Self::take_notice) for the player.
    pub fn get<T: DeserializeOwned>(&mut self, name: &str, version: u32) -> Option<T> {
        self.load(name, version).unwrap_or_else(|error| {
            self.tell(format!("Cannot open {error}"));
            None
        })
    }

    /// Saves `value`. One that could not be loaded, or has a later version, is first copied to a
    /// name of its own, such as `run-2`.
    pub fn save(&mut self, name: &str, version: u32, value: &impl Serialize) {
        let body = match ron::ser::to_string_pretty(value, Default::default()) {
            Ok(body) => body,
            Err(error) => return self.tell(format!("Not saved: {error}")),
        };
        self.poll();
        let name = self.forks.get(name).map_or(name, String::as_str).to_owned();
        let text = format!("{HEADING}{FORMAT}, version {version}\n{body}\n");
        let mut changes = Vec::new();
        if let Some(Some(old)) = self.texts.insert(name.clone(), Some(text.clone())) {
            let is_foreign = !version_of(&old).is_ok_and(|found| found <= version);
            if self.unreadable.remove(&name) || is_foreign {
                let spare = self.spare_name(&name);
                self.tell(format!(
                    "The save that could not be read is kept as {spare}"
                ));
                changes.push(Change::put(KIND, &spare, &old));
                self.texts.insert(spare, Some(old));
            } else if old == text {
                return;
            }
        } else if self.unreadable.remove(&name) {
            self.tell(format!(
                "The save {name} could not be read, and is kept beside the new one"
            ));
        }
        changes.push(Change::put(KIND, &name, text));
        self.saver.write(changes);
    }

    /// Deletes a save, unless another window has saved it since.
    pub fn delete(&mut self, name: &str) {
        self.poll();
        let name = self.forks.remove(name).unwrap_or_else(|| name.into());
        self.texts.remove(&name);
        self.unreadable.remove(&name);
        self.saver.delete(KIND, &name);
    }

    /// The next thing that the player should know. [`Scenes`](crate::app::Scenes) shows these;
    /// without it, ask in every frame, and keep to [`pace`](Self::pace).
    pub fn take_notice(&mut self) -> Option<String> {
        self.poll();
        self.notices.pop_front()
    }

    /// [`Pace::Busy`] while there is a notice, or soon may be.
    pub fn pace(&self) -> Pace {
        self.saver.pace() | Pace::busy_if(!self.notices.is_empty())
    }

    /// Waits for the disk, for two seconds at most, and says why if something is not saved.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        match self.saver.flush() {
            Err(error) if error.is_conflict() => {
                self.poll();
                self.saver.flush()
            }
            other => other,
        }
    }

    /// Flushes. The first time that something would be lost, it says so and returns false.
    pub(crate) fn may_close(&mut self) -> bool {
        let Err(error) = self.flush() else {
            return true;
        };
        let cause = error.cause();
        self.tell(format!("Not saved: {cause}. Close again to leave anyway"));
        std::mem::replace(&mut self.has_warned_of_closing, true)
    }

    pub(crate) fn tell(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push_back(notice);
        }
    }

    fn poll(&mut self) {
        while let Some(report) = self.saver.poll() {
            match report {
                Report::Conflict(refused) => {
                    refused.into_iter().for_each(|one| self.keep_both(one))
                }
                Report::Failed(error) => self.tell(format!("Not saving: {}", error.cause())),
                Report::Recovered => self.tell("Saving again: nothing was lost".into()),
            }
        }
    }

    /// Settles a change that another window got in ahead of. That window's save stays.
    fn keep_both(&mut self, ours: Change) {
        let name = ours.name.clone();
        let theirs = match self.read(&name) {
            Ok(theirs) if theirs == ours.value => return,
            Ok(theirs) => theirs,
            // The store keeps such a save aside when it is written over.
            Err(error) if error.is_unreadable() => return self.saver.write(vec![ours]),
            Err(error) => return self.tell(format!("Not saved: {}", error.cause())),
        };
        let Some(text) = ours.value else {
            return self.tell(format!("Another window has saved {name}, so it is kept"));
        };
        let mut target = name.clone();
        if theirs.is_some() && theirs != ours.must_hold {
            target = self.spare_name(&name);
            self.tell(format!(
                "Another window has saved {name}. This one's is kept as {target}"
            ));
            self.forks.insert(name, target.clone());
        }
        self.texts.insert(target.clone(), Some(text.clone()));
        self.saver.put(KIND, &target, text);
    }

    fn spare_name(&self, name: &str) -> String {
        let is_taken = |spare: &String| {
            self.has(spare) || matches!(self.store().get(KIND, spare), Ok(Some(_)))
        };
        let mut spares = (2..).map(|number| format!("{name}-{number}"));
        spares.find(|spare| !is_taken(spare)).unwrap_or_default()
    }
}

/// The game's version, from a save's first line.
fn version_of(text: &str) -> Result<u32, LoadError> {
    let numbers = || {
        let line = text.trim_start_matches('\u{feff}').lines().next()?;
        let (format, version) = line.strip_prefix(HEADING)?.split_once(", version ")?;
        Some((format.parse::<u32>().ok()?, version.trim().parse().ok()?))
    };
    match numbers() {
        Some((FORMAT, version)) => Ok(version),
        Some((format, _)) => Err(LoadError::newer(format, FORMAT)),
        None => Err(LoadError::invalid(
            "it is damaged: it does not start as a save does",
        )),
    }
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str, version: u32) -> Result<T, LoadError> {
    let found = version_of(text)?;
    if found != version {
        let (kind, age) = if found > version {
            (LoadErrorKind::Newer, "a newer")
        } else {
            (LoadErrorKind::Invalid, "an older")
        };
        let cause = format!("it is from {age} game: version {found}, not {version}");
        return Err(LoadError::new(kind, cause));
    }
    ron::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        let cause = match error.code {
            ron::Error::Eof => "it is damaged: its end is missing".into(),
            code => format!("it is damaged: {code}"),
        };
        LoadError::invalid(cause).on_line(error.span.end.line)
    })
}
