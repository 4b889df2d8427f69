//! Writing a built game as a folder for a web host, and as a zip for itch.io.

use crate::cli::{Outcome, note};
use std::{
    fs,
    io::{Cursor, ErrorKind, Write},
    path::{Path, PathBuf},
};
use zip::{ZipWriter, write::SimpleFileOptions};

pub(super) const PAGE: &str = include_str!("../../host/web/index.html");
pub(super) const SCRIPT_TAG: &str = "<script src=\"page.js?v=00000000\"></script>";
const SCRIPT: &str = concat!(
    include_str!("../../host/web/bridge.js"),
    include_str!("../../host/web/page.js")
);
pub(super) const LICENCES: &str = concat!(
    "This game is built on felt320, which has these licences. Its WAV and Ogg decoder, if the game\n",
    "uses it, is Symphonia, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n",
    "Symphonia's source is at https://github.com/pdeljanov/Symphonia\n",
    "\n\nfelt320's code and art\n\n",
    include_str!("../../../LICENSE-MIT"),
    "\n\nA game in Lua is run by omnilua, https://github.com/ianm199/omnilua, copyright (c) 2026\n",
    "lua-rs-port contributors. That is a port of Lua, copyright (C) 1994-2024 Lua.org, PUC-Rio.\n",
    "Both are under the MIT licence, whose terms are above.\n",
    "\n\nThe font Tiny5\n\n",
    include_str!("../../../sprites/fonts/Tiny5-OFL.txt"),
    "\n\nThe font Press Start 2P\n\n",
    include_str!("../../../sprites/fonts/PressStart2P-OFL.txt"),
);

/// A page ends in this and the checksum of all before it, so that an edit shows.
const SEAL: &str = "<!-- felt320 web replaces this page until you edit it: ";
/// The checksum of release 1's page, which has no seal.
const FIRST_PAGE: u32 = 0xe2b2_a60f;
/// Marks a zip as one that may be replaced.
const ZIP_COMMENT: &str = "Made by felt320 web";
/// What itch.io takes.
const MOST_MEBIBYTES: u64 = 500;
/// How a page names the script. Its checksum follows, so that no browser pairs an old script from its
/// cache with a new game.
const SCRIPT_LINKS: [&str; 2] = ["page.js?v=", "editor.js?v="];

/// The page's script. With a `game_id`, the game's storage is kept under that.
pub(super) fn script(game_id: Option<&str>) -> String {
    let id = serde_json::Value::from(game_id.unwrap_or_default());
    SCRIPT.replacen("GAME_ID = \"\"", &format!("GAME_ID = {id}"), 1)
}

/// Writes the site for a game's `wasm` and its page's `script`.
pub(super) fn write(folder: &Path, wasm: &[u8], script: &str) -> Outcome {
    write_files(
        folder,
        &[("game.wasm", wasm), ("page.js", script.as_bytes())],
        PAGE,
        script,
    )
}

/// Writes a site of `files`, whose first `page` links to the `script` among them.
pub(super) fn write_files(
    folder: &Path,
    files: &[(&str, &[u8])],
    page: &str,
    script: &str,
) -> Outcome {
    let shown = folder.display();
    fs::create_dir_all(folder).map_err(|error| format!("{shown}: {error}"))?;
    let mut names = vec!["index.html"];
    for &(name, bytes) in files
        .iter()
        .chain(&[("felt320-licences.txt", LICENCES.as_bytes())])
    {
        crate::write_file(folder.join(name), bytes)?;
        names.push(name);
    }
    names.sort_unstable();
    write_page(&folder.join("index.html"), page, script)?;
    note(format!("wrote {shown}; any static web server can serve it"));
    match write_zip(folder, &names) {
        Ok(zip) => note(format!("wrote {}, for itch.io", zip.display())),
        Err(error) => note(format!("warning: no zip was written: {error}")),
    }
    Ok(())
}

fn write_page(path: &Path, fresh: &str, script: &str) -> Outcome {
    let page = match fs::read(path) {
        Ok(old) if is_edited(&String::from_utf8_lossy(&old)) => {
            let path = path.display();
            note(format!(
                "kept {path}, which you have edited; delete it for a fresh one"
            ));
            linked_to(script, old)
        }
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(format!("{}: {error}", path.display()).into());
        }
        _ => sealed(&String::from_utf8(linked_to(script, fresh.into()))?).into_bytes(),
    };
    Ok(crate::write_file(path, &page)?)
}

/// `page`, with the checksum of `script` in its link to that, if the link has one.
pub(super) fn linked_to(script: &str, mut page: Vec<u8>) -> Vec<u8> {
    let sum = format!("{:08x}", checksum(script));
    let end_of = |link: &&str| {
        Some(
            page.windows(link.len())
                .position(|part| part == link.as_bytes())?
                + link.len(),
        )
    };
    let old = SCRIPT_LINKS
        .iter()
        .find_map(end_of)
        .and_then(|at| page[at..].get_mut(..sum.len()));
    if let Some(old) = old.filter(|old| old.iter().all(u8::is_ascii_hexdigit)) {
        old.copy_from_slice(sum.as_bytes());
    }
    page
}

/// Line endings do not count, since git may change them.
fn checksum(text: &str) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(text.replace('\r', "").as_bytes());
    sum.sum()
}

fn sealed(page: &str) -> String {
    format!("{page}{SEAL}{:08x} -->\n", checksum(page))
}

fn is_edited(page: &str) -> bool {
    match page.split_once(SEAL) {
        Some((body, _)) => checksum(&sealed(body)) != checksum(page),
        None => checksum(page) != FIRST_PAGE,
    }
}

fn write_zip(folder: &Path, our_files: &[&str]) -> Outcome<PathBuf> {
    let mut path = folder.canonicalize()?.into_os_string();
    path.push(".zip");
    let path = PathBuf::from(path);
    if path.exists() && !is_our_zip(&path) {
        return Err(format!("{} is not one that felt320 made", path.display()).into());
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(ZIP_COMMENT)?;
    for name in files_to_pack(folder, our_files)? {
        let file = folder.join(&name);
        let bytes = fs::read(&file).map_err(|error| format!("{}: {error}", file.display()))?;
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    crate::write_file(&path, &zip.finish()?.into_inner())?;
    Ok(path)
}

fn is_our_zip(path: &Path) -> bool {
    let archive = fs::File::open(path).map(zip::ZipArchive::new);
    matches!(archive, Ok(Ok(zip)) if zip.comment() == ZIP_COMMENT.as_bytes())
}

/// Every file in the folder that is not hidden or a link, since an edited page may use any of them.
/// From a game's own folder, only `our_files`: the rest is its source.
fn files_to_pack(folder: &Path, our_files: &[&str]) -> Outcome<Vec<String>> {
    if folder.join("Cargo.toml").exists() || folder.join("game.lua").exists() {
        return Ok(our_files.iter().map(ToString::to_string).collect());
    }
    Ok(crate::net::site_files(folder, MOST_MEBIBYTES)?)
}
