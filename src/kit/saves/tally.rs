//! The results that statistics are summed from.

use super::Summary;
use crate::rules::{Outcome, Seat};
use serde::{Deserialize, Serialize};

/// How the people did in one match, or in many.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::kit) struct Tally {
    /// The name of the bots, or [`FRIENDS`](Self::FRIENDS).
    pub level: String,
    pub matches: u32,
    pub matches_won: u32,
    pub rounds: u32,
    pub rounds_won: u32,
    /// The most points from one round that was won, where points are good.
    pub best_round: u32,
    /// The sum of the person's totals, and how many finished matches that is over.
    pub points: i64,
    pub matches_scored: u32,
}

impl Tally {
    /// The level of a match with no bots, or in which people at one screen play against each other.
    pub const FRIENDS: &str = "friends";

    pub fn opposition(summary: &Summary) -> &str {
        let bot = summary.bot.as_deref();
        bot.filter(|_| !summary.names.has_rivals())
            .unwrap_or(Self::FRIENDS)
    }

    /// The results of a match, without its first `counted` rounds. A deal of a game for one counts as
    /// played from its first move, so that giving it up is a loss.
    pub(super) fn of(summary: &Summary, counted: usize) -> Self {
        let names = &summary.names;
        let has_person = |seats: &[Seat]| seats.iter().any(|&seat| names.is_person(seat));
        let outcomes = summary.outcomes.iter().skip(counted);
        let won = outcomes.clone().filter(|end| has_person(&end.winners));
        let own_seat = names.people().next().filter(|_| !names.has_rivals());
        let points = |end: &Outcome| {
            let score = *end.scores.get(own_seat?.index())?;
            u32::try_from(score).ok().filter(|_| !end.is_low_good)
        };
        let is_solo = summary.totals.len() == 1;
        let scored = own_seat.filter(|_| summary.is_finished());
        Self {
            level: Self::opposition(summary).into(),
            matches: (summary.is_finished() || (is_solo && !summary.is_untouched)).into(),
            matches_won: summary.winners.as_deref().is_some_and(has_person).into(),
            rounds: outcomes.count() as u32,
            rounds_won: won.clone().count() as u32,
            best_round: won.filter_map(points).max().unwrap_or(0),
            points: scored.map_or(0, |seat| summary.totals[seat].into()),
            matches_scored: scored.is_some().into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.matches == 0 && self.rounds == 0
    }

    pub fn plus(self, other: &Self) -> Self {
        Self {
            matches: self.matches.saturating_add(other.matches),
            matches_won: self.matches_won.saturating_add(other.matches_won),
            rounds: self.rounds.saturating_add(other.rounds),
            rounds_won: self.rounds_won.saturating_add(other.rounds_won),
            best_round: self.best_round.max(other.best_round),
            points: self.points.saturating_add(other.points),
            matches_scored: self.matches_scored.saturating_add(other.matches_scored),
            ..self
        }
    }
}
