//! `felt320 web`: a game, or the editor, as a static site.

mod cargo;
mod player;
mod scripts;
mod site;

use super::Outcome;
use crate::script::NamedGame;
use scripts::Bundle;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  felt320 web game.lua               a site for a game in Lua
  felt320 web game.lua --single      the same as one HTML file, which opens from disk
  felt320 web --editor               the editor
  felt320 web                        the Rust crate in this folder
  felt320 web -- --example uno       Last Card, in felt320's own folder";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .lua file, a folder with game.lua in it, or a built-in game [default: the crate in this folder]
    game: Option<PathBuf>,
    /// Write one HTML file
    #[arg(long, requires = "game")]
    single: bool,
    /// Write the editor, in which games in Lua are made and shared
    #[arg(long, conflicts_with = "game")]
    editor: bool,
    /// The folder to write, with a zip beside it; with --single, the file [default: web, or NAME.html]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Use this player for a game in Lua, and build none: the game.wasm of a site that this felt320 wrote
    #[arg(long, value_name = "FILE", env = "FELT320_PLAYER")]
    player: Option<PathBuf>,
    /// Flags for cargo build, to choose the program and its features
    #[arg(last = true)]
    cargo: Vec<String>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let folder = self.out.clone().unwrap_or("web".into());
        let player = || player::find_or_build(self.player.as_deref(), &self.cargo);
        if self.editor {
            return scripts::write_editor(&folder, &player()?);
        }
        let Some(name) = &self.game else {
            let built = cargo::build("build", |cargo| _ = cargo.args(&self.cargo))?;
            return site::write(&folder, &built.wasm, &site::script(built.id.as_deref()));
        };
        let game = NamedGame::find(name)?;
        let bundle = Bundle::of(&game)?;
        if !self.single {
            return bundle.write_site(&folder, &player()?);
        }
        let usual_name = format!("{}.html", game.stem());
        let file = match self.out.clone() {
            Some(folder) if folder.is_dir() => folder.join(usual_name),
            named => named.unwrap_or(usual_name.into()),
        };
        bundle.write_single(&file, player)
    }
}
