//! The store in an SQLite file.

use super::{
    Change, Outbox, Store, StoreError, StoreErrorKind,
    background::{Access, Background, Disk},
};
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior::Exclusive, params};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

const FILE: &str = "felt320.db";
/// "F320".
const APPLICATION_ID: i32 = 0x4633_3230;
const SCHEMA_VERSION: i32 = 1;
/// A record's `rowid` is renewed by each write, which gives the order of listing.
const SCHEMA: &str = "CREATE TABLE records (kind TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (kind, name))";
const DAMAGED: &str = "the database is damaged";

/// A [`Store`] in an SQLite database, written on a thread of its own. Each write is a
/// transaction, so a crash or a second running copy leaves every record whole.
///
/// No call waits more than two seconds for another program, and calls in a row share that wait.
/// Queued writes are tried again for as long as the store is open. Dropping it finishes them, or
/// warns on stderr.
pub struct SqliteStore(Background<Database>);

impl SqliteStore {
    /// The platform's data folder for the program `name`.
    pub fn default_folder(name: &str) -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", name).map(|folders| folders.data_dir().to_owned())
    }

    /// Opens `felt320.db` in `folder`, making both if need be. A file that is damaged, newer or
    /// another program's is refused and left untouched. One that another program is holding is
    /// checked when it lets go.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, StoreError> {
        let path = folder.as_ref().join(FILE);
        let place = path.display().to_string();
        let path = std::fs::create_dir_all(&folder)
            .and_then(|()| std::path::absolute(&path))
            .map_err(|error| StoreError::new(&place, error))?;
        let connection = connect(&path).map_err(|error| explain(&place, &error))?;
        let database = Database {
            connection,
            place: place.clone(),
            is_checked: false,
        };
        let store = Background::start(&place, database)?;
        match store.patiently(Access::Read, Database::check) {
            Err(error) if error.kind() != StoreErrorKind::Busy => Err(error),
            _ => Ok(Self(store)),
        }
    }
}

impl Store for SqliteStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.0.list(kind)
    }

    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        self.0.get(kind, name)
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        self.0.write(changes)
    }

    fn write_soon(&self, changes: Vec<Change>) -> Result<(), StoreError> {
        self.0.write_soon(changes)
    }

    fn write_tracked(&self, changes: &[Change], outbox: &Outbox) -> Result<(), StoreError> {
        self.0.write_tracked(changes, outbox)
    }

    fn flush(&self) -> Result<(), StoreError> {
        self.0.flush()
    }
}

struct Database {
    connection: Connection,
    place: String,
    is_checked: bool,
}

impl Database {
    /// Makes the table in an empty file, and refuses a file that is not ours or not whole.
    fn check(&mut self) -> Result<(), StoreError> {
        if self.is_checked {
            return Ok(());
        }
        match objection(&mut self.connection) {
            Ok(None) => self.is_checked = true,
            Ok(Some(cause)) => return Err(StoreError::new(&self.place, cause)),
            Err(error) => return Err(explain(&self.place, &error)),
        }
        Ok(())
    }
}

impl Disk for Database {
    fn list(&mut self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.check()?;
        let query = "SELECT name, value FROM records WHERE kind = ? ORDER BY rowid DESC";
        self.connection
            .prepare(query)
            .and_then(|mut query| query.query_map([kind], |row| row.try_into())?.collect())
            .map_err(|error| explain(&self.place, &error))
    }

    fn get(&mut self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        self.check()?;
        read(&self.connection, kind, name).map_err(|error| explain(&self.place, &error))
    }

    fn commit(&mut self, writes: &[&[Change]]) -> Result<Vec<Option<StoreError>>, StoreError> {
        self.check()?;
        let failed = |error| explain(&self.place, &error);
        let transaction = self
            .connection
            .transaction_with_behavior(Exclusive)
            .map_err(failed)?;
        let mut conflicts = Vec::new();
        for changes in writes {
            let stored = |kind: &str, name: &str| read(&transaction, kind, name).map_err(failed);
            match Change::check(changes, &self.place, stored) {
                Ok(()) => {
                    apply(&transaction, changes).map_err(failed)?;
                    conflicts.push(None);
                }
                Err(error) if error.is_conflict() => conflicts.push(Some(error)),
                Err(error) => return Err(error),
            }
        }
        transaction.commit().map_err(failed)?;
        Ok(conflicts)
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::ZERO)?;
    Ok(connection)
}

/// Why this database cannot be used, if it cannot. An empty one is given the schema.
fn objection(connection: &mut Connection) -> rusqlite::Result<Option<String>> {
    let identify = |connection: &Connection| {
        let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        connection.query_row(query, [], |row| <(i32, i32, i32)>::try_from(row))
    };
    if identify(connection)? == (0, 0, 0) {
        let transaction = connection.transaction_with_behavior(Exclusive)?;
        if identify(&transaction)? == (0, 0, 0) {
            transaction.execute_batch(&format!("{SCHEMA}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {SCHEMA_VERSION}"))?;
        }
        transaction.commit()?;
    }
    match identify(connection)? {
        (APPLICATION_ID, SCHEMA_VERSION, _) => {}
        (APPLICATION_ID, newer @ 1.., _) => {
            let error = crate::LoadError::newer(newer, SCHEMA_VERSION);
            return Ok(Some(error.to_string()));
        }
        _ => return Ok(Some("this is not a felt320 database".into())),
    }
    let verdict: String =
        connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    Ok((verdict != "ok").then(|| DAMAGED.into()))
}

fn read(connection: &Connection, kind: &str, name: &str) -> rusqlite::Result<Option<String>> {
    let query = "SELECT value FROM records WHERE kind = ? AND name = ?";
    connection
        .query_row(query, [kind, name], |row| row.get(0))
        .optional()
}

fn apply(connection: &Connection, changes: &[Change]) -> rusqlite::Result<()> {
    for change in changes {
        connection.execute(
            "DELETE FROM records WHERE kind = ? AND name = ?",
            params![change.kind, change.name],
        )?;
        if let Some(value) = &change.value {
            connection.execute(
                "INSERT INTO records VALUES (?, ?, ?)",
                params![change.kind, change.name, value],
            )?;
        }
    }
    Ok(())
}

/// SQLite's error in a player's words.
fn explain(place: &str, error: &rusqlite::Error) -> StoreError {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            return StoreError::new(place, "another program is using the database")
                .with_kind(StoreErrorKind::Busy);
        }
        Some(ErrorCode::DiskFull) => "the disk is full",
        Some(ErrorCode::SystemIoFailure) => "the disk failed, or is full",
        Some(ErrorCode::ReadOnly) => "the database is read-only, or has been moved",
        Some(ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "the database cannot be opened for writing"
        }
        Some(ErrorCode::DatabaseCorrupt) => DAMAGED,
        Some(ErrorCode::NotADatabase) => "the file is not a database",
        _ => return StoreError::new(place, error),
    };
    StoreError::new(place, cause)
}
