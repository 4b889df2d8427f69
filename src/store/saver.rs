//! A game's way to a store, which never writes over what it has not seen.

use super::{Change, Outbox, Store, StoreError, StoreErrorKind, change::push_combined};
use crate::Pace;
use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

/// What a [`Saver`] has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// Another window changed one of these records since it was read, so none of them was
    /// written. In each, `value` is the newest that was meant and `must_hold` is what had been
    /// read. Read the record again, then merge, or save under another name.
    Conflict(Vec<Change>),
    /// Something is not saved, for this reason. It will be tried again.
    Failed(StoreError),
    /// All that had failed is now saved.
    Recovered,
}

/// Reads and writes a [`Store`], and makes each write conditional on what it last read or wrote.
/// A record that it has never read is expected not to exist.
///
/// Writes do not wait for the disk. Call [`poll`](Self::poll) each frame to learn how they went,
/// and [`flush`](Self::flush) before closing. `docs/storage.md` has an example.
pub struct Saver {
    store: Rc<dyn Store>,
    outbox: Outbox,
    /// By kind and name, what each record will hold if nobody else has written it.
    known: HashMap<(String, String), String>,
    /// The records that were asked for and could not be read. They may be written over while that lasts.
    unreadable: HashSet<(String, String)>,
    /// Writes that the store would not take, and why.
    unsent: Vec<Vec<Change>>,
    failure: Option<StoreError>,
    /// Writes that met a conflict, until they are reported.
    refused: Vec<Vec<Change>>,
    /// The failure that was last reported, while it lasts.
    reported: Option<StoreError>,
    /// Whether anything was written since the last flush.
    unflushed: bool,
}

