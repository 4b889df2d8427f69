//! The duel as an app.

use super::{
    Decks, Duel, SetupError,
    battle::{Battle, IsSaved},
};
use crate::{
    app::Scenes,
    deck::{Deck, Faces},
    prelude::*,
    store::{Saves, Store},
};
use std::rc::Rc;

/// A duel between the person at the screen, who goes first, and the bot.
pub struct DuelScreen(Scenes<IsSaved>);

impl DuelScreen {
    /// A duel of `mine` against `theirs`, both from the set of `faces`.
    pub fn new(faces: &Faces, mine: &Deck, theirs: &Deck, seed: u64) -> Result<Self, SetupError> {
        let decks = Decks::new(faces.set(), [mine, theirs])?;
        Ok(Self(Scenes::new(
            IsSaved(false),
            Battle::new(faces, decks, seed),
        )))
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
        let stage = self.0.stage_mut();
        stage.saves = Saves::new(store);
        stage.state = IsSaved(true);
        self
    }

    /// The state of play.
    pub fn duel(&self) -> &Duel {
        let battle = self.0.find::<Battle>();
        battle
            .expect("the last scene can always be found")
            .whole_duel()
    }
}

impl App for DuelScreen {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        self.0.frame(frame)
    }

    fn may_close(&mut self) -> bool {
        self.0.may_close()
    }
}
