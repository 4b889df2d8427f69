//! A room's rows. Text is read as bytes, so that a byte which is no text spoils only its own room.

use crate::net::room::{Write, invitations_in};
use rusqlite::{Connection, OptionalExtension, Row, ToSql, params};
use std::time::{Duration, SystemTime};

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
    let listed = |row: &Row<'_>| {
        Ok(Listed {
            code: text(row, 0)?,
            invitations: invitations_in(&text(row, 1)?),
        })
    };
    let mut rooms =
        connection.prepare("SELECT CAST(code AS BLOB), CAST(room AS BLOB) FROM rooms")?;
    rooms.query_map([], listed)?.collect()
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
    let query = "SELECT CAST(code AS BLOB) FROM rooms WHERE CAST(used AS INTEGER) < ?1";
    let mut codes = connection.prepare_cached(query)?;
    let since = now() - age.as_secs() as i64;
    codes.query_map([since], |row| text(row, 0))?.collect()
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
            Write::Delete => {
                clear_moves()? + run("DELETE FROM rooms WHERE code = ?1", params![code])?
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
