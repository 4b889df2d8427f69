//! Writing to a disk on a thread of its own, and taking turns with other programs.

use super::{
    Change, Outbox, Store, StoreError, StoreErrorKind,
    change::{combine, overlap, push_combined},
};
use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// How long callers wait, in all, for another program that holds the disk.
const PATIENCE: Duration = Duration::from_millis(1500);
/// After this long with no refusal, the next one starts a new wait.
const FRESH_START: Duration = Duration::from_secs(2);
/// The pause between a caller's tries.
const RETRY: Duration = Duration::from_millis(3);
/// The thread's pause after a write, in which other programs get their turn.
const REST: Duration = Duration::from_millis(20);
/// The thread's pause after a failure that is slow to pass, such as a full disk.
const LONG_REST: Duration = Duration::from_secs(1);
/// With more writes or more bytes than this in the queue, the next write waits for the disk.
const MAX_WRITES: usize = 1000;
const MAX_BYTES: usize = 64 << 20;

/// Where records are kept. Its calls fail as [`StoreErrorKind::Busy`] rather than wait.
pub(super) trait Disk: Send + 'static {
    /// Whether it can make several writes in one step. If not, it is given one at a time.
    const HAS_TRANSACTIONS: bool;

    fn list(&mut self, kind: &str) -> Result<Vec<(String, String)>, StoreError>;

    fn names(&mut self, kind: &str) -> Result<Vec<String>, StoreError>;

    fn get(&mut self, kind: &str, name: &str) -> Result<Option<String>, StoreError>;

    /// Makes each write whose conditions hold, and returns the others' conflicts.
    fn commit(&mut self, writes: &[&[Change]]) -> Result<Vec<Option<StoreError>>, StoreError>;
}

