//! How long a room waits for things.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Times {
    /// Between one move and a bot's next.
    pub bot_pause: Duration,
    /// For a move, before a bot steps in. The next round is dealt after half of it.
    pub idle: Duration,
    /// For someone who has lost the connection.
    pub grace: Duration,
}
