//! Waiting for a time without needing frames meanwhile.

use super::Frame;
use std::time::Duration;

/// A moment in real time. The host sleeps until it comes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    ends: Duration,
}

impl Timer {
    /// One that ends `length` from now. The default has ended already.
    pub fn start(frame: &Frame<'_>, length: Duration) -> Self {
        Self {
            ends: frame.time().saturating_add(length),
        }
    }

    /// Whether it has ended. If not, this asks for a frame when it does, so call it in every frame.
    pub fn is_done(self, frame: &mut Frame<'_>) -> bool {
        let left = self.ends.saturating_sub(frame.time());
        if !left.is_zero() {
            frame.wake_after(left);
        }
        left.is_zero()
    }
}
