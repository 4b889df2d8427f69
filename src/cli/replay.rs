//! `felt320 replay`: watching a replay file.

use super::{Context, Outcome, note, read_input};
use crate::games::uno::{self, Match};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  felt320 replay last-card-1.replay")]
pub struct Args {
    /// A file that Save replay wrote, or - for standard input
    file: PathBuf,
    /// Tell it in plain lines of text
    #[arg(long)]
    text: bool,
}

pub fn load(file: &Path) -> Outcome<Match> {
    Ok(Match::from_replay(&read_input(file, Match::MAX_REPLAY)?)
        .map_err(|error| error.in_file(file.display()))?)
}

impl Args {
    pub fn run(self, text: bool, context: &Context) -> Outcome {
        let game = load(&self.file)?;
        if !(text || self.text) {
            match context
                .open_as_preferred("Last Card replay", uno::game().replay(game.clone().into()))?
            {
                Ok(()) => return Ok(()),
                Err(no_display) => note(format!("{no_display}, so telling it in text")),
            }
        }
        Ok(uno::game().narrate(game.into(), &mut std::io::stdout().lock())?)
    }
}
