//! How a match ended, for the game that hosts it.

use super::{Round, Seat};
use crate::kit::Context;

/// The end of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won.
    pub winner: Seat,
    /// Whether that is a person, and not a bot.
    pub won: bool,
    /// The winner's total.
    pub points: u32,
    /// Everyone's total, by seat.
    pub scores: Vec<u32>,
    /// What the cards that each seat was left with are worth.
    pub points_in_hand: Vec<u32>,
}

impl Outcome {
    pub(super) fn of(context: &Context<Round>) -> Option<Self> {
        let (view, standings) = (context.ending()?, &context.standings);
        let winner = *standings.winners.as_ref()?.first()?;
        let scores: Vec<u32> = view
            .totals()
            .iter()
            .map(|total| total.unsigned_abs())
            .collect();
        let round = view.state();
        Some(Self {
            winner,
            won: standings.won,
            points: scores[winner],
            scores,
            points_in_hand: round.seats().map(|seat| round.hand_points(seat)).collect(),
        })
    }
}
