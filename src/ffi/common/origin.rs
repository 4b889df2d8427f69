//! Which game a host means, and what a save says of that.

use super::Mistake;
#[cfg(feature = "script")]
use crate::script::{NamedGame, Script};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// A game as a host asks for it.
pub enum Wanted {
    /// `last-card`, a built-in script, a `.lua` file, or a folder with `game.lua`.
    Named(PathBuf),
    /// A script's text.
    Text(String),
}

/// A game as a save names it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    LastCard,
    BuiltIn(String),
    /// A script that names no files is kept whole, so its saves open wherever they are taken.
    Script {
        file: String,
        text: String,
    },
    /// A script with files of its own, by the path that the host gave.
    Folder(String),
}

/// A game's rules, ready to deal.
pub enum Rulebook {
    LastCard,
    #[cfg(feature = "script")]
    Script(Script),
}

impl Wanted {
    pub(super) fn find(&self) -> Result<(Origin, Rulebook), Mistake> {
        let origin = match self {
            Self::Named(name) if name.as_os_str() == "last-card" => Origin::LastCard,
            Self::Named(name) => return find_script(name),
            Self::Text(text) => Origin::Script {
                file: "script".into(),
                text: text.clone(),
            },
        };
        let rulebook = origin.open()?;
        Ok((origin, rulebook))
    }
}

impl Origin {
    pub(super) fn open(&self) -> Result<Rulebook, Mistake> {
        match self {
            Self::LastCard => Ok(Rulebook::LastCard),
            #[cfg(feature = "script")]
            Self::BuiltIn(name) => {
                let unknown = || {
                    Mistake::Invalid(format!(
                        "there is no built-in game `{}`",
                        crate::load::excerpt(name)
                    ))
                };
                Script::built_in(name)
                    .map(Rulebook::Script)
                    .ok_or_else(unknown)
            }
            #[cfg(feature = "script")]
            Self::Script { file, text } => Ok(Rulebook::Script(Script::new(file, text)?)),
            #[cfg(feature = "script")]
            Self::Folder(path) => Ok(find_script(path.as_ref())?.1),
            #[cfg(not(feature = "script"))]
            _ => Err(no_lua()),
        }
    }
}

#[cfg(feature = "script")]
fn find_script(name: &std::path::Path) -> Result<(Origin, Rulebook), Mistake> {
    let also = if name.exists() { "" } else { ", and last-card" };
    let game =
        NamedGame::find(name).map_err(|why| Mistake::Invalid(crate::printable(&why) + also))?;
    let (script, folder) = game.read(false);
    let script = script?;
    let origin = match game {
        NamedGame::BuiltIn(game) => Origin::BuiltIn(game.name.into()),
        NamedGame::File(path) if folder.is_some_and(|folder| folder.used.is_empty()) => {
            Origin::Script {
                file: path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                text: script.text().into(),
            }
        }
        NamedGame::File(path) => Origin::Folder(path.to_string_lossy().into()),
    };
    Ok((origin, Rulebook::Script(script)))
}

#[cfg(feature = "script")]
impl From<crate::script::ScriptError> for Mistake {
    fn from(error: crate::script::ScriptError) -> Self {
        Self::Script(error.to_string())
    }
}

#[cfg(not(feature = "script"))]
fn find_script(_name: &std::path::Path) -> Result<(Origin, Rulebook), Mistake> {
    Err(no_lua())
}

#[cfg(not(feature = "script"))]
fn no_lua() -> Mistake {
    Mistake::Script("this library was built without Lua, so its only game is last-card".into())
}
