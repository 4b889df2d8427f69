//! Having Cargo build a program for the web.

use crate::cli::Outcome;
use serde_json::Value;
use std::process::{Command, Stdio};

const TARGET: &str = "wasm32-unknown-unknown";
/// The release profile, made small.
const PROFILE: [(&str, &str); 5] = [
    ("OPT_LEVEL", "z"),
    ("LTO", "true"),
    ("CODEGEN_UNITS", "1"),
    ("PANIC", "abort"),
    ("STRIP", "true"),
];

pub(super) struct Built {
    pub wasm: Vec<u8>,
    /// The game's own `id`, if its crate has one.
    pub id: Option<String>,
}

/// Runs Cargo's `command`, which is `build` or the like, with whatever `adjust` adds to that.
pub(super) fn build(command: &str, adjust: impl FnOnce(&mut Command)) -> Outcome<Built> {
    let mut cargo = Command::new("cargo");
    cargo.args([
        command,
        "--release",
        "--target",
        TARGET,
        "--message-format",
        "json-render-diagnostics",
    ]);
    adjust(&mut cargo);
    cargo
        .envs(PROFILE.map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value)))
        .stderr(Stdio::inherit());
    let built = cargo
        .output()
        .map_err(|error| format!("cargo could not be run: {error}"))?;
    if !built.status.success() {
        return Err(format!(
            "cargo build failed; if the target is missing, run: rustup target add {TARGET}"
        )
        .into());
    }
    let messages = built
        .stdout
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    let programs: Vec<Value> = messages
        .filter(|message| message["executable"].is_string())
        .collect();
    let [built] = &programs[..] else {
        return Err(format!(
            "cargo built {} programs; choose one, as in: felt320 web -- --example NAME",
            programs.len()
        )
        .into());
    };
    let program = built["executable"].as_str().unwrap_or_default();
    let wasm = std::fs::read(program).map_err(|error| format!("{program}: {error}"))?;
    if !wasm.windows(13).any(|name| name == b"felt320_frame") {
        return Err(format!(
            "{program} opens no felt320 window; it needs the `window` feature and Window::run"
        )
        .into());
    }
    let id = built["manifest_path"].as_str().map(game_id).transpose()?;
    Ok(Built {
        wasm,
        id: id.flatten(),
    })
}

/// The `id` under `[package.metadata.felt320]` in the manifest at `path`, if it has one.
fn game_id(path: &str) -> Outcome<Option<String>> {
    let named = |cause: &dyn std::fmt::Display| format!("{path}: {cause}");
    let text = std::fs::read_to_string(path).map_err(|error| named(&error))?;
    let manifest: Value = toml::from_str(&text).map_err(|error| named(&error.message()))?;
    match &manifest["package"]["metadata"]["felt320"]["id"] {
        Value::Null => Ok(None),
        Value::String(id) => Ok(Some(id.clone())),
        _ => Err(named(&"the `id` in [package.metadata.felt320] must be in quotes").into()),
    }
}
