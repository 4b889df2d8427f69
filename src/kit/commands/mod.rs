//! A game's own command line: play, `replay`, `check`, `simulate`, `serve` and `join`.

mod check;
mod report;
mod simulate;

pub(crate) use simulate::SimulateFlags;
#[cfg(feature = "cli")]
pub(crate) use simulate::progress;

use super::{Game, Invitation, Settings};
use crate::{
    App, Rng,
    host::{self, Window, WindowError},
    net::{Address, Networked, ServeOptions, Server},
    printable,
    rules::{Record, Simulation},
    store::{FileStore, Saves},
};
use clap::{CommandFactory, FromArgMatches};
use std::{
    error::Error,
    ffi::OsString,
    io::{self, BufRead, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    rc::Rc,
};

type Done<T = ()> = Result<T, Box<dyn Error>>;

#[derive(clap::Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Line {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::Args)]
struct PlayArgs {
    /// Deal at once; the same seed gives the same deals
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Play in plain lines of text, resuming any unfinished match
    #[arg(long)]
    text: bool,
    /// How many play [default: as last set up]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// How many of them are people who share the screen
    #[arg(long, value_name = "N")]
    humans: Option<usize>,
    /// The other seats' bot: random, greedy, search or search:N
    #[arg(long, value_name = "BOT")]
    bots: Option<String>,
    /// Where saves are kept [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "FELT320_DATA_DIR")]
    data_dir: Option<OsString>,
}

impl PlayArgs {
    /// The data folder that was named. An empty variable names none.
    fn folder(&self) -> Option<PathBuf> {
        let named = self.data_dir.as_ref().filter(|folder| !folder.is_empty());
        named.map(PathBuf::from)
    }
}

#[derive(clap::Subcommand)]
enum Command {
    /// Watch a replay file
    Replay {
        /// A file that Save replay wrote
        file: PathBuf,
        /// Tell it in plain lines of text
        #[arg(long)]
        text: bool,
    },
    /// Play seeded matches, and look for faults in the rules
    Check(check::CheckArgs),
    /// Play among bots, and report the wins, the scores and the game's balance
    Simulate(SimulateArgs),
    /// Host rooms, for playing with friends
    Serve(ServeOptions),
    /// Join a room by its link, or open one on a server
    Join(JoinArgs),
}

#[derive(clap::Args)]
struct JoinArgs {
    /// A room's link, or the address that serve printed
    url: Address,
    /// What the others see you as
    #[arg(long)]
    name: Option<String>,
    /// Play in plain lines of text; the room's owner types `start`
    #[arg(long)]
    text: bool,
}

#[derive(clap::Args)]
struct SimulateArgs {
    /// A bot for each seat: random, greedy, search or search:N; they change seats every round
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B")]
    seats: Vec<String>,
    /// The same seed gives the same result [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The game's options
    #[arg(long, value_name = "JSON")]
    options: Option<String>,
    #[command(flatten)]
    flags: SimulateFlags,
}

impl<R: Networked> Game<R> {
    /// Runs the game as a program, with its command line; `--help` lists that. Return the result
    /// from `main`. In a browser it hands the game to the page.
    pub fn run(self) -> ExitCode {
        self.run_with(
            std::env::args_os(),
            &mut io::BufReader::new(io::stdin()),
            &mut io::stdout(),
        )
    }

    /// [`run`](Self::run) with other arguments, of which the first is the program, and other standard
    /// input and output. `join --text` reads the real input, since it must wait for the server too.
    pub fn run_with(
        self,
        arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> ExitCode {
        let command = Line::command()
            .name(R::NAME)
            .about(self.about.title.clone());
        let matches = command.try_get_matches_from(arguments);
        let done = match matches.and_then(|matches| Line::from_arg_matches(&matches)) {
            Ok(line) => match line.command {
                None => self.play(line.play, input, output),
                Some(Command::Replay { file, text }) => self.watch(&file, text, output),
                Some(Command::Check(args)) => self.run_checker(&args, output),
                Some(Command::Simulate(args)) => self.simulate(&args, output),
                Some(Command::Serve(options)) => self.serve(&options, &line.play, output),
                Some(Command::Join(args)) => self.join(args, &line.play, output),
            },
            Err(usage) => {
                let _ = usage.print();
                return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
            }
        };
        exit_code(done)
    }

    fn play(self, args: PlayArgs, input: &mut dyn BufRead, output: &mut dyn Write) -> Done {
        self.check_seating(&args)?;
        let saves = open_saves(&self.about.name, &args);
        let is_set_up = args.players.is_some() || args.humans.is_some() || args.bots.is_some();
        let mut seeds = Rng::new(host::random_seed());
        let random = is_set_up.then(|| self.about.fresh_seed(&mut seeds));
        let game = self.with_settings(move |settings| {
            settings.seed = args.seed.or(random);
            settings.seats = args.players.unwrap_or(settings.seats);
            settings.people = args.humans.unwrap_or(settings.people);
            settings.bot = args.bots.unwrap_or(settings.bot.clone());
        });
        let seed = seeds.next_u64();
        if args.text {
            return Ok(game.play_in_text(saves, seed, input, output)?);
        }
        open_window(game.window(), game.app(saves, seed))
    }

    fn serve(self, options: &ServeOptions, args: &PlayArgs, output: &mut dyn Write) -> Done {
        let folder = args.folder().or_else(|| FileStore::default_folder(R::NAME));
        let folder = folder.ok_or("there is no data folder; name one with --data-dir")?;
        Ok(Server::start(self.rulebook(), options, &folder)?.announce_and_wait(output)?)
    }

    fn join(self, join: JoinArgs, args: &PlayArgs, output: &mut dyn Write) -> Done {
        let saves = open_saves(&self.about.name, args);
        if join.text {
            let name = join.name.unwrap_or_default();
            return Ok(self.join_in_text(&join.url, &name, saves, io::stdin(), output)?);
        }
        let invitation = Invitation::new(join.url, join.name)
            .announced_by(|link| _ = writeln!(io::stdout(), "{link}"));
        open_window(
            self.window(),
            self.with_invitation(invitation)
                .app(saves, host::random_seed()),
        )
    }

    fn check_seating(&self, args: &PlayArgs) -> Done {
        let about = &self.about;
        let (fewest, most) = about.seats.clone().into_inner();
        if let Some(players) = args
            .players
            .filter(|players| !about.seats.contains(players))
        {
            let range = if fewest == most {
                most.to_string()
            } else {
                format!("{fewest} to {most}")
            };
            return Err(format!("{} is for {range}, not {players}", about.name).into());
        }
        let seats = args.players.unwrap_or(most);
        if let Some(humans) = args.humans.filter(|&humans| humans > seats) {
            return Err(format!("--humans {humans} is more than the {seats} players").into());
        }
        match &args.bots {
            Some(bot) if (self.bots)(bot, 0).is_none() => {
                let names: Vec<&str> = about
                    .levels
                    .iter()
                    .map(|level| level.name.as_str())
                    .collect();
                Err(format!("`{bot}` is not a bot; the game has {}", names.join(", ")).into())
            }
            _ => Ok(()),
        }
    }

    fn window(&self) -> Window {
        self.about
            .icon
            .iter()
            .fold(Window::new(&self.about.title), Window::icon)
    }

    fn watch(self, file: &Path, in_text: bool, output: &mut dyn Write) -> Done {
        let full = crate::load::from_file(file, Record::<()>::MAX_BYTES, |bytes| {
            self.read_replay(bytes)
        })?;
        if in_text {
            return Ok(self.narrate(full, output)?);
        }
        open_window(self.window(), self.replay(full))
    }

    /// The options in `--options`, or else the usual ones.
    fn read_options(&self, json: Option<&str>, seats: usize) -> Done<R::Options> {
        let options = match json {
            Some(json) => serde_json::from_str(json).map_err(|error| {
                format!(
                    "--options is not JSON, from character {} on",
                    error.column()
                )
            })?,
            None => Settings::usual(&self.about).options,
        };
        Ok(self.format.read_options(&options, seats)?)
    }

    fn simulate(self, args: &SimulateArgs, output: &mut dyn Write) -> Done {
        let options = self.read_options(args.options.as_deref(), args.seats.len())?;
        let seed = args.seed.unwrap_or_else(host::random_seed);
        let seats: Vec<&str> = args.seats.iter().map(String::as_str).collect();
        let simulation = Simulation::<R>::new(&seats, seed, options).with_bots(self.bots);
        args.flags.run(simulation, &seats, seed, output)
    }
}

fn open_saves(game: &str, args: &PlayArgs) -> Saves {
    let Some(folder) = args.folder() else {
        return host::open_saves(game);
    };
    match FileStore::open(folder) {
        Ok(store) => Saves::new(Rc::new(store)),
        Err(error) => {
            let mut saves = Saves::in_memory();
            saves.tell(format!("Nothing will be saved: {error}"));
            saves
        }
    }
}

fn open_window(window: Window, app: impl App + 'static) -> Done {
    match window.run(app) {
        Err(error @ WindowError::NoDisplay(_)) => Err(format!("{error}; --text needs none").into()),
        other => Ok(other?),
    }
}

/// Says what went wrong, if anything did. A closed pipe is nothing wrong.
pub(crate) fn exit_code(done: Done) -> ExitCode {
    let Err(error) = done else {
        return ExitCode::SUCCESS;
    };
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
    ExitCode::FAILURE
}
