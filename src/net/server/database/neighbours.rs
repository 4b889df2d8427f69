//! The rooms that a server with another `--prefix`, or with none, has left in the data folder.
//!
//! Such a room moves into this server's file when someone asks this server for it. So a change of
//! prefix loses no room, and two servers that share a folder take none of each other's.

use super::{
    file,
    rows::{self, Listed},
};
use crate::net::{room::Write, server::options::CODE_LETTERS};
use rusqlite::Connection;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

/// Each such room's file, by its code.
pub struct Neighbours(HashMap<String, PathBuf>);

impl Neighbours {
    /// Looks through the files of the prefixes other than `own` that no server is using.
    pub fn find(folder: &Path, game: &str, own: Option<char>) -> (Self, Vec<Listed>) {
        let prefixes = CODE_LETTERS.chars().map(Some).chain([None]);
        let mut files = HashMap::new();
        let mut all = Vec::new();
        for prefix in prefixes.filter(|&prefix| prefix != own) {
            let path = file::path_for(folder, game, prefix);
            let rooms = file::open_neighbour(&path).and_then(|file| rows::list(&file).ok());
            for room in rooms.unwrap_or_default() {
                files.insert(room.code.clone(), path.clone());
                all.push(room);
            }
        }
        (Self(files), all)
    }

    /// Moves the room `code` into `own`, if it is a neighbour's that is still to be had.
    pub fn hand_over(&mut self, code: &str, own: &mut Connection) -> rusqlite::Result<()> {
        let Some(neighbour) = self.0.get(code).and_then(|path| file::open_neighbour(path)) else {
            return Ok(());
        };
        // After a crash in the middle of this, both have it.
        if rows::load(own, code)?.is_none()
            && let Some(room) = rows::load(&neighbour, code)?
        {
            let moves = (0..).zip(room.moves);
            let moves = moves.map(|(number, text)| Write::Move(number, text));
            let invitations = rows::invitations(&neighbour, code)?.into_iter();
            let mut writes = vec![Write::Room(room.json)];
            writes.extend(moves.chain(invitations.map(Write::Invitation)));
            let transaction = own.transaction()?;
            rows::write(&transaction, code, &writes, true)?;
            transaction.commit()?;
        }
        self.0.remove(code);
        rows::write(&neighbour, code, &[Write::Delete], false)
    }
}
