//! A script's state as it is sent to a friend.

use super::{Contents, Scripted};
use crate::{
    rules::{Outcome, Seat},
    script::{
        Script, ScriptError,
        data::{Data, Pile, SentPile},
        lua::Standing,
    },
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
struct Sent {
    game: String,
    edition: u32,
    seats: usize,
    turn: Option<Seat>,
    outcome: Option<Outcome>,
    piles: Vec<SentPile>,
    rest: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    failure: Option<ScriptError>,
}

impl Serialize for Scripted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (data, facts) = (self.data(), &self.script.loaded().facts);
        let sent = Sent {
            game: facts.name.into(),
            edition: facts.edition,
            seats: self.seats,
            turn: self.standing.turn,
            outcome: self.standing.outcome.clone(),
            piles: data.piles.iter().map(Pile::to_sent).collect(),
            rest: Value::clone(&data.rest),
            failure: self.contents.failure.get().cloned(),
        };
        sent.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Scripted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sent = Sent::deserialize(deserializer)?;
        let script = Script::in_use(&sent.game, sent.edition)
            .filter(|script| script.loaded().facts.seats.contains(&sent.seats));
        let script = script.ok_or_else(|| D::Error::custom("the state is of another game"))?;
        let piles = sent
            .piles
            .into_iter()
            .map(|pile| Pile::from_sent(pile, &script.loaded().deck));
        let data = Data {
            piles: piles.collect::<Result<_, _>>().map_err(D::Error::custom)?,
            rest: sent.rest.into(),
        };
        let state = Self {
            seats: sent.seats,
            standing: Standing {
                turn: sent.turn,
                outcome: sent.outcome,
            },
            is_online: false,
            is_concealed: true,
            contents: Contents::of(data),
            script,
        };
        sent.failure.into_iter().for_each(|error| state.fail(error));
        Ok(state)
    }
}
