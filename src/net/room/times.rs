//! How long a room waits for things.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Times {
    /// Between one move and a bot's next.
    pub bot_pause: Duration,
    /// For a move, before a bot steps in, and for the owner to start, before the room passes on.
    pub idle: Duration,
    /// For someone who has lost the connection.
    pub grace: Duration,
}

impl Times {
    /// For people to be ready for the next round, or a rematch.
    pub fn between_deals(self) -> Duration {
        self.idle / 2
    }
}
