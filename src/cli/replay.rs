//! `felt320 replay`: watching a replay file.

use super::{Context, Outcome, note, read_input, sets::Columns};
use crate::{
    deck::{Deck, Faces},
    games::{
        duel::{Duel, DuelScreen},
        uno::{self, Match},
    },
    kit::Game,
    rules::{Record, Rules},
};
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  felt320 replay last-card-1.replay\n  felt320 replay duel-1.replay"
)]
pub struct Args {
    /// A file that Save replay wrote, in Last Card or the duel, or - for standard input
    file: PathBuf,
    /// Tell it in plain lines of text
    #[arg(long)]
    text: bool,
    /// The set that a duel was played with
    #[arg(long, default_value = "frontier")]
    set: PathBuf,
    #[command(flatten)]
    columns: Columns,
}

pub fn load(file: &Path) -> Outcome<Match> {
    Ok(Match::from_replay(&read_input(file, Match::MAX_REPLAY)?)
        .map_err(|error| error.in_file(file.display()))?)
}

impl Args {
    pub fn run(mut self, text: bool, context: &Context) -> Outcome {
        self.text |= text;
        let bytes = read_input(&self.file, Match::MAX_REPLAY)?;
        let Ok(record) = Record::<Value>::from_json::<Duel>(&bytes) else {
            return self.show(&bytes, uno::game, context);
        };
        let set = self.columns.load(&self.set)?;
        // A set need have no starter decks, so the duel is set up with one of the record's.
        let code = record.options["decks"][0].as_str().unwrap_or_default();
        let deck = Deck::from_code(code, &set).ok();
        let duel = DuelScreen::against_starter(&Faces::new(&set)?, deck.as_ref(), 0)?;
        self.show(&bytes, || duel.game(), context)
    }

    fn show<R: Rules>(
        &self,
        bytes: &[u8],
        game: impl Fn() -> Game<R>,
        context: &Context,
    ) -> Outcome {
        let read = game().read_replay(bytes);
        let full = read.map_err(|error| error.in_file(self.file.display()))?;
        if !self.text {
            match context.open_as_preferred("Replay", game().replay(full.clone()))? {
                Ok(()) => return Ok(()),
                Err(no_display) => note(format!("{no_display}, so telling it in text")),
            }
        }
        Ok(game().narrate(full, &mut std::io::stdout().lock())?)
    }
}
