//! The store in an SQLite file.

use super::{
    Change, Outbox, Store, StoreError, StoreErrorKind,
    background::{Access, Background, Disk, readable},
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

    /// Opens `felt320.db` in `folder`, making both if need be. A file that is newer or another
    /// program's is refused and left untouched, and one whose pages are damaged is never written
    /// to. One that another program is holding is checked when it lets go.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, StoreError> {
        let path = folder.as_ref().join(FILE);
        let place = path.display().to_string();
        let path = crate::save::create_private(&path)
            .and_then(|()| std::path::absolute(&path))
            .map_err(|error| StoreError::new(&place, error))?;
        let connection = connect(&path).map_err(|error| explain(&place, &error))?;
        let database = Database {
            connection,
            place: place.clone(),
            path,
            is_identified: false,
            is_whole: None,
        };
        let store = Background::start(&place, database)?;
        match store.patiently(Access::Read, Database::identify) {
            Err(error) if error.kind() != StoreErrorKind::Busy => Err(error),
            _ => Ok(Self(store)),
        }
    }
}

impl Store for SqliteStore {
    fn list(&self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.0.list(kind)
    }

    fn names(&self, kind: &str) -> Result<Vec<String>, StoreError> {
        self.0.names(kind)
    }

    fn get(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        self.0.get(kind, name)
    }

    fn write(&self, changes: &[Change]) -> Result<(), StoreError> {
        self.0.write(changes)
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
    path: PathBuf,
    is_identified: bool,
    /// Once it has been checked.
    is_whole: Option<bool>,
}

impl Database {
    /// Makes the table in an empty file, and refuses a file that is not ours.
    fn identify(&mut self) -> Result<(), StoreError> {
        if self.is_identified {
            return Ok(());
        }
        match objection(&mut self.connection) {
            Ok(None) => self.is_identified = true,
            Ok(Some(cause)) => return Err(StoreError::new(&self.place, cause)),
            Err(error) => return Err(explain(&self.place, &error)),
        }
        // It holds hands of cards, and the secrets of seats in rooms.
        crate::save::make_private(&self.path);
        Ok(())
    }

    /// Refuses a file with damaged pages, which writing could harm further. This reads all of the
    /// file, so it waits for the first write.
    fn check_pages(&mut self) -> Result<(), StoreError> {
        let is_whole = match self.is_whole {
            Some(is_whole) => is_whole,
            None => is_whole(&self.connection).map_err(|error| self.failure(&error))?,
        };
        self.is_whole = Some(is_whole);
        let damaged = || StoreError::new(&self.place, DAMAGED);
        is_whole.then_some(()).ok_or_else(damaged)
    }

    fn failure(&self, error: &rusqlite::Error) -> StoreError {
        explain(&self.place, error)
    }

    fn read(&self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        read(&self.connection, kind, name).map_err(|error| match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt) => {
                self.failure(&error).with_kind(StoreErrorKind::Unreadable)
            }
            _ => self.failure(&error),
        })
    }

    fn read_names(&self, kind: &str) -> Result<Vec<String>, StoreError> {
        let query = "SELECT CAST(name AS BLOB) FROM records WHERE kind = ? ORDER BY rowid DESC";
        self.connection
            .prepare_cached(query)
            .and_then(|mut query| query.query_map([kind], text_of)?.collect())
            .map_err(|error| self.failure(&error))
    }
}

impl Disk for Database {
    const HAS_TRANSACTIONS: bool = true;

    fn list(&mut self, kind: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.identify()?;
        let snapshot = self.connection.unchecked_transaction();
        let _snapshot = snapshot.map_err(|error| self.failure(&error))?;
        readable(self.read_names(kind)?, |name| self.read(kind, name))
    }

    fn names(&mut self, kind: &str) -> Result<Vec<String>, StoreError> {
        self.identify()?;
        self.read_names(kind)
    }

    fn get(&mut self, kind: &str, name: &str) -> Result<Option<String>, StoreError> {
        self.identify()?;
        self.read(kind, name)
    }

    fn commit(&mut self, writes: &[&[Change]]) -> Result<Vec<Option<StoreError>>, StoreError> {
        self.identify()?;
        self.check_pages()?;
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
    // This finds a ruined table at once, and reads only a few pages.
    connection.query_row("SELECT max(rowid) FROM records", [], |_| Ok(None))
}

/// Whether every page is sound. A record whose damaged name no longer fits the index is mended.
fn is_whole(connection: &Connection) -> rusqlite::Result<bool> {
    let passes =
        |check: &str| Ok::<_, rusqlite::Error>(connection.query_row(check, [], text_of)? == "ok");
    if passes("PRAGMA integrity_check(1)")? {
        return Ok(true);
    }
    if !passes("PRAGMA quick_check(1)")? {
        return Ok(false);
    }
    mend_names(connection).map(|()| true)
}

/// Gives each record the kind and the name that the index has for it, which is how it has been listed.
fn mend_names(connection: &Connection) -> rusqlite::Result<()> {
    let transaction = connection.unchecked_transaction()?;
    let query = "SELECT CAST(kind AS BLOB), CAST(name AS BLOB), rowid FROM records INDEXED BY sqlite_autoindex_records_1 ORDER BY kind";
    let listed: Vec<(Vec<u8>, Vec<u8>, i64)> = transaction
        .prepare(query)?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    transaction.execute_batch("REINDEX")?;
    let rename = "UPDATE OR IGNORE records SET kind = ?1, name = ?2 WHERE rowid = ?3 AND (kind, name) != (?1, ?2)";
    for (kind, name, row) in listed {
        let [kind, name] = [&kind, &name].map(|bytes| String::from_utf8_lossy(bytes));
        transaction.execute(rename, params![kind, name, row])?;
    }
    transaction.commit()
}

/// A row's first column. A byte that is not text spoils only itself.
fn text_of(row: &rusqlite::Row<'_>) -> rusqlite::Result<String> {
    let bytes = row.get_ref(0)?.as_bytes_or_null()?;
    Ok(String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned())
}

fn read(connection: &Connection, kind: &str, name: &str) -> rusqlite::Result<Option<String>> {
    let query = "SELECT CAST(value AS BLOB) FROM records WHERE kind = ? AND name = ?";
    let mut query = connection.prepare_cached(query)?;
    query.query_row([kind, name], text_of).optional()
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
        Some(ErrorCode::DiskFull) => {
            return StoreError::new(place, "the disk is full").with_kind(StoreErrorKind::Full);
        }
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
