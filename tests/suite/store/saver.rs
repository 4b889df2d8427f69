//! Conditional writes, and what a `Saver` reports.

use crate::Sandbox;
use felt320::{
    Pace,
    store::{Change, MemoryStore, Report, Saver, SqliteStore, Store, StoreError, StoreErrorKind},
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    time::Duration,
};

/// A store with only the two methods that the manual asks for.
#[derive(Default)]
pub struct PlainStore {
    records: RefCell<BTreeMap<(String, String), String>>,
    pub is_full: Cell<bool>,
}

impl Store for PlainStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let records = self.records.borrow();
        let of_kind = records.iter().filter(|((other, _), _)| other == kind);
        Ok(of_kind
            .map(|((_, name), value)| (name.clone(), value.clone()))
            .collect())
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        if self.is_full.get() {
            return Err(StoreError::new("plain", "it is full"));
        }
        for change in changes {
            let key = (change.kind.clone(), change.name.clone());
            match change.value.clone() {
                Some(value) => self.records.borrow_mut().insert(key, value),
                None => self.records.borrow_mut().remove(&key),
            };
        }
        Ok(())
    }
}

fn sqlite(sandbox: &Sandbox) -> Rc<dyn Store> {
    Rc::new(SqliteStore::open(sandbox.path("data")).unwrap())
}

/// Another program's open transaction, which ends when this is dropped.
pub fn hold(sandbox: &Sandbox, sql: &str) -> rusqlite::Connection {
    let connection = rusqlite::Connection::open(sandbox.path("data/felt320.db")).unwrap();
    connection.execute_batch(sql).unwrap();
    connection
}

