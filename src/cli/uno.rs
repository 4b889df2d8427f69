//! `felt320` and `felt320 uno`: playing Last Card, in a window or in text.

use super::{Context, Outcome, art::Art, deck::decode, live_art::LiveArt, note, workshop};
use crate::{
    deck::{CardSet, Faces},
    games::{
        duel::DuelScreen,
        uno::{self, HouseRule, LastCard, Level, Match, Setup},
    },
    gfx::ArtWatcher,
    host::random_seed,
    store::{Saves, Store},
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
    /// A deckstring of the set last-card, to play with in place of the classic 108
    #[arg(long, value_name = "CODE")]
    deck: Option<String>,
    /// The same seed gives the same deals [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Deal {
    pub fn setup(&self, players: usize) -> Outcome<Setup> {
        let setup = Setup::new(players, self.seed.unwrap_or_else(random_seed))?;
        let setup = setup.with_rules(self.rules.iter().copied().collect());
        let Some(code) = &self.deck else {
            return Ok(setup);
        };
        Ok(setup.with_built_deck(&decode(code, &CardSet::last_card())?)?)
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
    /// The score that wins the match; 0 for a single round
    #[arg(long, default_value_t = Match::TARGET, value_name = "POINTS")]
    target: u32,
    /// The bots' level: random, easy, normal or hard
    #[arg(long, default_value = "normal", value_name = "LEVEL")]
    bots: Level,
    #[command(flatten)]
    deal: Deal,
    #[command(flatten)]
    art: Art,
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
        )
        .with_target(self.target);
        start(
            Some(game),
            self.art.watch(crate::gfx::ArtUse::LastCard)?,
            text || self.text,
            context,
        )
    }
}

/// Plays `game`, or opens the title screen.
pub fn start(
    game: Option<Match>,
    art: Option<ArtWatcher>,
    text: bool,
    context: &Context,
) -> Outcome {
    let (store, notice) = context.store_or_memory();
    if !text {
        let last_card = game
            .clone()
            .map_or_else(|| LastCard::new(random_seed()), LastCard::playing);
        let last_card = notice
            .into_iter()
            .fold(with_other_games(last_card, &store), LastCard::with_notice);
        match context.open("Last Card", LiveArt::new(last_card, art))? {
            Ok(()) => return Ok(()),
            Err(no_display) => note(format!("{no_display}, so playing in text")),
        }
    }
    let is_someone_there = io::stdin().is_terminal() || (text && input_may_come());
    let has_people = |game: &Match| game.players().contains(&uno::Player::Human);
    if !is_someone_there || !game.as_ref().is_none_or(has_people) {
        return watch_a_round(game);
    }
    let shell = game
        .into_iter()
        .fold(uno::game(), |shell, game| shell.with_match(game.into()));
    let mut input = io::BufReader::new(io::stdin());
    Ok(shell.play_in_text(
        Saves::new(store),
        random_seed(),
        &mut input,
        &mut io::stdout(),
    )?)
}

/// Last Card with its saves in `store`, and the workshop and the duel on its title screen.
fn with_other_games(last_card: LastCard, store: &Rc<dyn Store>) -> LastCard {
    let faces = |set| Faces::new(&set).expect("built-in art needs no files");
    let (decks, duels) = (store.clone(), store.clone());
    let workshop = move || {
        workshop::open(
            faces(CardSet::frontier()),
            Some(faces(CardSet::last_card())),
            &decks,
        )
    };
    let duel = move || {
        let duel = DuelScreen::against_starter(&faces(CardSet::frontier()), None, random_seed());
        duel.expect("the starter decks are legal")
            .with_store(duels.clone())
            .with_title()
    };
    last_card
        .with_store(store.clone())
        .with_extra("Workshop", workshop)
        .with_extra("Duel", duel)
}

/// Tells in text one round among bots, with the deal of `game` if there is one.
fn watch_a_round(game: Option<Match>) -> Outcome {
    let (setup, level) = match game {
        Some(game) => (game.round().setup().clone(), game.level()),
        None => (Setup::new(4, random_seed())?, None),
    };
    let round = Match::new(&setup, 0, level.unwrap_or_default()).with_target(0);
    let shell = uno::game().with_match(round.into());
    Ok(shell.play_in_text(Saves::in_memory(), 0, &mut io::empty(), &mut io::stdout())?)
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