/// Each of `names` with its value, leaving out the records that cannot be read.
pub(super) fn readable(
    names: Vec<String>,
    read: impl Fn(&str) -> Result<Option<String>, StoreError>,
) -> Result<Vec<(String, String)>, StoreError> {
    let mut records = Vec::new();
    for name in names {
        match read(&name) {
            Ok(value) => records.extend(value.map(|value| (name, value))),
            Err(error) if error.is_unreadable() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(records)
}

struct Queued {
    changes: Vec<Change>,
    outbox: Outbox,
}

/// Writes in the order that they were asked for.
#[derive(Default)]
struct Queue(Vec<Queued>);

impl Queue {
    /// Adds a write, combined with those from the same writer that it builds on.
    fn push(&mut self, mut new: Queued) {
        let overlaps = |first: &Queued, second: &Queued| overlap(&first.changes, &second.changes);
        while let Some(at) = self.0.iter().rposition(|old| overlaps(old, &new))
            && let [old, between @ ..] = &self.0[at..]
            && old.outbox.is(&new.outbox)
            && !between.iter().any(|other| overlaps(old, other))
            && let Some(combined) = combine(&old.changes, &new.changes)
        {
            self.0.remove(at);
            new.changes = combined;
            new.outbox.progress().waiting -= 1;
        }
        self.0.push(new);
    }

    fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.0.iter().flat_map(|queued| &queued.changes)
    }

    fn overlaps(&self, changes: &[Change]) -> bool {
        let mut writes = self.0.iter();
        writes.any(|queued| overlap(&queued.changes, changes))
    }

    fn is_full(&self) -> bool {
        let values = self.changes().filter_map(|change| change.value.as_ref());
        self.0.len() >= MAX_WRITES || values.map(String::len).sum::<usize>() >= MAX_BYTES
    }
}

/// A spell in which another program has held the disk.
#[derive(Clone, Copy)]
struct Lockout {
    since: Instant,
    latest: Instant,
    /// A read that succeeds does not end a spell in which writes were refused.
    of_writes: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    Write,
}

/// What the thread and the callers share. Whoever holds `disk` may lock the others.
struct Shared<D> {
    disk: Mutex<D>,
    queue: Mutex<Queue>,
    lockout: Mutex<Option<Lockout>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<D: Disk> Shared<D> {
    /// Notes how a try went, and returns whether to wait and try again.
    fn is_worth_waiting<T>(&self, access: Access, result: &Result<T, StoreError>) -> bool {
        let mut lockout = lock(&self.lockout);
        if !matches!(result, Err(error) if error.kind() == StoreErrorKind::Busy) {
            lockout.take_if(|spell| access == Access::Write || !spell.of_writes);
            return false;
        }
        lockout.take_if(|spell| spell.latest.elapsed() > FRESH_START);
        let now = Instant::now();
        let spell = lockout.get_or_insert(Lockout {
            since: now,
            latest: now,
            of_writes: false,
        });
        spell.latest = now;
        spell.of_writes |= access == Access::Write;
        spell.since.elapsed() < PATIENCE
    }

    /// One try at writing the whole queue. What fails stays in it.
    fn drain(&self, disk: &mut D) -> Result<(), StoreError> {
        let taken = std::mem::take(&mut lock(&self.queue).0);
        if taken.is_empty() {
            return Ok(());
        }
        let (stuck, result) = commit_all(disk, taken);
        let is_brief = self.is_worth_waiting(Access::Write, &result);
        let Err(error) = result else {
            return Ok(());
        };
        if !is_brief {
            for queued in &stuck {
                queued.outbox.progress().obstacle = Some(error.clone());
            }
        }
        let mut queue = lock(&self.queue);
        for newer in std::mem::replace(&mut queue.0, stuck) {
            queue.push(newer);
        }
        Err(error)
    }

    /// The thread's work. It sleeps until `bell` rings, and ends when that is dropped.
    fn keep_writing(&self, bell: &mpsc::Receiver<()>) {
        while bell.recv().is_ok() {
            loop {
                let result = self.drain(&mut lock(&self.disk));
                thread::park_timeout(match &result {
                    Ok(()) => REST,
                    Err(error) if error.kind() == StoreErrorKind::Busy => 3 * RETRY,
                    Err(_) => LONG_REST,
                });
                if bell.try_recv() == Err(mpsc::TryRecvError::Disconnected) {
                    return;
                }
                if lock(&self.queue).0.is_empty() {
                    break;
                }
            }
        }
    }
}

/// Makes `writes` in one step, and tells each one's outbox how it went.
fn commit_queued(disk: &mut impl Disk, writes: &[Queued]) -> Result<(), StoreError> {
    let changes: Vec<&[Change]> = writes.iter().map(|queued| &queued.changes[..]).collect();
    for (queued, conflict) in writes.iter().zip(disk.commit(&changes)?) {
        let mut progress = queued.outbox.progress();
        progress.waiting -= 1;
        progress.obstacle = None;
        if conflict.is_some() {
            push_combined(&mut progress.refused, queued.changes.clone());
        }
    }
    Ok(())
}

/// Makes those of `writes` that can be made, and returns the rest with the reason. So a record that
/// cannot be written holds up no other, and a deletion can make room on a full disk.
fn commit_all<D: Disk>(disk: &mut D, writes: Vec<Queued>) -> (Vec<Queued>, Result<(), StoreError>) {
    if D::HAS_TRANSACTIONS && writes.len() > 1 && commit_queued(disk, &writes).is_ok() {
        return (Vec::new(), Ok(()));
    }
    let mut stuck: Vec<Queued> = Vec::new();
    let mut result: Result<(), StoreError> = Ok(());
    for write in writes {
        let is_busy = matches!(&result, Err(error) if error.kind() == StoreErrorKind::Busy);
        if is_busy
            || stuck
                .iter()
                .any(|old| overlap(&old.changes, &write.changes))
        {
            stuck.push(write);
        } else if let Err(error) = commit_queued(disk, std::slice::from_ref(&write)) {
            result = Err(error);
            stuck.push(write);
        }
    }
    (stuck, result)
}

/// A [`Store`] over a [`Disk`].
pub(super) struct Background<D: Disk> {
    shared: Arc<Shared<D>>,
    bell: Option<mpsc::SyncSender<()>>,
    thread: Option<JoinHandle<()>>,
    /// Whether anything was queued since the last flush.
    unflushed: Mutex<bool>,
}

impl<D: Disk> Background<D> {
    pub fn start(place: &str, disk: D) -> Result<Self, StoreError> {
        let shared = Arc::new(Shared {
            disk: Mutex::new(disk),
            queue: Mutex::default(),
            lockout: Mutex::default(),
        });
        let (bell, rings) = mpsc::sync_channel(1);
        let for_thread = shared.clone();
        let thread = thread::Builder::new()
            .name("store".into())
            .spawn(move || for_thread.keep_writing(&rings))
            .map_err(|error| StoreError::new(place, error))?;
        Ok(Self {
            shared,
            bell: Some(bell),
            thread: Some(thread),
            unflushed: Mutex::new(false),
        })
    }

    /// Tries `job` until the disk is free or patience is spent. Calls in a row share one wait.
    pub fn patiently<T>(
        &self,
        access: Access,
        mut job: impl FnMut(&mut D) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let start = Instant::now();
        loop {
            let result = job(&mut lock(&self.shared.disk));
            if !self.shared.is_worth_waiting(access, &result) || start.elapsed() > PATIENCE {
                return result;
            }
            thread::sleep(RETRY);
        }
    }

    fn drain(&self) -> Result<(), StoreError> {
        // The thread holds the disk for as long as it has writes out of the queue.
        let disk = lock(&self.shared.disk);
        if lock(&self.shared.queue).0.is_empty() {
            return Ok(());
        }
        drop(disk);
        self.patiently(Access::Write, |disk| self.shared.drain(disk))
    }
}

/// A read first tries to write the queue. What is still queued after that counts as written.
impl<D: Disk> Store for Background<D> {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.patiently(Access::Read, |disk| {
            let _ = self.shared.drain(disk);
            let mut listing = disk.list(kind)?;
            let queue = lock(&self.shared.queue);
            for change in queue.changes().filter(|change| change.kind == kind) {
                change.apply_to(&mut listing);
            }
            Ok(listing)
        })
    }

    fn names(&self, kind: &str) -> Result<Vec<String>, StoreError> {
        self.patiently(Access::Read, |disk| {
            let _ = self.shared.drain(disk);
            let mut names = disk.names(kind)?;
            let queue = lock(&self.shared.queue);
            for change in queue.changes().filter(|change| change.kind == kind) {
                change.apply_to_names(&mut names);
            }
            Ok(names)
        })
    }

    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        self.patiently(Access::Read, |disk| {
            let _ = self.shared.drain(disk);
            let queue = lock(&self.shared.queue);
            let queued = queue.changes().rfind(|change| change.is_for(kind, name));
            match queued {
                Some(change) => Ok(change.value.clone()),
                None => disk.get(kind, name),
            }
        })
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        let conflicts = self.patiently(Access::Write, |disk| {
            let drained = self.shared.drain(disk);
            if lock(&self.shared.queue).overlaps(changes) {
                drained?;
            }
            disk.commit(&[changes])
        })?;
        conflicts.into_iter().flatten().next().map_or(Ok(()), Err)
    }

    fn write_tracked(&self, changes: &[Change], outbox: &Outbox) -> Result<(), StoreError> {
        if changes.is_empty() {
            return Ok(());
        }
        if lock(&self.shared.queue).is_full() {
            self.drain()?;
        }
        *lock(&self.unflushed) = true;
        outbox.progress().waiting += 1;
        lock(&self.shared.queue).push(Queued {
            changes: changes.to_vec(),
            outbox: outbox.clone(),
        });
        if let Some(bell) = &self.bell {
            // If the bell is ringing already, the thread will find this write too.
            let _ = bell.try_send(());
        }
        Ok(())
    }

    fn flush(&self) -> Result<(), StoreError> {
        *lock(&self.unflushed) = false;
        self.drain()
    }
}

impl<D: Disk> Drop for Background<D> {
    fn drop(&mut self) {
        self.bell = None;
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
        let is_news = *lock(&self.unflushed);
        if let Err(error) = self.flush()
            && is_news
        {
            error.warn_of_loss();
        }
    }
}
