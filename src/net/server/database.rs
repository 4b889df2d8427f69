//! Rooms in SQLite. One thread writes all that is waiting in one transaction, so that a thousand
//! rooms do not queue for the disk one by one.

use super::{options::ServeError, warn};
use crate::net::room::Write;
use rusqlite::{Connection, ErrorCode, OptionalExtension, params};
use std::{
    fs,
    path::Path,
    sync::mpsc,
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};
use tokio::sync::oneshot;

/// "F32R".
const APPLICATION_ID: i32 = 0x4633_3252;
const VERSION: i32 = 1;
const SCHEMA: &str = "
    CREATE TABLE rooms (code TEXT PRIMARY KEY, used INTEGER NOT NULL, room TEXT NOT NULL);
    CREATE TABLE moves (
        code TEXT NOT NULL, number INTEGER NOT NULL, move TEXT NOT NULL, PRIMARY KEY (code, number)
    ) WITHOUT ROWID;";
/// A server that has just been killed may hold the file for a moment more.
const PATIENCE: Duration = Duration::from_secs(2);

/// Does its work in the transaction, and returns what to do once that is committed.
type Job = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Box<dyn FnOnce()>> + Send>;

/// The database could not be read or written. The cause has been told to whoever runs the server.
pub struct Failed;

#[derive(Clone)]
pub struct Database(mpsc::Sender<Job>);

impl Database {
    /// Opens the file, and returns the thread that serves it, which ends with the last clone, and
    /// the code of every room.
    pub fn open(path: &Path) -> Result<(Self, JoinHandle<()>, Vec<String>), ServeError> {
        let named = |cause: String| ServeError(format!("{}: {cause}", path.display()));
        create_private(path).map_err(|error| named(error.to_string()))?;
        let (mut connection, codes) = connect(path).map_err(|error| named(explain(&*error)))?;
        let (sender, jobs) = mpsc::channel::<Job>();
        let path = path.to_owned();
        let thread = thread::spawn(move || {
            while let Ok(first) = jobs.recv() {
                let batch = std::iter::once(first).chain(jobs.try_iter()).collect();
                if let Err(error) = commit(&mut connection, batch) {
                    warn(format!("{}: {error}", path.display()));
                }
            }
        });
        Ok((Self(sender), thread, codes))
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failed> {
        let (sender, answer) = oneshot::channel();
        let job: Job = Box::new(move |connection| {
            let result = work(connection)?;
            Ok(Box::new(move || drop(sender.send(result))))
        });
        self.0.send(job).map_err(|_| Failed)?;
        answer.await.map_err(|_| Failed)
    }

    /// Returns once the writes would outlast this process. With `is_used`, the room's age starts again.
    pub async fn write(&self, code: &str, writes: Vec<Write>, is_used: bool) -> Result<(), Failed> {
        let code = code.to_owned();
        self.run(move |connection| {
            writes
                .iter()
                .try_for_each(|write| apply(connection, &code, write))?;
            if is_used {
                connection.execute(
                    "UPDATE rooms SET used = ?2 WHERE code = ?1",
                    params![code, now()],
                )?;
            }
            Ok(())
        })
        .await
    }

    /// A room and its moves.
    pub async fn load(&self, code: &str) -> Result<Option<(String, Vec<String>)>, Failed> {
        let code = code.to_owned();
        self.run(move |connection| {
            let sql = "SELECT room FROM rooms WHERE code = ?1";
            let room = connection
                .query_row(sql, [&code], |row| row.get(0))
                .optional()?;
            let mut moves = connection
                .prepare_cached("SELECT move FROM moves WHERE code = ?1 ORDER BY number")?;
            let moves = moves
                .query_map([&code], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            Ok(room.map(|room| (room, moves)))
        })
        .await
    }

    /// The rooms that nobody has used for `age`.
    pub async fn unused(&self, age: Duration) -> Result<Vec<String>, Failed> {
        self.run(move |connection| {
            let mut codes = connection.prepare_cached("SELECT code FROM rooms WHERE used < ?1")?;
            codes
                .query_map([now() - age.as_secs() as i64], |row| row.get(0))?
                .collect()
        })
        .await
    }
}

fn now() -> i64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |age| age.as_secs() as i64)
}

/// The file holds every hand and every seat's secret.
fn create_private(path: &Path) -> std::io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

fn connect(path: &Path) -> Result<(Connection, Vec<String>), Box<dyn std::error::Error>> {
    let connection = Connection::open(std::path::absolute(path)?)?;
    connection.busy_timeout(PATIENCE)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    let number = |sql: &str| connection.query_row(sql, [], |row| row.get::<_, i32>(0));
    let is_new = number("SELECT count(*) FROM sqlite_schema")? == 0;
    if is_new {
        let marks =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
        connection.execute_batch(&format!("BEGIN; {SCHEMA} {marks} COMMIT;"))?;
    }
    if number("PRAGMA application_id")? != APPLICATION_ID {
        return Err("it is another program's database".into());
    }
    if number("PRAGMA user_version")? > VERSION {
        return Err("it is from a newer server".into());
    }
    // A commit then outlasts the process without waiting for the disk.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    connection.execute_batch("BEGIN EXCLUSIVE; COMMIT;")?;
    let mut codes = connection.prepare("SELECT code FROM rooms")?;
    let all = codes
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    drop(codes);
    Ok((connection, all))
}

fn explain(error: &(dyn std::error::Error + 'static)) -> String {
    match error
        .downcast_ref()
        .and_then(rusqlite::Error::sqlite_error_code)
    {
        Some(ErrorCode::DatabaseBusy) => {
            "another server is using it; give this one its own --data-dir".into()
        }
        _ => error.to_string(),
    }
}

/// If any job fails they all do: their answers are dropped.
fn commit(connection: &mut Connection, batch: Vec<Job>) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    let answers: Vec<_> = batch
        .into_iter()
        .map(|job| job(&transaction))
        .collect::<Result<_, _>>()?;
    transaction.commit()?;
    answers.into_iter().for_each(|answer| answer());
    Ok(())
}

fn apply(connection: &Connection, code: &str, write: &Write) -> rusqlite::Result<()> {
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
        connection.prepare_cached(sql)?.execute(values).map(drop)
    };
    match write {
        Write::Room(room) => run(
            "REPLACE INTO rooms VALUES (?1, ?2, ?3)",
            params![code, now(), room],
        ),
        Write::Move(number, text) => run(
            "INSERT INTO moves VALUES (?1, ?2, ?3)",
            params![code, *number as i64, text],
        ),
        Write::ClearMoves => run("DELETE FROM moves WHERE code = ?1", params![code]),
        Write::Delete => {
            apply(connection, code, &Write::ClearMoves)?;
            run("DELETE FROM rooms WHERE code = ?1", params![code])
        }
    }
}
