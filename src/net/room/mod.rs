//! A room and its match, with no socket, disk or clock of its own. What it wants sent and stored
//! waits in its outbox, and the server stores before it sends.

mod any_game;
mod members;
mod names;
mod outbox;
mod playing;
mod race;
mod referee;
mod rulebook;
#[cfg(test)]
mod tests;
mod times;

pub(super) use any_game::{AnyReferee, Offer};
pub(super) use outbox::{Outgoing, Write};
pub(super) use playing::{Haste, Thought};
use referee::Referee;
pub(super) use referee::{Arrival, Surroundings};
pub use rulebook::Rulebook;
pub(super) use times::Times;

use super::protocol::Fault;

impl Fault {
    pub(super) fn new(code: &str, message: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            message: message.into(),
            retry: false,
        }
    }

    pub(super) fn replaced() -> Self {
        Self::new("replaced", "You have joined from another window")
    }

    /// The same, for trouble that may pass.
    pub(super) fn passing(code: &str, message: impl Into<String>) -> Self {
        Self {
            retry: true,
            ..Self::new(code, message)
        }
    }
}
