//! A script on the desktop, which is read again when it or one of its files is saved.

use crate::{
    Frame,
    cli::note,
    kit::{
        Game,
        commands::{PlayArgs, open_saves},
    },
    load::FileWatch,
    script::{NamedGame, Script, ScriptError, Scripted, player::Origin},
    store::Saves,
};
use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

const INTERVAL: Duration = Duration::from_millis(150);

pub(super) struct Watched {
    game: NamedGame,
    play: PlayArgs,
    watch: FileWatch,
    last_look: Instant,
    /// Whether a version has been read, or an error shown.
    has_begun: bool,
    /// The notes on its files that have been printed.
    noted: HashSet<String>,
}

impl Watched {
    pub fn new(game: NamedGame, play: PlayArgs) -> Self {
        Self {
            watch: FileWatch::new(Vec::new()),
            game,
            play,
            last_look: Instant::now(),
            has_begun: false,
            noted: HashSet::new(),
        }
    }

    /// Reads the script as it is now. Errors name its folder too, unless it `is_public`.
    pub fn read(&mut self, is_public: bool) -> Result<Script, ScriptError> {
        let (script, folder) = self.game.read(is_public);
        for words in folder.iter().flat_map(|folder| &folder.notes) {
            if self.noted.insert(words.clone()) {
                note(format!("note: {words}"));
            }
        }
        self.watch
            .follow(folder.map(|folder| folder.paths).unwrap_or_default());
        self.has_begun |= script.is_ok();
        script
    }
}

impl Origin for Watched {
    fn poll(&mut self, frame: &mut Frame<'_>) -> Option<Result<Script, ScriptError>> {
        if matches!(self.game, NamedGame::File(_)) {
            frame.wake_after(INTERVAL);
        }
        if std::mem::replace(&mut self.has_begun, true) {
            if self.last_look.elapsed() < INTERVAL / 2 {
                return None;
            }
            self.last_look = Instant::now();
            self.watch.has_news().then_some(())?;
        }
        Some(self.read(false))
    }

    fn set_up(&mut self, game: Game<Scripted>, is_first: bool) -> Result<Game<Scripted>, String> {
        match is_first {
            true => game.set_up_by(&self.play).map_err(|why| why.to_string()),
            false => Ok(game),
        }
    }

    fn open_saves(&self) -> Saves {
        open_saves(&self.game.stem(), &self.play)
    }

    fn report(&mut self, error: Option<&ScriptError>) {
        error.into_iter().for_each(note);
    }

    fn advice(&self) -> &'static str {
        "Mend the file and save it, and the table follows."
    }
}