impl Saver {
    /// A saver that has read nothing yet. Several may share one store.
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self {
            store,
            outbox: Outbox::new(),
            known: HashMap::new(),
            unreadable: HashSet::new(),
            unsent: Vec::new(),
            failure: None,
            refused: Vec::new(),
            reported: None,
            unflushed: false,
        }
    }

    /// The store. Read through it to look at a record without agreeing to write over it.
    pub fn store(&self) -> &Rc<dyn Store> {
        &self.store
    }

    /// One record's value, which the next write of that record may then replace. So may the
    /// next write of one that is [unreadable](StoreErrorKind::Unreadable).
    pub fn get(&mut self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        let mut unsent = self.unsent.iter().flatten();
        let value = match unsent.rfind(|change| change.is_for(kind, name)) {
            Some(change) => change.value.clone(),
            None => self.store.get(kind, name).inspect_err(|error| {
                if error.is_unreadable() {
                    self.unreadable.insert((kind.into(), name.into()));
                }
            })?,
        };
        self.remember(kind, name, value.clone());
        Ok(value)
    }

    /// The name of each record of a kind, the latest written first. None of them counts as read.
    pub fn names(&self, kind: &str) -> Result<Vec<String>, StoreError> {
        let mut names = self.store.names(kind)?;
        let unsent = self.unsent.iter().flatten();
        for change in unsent.filter(|change| change.kind == kind) {
            change.apply_to_names(&mut names);
        }
        Ok(names)
    }

    /// Each record of a kind, the latest written first. All of them count as read.
    pub fn list(&mut self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let mut listing = self.store.list(kind)?;
        let unsent = self.unsent.iter().flatten();
        for change in unsent.filter(|change| change.kind == kind) {
            change.apply_to(&mut listing);
        }
        self.known.retain(|(other, _), _| other != kind);
        for (name, value) in &listing {
            self.remember(kind, name, Some(value.clone()));
        }
        Ok(listing)
    }

    /// Saves one record.
    pub fn put(&mut self, kind: &str, name: &str, value: impl Into<String>) {
        self.write(vec![Change::put(kind, name, value)]);
    }

    /// Deletes one record.
    pub fn delete(&mut self, kind: &str, name: &str) {
        self.write(vec![Change::delete(kind, name)]);
    }

    /// Makes all of the changes or none, each on condition that its record is as last read.
    pub fn write(&mut self, changes: Vec<Change>) {
        let mut write = Vec::new();
        for change in changes {
            let key = (change.kind.clone(), change.name.clone());
            // Another window may have put a sound record in its place.
            let is_unreadable = self.unreadable.contains(&key)
                && matches!(self.store.get(&key.0, &key.1), Err(error) if error.is_unreadable());
            let last_read = self.remember(&change.kind, &change.name, change.value.clone());
            write.push(if is_unreadable {
                Change {
                    must_be_new: false,
                    must_hold: None,
                    ..change
                }
            } else {
                change.if_still(last_read.as_deref())
            });
        }
        if !write.is_empty() {
            push_combined(&mut self.unsent, write);
            self.unflushed = true;
            self.send();
        }
    }

    /// The next thing to tell, if there is one. A failure is reported once while it lasts.
    pub fn poll(&mut self) -> Option<Report> {
        self.collect_refusals();
        if !self.refused.is_empty() {
            return Some(self.report_conflict());
        }
        match self.obstacle() {
            Some(error) if self.reported.as_ref() != Some(&error) => {
                self.reported = Some(error.clone());
                Some(Report::Failed(error))
            }
            None if !self.is_pending() => self.reported.take().map(|_| Report::Recovered),
            _ => None,
        }
    }

    /// Whether any write has yet to be stored, or to be reported as a conflict.
    pub fn is_pending(&self) -> bool {
        let progress = self.outbox.progress();
        progress.waiting > 0
            || !progress.refused.is_empty()
            || !self.unsent.is_empty()
            || !self.refused.is_empty()
    }

    /// [`Pace::Busy`] while [`poll`](Self::poll) has something to tell, or soon may.
    pub fn pace(&self) -> Pace {
        let obstacle = self.obstacle();
        let expects_news = match &obstacle {
            Some(error) if error.kind() != StoreErrorKind::Busy => !self.refused.is_empty(),
            _ => self.is_pending(),
        };
        if expects_news || obstacle != self.reported {
            Pace::Busy
        } else {
            Pace::Idle
        }
    }

    /// Tries again what has failed, and waits for the disk, for two seconds at most if another
    /// program holds the store. An error says why something is not saved; after a conflict,
    /// [`poll`](Self::poll) has the changes. Dropping a saver does this, and warns on stderr.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        self.unflushed = false;
        self.send();
        self.store.flush()?;
        self.collect_refusals();
        if let Some(change) = self.refused.iter().flatten().next() {
            return Err(change.conflict("the store"));
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Notes what a record holds, and returns what it was thought to hold before.
    fn remember(&mut self, kind: &str, name: &str, value: Option<String>) -> Option<String> {
        let key = (kind.to_owned(), name.to_owned());
        self.unreadable.remove(&key);
        match value {
            Some(value) => self.known.insert(key, value),
            None => self.known.remove(&key),
        }
    }

    fn obstacle(&self) -> Option<StoreError> {
        let in_background = || self.outbox.progress().obstacle.clone();
        self.failure.clone().or_else(in_background)
    }

    /// Offers the store each unsent write. One that succeeds may make room for one that failed.
    fn send(&mut self) {
        loop {
            let writes = std::mem::take(&mut self.unsent);
            let offered = writes.len();
            self.failure = None;
            for write in writes {
                match self.store.write_tracked(&write, &self.outbox) {
                    Ok(()) => {}
                    Err(error) if error.is_conflict() => push_combined(&mut self.refused, write),
                    Err(error) => {
                        self.failure = Some(error);
                        self.unsent.push(write);
                    }
                }
            }
            if self.unsent.is_empty() || self.unsent.len() == offered {
                return;
            }
        }
    }

    fn collect_refusals(&mut self) {
        if self.outbox.progress().refused.is_empty() {
            return;
        }
        // Writes that build on a refused one are refused too, and belong in the same report.
        // Any other failure is in the outbox.
        let _ = self.store.flush();
        let refused = std::mem::take(&mut self.outbox.progress().refused);
        for write in refused {
            push_combined(&mut self.refused, write);
        }
    }

    fn report_conflict(&mut self) -> Report {
        let write = self.refused.remove(0);
        for change in &write {
            let key = (change.kind.clone(), change.name.clone());
            let read_since = self.known.get(&key) != change.value.as_ref();
            if !read_since {
                self.remember(&change.kind, &change.name, change.must_hold.clone());
            }
        }
        Report::Conflict(write)
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if self.unflushed
            && let Err(error) = self.flush()
        {
            error.warn_of_loss();
        }
    }
}
