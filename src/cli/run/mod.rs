//! `felt320 run`: a game in Lua, with all the commands of a game on the kit.

mod menu;
mod watched;

use super::{Context, Outcome, context::Screen, note};
use crate::{
    art,
    kit::commands::{Line, PlayArgs, exit_code, open_window, read_line},
    script::{NamedGame, ScriptError, player::Player},
};
use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::ExitCode,
};
use watched::Watched;

const HELP: &str = "GAME is a .lua file, a folder with game.lua in it, or a built-in game: crazy-eights, blackjack, go-fish, hearts or bazaar.

Examples:
  felt320 run                          choose among the built-in games
  felt320 run game.lua                 play; save the file, and the table follows
  felt320 run game.lua check           look for faults in the rules
  felt320 run hearts --text            play in plain lines of text
  felt320 run hearts --help            its other flags, and simulate, serve, join and replay";

const COMMANDS: [&str; 5] = ["check", "join", "replay", "serve", "simulate"];

#[derive(clap::Args)]
#[command(after_help = HELP, override_usage = "felt320 run [GAME] [its command and flags]")]
pub struct Args {
    /// The game, and then its own command and flags
    #[arg(
        value_name = "GAME",
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    words: Vec<OsString>,
}

/// What may follow GAME.
#[derive(clap::Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Rest {
    #[command(flatten)]
    line: Line,
    #[command(flatten)]
    screen: Screen,
}

/// How a game is to be run, whichever it is.
#[derive(Clone)]
struct Launch {
    /// Its flags, in which the data folder is felt320's own.
    play: PlayArgs,
    screen: Screen,
}

impl Args {
    pub fn run(self, is_in_text: bool, context: &Context) -> ExitCode {
        let mut words = self.words.into_iter().peekable();
        let name = words.next_if(|word| !word.to_string_lossy().starts_with('-'));
        if name.as_ref().is_some_and(|name| {
            COMMANDS.iter().any(|command| name == command) && !Path::new(name).exists()
        }) {
            note("error: the game comes before its command, as in: felt320 run game.lua check");
            return ExitCode::from(2);
        }
        let arguments = [OsString::from("felt320 run GAME")]
            .into_iter()
            .chain(words);
        let Rest { mut line, screen } =
            match read_line("felt320 run GAME", "Play a game in Lua", arguments) {
                Ok(rest) => rest,
                Err(code) => return code,
            };
        line.play.text |= is_in_text;
        let data_folder = context
            .named_data_folder()
            .or(line.play.folder())
            .or(context.data_folder().ok());
        line.play.data_dir = data_folder.map(PathBuf::into_os_string);
        let launch = Launch {
            play: line.play.clone(),
            screen: screen.or(&context.screen),
        };
        exit_code(match name {
            Some(name) => NamedGame::find(name.as_ref())
                .map_err(Into::into)
                .and_then(|game| launch.run(&game, line)),
            None => menu::offer_built_in_games(launch, line),
        })
    }
}

impl Launch {
    /// The flags for `game`, whose saves are kept apart from every other game's.
    fn play_args_for(&self, game: &NamedGame) -> PlayArgs {
        let mut play = self.play.clone();
        play.data_dir = play
            .folder()
            .map(|folder| folder.join("scripts").join(game.stem()).into());
        play
    }

    fn run(&self, game: &NamedGame, mut line: Line) -> Outcome {
        line.play = self.play_args_for(game);
        let mut origin = Watched::new(game.clone(), line.play.clone());
        // A room's members are shown a script's errors, and have no need to know where the server keeps it.
        let script = match origin.read(line.is_for_server()) {
            Ok(script) => script,
            Err(error) if line.is_for_window() && error.line().is_some() => {
                return self.show_until_mended(origin, error);
            }
            Err(error) => return Err(error.into()),
        };
        let is_for_server = line.is_for_server();
        let mut has_window = false;
        let open = Box::new(|window, scenes| {
            has_window = true;
            open_window(
                self.screen.of(window),
                self.screen
                    .filtered(Player::showing(origin, script.clone(), scenes))?,
            )
        });
        let done = script.game().run_line(
            line,
            &mut io::BufReader::new(io::stdin()),
            &mut io::stdout(),
            open,
        );
        // Whatever else went wrong followed from the script's own error, which a window or a room has shown.
        match script.failure().filter(|_| !has_window && !is_for_server) {
            Some(error) => Err(error.clone().into()),
            None => done,
        }
    }

    /// Opens a window on a script that cannot be read yet. With no display, its `error` is all there is to say.
    fn show_until_mended(&self, origin: Watched, error: ScriptError) -> Outcome {
        match self
            .screen
            .open("felt320", art::standard().back(), Player::new(origin))?
        {
            Ok(()) => Ok(()),
            Err(_) => Err(error.into()),
        }
    }
}
