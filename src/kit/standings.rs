//! How a match stands, for the screens that show its scores.

use super::{Names, Wish};
use crate::{
    rules::{Bonus, Outcome, Seat},
    sort::sort_by_key,
};

/// What a game adds to the scoreboard and the pause menu.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub(super) variant: String,
    pub(super) heading: String,
    pub(super) cells: Vec<String>,
    pub(super) note: String,
    pub(super) rows: Vec<Row>,
}

/// A row of a score sheet.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub name: String,
    /// Markup, by seat.
    pub cells: Vec<String>,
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

    /// Adds a row, unless its `cells`, which are markup by seat, are all empty. With any rows the scores are
    /// a sheet beside the cards, and not a board over them.
    pub fn with_row(
        mut self,
        name: impl Into<String>,
        cells: impl IntoIterator<Item = String>,
    ) -> Self {
        let (name, cells) = (name.into(), Vec::from_iter(cells));
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.rows.push(Row { name, cells });
        }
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
    /// Whether the match is of more than one round, and how many would end it, if that is not 0.
    pub(super) has_rounds: bool,
    pub(super) most_rounds: usize,
    /// The seats that have dropped out.
    pub(super) out: Vec<Seat>,
    pub(super) bonuses: Vec<Bonus>,
    pub(super) sheet: Sheet,
}

impl Standings {
    /// The first seat of each team, the leader's first and any that is out last.
    pub(super) fn ranking(&self) -> Vec<Seat> {
        let mut seats = ranking(&self.totals, self.is_low_good);
        seats.retain(|seat| seat.index() < self.names.teams.count());
        sort_by_key(&mut seats, |&seat| self.is_team_out(seat));
        seats
    }

    pub(super) fn is_team_out(&self, seat: Seat) -> bool {
        let mut team = self.names.teams.with(seat);
        team.all(|seat| self.out.contains(&seat))
    }

    /// "Fox 120, You 45", the leader first.
    pub(super) fn in_words(&self) -> String {
        let entry = |seat| format!("{} {}", self.side_in_words(seat), self.totals[seat]);
        let entries: Vec<String> = self.ranking().into_iter().map(entry).collect();
        entries.join(", ")
    }

    /// "Fox", or "You and Owl".
    pub(super) fn side_in_words(&self, seat: Seat) -> String {
        self.names
            .list(&Vec::from_iter(self.names.teams.with(seat)))
    }

    /// "Round 3", or "Round 3 of 10".
    pub(super) fn round_in_words(&self) -> String {
        match self.most_rounds {
            most @ 2..1000 => format!("Round {} of {most}", self.round + 1),
            _ => format!("Round {}", self.round + 1),
        }
    }

    /// Who won the match if it is over, or else the round if that is.
    pub(super) fn latest_winners(&self) -> Option<&[Seat]> {
        let of_round = self.outcome.as_ref().map(|outcome| &outcome.winners);
        self.winners.as_ref().or(of_round).map(Vec::as_slice)
    }

    /// The headline on those winners.
    pub(super) fn verdict(&self) -> Option<String> {
        let winners = self.latest_winners()?;
        Some(match self.winners {
            Some(_) => self.names.verdict(winners, "match"),
            None => self.round_verdict(winners),
        })
    }

    pub(super) fn round_verdict(&self, winners: &[Seat]) -> String {
        match winners {
            [] if self.totals.len() > 1 => "Nobody wins the round".into(),
            [] => "The round is lost".into(),
            [_] if self.totals.len() == 1 => "You win the round!".into(),
            _ => self.names.verdict(winners, "round"),
        }
    }

    /// What follows a round, unless the match is over. It is finished unwatched if all the people at this screen
    /// are out of it.
    pub(super) fn way_on(&self) -> Option<Wish> {
        let people = self.names.people();
        let are_out = people.clone().all(|seat| self.is_team_out(seat));
        match self.winners {
            Some(_) => None,
            None if people.count() > 0 && are_out => Some(Wish::Finish),
            None => Some(Wish::NextRound),
        }
    }

    /// The game's own rows for the round that has just ended. If there are any, or any closing bonuses, the
    /// round's scores and those bonuses follow.
    pub(super) fn sheet_rows(&self) -> Vec<Row> {
        let signed = |name: &str, points: &[i32]| Row {
            name: name.into(),
            cells: points
                .iter()
                .map(|&points| {
                    if points == 0 {
                        "0".into()
                    } else {
                        format!("{points:+}")
                    }
                })
                .collect(),
        };
        let mut rows = self.sheet.rows.clone();
        let has_sheet = !rows.is_empty() || !self.bonuses.is_empty();
        if has_sheet && !self.sheet.cells.is_empty() {
            let Sheet { heading, cells, .. } = self.sheet.clone();
            rows.push(Row {
                name: heading,
                cells,
            });
        }
        if let Some(outcome) = self
            .outcome
            .as_ref()
            .filter(|_| has_sheet && self.has_rounds)
        {
            rows.push(signed("This round", &outcome.scores));
        }
        rows.extend(
            self.bonuses
                .iter()
                .map(|bonus| signed(&bonus.name, &bonus.points)),
        );
        rows
    }
}

pub(super) fn ranking(totals: &[i32], is_low_good: bool) -> Vec<Seat> {
    let sign = if is_low_good { 1 } else { -1 };
    let mut seats: Vec<Seat> = Seat::all(totals.len()).collect();
    sort_by_key(&mut seats, |seat| sign * i64::from(totals[seat.index()]));
    seats
}
