//! A game's own command line: play, `replay`, `simulate`, `serve` and `join`.

use super::{Game, Invitation, Playable, replay::Rerun, terminal::narrate};
use crate::{
    App, LoadError, OutputFile,
    host::{self, Window, WindowError},
    net::{Address, ServeOptions, Server, join_in_text},
    printable,
    rules::{Record, Simulation, Tally},
    store::{FileStore, Saves},
    text::percent,
};
use clap::{CommandFactory, FromArgMatches};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::{
    error::Error,
    ffi::OsString,
    io::{self, BufRead, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    rc::Rc,
    time::Instant,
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
    /// The other seats' bot: random, search or search:N
    #[arg(long, value_name = "BOT")]
    bots: Option<String>,
    /// Where saves are kept [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "FELT320_DATA_DIR")]
    data_dir: Option<OsString>,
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
    /// Play rounds among bots, and count the wins and the scores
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
    /// How many single rounds to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    rounds: u64,
    /// A bot for each seat: random, search or search:N; they change seats every round
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B")]
    seats: Vec<String>,
    /// The same seed gives the same result [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The game's options
    #[arg(long, value_name = "JSON")]
    options: Option<String>,
    /// How many threads to use; the result is the same for any [default: one a core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write every deal, action and result as JSON lines, to a file or to - for standard output
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl<R: Playable> Game<R> {
    /// Runs the game as a program, with its command line; `--help` lists that. Return the result
    /// from `main`. In a browser it hands the game to the page.
    pub fn run(self) -> ExitCode {
        self.run_with(
            std::env::args_os(),
            &mut io::BufReader::new(io::stdin()),
            &mut io::stdout(),
        )
    }

    /// The same, with other arguments, of which the first is the program, and other standard
    /// input and output. `join --text` reads the real input, since it must wait for the server too.
    pub fn run_with(
        self,
        arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> ExitCode {
        let command = Line::command()
            .name(R::NAME)
            .about(self.design.title.clone());
        let matches = command.try_get_matches_from(arguments);
        let done = match matches.and_then(|matches| Line::from_arg_matches(&matches)) {
            Ok(line) => match line.command {
                None => self.play(line.play, input, output),
                Some(Command::Replay { file, text }) => self.watch(&file, text, output),
                Some(Command::Simulate(args)) => self.simulate(&args, output),
                Some(Command::Serve(options)) => self.serve(&options, &line.play, output),
                Some(Command::Join(args)) => self.join(args, &line.play, output),
            },
            Err(usage) => {
                let _ = usage.print();
                return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
            }
        };
        match done {
            Err(error) if !is_broken_pipe(&*error) => {
                note(format!("error: {error}"));
                ExitCode::FAILURE
            }
            _ => ExitCode::SUCCESS,
        }
    }

    fn play(self, args: PlayArgs, input: &mut dyn BufRead, output: &mut dyn Write) -> Done {
        self.check(&args)?;
        let saves = open_saves::<R>(args.data_dir.as_deref().map(Path::new));
        let is_set_up = args.players.is_some() || args.humans.is_some() || args.bots.is_some();
        let mut seeds = crate::Rng::new(host::random_seed());
        let random = is_set_up.then(|| super::context::fresh_seed(&self.design, &mut seeds));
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
        let given = args.data_dir.as_ref().filter(|folder| !folder.is_empty());
        let folder = given
            .map(PathBuf::from)
            .or_else(|| FileStore::default_folder(R::NAME));
        let folder = folder.ok_or("there is no data folder; name one with --data-dir")?;
        Ok(Server::start(self.rulebook(), options, &folder)?.announce_and_wait(output)?)
    }

    fn join(mut self, join: JoinArgs, args: &PlayArgs, output: &mut dyn Write) -> Done {
        let saves = open_saves::<R>(args.data_dir.as_deref().map(Path::new));
        if join.text {
            let (name, store) = (join.name.unwrap_or_default(), saves.store().clone());
            return Ok(join_in_text(
                &join.url,
                &name,
                store,
                &mut self.design,
                io::stdin(),
                output,
            )?);
        }
        let invitation = Invitation::new(join.url, join.name)
            .announced_by(|link| _ = writeln!(io::stdout(), "{link}"));
        open_window(
            self.window(),
            self.with_invitation(invitation)
                .app(saves, host::random_seed()),
        )
    }

    fn check(&self, args: &PlayArgs) -> Done {
        if let Some(players) = args.players {
            crate::rules::Match::<R>::new(crate::rules::Setup::new(
                players,
                0,
                Default::default(),
            ))?;
        }
        let seats = args.players.unwrap_or(*R::SEATS.end());
        if let Some(humans) = args.humans.filter(|&humans| humans > seats) {
            return Err(format!("--humans {humans} is more than the {seats} players").into());
        }
        match &args.bots {
            Some(bot) if (self.design.bots)(bot, 0).is_none() => Err(format!(
                "`{bot}` is not a bot; every game has random, search and search:N"
            )
            .into()),
            _ => Ok(()),
        }
    }

    fn window(&self) -> Window {
        Window::new(&self.design.title).icon(&self.design.art.icon())
    }

    fn watch(self, file: &Path, in_text: bool, output: &mut dyn Write) -> Done {
        let named = |error: LoadError| error.in_file(file.display());
        let bytes =
            crate::load::from_file(file, Record::<()>::MAX_BYTES, |bytes| Ok(bytes.to_vec()))?;
        if !in_text {
            return open_window(self.window(), self.replay(&bytes).map_err(named)?);
        }
        let record = Record::from_json::<R>(&bytes).map_err(named)?;
        Ok(narrate(Rerun::<R>::new(&record).map_err(named)?, output)?)
    }

    fn simulate(self, args: &SimulateArgs, output: &mut dyn Write) -> Done {
        let options = args
            .options
            .as_deref()
            .map(serde_json::from_str)
            .transpose();
        let options = options.map_err(|error| format!("--options: {error}"))?;
        let seed = args.seed.unwrap_or_else(host::random_seed);
        let simulation = Simulation::<R>::new(&args.seats, seed, options.unwrap_or_default())
            .with_bots(self.design.bots)
            .with_threads(args.threads.map(usize::from));
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds, {eta} left")?;
        let bar = ProgressBar::new(args.rounds).with_style(style);
        let is_to_output = args
            .log
            .as_ref()
            .is_some_and(|path| path.as_os_str() == "-");
        let path = args.log.as_ref().filter(|_| !is_to_output);
        let mut file = path.map(OutputFile::create).transpose()?;
        let log: Option<&mut dyn Write> = match &mut file {
            Some(file) => Some(file),
            None if is_to_output => Some(&mut *output),
            None => None,
        };
        let started = Instant::now();
        let tally = simulation.run(args.rounds, log, |rounds| bar.inc(rounds));
        let seconds = started.elapsed().as_secs_f64();
        bar.finish_and_clear();
        let tally = tally?;
        file.map(OutputFile::finish).transpose()?;
        Ok(report(args, seed, seconds, &tally, output)?)
    }
}

fn report(
    args: &SimulateArgs,
    seed: u64,
    seconds: f64,
    tally: &Tally,
    output: &mut dyn Write,
) -> io::Result<()> {
    let rounds = args.rounds;
    let scores = tally.scores();
    let margins = tally.score_margins();
    if args.json {
        let result = json!({
            "rounds": rounds,
            "seconds": seconds,
            "wins": tally.wins(),
            "scores": scores,
            "score_margins": margins,
            "intervals": tally.win_intervals(),
            "seats": args.seats,
            "seed": seed,
        });
        return writeln!(output, "{result}");
    }
    writeln!(output, "{rounds} rounds in {seconds:.2} s, seed {seed}")?;
    for (i, (bot, &wins)) in args.seats.iter().zip(tally.wins()).enumerate() {
        let share = percent(wins as f64 / rounds as f64, 1);
        let (score, margin) = (scores[i], margins[i]);
        writeln!(
            output,
            "{bot:<10} {wins:>9} wins {share:>6}   {score:.2} ± {margin:.2} a round"
        )?;
    }
    Ok(())
}

fn open_saves<R: Playable>(folder: Option<&Path>) -> Saves {
    let Some(folder) = folder.filter(|folder| !folder.as_os_str().is_empty()) else {
        return host::open_saves(R::NAME);
    };
    FileStore::open(folder).map_or_else(
        |error| {
            let mut saves = Saves::in_memory();
            saves.tell(format!("Nothing will be saved: {error}"));
            saves
        },
        |store| Saves::new(Rc::new(store)),
    )
}

fn open_window(window: Window, app: impl App + 'static) -> Done {
    match window.run(app) {
        Err(error @ WindowError::NoDisplay(_)) => Err(format!("{error}; --text needs none").into()),
        other => Ok(other?),
    }
}

fn is_broken_pipe(error: &(dyn Error + 'static)) -> bool {
    let error = error.downcast_ref::<io::Error>();
    error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn note(line: String) {
    let _ = writeln!(io::stderr(), "{}", printable(&line));
}
