//! A game's own command line: play, `replay`, `check`, `simulate`, `serve` and `join`.

mod check;
mod report;
mod simulate;

pub(crate) use simulate::SimulateFlags;
#[cfg(feature = "cli")]
pub(crate) use simulate::progress;

use super::{Context, Game, Invitation, Settings};
use crate::{
    App, Rng,
    app::Scenes,
    host::{self, Window, WindowError},
    net::{Address, Networked, ServeOptions, Server},
    printable,
    rules::{Record, Simulation},
    store::{FileStore, Saves},
};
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
pub(crate) struct Line {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
}

/// Runs a game's scenes in a window.
pub(crate) type WindowOpener<'a, R> = Box<dyn FnOnce(Window, Scenes<Context<R>>) -> Done + 'a>;

/// Reads the arguments of a `program` about `title`. Where it has printed help or a mistake, it gives the exit code.
pub(crate) fn read_line<L: clap::Parser>(
    program: &'static str,
    title: &str,
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Result<L, ExitCode> {
    let command = L::command()
        .name(program)
        .about(title.to_owned())
        .long_about(None);
    let matches = command.try_get_matches_from(arguments);
    matches
        .and_then(|matches| L::from_arg_matches(&matches))
        .map_err(|usage| {
            let _ = usage.print();
            ExitCode::from(if usage.use_stderr() { 2 } else { 0 })
        })
}

#[cfg(feature = "cli")]
impl Line {
    pub fn has_command(&self) -> bool {
        self.command.is_some()
    }

    /// Whether it asks only to play, in a window.
    pub fn is_for_window(&self) -> bool {
        !self.has_command() && !self.play.text
    }

    pub fn is_for_server(&self) -> bool {
        matches!(self.command, Some(Command::Serve(_)))
    }

    pub fn in_text(mut self) -> Self {
        self.play.text = true;
        self
    }
}

#[derive(Clone, clap::Args)]
pub(crate) struct PlayArgs {
    /// Deal at once; the same seed gives the same deals
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Play in plain lines of text, resuming any unfinished match
    #[arg(long)]
    pub text: bool,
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
    pub data_dir: Option<OsString>,
}

impl PlayArgs {
    /// The data folder that was named. An empty variable names none.
    pub fn folder(&self) -> Option<PathBuf> {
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
        match read_line(self.about.facts.name, &self.about.title, arguments) {
            Ok(line) => exit_code(self.run_line(line, input, output, Box::new(open_window))),
            Err(code) => code,
        }
    }

    pub(crate) fn run_line(
        self,
        line: Line,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
        open: WindowOpener<'_, R>,
    ) -> Done {
        match line.command {
            None => self.play(&line.play, input, output, open),
            Some(Command::Replay { file, text }) => self.watch(&file, text, output, open),
            Some(Command::Check(args)) => self.run_checker(&args, output),
            Some(Command::Simulate(args)) => self.simulate(&args, output),
            Some(Command::Serve(options)) => self.serve(&options, &line.play, output),
            Some(Command::Join(args)) => self.join(args, &line.play, output, open),
        }
    }

    fn play(
        self,
        args: &PlayArgs,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
        open: WindowOpener<'_, R>,
    ) -> Done {
        let game = self.set_up_by(args)?;
        let (saves, seed) = (open_saves(game.about.facts.name, args), host::random_seed());
        if args.text {
            return Ok(game.play_in_text(saves, seed, input, output)?);
        }
        open(game.window(), game.app(saves, seed))
    }

    /// Has the seats and the seed that `args` name. If they name any, it deals at once.
    pub(crate) fn set_up_by(self, args: &PlayArgs) -> Done<Self> {
        self.check_seating(args)?;
        let is_set_up = args.players.is_some() || args.humans.is_some() || args.bots.is_some();
        let random = is_set_up.then(|| self.about.fresh_seed(&mut Rng::new(host::random_seed())));
        let args = args.clone();
        Ok(self.with_settings(move |settings| {
            settings.seed = args.seed.or(random);
            settings.seats = args.players.unwrap_or(settings.seats);
            settings.people = args.humans.unwrap_or(settings.people);
            settings.bot = args.bots.unwrap_or(settings.bot.clone());
        }))
    }

    fn serve(self, options: &ServeOptions, args: &PlayArgs, output: &mut dyn Write) -> Done {
        let folder = args
            .folder()
            .or_else(|| FileStore::default_folder(self.about.facts.name));
        let folder = folder.ok_or("there is no data folder; name one with --data-dir")?;
        Ok(Server::start(self.rulebook(), options, &folder)?.announce_and_wait(output)?)
    }

    fn join(
        self,
        join: JoinArgs,
        args: &PlayArgs,
        output: &mut dyn Write,
        open: WindowOpener<'_, R>,
    ) -> Done {
        let saves = open_saves(self.about.facts.name, args);
        if join.text {
            let name = join.name.unwrap_or_default();
            return Ok(self.join_in_text(&join.url, &name, saves, io::stdin(), output)?);
        }
        let invitation = Invitation::new(join.url, join.name)
            .announced_by(|link| _ = writeln!(io::stdout(), "{link}"));
        open(
            self.window(),
            self.with_invitation(invitation)
                .app(saves, host::random_seed()),
        )
    }

    fn check_seating(&self, args: &PlayArgs) -> Done {
        let about = &self.about;
        let seats = args.players.unwrap_or(*about.facts.seats.end());
        about.facts.check_seats(seats)?;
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

    pub(crate) fn window(&self) -> Window {
        self.about
            .icon
            .iter()
            .fold(Window::new(&self.about.title), Window::icon)
    }

    fn watch(
        self,
        file: &Path,
        in_text: bool,
        output: &mut dyn Write,
        open: WindowOpener<'_, R>,
    ) -> Done {
        let full = crate::load::from_file(file, Record::<()>::MAX_BYTES, |bytes| {
            self.read_replay(bytes)
        })?;
        if in_text {
            return Ok(self.narrate(full, output)?);
        }
        open(self.window(), self.replay(full))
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

pub(crate) fn open_saves(game: &str, args: &PlayArgs) -> Saves {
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

pub(crate) fn open_window(window: Window, app: impl App + 'static) -> Done {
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
    // An editor follows a line that begins with a script's file and line.
    #[cfg(feature = "script")]
    if error.is::<crate::script::ScriptError>() {
        let _ = writeln!(io::stderr(), "{error}");
        return ExitCode::FAILURE;
    }
    let _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
    ExitCode::FAILURE
}
