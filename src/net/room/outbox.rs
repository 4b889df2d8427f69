//! What a room wants stored and sent.

use crate::net::protocol::Reply;

/// A change to a room's rows in the database.
pub enum Write {
    /// All but its moves, as JSON.
    Room(String),
    /// The move of that number, from 0.
    Move(u64, String),
    ClearMoves,
    /// A later code that leads to it.
    Invitation(String),
    Delete,
}

/// A message for one member.
pub struct Outgoing {
    pub text: String,
    /// Whether it is an update, which earns the member a message in answer.
    pub is_update: bool,
    /// Whether their connection closes after it.
    pub is_last: bool,
}

impl From<&Reply> for Outgoing {
    fn from(reply: &Reply) -> Self {
        Self {
            text: serde_json::to_string(reply).expect("a reply is plain data"),
            is_update: false,
            is_last: matches!(reply, Reply::Closed(_)),
        }
    }
}

#[derive(Default)]
pub struct Outbox {
    pub writes: Vec<Write>,
    /// Each with its member's ID.
    pub messages: Vec<(u32, Outgoing)>,
}
