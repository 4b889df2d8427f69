//! Scripts in headless Chromium. `.ci/run` writes the editor, and names its folder in `FELT320_WEB_EDITOR`.

use super::SMALL;
use crate::{Sandbox, fixture};
use felt320::{Color, Sprite};
use std::process::Command;

#[test]
#[ignore = "needs Chromium, Node and the web build"]
fn the_editor_a_link_a_site_and_a_single_file_play() {
    let (sandbox, editor) = (Sandbox::new(), std::env::var("FELT320_WEB_EDITOR").unwrap());
    let files = "game.cards = 'cards.csv' game.backdrop = 'sky.png' game.cues = { ding = { sound = 'ding.ogg' } }";
    sandbox.put("own/game.lua", format!("{SMALL}{files}"));
    sandbox.put("own/cards.csv", "Name,Copies\nWolf,9\n");
    sandbox.put(
        "own/sky.png",
        Sprite::from_fn((320, 200), |_| Color::hex(0x123456)).to_png(),
    );
    sandbox.put("own/ding.ogg", std::fs::read(fixture("tone.ogg")).unwrap());
    sandbox.ok(&format!("web own --out site --player {editor}/game.wasm"));
    sandbox.ok(&format!("web own --single --player {editor}/game.wasm"));

    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/editor.mjs"));
    node.arg(editor)
        .arg(fixture("scripts"))
        .arg(sandbox.path(""));
    assert!(node.status().unwrap().success());
}
