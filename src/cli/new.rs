//! `felt320 new`: a crate for a new game.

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
    after_help = "Examples:\n  felt320 new moon-golf\n  felt320 new moon-golf --engine ../felt320"
)]
pub struct Args {
    /// The folder to make, which also names the game
    name: PathBuf,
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
        let package = package_name(&name).map_err(|why| format!("{shown}: {why}"))?;
        let engine = Engine::find(self.engine)?;
        let is_empty_folder = fs::read_dir(folder).is_ok_and(|mut files| files.next().is_none());
        if folder.exists() && !is_empty_folder {
            return Err(format!("{shown}: it is there already; choose another name").into());
        }

        if let Err(error) = write_crate(folder, &package, &title(&name), &engine) {
            // Half a game would stand in the way of the next try.
            let _ = remove_crate(folder, is_empty_folder);
            return Err(error);
        }
        note(format!("wrote {shown}; in that folder, cargo run plays it"));
        Ok(())
    }
}

fn write_crate(folder: &Path, package: &str, title: &str, engine: &Engine) -> Outcome {
    let shown = folder.display();
    fs::create_dir_all(folder.join("src")).map_err(|error| format!("{shown}: {error}"))?;
    let id = format!("{:010x}", crate::host::random_seed());
    let manifest = MANIFEST
        .replacen("GAME_ID", &id, 1)
        .replacen("PACKAGE", package, 1)
        .replacen("ENGINE", &engine.as_toml(), 1);
    crate::write_file(folder.join("Cargo.toml"), manifest.as_bytes())?;
    for (file, text) in FILES {
        crate::write_file(folder.join(file), text.replace(TITLE, title).as_bytes())?;
    }
    // The game starts with the versions that the engine was tested with.
    if let Engine::Folder(source) = engine
        && let Ok(lock) = fs::read(source.join("Cargo.lock"))
    {
        crate::write_file(folder.join("Cargo.lock"), &lock)?;
    }
    Ok(())
}

/// Removes what [`write_crate`] wrote, and the folder too unless it `was_there`.
fn remove_crate(folder: &Path, was_there: bool) -> std::io::Result<()> {
    let files = FILES.map(|(file, _)| file).into_iter();
    for file in files.chain(["Cargo.toml", "Cargo.lock"]) {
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

/// `Moon Golf` gives `moon-golf`.
fn package_name(name: &str) -> Result<String, String> {
    let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ' ');
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_allowed) {
        return Err("a name starts with a letter, and has only letters, digits, - and _".into());
    }
    if name.chars().count() > LONGEST_NAME {
        return Err(format!("a name has {LONGEST_NAME} characters at most"));
    }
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
