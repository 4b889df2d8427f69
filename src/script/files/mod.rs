//! The spreadsheets, pictures and sounds that a script names. On the desktop they are in its own folder,
//! and a page is given them ready to use.

#[cfg(not(target_family = "wasm"))]
pub(crate) mod folder;

use super::{error::Mistake, fields::Read};
use crate::{Atlas, Sprite, sound::Sound};
use serde_json::Value;
use std::collections::BTreeMap;

/// Where a script's files come from. Each method says in words why it cannot give one.
pub(crate) trait Files {
    /// A spreadsheet, as a list with a table for each card.
    fn rows(&mut self, _name: &str) -> Result<Value, String> {
        Err(NO_FOLDER.into())
    }

    fn picture(&mut self, _name: &str) -> Result<Sprite, String> {
        Err(NO_FOLDER.into())
    }

    /// A pack of art: for the standard deck, or else for cards of the script's own.
    fn pack(&mut self, _name: &str, _is_standard: bool) -> Result<Atlas, String> {
        Err(NO_FOLDER.into())
    }

    fn sound(&mut self, _name: &str) -> Result<Sound, String> {
        Err(NO_FOLDER.into())
    }

    /// Keeps a remark on them for the script's author.
    #[cfg(not(target_family = "wasm"))]
    fn note(&mut self, _words: String) {}
}

pub(super) const NO_FOLDER: &str =
    "a script with no folder has no files. Write its cards out, and its pictures with felt.pixels";

/// For a script that is only text.
pub(super) struct NoFiles;

impl Files for NoFiles {}

/// A script's files as it is being read. Each is given with the place in the script that names it.
pub(super) struct Assets<'a> {
    files: &'a mut dyn Files,
    pictures: BTreeMap<String, Sprite>,
}

impl<'a> Assets<'a> {
    pub fn new(files: &'a mut dyn Files) -> Self {
        Self {
            files,
            pictures: BTreeMap::new(),
        }
    }

    pub fn rows(&mut self, name: &str, place: &str) -> Read<Value> {
        self.files.rows(name).map_err(unreadable(name, place))
    }

    pub fn picture(&mut self, name: &str, place: &str) -> Read<Sprite> {
        if !self.pictures.contains_key(name) {
            let picture = self.files.picture(name).map_err(unreadable(name, place))?;
            self.pictures.insert(name.into(), picture);
        }
        Ok(self.pictures[name].clone())
    }

    pub fn pack(&mut self, name: &str, is_standard: bool, place: &str) -> Read<Atlas> {
        self.files
            .pack(name, is_standard)
            .map_err(unreadable(name, place))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn note(&mut self, words: String) {
        self.files.note(words);
    }

    pub fn sound(&mut self, name: &str, place: &str) -> Read<Sound> {
        self.files.sound(name).map_err(unreadable(name, place))
    }
}

fn unreadable(name: &str, place: &str) -> impl FnOnce(String) -> Mistake {
    move |why| {
        Mistake::at(
            place,
            format_args!("names {}: {why}", crate::load::excerpt(name)),
        )
    }
}
