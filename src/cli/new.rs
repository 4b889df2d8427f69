//! `felt320 new`: a folder for a new game.

use super::{Outcome, note};
use std::{
    fs,
    path::{Path, PathBuf},
};

const MANIFEST: &str = include_str!("template/manifest.toml");
const FILES: [(&str, &str); 6] = [
    (".gitignore", "/target\n/web\n/web.zip\n"),
    ("README.md", include_str!("template/README.md")),
    ("src/main.rs", include_str!("template/main.rs")),
    ("src/play.rs", include_str!("template/play.rs")),
    ("src/rules.rs", include_str!("template/rules.rs")),
    ("src/tests.rs", include_str!("template/tests.rs")),
];
const LUA_FILES: [(&str, &str); 5] = [
    (".gitignore", "/web\n/web.zip\n/*.html\n"),
    (".luarc.json", include_str!("template/lua/luarc.json")),
    ("README.md", include_str!("template/lua/README.md")),
    ("felt.d.lua", include_str!("template/lua/felt.d.lua")),
    ("game.lua", include_str!("template/lua/game.lua")),
];
/// The title in the template's files.
const TITLE: &str = "Starter Game";
/// Cargo refuses these as a program's name, or they clash with a dependency.
const TAKEN: [&str; 6] = [
    "build",
    "deps",
    "examples",
    "felt320",
    "incremental",
    "serde",
];
const LONGEST_NAME: usize = 64;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  felt320 new moon-golf --lua\n  felt320 new moon-golf\n  felt320 new moon-golf --engine ../felt320"
)]
pub struct Args {
    /// The folder to make, which also names the game
    name: PathBuf,
    /// Write a game in Lua, which needs no compiler, and not a Rust crate
    #[arg(long, conflicts_with = "engine")]
    lua: bool,
    /// The felt320 to depend on: its folder, or a git URL [default: the source of this program]
    #[arg(long, value_name = "PATH|URL")]
    engine: Option<String>,
}

enum Engine {
    Folder(PathBuf),
    Git(String),
}

impl Args {
    pub fn run(self) -> Outcome {
        let folder = &self.name;
        let shown = folder.display();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        check_name(&name).map_err(|why| format!("{shown}: {why}"))?;
        let mut files = match self.lua {
            true => LUA_FILES.map(|(file, text)| (file, text.to_owned())).into(),
            false => crate_files(
                &package_name(&name).map_err(|why| format!("{shown}: {why}"))?,
                &Engine::find(self.engine)?,
            ),
        };
        let id = format!("{:010x}", crate::host::random_seed());
        for (_, text) in &mut files {
            *text = text
                .replacen("GAME_ID", &id, 1)
                .replace(TITLE, &title(&name));
        }
        let is_empty_folder = fs::read_dir(folder).is_ok_and(|mut files| files.next().is_none());
        if folder.exists() && !is_empty_folder {
            return Err(format!("{shown}: it is there already; choose another name").into());
        }

        if let Err(error) = write_files(folder, &files) {
            // Half a game would stand in the way of the next try.
            let _ = remove_files(folder, &files, is_empty_folder);
            return Err(error);
        }
        note(match self.lua {
            true => format!("wrote {shown}; in that folder, felt320 run . plays it"),
            false => format!("wrote {shown}; in that folder, cargo run plays it"),
        });
        Ok(())
    }
}

/// A file's path in the game's folder, and its text.
type File = (&'static str, String);

fn crate_files(package: &str, engine: &Engine) -> Vec<File> {
    let manifest =
        MANIFEST
            .replacen("PACKAGE", package, 1)
            .replacen("ENGINE", &engine.as_toml(), 1);
    let mut files = vec![("Cargo.toml", manifest)];
    files.extend(FILES.map(|(file, text)| (file, text.to_owned())));
    // The game starts with the versions that the engine was tested with.
    if let Engine::Folder(source) = engine
        && let Ok(lock) = fs::read_to_string(source.join("Cargo.lock"))
    {
        files.push(("Cargo.lock", lock));
    }
    files
}

fn write_files(folder: &Path, files: &[File]) -> Outcome {
    for (file, text) in files {
        let path = folder.join(file);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .map_err(|error| format!("{}: {error}", folder.display()))?;
        crate::write_file(path, text.as_bytes())?;
    }
    Ok(())
}

/// Removes what [`write_files`] wrote, and the folder too unless it `was_there`.
fn remove_files(folder: &Path, files: &[File], was_there: bool) -> std::io::Result<()> {
    for (file, _) in files {
        let _ = fs::remove_file(folder.join(file));
    }
    let _ = fs::remove_dir(folder.join("src"));
    if was_there {
        return Ok(());
    }
    fs::remove_dir(folder)
}

impl Engine {
    fn find(given: Option<String>) -> Outcome<Self> {
        let Some(given) = given else {
            let source = Path::new(env!("CARGO_MANIFEST_DIR"));
            return Self::in_folder(source).ok_or_else(|| {
                "the source of this program is gone; name felt320's folder or git URL with --engine"
                    .into()
            });
        };
        if given.contains("://") {
            return Ok(Self::Git(given));
        }
        // Cargo does not take git's short form, user@host:path.
        if let Some((host, path)) = given.split_once(':')
            && host.contains('@')
        {
            return Ok(Self::Git(format!("ssh://{host}/{path}")));
        }
        Self::in_folder(Path::new(&given)).ok_or_else(|| {
            format!("{given}: not a git URL, nor a folder with felt320's Cargo.toml in it").into()
        })
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        let folder = std::path::absolute(folder).ok()?;
        let is_engine = manifest.contains("name = \"felt320\"");
        is_engine.then_some(Self::Folder(folder))
    }

    fn as_toml(&self) -> String {
        // A JSON string is a TOML string too.
        let quoted = |text: &str| serde_json::Value::from(text);
        match self {
            Self::Folder(path) => format!("path = {}", quoted(&path.to_string_lossy())),
            Self::Git(url) => format!("git = {}", quoted(url)),
        }
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(['-', '_', ' ']).filter(|word| !word.is_empty())
}

fn check_name(name: &str) -> Result<(), String> {
    let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ' ');
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_allowed) {
        return Err("a name starts with a letter, and has only letters, digits, - and _".into());
    }
    if name.chars().count() > LONGEST_NAME {
        return Err(format!("a name has {LONGEST_NAME} characters at most"));
    }
    Ok(())
}

/// `Moon Golf` gives `moon-golf`.
fn package_name(name: &str) -> Result<String, String> {
    let package = name.trim().replace(' ', "-").to_lowercase();
    if TAKEN.contains(&package.as_str()) {
        return Err(format!("cargo cannot build a game named {package}"));
    }
    Ok(package)
}

/// `moon-golf` gives `Moon Golf`.
fn title(name: &str) -> String {
    words(name)
        .map(crate::text::capitalised)
        .collect::<Vec<_>>()
        .join(" ")
}
