//! `felt320` and `felt320 uno`: playing Last Card, in a window or in text.

use super::{Context, Outcome, note};
use felt320::{
    games::uno::{HouseRule, LastCard, Level, Match, Setup, play_in_text},
    host::{WindowError, random_seed},
    store::MemoryStore,
};
use std::{
    io::{self, BufRead, IsTerminal},
    rc::Rc,
    sync::mpsc,
    time::Duration,
};

/// The flags that shape a deal.
#[derive(clap::Args)]
pub struct Deal {
    /// House rules: stacking, seven-zero, jump-in, draw-to-match, forced-play, no-bluffing
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    rules: Vec<HouseRule>,
    /// The same seed gives the same deals [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Deal {
    pub fn setup(&self, players: usize) -> Outcome<Setup> {
        let setup = Setup::new(players, self.seed.unwrap_or_else(random_seed))?;
        Ok(setup.with_rules(self.rules.iter().copied().collect()))
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  felt320 uno --players 6 --bots hard --rules stacking,jump-in")]
pub struct Args {
    /// How many play, you included
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=10))]
    players: u8,
    /// How many of them are people who share the screen
    #[arg(long, default_value_t = 1, value_name = "N")]
    humans: u8,
    /// The bots' level: random, easy, normal or hard
    #[arg(long, default_value = "normal", value_name = "LEVEL")]
    bots: Level,
    #[command(flatten)]
    deal: Deal,
    /// Play in plain lines of text
    #[arg(long)]
    text: bool,
}

impl Args {
    pub fn run(self, text: bool, context: &Context) -> Outcome {
        if self.humans > self.players {
            return Err(format!(
                "--humans {} is more than the {} players",
                self.humans, self.players
            )
            .into());
        }
        let game = Match::new(
            &self.deal.setup(self.players.into())?,
            self.humans.into(),
            self.bots,
        );
        start(Some(game), text || self.text, context)
    }
}

/// Plays `game`, or opens the title screen.
pub fn start(game: Option<Match>, text: bool, context: &Context) -> Outcome {
    let (store, notice) = context.store_or_memory();
    let someone_there = if text {
        io::stdin().is_terminal() || input_may_come()
    } else {
        let app = game
            .clone()
            .map_or_else(|| LastCard::new(random_seed()), LastCard::playing)
            .with_store(store.clone());
        match context
            .window("Last Card")
            .run(notice.into_iter().fold(app, LastCard::with_notice))
        {
            Err(error @ WindowError::NoDisplay(_)) => note(format!("{error}, so playing in text")),
            other => return Ok(other?),
        }
        io::stdin().is_terminal()
    };
    if someone_there {
        return Ok(play_in_text(
            game,
            store,
            &mut io::BufReader::new(io::stdin()),
            &mut io::stdout(),
        )?);
    }
    let setup = game.as_ref().map_or_else(
        || Setup::new(4, random_seed()),
        |game| Ok(game.round().setup().clone()),
    )?;
    let bots = Match::new(
        &setup,
        0,
        game.and_then(|game| game.level()).unwrap_or_default(),
    );
    Ok(play_in_text(
        Some(bots),
        Rc::new(MemoryStore::new()),
        &mut io::empty(),
        &mut io::stdout(),
    )?)
}

/// Whether standard input has moves in it, or is a pipe that is waiting for our first words.
fn input_may_come() -> bool {
    let (sender, answer) = mpsc::channel();
    std::thread::spawn(move || {
        sender.send(
            io::stdin()
                .lock()
                .fill_buf()
                .is_ok_and(|waiting| !waiting.is_empty()),
        )
    });
    answer
        .recv_timeout(Duration::from_millis(250))
        .unwrap_or(true)
}
