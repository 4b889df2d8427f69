//! A game as people name it: a `.lua` file, a folder with `game.lua`, or a built-in name.

use super::{
    Script, ScriptError,
    built_in::{BUILT_IN, BuiltIn},
    files::folder::Folder,
};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(crate) enum NamedGame {
    BuiltIn(&'static BuiltIn),
    /// The script itself, and not its folder.
    File(PathBuf),
}

impl NamedGame {
    /// A game on disk comes before a built-in one of the same name, but a file with no ending does not: it may be a program.
    pub fn find(name: &Path) -> Result<Self, String> {
        let script = Folder::of(name).script().to_owned();
        let plain = name
            .to_string_lossy()
            .to_lowercase()
            .replace(['_', ' '], "-");
        match BUILT_IN.iter().find(|game| game.name == plain) {
            Some(game) if script == name || !script.is_file() => Ok(Self::BuiltIn(game)),
            _ if script.is_file() => Ok(Self::File(script)),
            _ if name.with_extension("lua").is_file() => Ok(Self::File(name.with_extension("lua"))),
            _ if name.is_dir() => Err(format!("{}: this folder has no game.lua", name.display())),
            _ => {
                let names = BUILT_IN.each_ref().map(|game| game.name).join(", ");
                Err(format!(
                    "{}: there is no such file, and the built-in games are {names}",
                    name.display()
                ))
            }
        }
    }

    /// What its saves' folder is called: by its file, or if that is `game.lua`, by the folder of that.
    #[cfg(feature = "cli")]
    pub fn stem(&self) -> String {
        let path = match self {
            Self::BuiltIn(game) => return game.name.into(),
            Self::File(path) => path.canonicalize().unwrap_or(path.clone()),
        };
        let folder = path
            .parent()
            .and_then(Path::file_name)
            .filter(|_| path.ends_with("game.lua"));
        folder
            .or(path.file_stem())
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    /// Reads it, and gives what it used of its folder. Errors name that folder too, unless it `is_public`.
    pub fn read(&self, is_public: bool) -> (Result<Script, ScriptError>, Option<Folder>) {
        match self {
            Self::BuiltIn(game) => (game.read(), None),
            Self::File(path) => {
                let shown = path
                    .file_name()
                    .filter(|_| is_public)
                    .unwrap_or(path.as_os_str());
                let mut folder = Folder::of(path);
                (folder.read_script(&shown.to_string_lossy()), Some(folder))
            }
        }
    }
}
