//! What a player can do, and why it may be refused.

use super::{Card, Face, Seat, Suit};
use serde::{Deserialize, Serialize};

/// What is chosen along with a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Choice {
    /// The colour that a wild names.
    Color(Suit),
    /// Whom a 7 swaps hands with, under `seven-zero`.
    Swap(Seat),
}

/// Something that a seat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Plays a card: in turn, as a stack, or jumping in.
    Play {
        /// The card.
        card: Card,
        /// What goes with it, if it needs anything.
        #[serde(skip_serializing_if = "Option::is_none")]
        choice: Option<Choice>,
    },
    /// Draws; with both piles empty, passes.
    Draw,
    /// Keeps the card just drawn.
    Keep,
    /// Takes the pending penalty.
    Accept,
    /// Challenges the +4.
    Challenge,
    /// Calls "Last card!".
    Call,
    /// Catches the player who has not called.
    Catch,
    /// Lets a chance to react go by.
    Decline,
    /// Names the colour of a wild that was turned first.
    Name {
        /// The colour.
        color: Suit,
    },
}

/// Why an action was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its words")]
pub enum Refusal {
    #[error("The round is over")]
    Over,
    #[error("It is not your turn")]
    NotYourTurn,
    #[error("That card is not in your hand")]
    NotInHand,
    #[error("That is not {}{}", color.name(), top.rank().map_or(String::new(), |rank| format!(" or {rank}")))]
    #[non_exhaustive]
    NoMatch { top: Face, color: Suit },
    #[error("Only the card you drew can be played")]
    NotTheDrawnCard,
    #[error("You have already drawn")]
    AlreadyDrew,
    #[error("The card you drew must be played")]
    MustPlay,
    #[error("Answer the +{0} first")]
    PenaltyPending(u16),
    #[error("No bluffing: you hold {}", .0.name())]
    Bluff(Suit),
    #[error("That card needs another choice")]
    WrongChoice,
    #[error("Name a colour first")]
    NameFirst,
    #[error("Call with two cards on your turn")]
    CannotCall,
    #[error("There is nobody to catch")]
    NobodyToCatch,
    #[error("You cannot do that now")]
    NotNow,
}