fn next_report(saver: &mut Saver) -> Report {
    for _ in 0..3000 {
        let pace = saver.pace();
        if let Some(report) = saver.poll() {
            return report;
        }
        assert_eq!(pace, Pace::Busy, "the game would sleep through the news");
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("nothing was reported");
}

#[test]
fn a_write_on_a_stale_read_is_a_conflict_and_changes_nothing() {
    let sandbox = Sandbox::new();
    for store in [Rc::new(MemoryStore::new()), sqlite(&sandbox)] {
        store.write(&[Change::put("k", "a", "2")]).unwrap();
        for stale in [
            Change::put("k", "a", "3").if_still(Some("1")),
            Change::put("k", "a", "3").if_still(None),
            Change::delete("k", "a").if_still(Some("1")),
            Change::put("k", "gone", "3").if_still(Some("1")),
        ] {
            let refused = store.write(&[Change::put("k", "b", "1"), stale]);
            assert!(refused.unwrap_err().is_conflict());
            assert_eq!(store.list("k").unwrap(), [("a".into(), "2".into())]);
        }
        let fresh = Change::put("k", "a", "3").if_still(Some("2"));
        store.write(&[fresh]).unwrap();
        assert_eq!(store.get("k", "a").unwrap().unwrap(), "3");
    }
}

#[test]
fn a_stale_saver_gets_its_newest_value_back_and_may_write_once_it_has_read_again() {
    let sandbox = Sandbox::new();
    let memory: Rc<dyn Store> = Rc::new(MemoryStore::new());
    let plain: Rc<dyn Store> = Rc::new(PlainStore::default());
    for stores in [
        [memory.clone(), memory],
        [plain.clone(), plain],
        [sqlite(&sandbox), sqlite(&sandbox)],
    ] {
        let [mut first, mut second] = stores.map(Saver::new);
        first.put("k", "a", "old");
        first.flush().unwrap();
        second.get("k", "a").unwrap();
        first.put("k", "a", "new");
        first.flush().unwrap();

        (1..=50).for_each(|i| second.put("k", "a", format!("stale {i}")));
        second.put("k", "b", "unrelated");
        let refused = Change::put("k", "a", "stale 50").if_still(Some("old"));
        assert_eq!(next_report(&mut second), Report::Conflict(vec![refused]));
        second.delete("k", "a");
        assert!(second.flush().unwrap_err().is_conflict());
        assert!(matches!(second.poll(), Some(Report::Conflict(_))));
        assert_eq!(second.get("k", "a").unwrap().unwrap(), "new");

        second.put("k", "a", "merged");
        second.flush().unwrap();
        assert_eq!(first.get("k", "a").unwrap().unwrap(), "merged");
        assert_eq!(first.get("k", "b").unwrap().unwrap(), "unrelated");
        assert_eq!((first.poll(), second.poll()), (None, None));
        assert_eq!(second.pace(), Pace::Idle);
    }
}

#[test]
fn saves_behind_a_lock_are_reported_and_then_only_the_newest_is_written() {
    let sandbox = Sandbox::new();
    let mut saver = Saver::new(sqlite(&sandbox));
    let count = "CREATE TABLE writes (value); CREATE TRIGGER count AFTER INSERT ON records
        BEGIN INSERT INTO writes VALUES (new.value); END; BEGIN IMMEDIATE";
    let other = hold(&sandbox, count);
    for i in 1..=5000 {
        saver.put("k", "a", i.to_string());
        saver.put("k", "b", i.to_string());
    }
    let Report::Failed(error) = next_report(&mut saver) else {
        panic!("the lock was not reported");
    };
    assert_eq!(error.cause(), "another program is using the database");
    assert_eq!(saver.get("k", "a").unwrap().unwrap(), "5000");
    assert_eq!(saver.list("k").unwrap().len(), 2);
    assert_eq!(saver.flush().unwrap_err().kind(), StoreErrorKind::Busy);
    assert!(saver.is_pending() && saver.poll().is_none());

    other.execute_batch("COMMIT").unwrap();
    assert_eq!(next_report(&mut saver), Report::Recovered);
    let written = "SELECT group_concat(value) FROM writes";
    let written: String = other.query_row(written, [], |row| row.get(0)).unwrap();
    assert_eq!(written, "5000,5000");
}

#[test]
fn a_store_opened_behind_a_lock_works_once_that_is_gone() {
    let sandbox = Sandbox::new();
    drop(sqlite(&sandbox));
    let other = hold(&sandbox, "BEGIN EXCLUSIVE");
    let store = sqlite(&sandbox);
    // At a wait each, these would take most of an hour.
    for _ in 0..2000 {
        assert_eq!(store.list("k").unwrap_err().kind(), StoreErrorKind::Busy);
    }
    let mut saver = Saver::new(store);
    saver.put("k", "a", "1");
    drop(other);
    drop(saver);
    assert_eq!(sqlite(&sandbox).get("k", "a").unwrap().unwrap(), "1");
}

#[test]
fn a_failed_save_is_reported_each_time_that_it_starts_and_is_tried_again() {
    let store = Rc::new(PlainStore::default());
    let mut saver = Saver::new(store.clone());
    for value in ["1", "2"] {
        store.is_full.set(true);
        saver.put("k", "a", "0");
        saver.put("k", "a", value);
        assert!(matches!(next_report(&mut saver), Report::Failed(_)));
        assert_eq!((saver.poll(), saver.pace()), (None, Pace::Idle));
        assert_eq!(saver.flush().unwrap_err().cause(), "it is full");
        store.is_full.set(false);
        saver.put("k", "b", value);
        assert_eq!(next_report(&mut saver), Report::Recovered);
        assert_eq!(store.get("k", "a").unwrap().unwrap(), value);
    }
}

#[test]
fn queued_writes_end_as_they_would_have_one_by_one() {
    let sandbox = Sandbox::new();
    let (mut queued, direct) = (Saver::new(sqlite(&sandbox)), MemoryStore::new());
    let mut rng = felt320::Rng::new(3);
    for _ in 0..10 {
        let other = hold(&sandbox, "BEGIN IMMEDIATE");
        for step in 0..40 {
            let mut changes = Vec::new();
            for _ in 0..=rng.below(2) {
                let name = rng.below(6).to_string();
                changes.push(match rng.below(4) {
                    0 => Change::delete("k", &name),
                    _ => Change::put("k", &name, step.to_string()),
                });
            }
            direct.write(&changes).unwrap();
            queued.write(changes);
        }
        drop(other);
        queued.flush().unwrap();
        let [mut got, mut expected] = [queued.list("k").unwrap(), direct.list("k").unwrap()];
        assert_eq!(got.first(), expected.first());
        got.sort();
        expected.sort();
        assert_eq!(got, expected);
    }
}
