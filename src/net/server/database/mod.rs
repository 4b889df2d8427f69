//! Rooms in SQLite. One thread writes all that is waiting in one transaction, so that a thousand
//! rooms do not queue for the disk one by one. What goes wrong with one room's rows fails only that room.

mod file;
mod neighbours;
mod rows;

pub use rows::{Listed, MOST_INVITATIONS};

use super::{options::ServeError, warn};
use crate::net::room::Write;
use neighbours::Neighbours;
use rows::StoredRoom;
use rusqlite::{Connection, ErrorCode};
use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};
use tokio::sync::oneshot;

/// After this long with nothing to do, the log is folded into the file, so that a copy of it is whole.
const QUIET: Duration = Duration::from_secs(1);
/// What is written, and deleted again, to see whether the disk has room: no room's code, and more
/// bytes than a room has.
const TRIAL_CODE: &str = "-";
const TRIAL_BYTES: usize = 16 << 10;

/// The database could not be read or written. The cause has been told to whoever runs the server.
pub struct Failed;

/// One room's changes, which are made together.
struct Changes {
    code: String,
    writes: Vec<Write>,
    /// Whether the room's age starts again.
    is_used: bool,
}

enum Job {
    /// The sender hears once they are on the disk, and is dropped if they cannot be.
    Write(Changes, oneshot::Sender<()>),
    Other(Box<dyn FnOnce(&mut Worker) + Send>),
}

#[derive(Clone)]
pub struct Database(mpsc::Sender<Job>);

/// A database that has just been opened.
pub struct Opened {
    pub database: Database,
    /// It ends, and closes the file, with the last clone of the database.
    pub thread: JoinHandle<()>,
    pub rooms: Vec<Listed>,
    /// The rooms that a server with another prefix has left in the same folder.
    pub neighbouring_rooms: Vec<Listed>,
}

impl Database {
    /// Opens the rooms of `game` in `folder`. Each prefix has a file of its own.
    pub fn open(folder: &Path, game: &str, prefix: Option<char>) -> Result<Opened, ServeError> {
        let path = file::path_for(folder, game, prefix);
        let named = |cause: String| ServeError(format!("{}: {cause}", path.display()));
        let connection = file::open_own(&path).map_err(named)?;
        let rooms = rows::list(&connection).map_err(|error| named(error.to_string()))?;
        let (neighbours, neighbouring_rooms) = Neighbours::find(folder, game, prefix);
        let worker = Worker {
            connection,
            path,
            neighbours,
            failure: None,
        };
        let (sender, jobs) = mpsc::channel();
        Ok(Opened {
            database: Self(sender),
            thread: thread::spawn(move || worker.run(&jobs)),
            rooms,
            neighbouring_rooms,
        })
    }

    /// Returns once the writes would outlast a power cut. With `is_used`, the room's age starts again.
    pub async fn write(&self, code: &str, writes: Vec<Write>, is_used: bool) -> Result<(), Failed> {
        let changes = Changes {
            code: code.into(),
            writes,
            is_used,
        };
        let (done, answer) = oneshot::channel();
        self.0.send(Job::Write(changes, done)).map_err(|_| Failed)?;
        answer.await.map_err(|_| Failed)
    }

    /// A room and its moves, or why its rows cannot be read. One in a neighbouring file moves into this one.
    pub async fn load(&self, code: &str) -> Result<Option<Result<StoredRoom, String>>, Failed> {
        let code = code.to_owned();
        self.ask(move |worker| {
            let moved = worker.neighbours.hand_over(&code, &mut worker.connection);
            match moved.and_then(|()| rows::load(&worker.connection, &code)) {
                Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) => {
                    Ok(Some(Err(error.to_string())))
                }
                other => Ok(other?.map(Ok)),
            }
        })
        .await
    }

    /// The rooms that nobody has used for `age`.
    pub async fn unused(&self, age: Duration) -> Result<Vec<String>, Failed> {
        self.ask(move |worker| rows::unused(&worker.connection, age))
            .await
    }

    /// Whether rooms can be saved. After a failure it tries, since the disk may have room again.
    pub async fn is_saving(&self) -> bool {
        let check = |worker: &mut Worker| Ok(worker.failure.is_none() || worker.try_writing());
        self.ask(check).await.unwrap_or(false)
    }

    async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Worker) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failed> {
        let (sender, answer) = oneshot::channel();
        let job = move |worker: &mut Worker| match work(worker) {
            Ok(result) => drop(sender.send(result)),
            Err(error) => worker.note_failure(&error),
        };
        self.0.send(Job::Other(Box::new(job))).map_err(|_| Failed)?;
        answer.await.map_err(|_| Failed)
    }
}

/// What the database's thread holds.
struct Worker {
    connection: Connection,
    path: PathBuf,
    neighbours: Neighbours,
    /// What last went wrong, unless something has been written since.
    failure: Option<String>,
}

impl Worker {
    fn run(mut self, jobs: &mpsc::Receiver<Job>) {
        while let Some(first) = self.wait_for_job(jobs) {
            let mut writes = Vec::new();
            let mut others = Vec::new();
            for job in std::iter::once(first).chain(jobs.try_iter()) {
                match job {
                    Job::Write(changes, done) => writes.push((changes, done)),
                    Job::Other(work) => others.push(work),
                }
            }
            self.write_all(writes);
            others.into_iter().for_each(|work| work(&mut self));
        }
        if let Err(error) = file::fold_log(&self.connection) {
            let path = self.path.display();
            warn(format!(
                "{path} is whole only with {path}-wal beside it, so move or copy the two together: {error}"
            ));
        }
    }

    fn wait_for_job(&self, jobs: &mpsc::Receiver<Job>) -> Option<Job> {
        match jobs.recv_timeout(QUIET) {
            Ok(job) => Some(job),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => {
                // If it fails, the log still has it all.
                let _ = file::fold_log(&self.connection);
                jobs.recv().ok()
            }
        }
    }

    /// Writes all in one transaction, or if that fails, each in its own.
    fn write_all(&mut self, writes: Vec<(Changes, oneshot::Sender<()>)>) {
        let all: Vec<&Changes> = writes.iter().map(|(changes, _)| changes).collect();
        let are_written = all.len() > 1 && self.commit(&all);
        for (changes, done) in writes {
            if are_written || self.commit(&[&changes]) {
                let _ = done.send(());
            }
        }
    }

    /// Returns whether it could.
    fn commit(&mut self, all: &[&Changes]) -> bool {
        let committed = self.connection.transaction().and_then(|transaction| {
            for changes in all {
                rows::write(
                    &transaction,
                    &changes.code,
                    &changes.writes,
                    changes.is_used,
                )?;
            }
            transaction.commit()
        });
        match &committed {
            Ok(()) => self.failure = None,
            Err(error) => self.note_failure(error),
        }
        committed.is_ok()
    }

    fn try_writing(&mut self) -> bool {
        let trial = [Write::Room(" ".repeat(TRIAL_BYTES)), Write::Delete];
        trial.into_iter().all(|write| {
            self.commit(&[&Changes {
                code: TRIAL_CODE.into(),
                writes: vec![write],
                is_used: false,
            }])
        })
    }

    /// A failure is told once while it lasts.
    fn note_failure(&mut self, error: &rusqlite::Error) {
        let cause = error.to_string();
        if self.failure.as_ref() != Some(&cause) {
            warn(format!("{}: {cause}", self.path.display()));
            self.failure = Some(cause);
        }
    }
}
