//! The player in a page: any script, with the files that the page gives it. `player.js` is the other half.

use super::{
    Script, ScriptError, Scripted,
    files::{Files, NO_FOLDER},
    player::{Origin, Player},
};
use crate::{
    host::{self, ask_page, ask_page_for_bytes},
    kit::{Game, Offers},
    prelude::*,
    store::Saves,
};
use serde_json::Value;

/// Does what the page asks: plays its script, checks it, or tells a replay of it.
pub fn main() {
    let task = ask_page("task", "", &[]).unwrap_or_default();
    let answer = match task.as_str() {
        "check" => check(),
        "tell" => tell(),
        _ => {
            let player = Player::new(Page {
                is_site: task == "site",
            });
            return drop(Window::new("felt320").run(player));
        }
    };
    match answer {
        Ok(words) => _ = ask_page("answer", &words, &[]),
        Err(error) => report(Some(&error)),
    }
}

/// The page's script, if it has changed since this was last asked.
fn take_script() -> Option<Result<Script, ScriptError>> {
    let text = ask_page("script", "", &[])?;
    Some(Script::with_files("game.lua", &text, &mut PageFiles))
}

fn only_script() -> Result<Script, ScriptError> {
    take_script().unwrap_or_else(|| Err(ScriptError::new("the page", None, "it has no script")))
}

fn check() -> Result<String, ScriptError> {
    let script = only_script()?;
    let progress = |done, all| _ = ask_page("progress", &format!("{done} of {all}"), &[]);
    let checked = script
        .game()
        .checker(script.options())
        .run_with_progress(&progress);
    match (script.failure(), checked) {
        (Some(error), _) => Err(error.clone()),
        (None, Ok(coverage)) => Ok(coverage.to_string()),
        (None, Err(fault)) => Err(ScriptError::new(script.title(), None, fault)),
    }
}

fn tell() -> Result<String, ScriptError> {
    let script = only_script()?;
    let unreadable = |why: &dyn std::fmt::Display| ScriptError::new("the replay", None, why);
    let replay = ask_page_for_bytes("replay", "", &[]).unwrap_or_default();
    let full = script
        .game()
        .read_replay(&replay)
        .map_err(|why| unreadable(&why))?;
    let mut words = Vec::new();
    script
        .game()
        .narrate(full, &mut words)
        .map_err(|why| unreadable(&why))?;
    Ok(String::from_utf8_lossy(&words).into())
}

/// Sends an error's line, which may be empty, and then its words; or nothing, once there is none.
fn report(error: Option<&ScriptError>) {
    let line_of = |error: &ScriptError| {
        error
            .line()
            .map(|line| line.to_string())
            .unwrap_or_default()
    };
    let words = error.map(|error| format!("{}\n{error}", line_of(error)));
    ask_page("trouble", &words.unwrap_or_default(), &[]);
}

struct Page {
    /// Whether it is the game's own site, which has a title and may have a server.
    is_site: bool,
}

impl Origin for Page {
    fn poll(&mut self, _frame: &mut Frame<'_>) -> Option<Result<Script, ScriptError>> {
        let script = take_script()?;
        if let Ok(script) = &script {
            ask_page("title", script.title(), &[]);
        }
        Some(script)
    }

    fn set_up(&mut self, game: Game<Scripted>, is_first: bool) -> Result<Game<Scripted>, String> {
        let mut offers = Offers::ALL;
        offers.friends = self.is_site;
        let game = game.with_offers(offers);
        Ok(if is_first && !self.is_site {
            game.at_the_table()
        } else {
            game
        })
    }

    fn open_saves(&self) -> Saves {
        host::open_saves("script")
    }

    fn report(&mut self, error: Option<&ScriptError>) {
        report(error);
    }

    fn advice(&self) -> &'static str {
        "Once the script is mended, the table follows."
    }
}

/// The files that `felt320 web` has put in the page, each in the form that is quickest to use.
struct PageFiles;

impl PageFiles {
    fn bytes(name: &str) -> Result<Vec<u8>, String> {
        ask_page_for_bytes("asset", name, &[]).ok_or_else(|| NO_FOLDER.into())
    }
}

impl Files for PageFiles {
    fn rows(&mut self, name: &str) -> Result<Value, String> {
        serde_json::from_slice(&Self::bytes(name)?).map_err(|why| why.to_string())
    }

    fn picture(&mut self, name: &str) -> Result<Sprite, String> {
        Sprite::from_png(&Self::bytes(name)?).map_err(|why| why.to_string())
    }

    /// A pack is a list of names, and each of its pictures is a file of its own.
    fn pack(&mut self, name: &str, _is_standard: bool) -> Result<Atlas, String> {
        let names = self.rows(name)?;
        let names = names
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        names
            .map(|own| Ok((own, self.picture(&format!("{name}\n{own}"))?)))
            .collect()
    }

    /// The browser has decoded it, to one channel of floats.
    fn sound(&mut self, name: &str) -> Result<Sound, String> {
        let bytes = Self::bytes(name)?;
        Ok(Sound::from_samples(
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|&sample| f32::from_le_bytes(sample)),
        ))
    }
}
