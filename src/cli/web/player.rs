//! The player: the one program that runs any script in a page. It is built once, and kept.

use super::cargo;
use crate::cli::{Outcome, note};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
};

const SOURCE: &str = env!("CARGO_MANIFEST_DIR");
const FLAGS: [&str; 5] = [
    "--example",
    "player",
    "--no-default-features",
    "--features",
    "window,script",
];
const LARGEST: usize = 64 << 20;
/// Words of the player's own, which tell it from any other program.
const MARK: &[u8] = b"The script has stopped";

/// The player that is `named`, or else the one for this very program.
pub(super) fn find_or_build(named: Option<&Path>, cargo_flags: &[String]) -> Outcome<Vec<u8>> {
    if let Some(path) = named.filter(|path| !path.as_os_str().is_empty()) {
        return read(path);
    }
    let folders = directories::ProjectDirs::from("", "", "felt320");
    let cache = folders.ok_or(
        "there is no cache folder to keep the player in; name one that is built with --player",
    )?;
    let (players, workplace) = (
        cache.cache_dir().join("player"),
        cache.cache_dir().join("build"),
    );
    let kept = players.join(format!("{:016x}.wasm", stamp_of_program()?));
    if let Ok(player) = read(&kept) {
        return Ok(player);
    }
    let player = build(&workplace, cargo_flags)?;
    // Any other is of a felt320 that has been replaced.
    let _ = fs::remove_dir_all(&players);
    fs::create_dir_all(&players).map_err(|error| format!("{}: {error}", players.display()))?;
    crate::write_file(&kept, &player)?;
    Ok(player)
}

fn read(path: &Path) -> Outcome<Vec<u8>> {
    let check = |bytes: &[u8]| match bytes.starts_with(b"\0asm")
        && bytes.windows(MARK.len()).any(|part| part == MARK)
    {
        true => Ok(bytes.to_vec()),
        false => Err(crate::LoadError::invalid(
            "not felt320's player for games in Lua",
        )),
    };
    Ok(crate::load::from_file(path, LARGEST, check)?)
}

/// A number that changes whenever this program is built or installed again.
fn stamp_of_program() -> Outcome<u64> {
    let program = fs::metadata(std::env::current_exe()?)?;
    let mut hasher = DefaultHasher::new();
    (program.len(), program.modified()?).hash(&mut hasher);
    Ok(hasher.finish())
}

fn build(workplace: &Path, cargo_flags: &[String]) -> Outcome<Vec<u8>> {
    let manifest = Path::new(SOURCE).join("Cargo.toml");
    if !manifest.is_file() {
        return Err("the source of this program is gone, so the player cannot be built; name one that is built with --player".into());
    }
    note("building the player, which takes some minutes; it is kept for next time");
    let built = cargo::build("rustc", |cargo| {
        cargo
            .arg("--manifest-path")
            .arg(&manifest)
            .args(FLAGS)
            .args(cargo_flags);
        // This writes each address in as few bytes as it needs.
        cargo.args(["--", "-Clink-arg=--compress-relocations"]);
        cargo.env("CARGO_TARGET_DIR", workplace);
    });
    Ok(built?.wasm)
}
