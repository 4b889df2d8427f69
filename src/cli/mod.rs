//! The command line: one file a command.

mod art;
mod cards;
mod context;
mod deck;
mod duel;
mod friends;
mod live_art;
mod measure;
mod new;
mod outputs;
mod record;
mod replay;
mod run;
mod sets;
mod simulate;
mod spreads;
mod strips;
mod uno;
mod web;
mod workshop;

use crate::kit::commands::{exit_code, progress};
use clap::{CommandFactory, Parser, Subcommand};
use context::Context;
use indicatif::ProgressBar;
use std::{
    error::Error,
    io::{self, ErrorKind, Write},
    process::ExitCode,
    sync::mpsc::RecvTimeoutError,
    time::Duration,
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const EXAMPLES: &str = "Examples:
  felt320                                  the title screen
  felt320 uno --players 2 --bots hard      deal at once
  felt320 serve                            host rooms for friends to join
  felt320 spreads --cards 1..20 --scale 3  screenshots of the spread
  felt320 run                              more games, in Lua
  felt320 new moon-golf --lua              start a game of your own
  felt320 simulate --rounds 1000 --seats normal,random";

/// A retro 320x200 card table, and the game Last Card.
#[derive(Parser)]
#[command(name = "felt320", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play in plain lines of text, resuming any unfinished match
    #[arg(long)]
    text: bool,
    #[command(flatten)]
    context: Context,
}

#[derive(Subcommand)]
enum Command {
    /// Deal a match of Last Card at once
    Uno(uno::Args),
    /// Host rooms of Last Card, for playing with friends
    #[command(after_help = friends::SERVE_EXAMPLES)]
    Serve(crate::net::ServeOptions),
    /// Join a room by its link, or open one on a server
    Join(friends::JoinArgs),
    /// Write screenshots of the spread, one for each size of hand
    Spreads(spreads::Args),
    /// Record a round among bots, or a replay, as a GIF
    Record(record::Args),
    /// Watch a replay file
    Replay(replay::Args),
    /// Play rounds among bots and count the wins
    Simulate(simulate::Args),
    /// Build and manage decks
    Workshop(workshop::Args),
    /// Duel the bot with a Frontier deck
    Duel(duel::Args),
    /// Check a card set, or render it
    Cards(cards::Args),
    /// Deckstrings, deck lists and stored decks
    Deck(deck::Args),
    /// Start a new game, in Lua or in Rust
    New(new::Args),
    /// Play a game in Lua, or check, simulate or serve it
    Run(run::Args),
    /// Put a game on the web, or write the editor
    Web(web::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  felt320 completions bash > ~/.local/share/bash-completion/completions/felt320"
    )]
    Completions { shell: clap_complete::Shell },
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Cli {
        command,
        text,
        context,
    } = Cli::parse();
    let outcome = match command {
        None => uno::start(None, None, text, &context),
        Some(Command::Uno(args)) => args.run(text, &context),
        Some(Command::Serve(options)) => friends::serve(&options, &context),
        Some(Command::Join(args)) => args.run(text, &context),
        Some(Command::Spreads(args)) => args.run(&context),
        Some(Command::Workshop(args)) => args.run(&context),
        Some(Command::Duel(args)) => args.run(text, &context),
        Some(Command::New(args)) => args.run(),
        Some(Command::Run(args)) => return args.run(text, &context),
        Some(Command::Web(args)) => args.run(),
        Some(Command::Cards(args)) => args.run(&context),
        Some(Command::Deck(args)) => args.run(&context),
        Some(Command::Record(args)) => args.run(&context),
        Some(Command::Replay(args)) => args.run(text, &context),
        Some(Command::Simulate(args)) => args.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "felt320", &mut script);
            io::stdout().write_all(&script).map_err(Into::into)
        }
    };
    exit_code(outcome)
}

/// Prints a line of results. On a closed pipe the command goes on, to the exit code that it earns.
fn print(line: impl std::fmt::Display) -> Outcome {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Prints one line of progress or trouble.
fn note(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", crate::printable(&line.to_string()));
}

/// Does `work` with a spinner, which shows only if that takes a while.
fn with_spinner<T>(doing: &str, path: &std::path::Path, work: impl FnOnce() -> T) -> T {
    let message = crate::printable(&format!("{doing} {}", path.display()));
    let (done, waiting) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            while waiting.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout)
            {
                spinner.set_message(message.clone());
            }
            spinner.finish_and_clear();
        });
        let _ends_the_spinner = done;
        work()
    })
}

/// Reads a file, or standard input for `-`. Past `limit` it stops, and leaves the parser to refuse it.
fn read_input(path: &std::path::Path, limit: usize) -> Result<Vec<u8>, crate::LoadError> {
    use io::Read;
    let read = || {
        let source: Box<dyn Read> = if path.as_os_str() == "-" {
            Box::new(io::stdin())
        } else {
            Box::new(std::fs::File::open(path)?)
        };
        let mut bytes = Vec::new();
        source
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
            .map(|_| bytes)
    };
    read().map_err(|error| crate::LoadError::from(error).in_file(path.display()))
}
