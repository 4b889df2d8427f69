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
    Drew {
        seat: Seat,
        card: Option<Card>,
        reason: Reason,
    },
    /// The first card was turned.
    Turned { card: Card },
    /// It was a +4, and went under the draw pile.
    Returned { card: Card },
    /// It was a Wild, and `seat` must name the colour.
    Naming { seat: Seat },
    /// It is `seat`'s turn.
    Turn { seat: Seat },
    /// `seat` played `card`, out of turn if `jumped`.
    Played {
        seat: Seat,
        card: Card,
        jumped: bool,
    },
    /// `seat` named the colour.
    Named { seat: Seat, color: Suit },
    /// Play changed direction.
    Reversed,
    /// `seat` lost the turn, and any penalty is settled.
    Skipped { seat: Seat },
    /// `seat` must answer a penalty of `cards`.
    Threatened { seat: Seat, cards: u16 },
    /// `seat` may play the card just drawn. Only that seat sees this.
    Offered { seat: Seat },
    /// `seat` ended the turn without playing.
    Passed { seat: Seat },
    /// The discards under the top card became the draw pile.
    Reshuffled,
    /// Every seat may now react.
    Opened,
    /// `seat` does not react.
    Declined { seat: Seat },
    /// `seat` called "Last card!".
    Called { seat: Seat },
    /// `seat` had not called, and was caught `by` another.
    Caught { seat: Seat, by: Seat },
    /// `seat`'s +4 was challenged `by` its victim.
    Challenged { seat: Seat, by: Seat, guilty: bool },
    /// One card of `seat`'s hand was shown `to` the challenger, who alone sees this.
    Shown { seat: Seat, to: Seat, card: Card },
    /// `seat` swapped hands `with` another.
    Swapped { seat: Seat, with: Seat },
    /// Every hand moved on one seat, in the direction of play.
    Rotated,
    /// `seat` won the round and `points`; with the lowest hand, if play was `blocked`.
    Won {
        seat: Seat,
        points: u32,
        blocked: bool,
    },
}

impl Event {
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
