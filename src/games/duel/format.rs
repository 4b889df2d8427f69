//! How a duel's decks are saved: as deckstrings, with the name of their set.

use super::{Decks, Duel};
use crate::{LoadError, LoadErrorKind, deck::Deck, kit::Format};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
struct Codes {
    set: String,
    decks: [String; 2],
}

/// The format for duels with the set of `usual`, which are the decks of a new duel.
pub struct Deckstrings {
    pub usual: Decks,
}

impl Format<Duel> for Deckstrings {
    fn usual_options(&self) -> Value {
        self.write_options(&self.usual)
    }

    fn write_options(&self, Decks { set, decks }: &Decks) -> Value {
        let codes = Codes {
            set: set.name().into(),
            decks: decks.each_ref().map(|deck| deck.to_code(set)),
        };
        serde_json::to_value(codes).unwrap_or_default()
    }

    fn read_options(&self, value: &Value, _seats: usize) -> Result<Decks, LoadError> {
        let invalid = |cause: String| LoadError::new(LoadErrorKind::Invalid, cause);
        let set = &self.usual.set;
        if *value == self.usual_options() {
            return Ok(self.usual.clone());
        }
        let codes =
            Codes::deserialize(value).map_err(|_| invalid("its decks are damaged".into()))?;
        if codes.set != set.name() {
            let cause = format!("A duel with the set {}", codes.set);
            return Err(LoadError::new(LoadErrorKind::Foreign, cause));
        }
        let deck =
            |code: &String| Deck::from_code(code, set).map_err(|error| invalid(error.to_string()));
        let [mine, theirs] = codes.decks.each_ref().map(deck);
        Decks::new(set, [&mine?, &theirs?]).map_err(|error| invalid(error.to_string()))
    }
}
