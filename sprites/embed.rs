//! The build script. It turns the manifests of the built-in art into tables for `src/art.rs`, so that a
//! game's page carries no TOML parser.

use std::{env, fs, path::Path};
use toml::{Table, Value};

const FOLDERS: [&str; 6] = ["cast", "frontier", "last-card", "narrow", "standard", "ui"];

fn main() {
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    for folder in FOLDERS {
        let path = format!("sprites/{folder}/manifest.toml");
        println!("cargo::rerun-if-changed={path}");
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let manifest: Table = text
            .parse()
            .unwrap_or_else(|error| panic!("{path}: {error}"));
        let sheets = list(manifest.get("sheet")).iter();
        let sheets: Vec<String> = sheets.map(|sheet| as_rust(folder, sheet)).collect();
        let table = format!("&[{}]", sheets.join(", "));
        fs::write(Path::new(&out).join(format!("{folder}.rs")), table).expect("cargo made it");
    }
}

fn list(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn as_rust(folder: &str, sheet: &Value) -> String {
    let numbers = |value| Vec::from_iter(list(value).iter().filter_map(Value::as_integer));
    let number = |key| sheet.get(key).and_then(Value::as_integer).unwrap_or(0);
    let image = sheet["image"].as_str().expect("`image` is a file's name");
    let path = format!("/sprites/{folder}/{image}");
    let cell = sheet.get("cell").map(|cell| numbers(Some(cell)));
    let (gap, margin) = (number("gap"), number("margin"));
    let names = Vec::from_iter(list(sheet.get("names")).iter().filter_map(Value::as_str));
    let sprites = sheet.get("sprites").and_then(Value::as_table).into_iter();
    let sprites = Vec::from_iter(
        sprites
            .flatten()
            .map(|(name, rect)| (name, numbers(Some(rect)))),
    );
    format!(
        "Sheet {{ png: include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})), cell: {cell:?}, \
         gap: {gap}, margin: {margin}, names: &{names:?}, sprites: &{sprites:?} }}"
    )
}
