//! The page's WebSocket. There is one at a time, and the page wakes the game itself.

use super::Incoming;
use crate::host::ask_page;
use std::task::Waker;

/// Holds the number that the page gave it, so that it cannot close its successor.
pub struct Socket(String);

impl Socket {
    pub fn open(url: &str, first: String, _waker: Waker) -> Self {
        Self(ask_page("connect", url, first.as_bytes()).unwrap_or_default())
    }
}

impl super::Socket for Socket {
    fn send(&self, text: String) {
        ask_page("transmit", &text, &[]);
    }

    /// The page gives a message after a `+`, and the cause of the end after a `-`.
    fn receive(&self) -> Option<Incoming> {
        let line = ask_page("receive", "", &[])?;
        Some(match line.split_at_checked(1)? {
            ("+", message) => Ok(message.into()),
            (_, cause) => Err(cause.into()),
        })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        ask_page("disconnect", &self.0, &[]);
    }
}
