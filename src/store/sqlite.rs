//! The store on disk.

use super::{Change, Store, StoreError};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior::Immediate, params};
use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread::JoinHandle,
    time::Duration,
};

const FILE: &str = "felt320.db";
/// "F320".
const APPLICATION_ID: i32 = 0x4633_3230;
const SCHEMA_VERSION: i32 = 1;
/// A record's `rowid` is renewed by each write, which gives the order of listing.
const SCHEMA: &str = "CREATE TABLE records (kind TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (kind, name))";
/// How long to wait for another running copy to finish its write.
const PATIENCE: Duration = Duration::from_secs(10);

type Job = Box<dyn FnOnce(&mut Connection) + Send>;
type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// A [`Store`] in an SQLite database, written on a thread of its own. Each write is a
/// transaction, so a crash or a second running copy leaves every record whole.
pub struct SqliteStore {
    path: PathBuf,
    jobs: Option<mpsc::Sender<Job>>,
    worker: Option<JoinHandle<()>>,
    late_error: Arc<Mutex<Option<StoreError>>>,
}

impl SqliteStore {
    /// The platform's data folder for the program `name`.
    pub fn default_folder(name: &str) -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", name).map(|folders| folders.data_dir().to_owned())
    }

    /// Opens `felt320.db` in `folder`, making both if need be. A file that is damaged, newer or
    /// another program's is refused and left untouched.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, StoreError> {
        let path = folder.as_ref().join(FILE);
        let start = || -> Outcome<_> {
            std::fs::create_dir_all(&folder)?;
            let mut connection = Connection::open(std::path::absolute(&path)?)?;
            prepare(&mut connection)?;
            let (jobs, queue) = mpsc::channel::<Job>();
            let work = move || queue.into_iter().for_each(|job| job(&mut connection));
            Ok((
                jobs,
                std::thread::Builder::new()
                    .name("store".into())
                    .spawn(work)?,
            ))
        };
        let (jobs, worker) = start().map_err(|error| StoreError::new(path.display(), error))?;
        Ok(Self {
            path,
            jobs: Some(jobs),
            worker: Some(worker),
            late_error: Arc::default(),
        })
    }

    fn send(&self, job: impl FnOnce(&mut Connection) + Send + 'static) {
        // If the worker is gone the job is dropped, which whoever waits for it finds out.
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(Box::new(job)));
    }

    /// Runs `job` after all that is queued, and waits for its result.
    fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Connection) -> Outcome<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (reply, answer) = mpsc::channel();
        self.send(move |connection| drop(reply.send(job(connection))));
        answer
            .recv()
            .unwrap_or_else(|gone| Err(gone.into()))
            .map_err(|error| StoreError::new(self.path.display(), error))
    }
}

fn prepare(connection: &mut Connection) -> Outcome<()> {
    connection.busy_timeout(PATIENCE)?;
    let identify = |connection: &Connection| {
        let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        connection.query_row(query, [], |row| <(i32, i32, i32)>::try_from(row))
    };
    if identify(connection)? == (0, 0, 0) {
        let transaction = connection.transaction_with_behavior(Immediate)?;
        if identify(&transaction)? == (0, 0, 0) {
            transaction.execute_batch(&format!("{SCHEMA}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {SCHEMA_VERSION}"))?;
        }
        transaction.commit()?;
    }
    match identify(connection)? {
        (APPLICATION_ID, SCHEMA_VERSION, _) => {}
        (APPLICATION_ID, newer @ 1.., _) => {
            return Err(crate::LoadError::newer(newer, SCHEMA_VERSION).into());
        }
        _ => return Err("this is not a felt320 database".into()),
    }
    match connection
        .query_row("PRAGMA integrity_check(1)", [], |row| {
            row.get::<_, String>(0)
        })?
        .as_str()
    {
        "ok" => Ok(()),
        _ => Err("the database is damaged".into()),
    }
}

fn commit(connection: &mut Connection, changes: &[Change]) -> Outcome<()> {
    let transaction = connection.transaction_with_behavior(Immediate)?;
    for Change {
        kind,
        name,
        value,
        must_be_new,
    } in changes
    {
        if transaction.execute(
            "DELETE FROM records WHERE kind = ? AND name = ?",
            params![kind, name],
        )? > 0
            && *must_be_new
        {
            return Err(format!("`{name}` exists already").into());
        }
        if let Some(value) = value {
            transaction.execute(
                "INSERT INTO records VALUES (?, ?, ?)",
                params![kind, name, value],
            )?;
        }
    }
    Ok(transaction.commit()?)
}

impl Store for SqliteStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        let kind = kind.to_owned();
        self.ask(move |connection| {
            let mut query = connection
                .prepare("SELECT name, value FROM records WHERE kind = ? ORDER BY rowid DESC")?;
            Ok(query
                .query_map([kind], |row| row.try_into())?
                .collect::<Result<_, _>>()?)
        })
    }

    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        let key = [kind.to_owned(), name.to_owned()];
        let query = "SELECT value FROM records WHERE kind = ? AND name = ?";
        self.ask(move |connection| {
            Ok(connection
                .query_row(query, key, |row| row.get(0))
                .optional()?)
        })
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        let changes = changes.to_vec();
        self.ask(move |connection| commit(connection, &changes))
    }

    fn write_soon(&self, changes: Vec<Change>) -> Result<(), StoreError> {
        let (late_error, path) = (self.late_error.clone(), self.path.clone());
        self.send(move |connection| {
            if let Err(error) = commit(connection, &changes) {
                *late_error.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some(StoreError::new(path.display(), error));
            }
        });
        self.late_error
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .map_or(Ok(()), Err)
    }
}

impl Drop for SqliteStore {
    /// Finishes the writes that are queued.
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.worker.take().map(JoinHandle::join);
    }
}
