//! The file of rooms: its name, its schema, and opening it.

use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::{
    error::Error,
    path::{Path, PathBuf},
    time::Duration,
};

/// "F32R".
const APPLICATION_ID: i32 = 0x4633_3252;
/// Rooms of version 1 are read as they are. A server of that version would misread a room of this one.
const VERSION: i32 = 2;
const SCHEMA: &str = "
    CREATE TABLE rooms (code TEXT PRIMARY KEY, used INTEGER NOT NULL, room TEXT NOT NULL);
    CREATE TABLE moves (
        code TEXT NOT NULL, number INTEGER NOT NULL, move TEXT NOT NULL, PRIMARY KEY (code, number)
    ) WITHOUT ROWID;";
/// What version 2 adds.
const INVITATIONS: &str = "
    CREATE TABLE IF NOT EXISTS invitations (code TEXT NOT NULL, invitation TEXT NOT NULL, UNIQUE (code, invitation));";
/// A server that has just been killed may hold the file for a moment more.
const PATIENCE: Duration = Duration::from_secs(2);

pub fn path_for(folder: &Path, game: &str, prefix: Option<char>) -> PathBuf {
    let prefix = prefix.map_or(String::new(), |letter| format!("-{letter}"));
    folder.join(format!("{game}-rooms{prefix}.db"))
}

/// Opens a server's own file, or makes it, and keeps every other program out of it.
pub fn open_own(path: &Path) -> Result<Connection, String> {
    let open = || -> Result<Connection, Box<dyn Error>> {
        // It holds every hand and every seat's secret.
        crate::save::create_private(path)?;
        let connection = connect(path, PATIENCE)?;
        if number(&connection, "SELECT count(*) FROM sqlite_schema")? == 0 {
            let mark = format!("PRAGMA application_id = {APPLICATION_ID};");
            connection.execute_batch(&format!("BEGIN; {SCHEMA} {mark} COMMIT;"))?;
        }
        let version = version_of(&connection)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        connection.pragma_update(None, "synchronous", "FULL")?;
        connection.execute_batch("BEGIN EXCLUSIVE; COMMIT;")?;
        if version < VERSION {
            connection.execute_batch(INVITATIONS)?;
            connection.pragma_update(None, "user_version", VERSION)?;
        }
        Ok(connection)
    };
    open().map_err(|error| explain(&*error))
}

/// Opens another server's file, if it is there and not in use.
pub fn open_neighbour(path: &Path) -> Option<Connection> {
    let connection = connect(path, Duration::ZERO).ok()?;
    version_of(&connection).ok()?;
    connection.execute_batch(INVITATIONS).ok()?;
    Some(connection)
}

/// Moves what is in the `-wal` file into the file itself.
pub fn fold_log(connection: &Connection) -> rusqlite::Result<()> {
    connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))
}

fn connect(path: &Path, patience: Duration) -> Result<Connection, Box<dyn Error>> {
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(patience)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(connection)
}

/// The file's version, if it is one that this server can read.
fn version_of(connection: &Connection) -> Result<i32, Box<dyn Error>> {
    if number(connection, "PRAGMA application_id")? != APPLICATION_ID {
        return Err("it is another program's database".into());
    }
    match number(connection, "PRAGMA user_version")? {
        version @ ..=VERSION => Ok(version),
        _ => Err("it is from a newer server".into()),
    }
}

fn number(connection: &Connection, query: &str) -> rusqlite::Result<i32> {
    connection.query_row(query, [], |row| row.get(0))
}

fn explain(error: &(dyn Error + 'static)) -> String {
    let code = error
        .downcast_ref()
        .and_then(rusqlite::Error::sqlite_error_code);
    match code {
        Some(ErrorCode::DatabaseBusy) => {
            "another program has it open; close that, or if another server is using it, give this one its own --data-dir".into()
        }
        _ => error.to_string(),
    }
}
