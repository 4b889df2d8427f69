//! The table's clock, and the pauses that a game asks for.

use super::motion::{Clock, Span, Time};

pub(super) struct Timeline {
    pub clock: Clock,
    pub reduced_motion: bool,
    /// Whether the last update found the cards at rest, and none has moved since.
    pub began_at_rest: bool,
    pause: Time,
    paused_until: Time,
}

impl Timeline {
    pub fn new() -> Self {
        Self {
            clock: Clock::new(),
            reduced_motion: false,
            began_at_rest: true,
            pause: 0,
            paused_until: 0,
        }
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// The time for a motion. With reduced motion it is over at once.
    pub fn span(&self, start: Time, length: Time) -> Span {
        if self.reduced_motion {
            Span {
                start: self.now(),
                length: 0,
            }
        } else {
            Span { start, length }
        }
    }

    /// Pauses for `length` after the cards come to rest.
    pub fn hold(&mut self, length: Time, cards_rest_at: Time) {
        self.pause = length;
        self.paused_until = cards_rest_at + length;
    }

    /// Ends any pause, and returns how much of it was still to come.
    pub fn take_pause(&mut self, cards_rest_at: Time) -> Time {
        let left = self.paused_until - cards_rest_at.max(self.now());
        self.paused_until = 0;
        left.max(0)
    }

    /// Starts a running pause again, from when the cards will now rest.
    pub fn put_off_pause(&mut self, cards_rest_at: Time) {
        if self.now() < self.paused_until {
            self.paused_until = cards_rest_at + self.pause;
        }
    }

    /// When both the cards and any pause are done.
    pub fn done_at(&self, cards_rest_at: Time) -> Time {
        cards_rest_at.max(self.paused_until)
    }
}
