//! How a match stands, for the screens that show its scores.

use super::Names;
use crate::rules::{Outcome, Seat};

/// What a game adds to the scoreboard and the pause menu.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub(super) variant: String,
    pub(super) heading: String,
    pub(super) cells: Vec<String>,
    pub(super) note: String,
}

impl Sheet {
    /// Says in the pause menu which rules are in force, as markup.
    pub fn with_variant(mut self, variant: impl Into<String>) -> Self {
        self.variant = variant.into();
        self
    }

    /// Puts a column in the place of the round's scores. Its `cells` are markup, by seat.
    pub fn with_column(
        mut self,
        heading: impl Into<String>,
        cells: impl IntoIterator<Item = String>,
    ) -> Self {
        self.heading = heading.into();
        self.cells = cells.into_iter().collect();
        self
    }

    /// Adds a line under the scores, such as why the round ended.
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.note = note.into();
        self
    }
}

/// How a match stands. A host that runs a [mini-game](super::Game::mini_game) gets it as the result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standings {
    /// Each seat's total.
    pub totals: Vec<i32>,
    /// The round's number, from 0.
    pub round: usize,
    /// The total that ends the match; 0 for one round.
    pub target: i32,
    /// How the round ended, once it has.
    pub outcome: Option<Outcome>,
    /// Who won the match, once it is over.
    pub winners: Option<Vec<Seat>>,
    /// Whether a person at this screen is among them.
    pub won: bool,
    /// The match's seed.
    pub seed: u64,
    /// Whether [`Wish::Undo`](super::Wish::Undo) would do anything.
    pub can_undo: bool,
    /// What each seat is called.
    pub names: Names,
    /// Whether the match is with friends, on a server.
    pub is_online: bool,
    /// Whether the player has asked for the next deal, which waits for the others.
    pub(super) is_ready: bool,
    /// Whether a person has moved in the match.
    pub(super) has_begun: bool,
    /// Whether the lowest total leads, as far as any round has shown.
    pub(super) is_low_good: bool,
    pub(super) sheet: Sheet,
}

impl Standings {
    /// Every seat, the leader first.
    pub(super) fn ranking(&self) -> Vec<Seat> {
        ranking(&self.totals, self.is_low_good)
    }

    /// "Fox 120, You 45", the leader first.
    pub(super) fn in_words(&self) -> String {
        let entry = |seat| format!("{} {}", self.names.subject(seat), self.totals[seat]);
        let entries: Vec<String> = self.ranking().into_iter().map(entry).collect();
        entries.join(", ")
    }
}

pub(super) fn ranking(totals: &[i32], is_low_good: bool) -> Vec<Seat> {
    let sign = if is_low_good { 1 } else { -1 };
    let mut seats: Vec<Seat> = Seat::all(totals.len()).collect();
    seats.sort_by_key(|seat| sign * i64::from(totals[seat.index()]));
    seats
}
