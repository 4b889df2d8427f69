//! The duel as an app, and as a game of the kit's.

use super::{
    Decks, Duel, SetupError,
    bot::{CAPTAIN, bot_named},
    format::Deckstrings,
    help,
    table::{DuelTable, base_picture},
    words::DuelWords,
};
use crate::{
    app::Scenes,
    deck::{Deck, Faces},
    kit::{Character, Context, Format, FullMatch, Game, Offers},
    prelude::*,
    rules::{Match, Player, Setup},
    store::{MemoryStore, Saves, Store},
};
use std::{
    io::{self, BufRead, Write},
    rc::Rc,
};

/// A duel between the person at the screen, who goes first, and the bot.
pub struct DuelScreen {
    faces: Faces,
    /// The duel that it begins with.
    first: FullMatch<Duel>,
    store: Option<Rc<dyn Store>>,
    has_title: bool,
    /// From the first frame on.
    scenes: Option<Scenes<Context<Duel>>>,
}

impl DuelScreen {
    /// A duel of `mine` against `theirs`, both from the set of `faces`.
    pub fn new(faces: &Faces, mine: &Deck, theirs: &Deck, seed: u64) -> Result<Self, SetupError> {
        let setup = Setup::new(2, seed, Decks::new(faces.set(), [mine, theirs])?);
        let game = Match::new(setup).expect("a duel is for two");
        Ok(Self {
            faces: faces.clone(),
            first: FullMatch::new(game, vec![Player::person(), Player::bot(CAPTAIN)]),
            store: None,
            has_title: false,
            scenes: None,
        })
    }

    /// A duel of `deck`, or with `None` of a starter deck, against another of the set's starter
    /// decks, or else against itself. The error is in a player's words.
    pub fn against_starter(faces: &Faces, deck: Option<&Deck>, seed: u64) -> Result<Self, String> {
        let starters = faces.set().starters().iter();
        let mut starters: Vec<&Deck> = starters.map(|starter| &starter.deck).collect();
        Rng::new(seed).shuffle(&mut starters);
        let mine = deck.or(starters.last().copied());
        let mine = mine.ok_or("the set has no starter decks, so a deck must be given")?;
        let theirs = starters.first().unwrap_or(&mine);
        Self::new(faces, mine, theirs, seed).map_err(|error| error.to_string())
    }

    /// Saves the duel in `store` after every move, and first offers to go on with one that was left there.
    pub fn with_store(mut self, store: Rc<dyn Store>) -> Self {
        self.store = Some(store);
        self
    }

    /// Gives it a title screen, with the saved duels, their replays and the statistics. It still
    /// begins at the table.
    pub fn with_title(mut self) -> Self {
        self.has_title = true;
        self
    }

    /// The state of play.
    pub fn duel(&self) -> &Duel {
        let playing = self
            .scenes
            .as_ref()
            .and_then(|scenes| scenes.stage().state.full_match());
        playing.unwrap_or(&self.first).game.state()
    }

    /// Plays it in lines of text, until `quit` or the end of `input`. If it `resumes`, an unfinished duel
    /// in the store takes its place.
    pub fn play_in_text(
        self,
        resumes: bool,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let game = if resumes {
            self.game()
        } else {
            self.game().with_match(self.first.clone())
        };
        game.play_in_text(self.saves(), self.first.game.setup().seed, input, output)
    }

    fn saves(&self) -> Saves {
        Saves::new(
            self.store
                .clone()
                .unwrap_or_else(|| Rc::new(MemoryStore::new())),
        )
    }

    /// The whole game for duels with its set, which can also read and show a replay.
    pub fn game(&self) -> Game<Duel> {
        let faces = self.faces.clone();
        let usual = self.first.game.setup().options.clone();
        let words = DuelWords {
            set: faces.set().clone(),
        };
        let base = base_picture(&faces, Size::new(24, 24));
        let mut offers = Offers::MINI_GAME;
        (offers.title, offers.replay, offers.rematch) = (self.has_title, self.has_title, true);
        let format = Deckstrings { usual };
        let decks = format.usual_options();
        Game::with_own_table("The duel", format, words, move |now| {
            DuelTable::new(&faces, now)
        })
        .with_bots(bot_named, &[(CAPTAIN, "Captain")])
        // The decks are this run's, whichever were there when the settings were stored.
        .with_settings(|settings| settings.options = decks)
        .without_points()
        .without_sharing()
        .with_backdrop(&art::frontier()["space"])
        .with_cast([
            Character::new("", &base),
            Character::new("The enemy", &base),
        ])
        .with_help_pages(help::rules)
        .with_controls(help::controls)
        .with_offers(offers)
    }

    fn start(&self) -> Scenes<Context<Duel>> {
        let mut game = self.game().with_match(self.first.clone());
        if self.store.is_some() {
            game = game.asking_to_resume();
        }
        game.app(self.saves(), self.first.game.setup().seed)
    }
}

impl App for DuelScreen {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        let mut scenes = self.scenes.take().unwrap_or_else(|| self.start());
        let pace = scenes.frame(frame);
        self.scenes = Some(scenes);
        pace
    }

    fn may_close(&mut self) -> bool {
        self.scenes.as_mut().is_none_or(Scenes::may_close)
    }
}
