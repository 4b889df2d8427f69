//! How a game's options and matches are written down.

use crate::{
    LoadError, Rng,
    kit::FullMatch,
    rules::{Match, Record, Rules, Seat},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// How a game's options and matches are written, in saves, replays and rooms. The three methods for
/// options are enough: a match is then a [`Record`] of its actions. The others are for a game that
/// has a format of its own.
pub trait Format<R: Rules>: Send + Sync {
    /// The options that a new player gets.
    fn usual_options(&self) -> Value;

    /// `options` as JSON.
    fn write_options(&self, options: &R::Options) -> Value;

    /// The options in `value`, for a match of that many `seats`.
    fn read_options(&self, value: &Value, seats: usize) -> Result<R::Options, LoadError>;

    /// A match as a JSON object. A save adds the fields `saved` and `counted` to it.
    fn write(&self, full: &FullMatch<R>) -> String {
        let options = self.write_options(&full.game.setup().options);
        let record = Record::of(&full.game, &full.players, options);
        serde_json::to_string(&record).expect("it holds only JSON")
    }

    /// The match in a save or a replay file.
    fn read(&self, bytes: &[u8]) -> Result<FullMatch<R>, LoadError> {
        let record = Record::<Value>::from_json::<R>(bytes)?;
        let options = self.read_options(&record.options, record.players.len())?;
        Ok(FullMatch::new(record.replay(options)?, record.players))
    }

    /// A match as a replay file.
    fn write_replay(&self, full: &FullMatch<R>) -> Vec<u8> {
        self.write(full).into_bytes()
    }

    /// For a format that keeps no actions: a round as it was dealt, and then after each action.
    fn states(&self, _game: &Match<R>, _round: usize) -> Option<Vec<R>> {
        None
    }

    /// All that has happened in a round, as words that are only compared: two windows' copies of a
    /// match are one match if one's trail begins with the other's.
    fn trail(&self, game: &Match<R>, round: usize) -> Vec<String> {
        let entry = |(seat, action): &(Seat, R::Action)| format!("{} {action}", seat.0);
        game.moves_of(round).iter().map(entry).collect()
    }

    /// Whether a person has made a move, so that the match is more than a deal.
    fn has_person_moved(&self, full: &FullMatch<R>) -> bool {
        let mut moves = full.game.log().unwrap_or_default().iter().flatten();
        moves.any(|(seat, _)| full.players[*seat].bot.is_none())
    }

    /// A seed for the bot in each seat. It is part of what a match's seed means.
    fn bot_seeds(&self, full: &FullMatch<R>) -> Vec<u64> {
        let mut seeds = Rng::stream(full.game.setup().seed, u64::MAX);
        full.players.iter().map(|_| seeds.next_u64()).collect()
    }
}

/// The [`Format`] of a game whose options have serde's traits and a default.
pub struct Records;

impl<R: Rules<Options: Default + Serialize + DeserializeOwned>> Format<R> for Records {
    fn usual_options(&self) -> Value {
        Format::<R>::write_options(self, &R::Options::default())
    }

    fn write_options(&self, options: &R::Options) -> Value {
        serde_json::to_value(options).unwrap_or_default()
    }

    fn read_options(&self, value: &Value, _seats: usize) -> Result<R::Options, LoadError> {
        let wrong = |error| LoadError::invalid(format!("The options are wrong: {error}"));
        serde_json::from_value(value.clone()).map_err(wrong)
    }
}
