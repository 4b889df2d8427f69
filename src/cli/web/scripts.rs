//! Pages for games in Lua: a site, one file, or the editor.

use super::site::{self, LICENCES, PAGE, SCRIPT_TAG};
use crate::{
    cli::{Outcome, note},
    script::{BUILT_IN, NamedGame, files::folder::Used},
};
use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use flate2::{Compression, write::GzEncoder};
use serde_json::{Map, Value, json};
use std::{fs, io::Write, path::Path};

macro_rules! web_files {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../script/web/", $name))),+)
    };
}

const PLAYER: &str = web_files!("links.js", "player.js");
const EDITOR: &str = web_files!("links.js", "drafts.js", "code.js", "editor.js");
const EDITOR_PAGE: &str = web_files!("editor.html");
const WORKER: &str = concat!(
    include_str!("../../host/web/bridge.js"),
    web_files!("worker.js")
);
const REFERENCE: &str = concat!("\u{feff}", include_str!("../../../docs/lua-reference.md"));
/// What `player.js` has in the place of a game. The editor's Download looks for it too.
const NO_GAME: &str = "/* the game */ null";
/// Every single file has this, so that no other file is written over.
const SINGLE_MARK: &str = "<!-- Made by felt320 web --single";

/// A script with its files, as `player.js` takes it.
pub(super) struct Bundle(Value);

impl Bundle {
    pub fn of(game: &NamedGame) -> Outcome<Self> {
        let (script, folder) = game.read(false);
        let script = script?;
        for words in folder.iter().flat_map(|folder| &folder.notes) {
            crate::cli::note(format!("note: {words}"));
        }
        let (mut files, mut sounds) = (Map::new(), Map::new());
        for (name, used) in folder.map(|folder| folder.used).unwrap_or_default() {
            match used {
                Used::Rows(rows) => add(&mut files, &name, rows.to_string().as_bytes()),
                Used::Picture(picture) => add(&mut files, &name, &picture.to_png()),
                Used::Sound(bytes) => add(&mut sounds, &name, &bytes),
                Used::Pack(pack) => {
                    let names = Value::from_iter(pack.iter().map(|(own, _)| own));
                    add(&mut files, &name, names.to_string().as_bytes());
                    for (own, picture) in pack.iter() {
                        add(&mut files, &format!("{name}\n{own}"), &picture.to_png());
                    }
                }
            }
        }
        Ok(Self(
            json!({"id": script.id(), "text": script.text(), "files": files, "sounds": sounds}),
        ))
    }

    pub fn write_site(&self, folder: &Path, player: &[u8]) -> Outcome {
        site::write(folder, player, &player_script(&as_script(&self.0)))
    }

    pub fn write_single(&self, file: &Path, player: impl FnOnce() -> Outcome<Vec<u8>>) -> Outcome {
        let shown = file.display();
        if fs::read(file).is_ok_and(|old| !String::from_utf8_lossy(&old).contains(SINGLE_MARK)) {
            return Err(format!(
                "{shown} is there already, and is not one that felt320 made; choose another --out"
            )
            .into());
        }
        crate::write_file(
            file,
            single_page(&as_script(&self.0), &player()?)?.as_bytes(),
        )?;
        note(format!(
            "wrote {shown}; it opens in any browser, with no server"
        ));
        Ok(())
    }
}

fn add(files: &mut Map<String, Value>, name: &str, bytes: &[u8]) {
    files.insert(name.into(), BASE64.encode(bytes).into());
}

/// JavaScript for `value`, which cannot end the `<script>` that it is in.
fn as_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn player_script(game: &str) -> String {
    PLAYER.replacen(NO_GAME, game, 1) + &site::script(None)
}

fn single_page(game: &str, player: &[u8]) -> Outcome<String> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(player)?;
    let (player, script) = (BASE64.encode(packed.finish()?), player_script(game));
    let inline = format!(
        "<script id=\"player\" type=\"text/plain\">{player}</script>\n<script>\n{script}</script>"
    );
    Ok(format!(
        "{}{SINGLE_MARK}\n\n{LICENCES}-->\n",
        PAGE.replacen(SCRIPT_TAG, &inline, 1)
    ))
}

pub(super) fn write_editor(folder: &Path, player: &[u8]) -> Outcome {
    let games = Value::from_iter(
        BUILT_IN
            .iter()
            .map(|game| json!({"name": game.name, "text": game.source})),
    );
    let editor = EDITOR.replacen("/* the built-in games */ []", &as_script(&games), 1);
    let script = player_script(NO_GAME);
    let (table, single) = (
        site::linked_to(&script, PAGE.into()),
        single_page(NO_GAME, player)?,
    );
    let files = [
        ("game.wasm", player),
        ("play.html", &table),
        ("page.js", script.as_bytes()),
        ("editor.js", editor.as_bytes()),
        ("worker.js", WORKER.as_bytes()),
        ("single.html", single.as_bytes()),
        ("reference.txt", REFERENCE.as_bytes()),
    ];
    site::write_files(folder, &files, EDITOR_PAGE, &editor)
}
