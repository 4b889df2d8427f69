//! How a match ends.

use super::{Outcome, Rules, Seat, Setup};
use serde::{Deserialize, Serialize};

/// A match after a round, for the rules to say whether it is [over](Rules::ending).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MatchSoFar<'a> {
    /// Each seat's total, with this round's score.
    pub totals: &'a [i32],
    /// What each seat sat down with.
    pub opening_totals: &'a [i32],
    /// How many rounds have been played, this one included.
    pub rounds: usize,
    /// The total that the players chose to play to; 0 in a game that has none.
    pub target: i32,
    /// Whether a total has reached the target, the last of the [rounds](Rules::ROUNDS) has been
    /// played, or only one team is left that is not [out](Rules::is_out).
    pub is_at_usual_end: bool,
}

/// Points that are added to the totals as a match ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bonus {
    pub name: String,
    /// By seat.
    pub points: Vec<i32>,
}

/// The end of a match: who wins it, and any closing bonuses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    winners: Option<Vec<Seat>>,
    bonuses: Vec<Bonus>,
}

impl Ending {
    /// The best total wins, bonuses included, among the seats that are not [out](Rules::is_out).
    pub fn by_totals() -> Self {
        Self::default()
    }

    /// These seats and their partners win, whatever the totals. In a game for one, there may be none.
    pub fn won_by(winners: impl IntoIterator<Item = Seat>) -> Self {
        Self {
            winners: Some(winners.into_iter().collect()),
            ..Self::default()
        }
    }

    /// Adds `points` to the totals, by seat. The score sheet has a row for it, under `name`.
    pub fn with_bonus(
        mut self,
        name: impl Into<String>,
        points: impl IntoIterator<Item = i32>,
    ) -> Self {
        self.bonuses.push(Bonus {
            name: name.into(),
            points: points.into_iter().collect(),
        });
        self
    }
}

/// What has come of a match that is over.
#[derive(Clone, Debug)]
pub(super) struct Verdict {
    pub winners: Vec<Seat>,
    pub bonuses: Vec<Bonus>,
    /// With the bonuses.
    pub totals: Vec<i32>,
}

/// The verdict on a match, if it ends with `state`: round number `round`, which has left `totals`.
pub(super) fn judge<R: Rules>(
    state: &R,
    outcome: &Outcome,
    setup: &Setup<R::Options>,
    round: usize,
    totals: &[i32],
) -> Option<Verdict> {
    let still_in = || Seat::all(setup.seats).filter(|&seat| !state.is_out(seat));
    let teams = setup.teams::<R>();
    let is_one_team_left = still_in().next().is_none_or(|first| {
        teams.count() > 1 && still_in().all(|seat| teams.of(seat) == teams.of(first))
    });
    let facts = R::facts(&setup.options);
    let has_no_length = setup.target <= 0 && facts.rounds == 0;
    let so_far = MatchSoFar {
        totals,
        opening_totals: &setup.opening_totals::<R>(),
        rounds: round + 1,
        target: setup.target,
        is_at_usual_end: has_no_length
            || is_one_team_left
            || (setup.target > 0 && totals.iter().any(|&total| total >= setup.target))
            || (facts.rounds > 0 && round + 1 >= facts.rounds),
    };
    // Players who chose one round, in a game that is usually played to a total, get one round.
    let is_cut_short = setup.target <= 0 && facts.target > 0;
    let ending = match is_cut_short {
        true => Ending::by_totals(),
        false => state.ending(&so_far)?,
    };

    let mut totals = totals.to_vec();
    for bonus in &ending.bonuses {
        add_scores(&mut totals, &bonus.points);
    }
    let is_one_round = is_cut_short || (has_no_length && round == 0 && ending.bonuses.is_empty());
    let winners: Vec<Seat> = match ending.winners {
        Some(winners) => winners,
        None if is_one_round => outcome.winners.clone(),
        None => {
            let rank =
                |seat: Seat| i64::from(totals[seat]) * if outcome.is_low_good { -1 } else { 1 };
            let best = still_in().map(rank).max();
            still_in()
                .filter(|&seat| Some(rank(seat)) == best)
                .collect()
        }
    };
    let has_won = |&seat: &Seat| teams.with(seat).any(|one| winners.contains(&one));
    Some(Verdict {
        winners: Seat::all(setup.seats).filter(has_won).collect(),
        bonuses: ending.bonuses,
        totals,
    })
}

pub(super) fn add_scores(totals: &mut [i32], scores: &[i32]) {
    for (total, score) in totals.iter_mut().zip(scores) {
        *total = total.saturating_add(*score);
    }
}
