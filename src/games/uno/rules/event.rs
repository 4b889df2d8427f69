//! What happens in a round.

use super::{Card, Seat, Suit};
use serde::{Deserialize, Serialize};

/// Why a card was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// It was dealt.
    Deal,
    /// The player chose to draw.
    Choice,
    /// A +2, a +4, a lost challenge or a missed call.
    Penalty,
}

/// One thing that happened. `docs/last-card.md` has the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// `seat` took the top card of the draw pile. Other seats see `None`.
    #[non_exhaustive]
    Drew {
        seat: Seat,
        card: Option<Card>,
        reason: Reason,
    },
    /// The first card was turned.
    #[non_exhaustive]
    Turned { card: Card },
    /// It was a +4, and went under the draw pile.
    #[non_exhaustive]
    Returned { card: Card },
    /// It was a Wild, and `seat` must name the colour.
    #[non_exhaustive]
    Naming { seat: Seat },
    /// It is `seat`'s turn.
    #[non_exhaustive]
    Turn { seat: Seat },
    /// `seat` played `card`, out of turn if `jumped`.
    #[non_exhaustive]
    Played {
        seat: Seat,
        card: Card,
        jumped: bool,
    },
    /// `seat` named the colour.
    #[non_exhaustive]
    Named { seat: Seat, color: Suit },
    /// Play changed direction.
    Reversed,
    /// `seat` lost the turn, and any penalty is settled.
    #[non_exhaustive]
    Skipped { seat: Seat },
    /// `seat` must answer a penalty of `cards`.
    #[non_exhaustive]
    Threatened { seat: Seat, cards: u16 },
    /// `seat` may keep the card just drawn, or play it if it fits. Only that seat sees this.
    #[non_exhaustive]
    Offered { seat: Seat },
    /// `seat` ended the turn without playing.
    #[non_exhaustive]
    Passed { seat: Seat },
    /// The discards under the top card became the draw pile.
    Reshuffled,
    /// Every seat may now react.
    Opened,
    /// `seat` does not react.
    #[non_exhaustive]
    Declined { seat: Seat },
    /// `seat` called "Last card!".
    #[non_exhaustive]
    Called { seat: Seat },
    /// `seat` had not called, and was caught `by` another.
    #[non_exhaustive]
    Caught { seat: Seat, by: Seat },
    /// `seat`'s +4 was challenged `by` its victim.
    #[non_exhaustive]
    Challenged { seat: Seat, by: Seat, guilty: bool },
    /// One card of `seat`'s hand was shown `to` the challenger, who alone sees this.
    #[non_exhaustive]
    Shown { seat: Seat, to: Seat, card: Card },
    /// `seat` swapped hands `with` another.
    #[non_exhaustive]
    Swapped { seat: Seat, with: Seat },
    /// Every hand moved on one seat, in the direction of play.
    Rotated,
    /// `seat` won the round and `points`; with the lowest hand, if play was `blocked`.
    #[non_exhaustive]
    Won {
        seat: Seat,
        points: u32,
        blocked: bool,
    },
}

impl Event {
    /// The seats that it names, with repeats or seat 0 where it names fewer than two.
    pub(super) fn seats(self) -> [Seat; 2] {
        use Event::*;
        match self {
            Drew { seat, .. }
            | Naming { seat }
            | Turn { seat }
            | Played { seat, .. }
            | Named { seat, .. }
            | Skipped { seat } => [seat; 2],
            Threatened { seat, .. }
            | Offered { seat }
            | Passed { seat }
            | Declined { seat }
            | Called { seat }
            | Won { seat, .. } => [seat; 2],
            Caught { seat, by: other }
            | Challenged {
                seat, by: other, ..
            } => [seat, other],
            Shown {
                seat, to: other, ..
            }
            | Swapped { seat, with: other } => [seat, other],
            Turned { .. } | Returned { .. } | Reversed | Reshuffled | Opened | Rotated => {
                [Seat(0); 2]
            }
        }
    }

    /// The event as `viewer` may know it, if at all. With no viewer, as a bystander may.
    pub fn seen_by(self, viewer: Option<Seat>) -> Option<Self> {
        match self {
            Self::Drew { seat, reason, .. } if Some(seat) != viewer => Some(Self::Drew {
                seat,
                card: None,
                reason,
            }),
            Self::Offered { seat: knower } | Self::Shown { to: knower, .. }
                if Some(knower) != viewer =>
            {
                None
            }
            _ => Some(self),
        }
    }
}
