//! Keeping a duel in progress.

use super::{Decks, Duel, bot::CAPTAIN};
use crate::{
    LoadError, LoadErrorKind,
    deck::{CardSet, Deck},
    kit::{Library, Shelved},
    rules::{Match, Player, Record},
    store::Saves,
};
use serde::{Deserialize, Serialize};

/// The decks, as they are saved.
#[derive(Serialize, Deserialize)]
struct Codes {
    set: String,
    decks: [String; 2],
}

pub fn save(game: &Match<Duel>, set: &CardSet, library: &Library, saves: &mut Saves) {
    let codes = Codes {
        set: set.name().into(),
        decks: game
            .setup()
            .options
            .decks
            .each_ref()
            .map(|deck| deck.to_code(set)),
    };
    let players = [Player::person(), Player::bot(CAPTAIN)];
    if let Some(record) = Record::of(game, &players, codes) {
        library.save(saves, &record, set.name().into(), game.outcome().is_some());
    }
}

/// The latest duel with `set` that was left unfinished.
pub fn unfinished(set: &CardSet, saves: &mut Saves) -> Option<Shelved> {
    let mut all = Library::list::<Duel>(saves).into_iter();
    all.find(|shelved| !shelved.is_over && shelved.summary == set.name())
}

pub fn open(shelved: &Shelved, set: &CardSet) -> Result<Match<Duel>, LoadError> {
    let invalid = |cause: String| LoadError::new(LoadErrorKind::Invalid, cause);
    let record = shelved.record::<Duel, Codes>()?;
    let deck =
        |code: &String| Deck::from_code(code, set).map_err(|error| invalid(error.to_string()));
    let [mine, theirs] = record.options.decks.each_ref().map(deck);
    let decks = Decks::new(set, [&mine?, &theirs?]).map_err(|error| invalid(error.to_string()))?;
    record.replay(decks)
}
