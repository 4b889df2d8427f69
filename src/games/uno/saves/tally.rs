//! The results that statistics are summed from.

use crate::games::uno::{Level, Match, Round};
use serde::{Deserialize, Serialize};

/// How the people did in one match, or in many.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub level: String,
    pub matches: u32,
    pub matches_won: u32,
    pub rounds: u32,
    pub rounds_won: u32,
    pub best_round: u32,
}

impl Tally {
    /// The level of a match in which people share the screen.
    pub const FRIENDS: &str = "friends";

    pub fn opposition(game: &Match) -> &'static str {
        game.level()
            .filter(|_| !game.is_shared())
            .map_or(Self::FRIENDS, Level::name)
    }

    /// The results of `game`, without its first `counted` rounds.
    pub(super) fn of(game: &Match, counted: usize) -> Self {
        let rounds = game.rounds().iter().skip(counted);
        let finished = rounds.filter_map(Round::winner);
        let won = finished.clone().filter(|&(seat, _)| game.is_human(seat));
        Self {
            level: Self::opposition(game).into(),
            matches: game.winner().is_some().into(),
            matches_won: game.winner().is_some_and(|seat| game.is_human(seat)).into(),
            rounds: finished.count() as u32,
            rounds_won: won.clone().count() as u32,
            best_round: won.map(|(_, points)| points).max().unwrap_or(0),
        }
    }

    pub fn plus(self, other: &Self) -> Self {
        Self {
            matches: self.matches.saturating_add(other.matches),
            matches_won: self.matches_won.saturating_add(other.matches_won),
            rounds: self.rounds.saturating_add(other.rounds),
            rounds_won: self.rounds_won.saturating_add(other.rounds_won),
            best_round: self.best_round.max(other.best_round),
            ..self
        }
    }
}
