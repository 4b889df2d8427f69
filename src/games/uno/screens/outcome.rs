//! How a match ended, for the game that hosts it.

use crate::games::uno::{Match, Seat};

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
    pub(super) fn of(game: &Match) -> Option<Self> {
        let winner = game.winner()?;
        let round = game.round();
        Some(Self {
            winner,
            won: game.is_human(winner),
            points: game.score(winner),
            scores: round.seats().map(|seat| game.score(seat)).collect(),
            points_in_hand: round.seats().map(|seat| round.hand_points(seat)).collect(),
        })
    }
}
