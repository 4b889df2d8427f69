//! A room's rows. Rooms are listed from the index and read one at a time, and text is read as bytes,
//! so that a bad byte spoils only its own room.

use crate::net::room::Write;
use rusqlite::{Connection, OptionalExtension, Row, ToSql, params};
use std::time::{Duration, SystemTime};

/// How many of a room's later codes still lead its members to it.
pub const MOST_INVITATIONS: usize = 64;

/// A room that the file has.
pub struct Listed {
    pub code: String,
    /// Its later codes.
    pub invitations: Vec<String>,
}

pub struct StoredRoom {
    pub json: String,
    /// One that is missing from among them is empty, and so not legal.
    pub moves: Vec<String>,
}

pub fn list(connection: &Connection) -> rusqlite::Result<Vec<Listed>> {
    let listed = |code: String| Listed {
        invitations: invitations(connection, &code).unwrap_or_default(),
        code,
    };
    Ok(codes(connection)?.into_iter().map(listed).collect())
}

fn codes(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    let mut query =
        connection.prepare_cached("SELECT CAST(code AS BLOB) FROM rooms ORDER BY code")?;
    query.query_map([], |row| text(row, 0))?.collect()
}

/// A room's later codes, the oldest first.
pub fn invitations(connection: &Connection, code: &str) -> rusqlite::Result<Vec<String>> {
    let query = "SELECT CAST(invitation AS BLOB) FROM invitations WHERE code = ?1 ORDER BY rowid";
    let mut query = connection.prepare_cached(query)?;
    query.query_map([code], |row| text(row, 0))?.collect()
}

pub fn load(connection: &Connection, code: &str) -> rusqlite::Result<Option<StoredRoom>> {
    let query = "SELECT CAST(room AS BLOB) FROM rooms WHERE code = ?1";
    let room = connection.query_row(query, [code], |row| text(row, 0));
    let Some(json) = room.optional()? else {
        return Ok(None);
    };
    let query = "SELECT CAST(number AS INTEGER), CAST(move AS BLOB) FROM moves WHERE code = ?1 ORDER BY number";
    let mut query = connection.prepare_cached(query)?;
    let mut rows = query.query([code])?;
    let mut moves = Vec::new();
    while let Some(row) = rows.next()? {
        let is_next = row.get(0) == Ok(moves.len() as i64);
        moves.push(if is_next {
            text(row, 1)?
        } else {
            String::new()
        });
    }
    Ok(Some(StoredRoom { json, moves }))
}

/// The rooms that nobody has used for `age`.
pub fn unused(connection: &Connection, age: Duration) -> rusqlite::Result<Vec<String>> {
    let query = "SELECT CAST(used AS INTEGER) < ?2 FROM rooms WHERE code = ?1";
    let mut query = connection.prepare_cached(query)?;
    let since = now() - age.as_secs() as i64;
    let mut codes = codes(connection)?;
    codes.retain(|code| query.query_row(params![code, since], |row| row.get(0)) == Ok(true));
    Ok(codes)
}

/// Makes a room's `writes`. With `is_used`, its age starts again.
pub fn write(
    connection: &Connection,
    code: &str,
    writes: &[Write],
    is_used: bool,
) -> rusqlite::Result<()> {
    let run = |sql: &str, values: &[&dyn ToSql]| connection.prepare_cached(sql)?.execute(values);
    let clear_moves = || run("DELETE FROM moves WHERE code = ?1", params![code]);
    let keep_invitations = |latest: usize| {
        let sql = "DELETE FROM invitations WHERE rowid IN
            (SELECT rowid FROM invitations WHERE code = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?2)";
        run(sql, params![code, latest as i64])
    };
    for write in writes {
        match write {
            Write::Room(room) => run(
                "REPLACE INTO rooms VALUES (?1, ?2, ?3)",
                params![code, now(), room],
            )?,
            Write::Move(number, text) => run(
                "INSERT INTO moves VALUES (?1, ?2, ?3)",
                params![code, *number as i64, text],
            )?,
            Write::ClearMoves => clear_moves()?,
            Write::Invitation(invitation) => {
                run(
                    "INSERT INTO invitations VALUES (?1, ?2)",
                    params![code, invitation],
                )?;
                keep_invitations(MOST_INVITATIONS)?
            }
            Write::Delete => {
                clear_moves()?;
                keep_invitations(0)?;
                run("DELETE FROM rooms WHERE code = ?1", params![code])?
            }
        };
    }
    if is_used {
        run(
            "UPDATE rooms SET used = ?2 WHERE code = ?1",
            params![code, now()],
        )?;
    }
    Ok(())
}

fn text(row: &Row<'_>, column: usize) -> rusqlite::Result<String> {
    let bytes = row.get_ref(column)?.as_bytes_or_null()?;
    Ok(String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned())
}

fn now() -> i64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |age| age.as_secs() as i64)
}
