//! The socket of a build that has no network.

use super::Incoming;
use std::task::Waker;

pub struct Socket;

impl Socket {
    pub fn open(_url: &str, _first: String, waker: Waker) -> Self {
        waker.wake();
        Self
    }
}

impl super::Socket for Socket {
    fn send(&self, _text: String) {}

    fn receive(&self) -> Option<Incoming> {
        Some(Err(
            "this program was built without the `net` feature".into()
        ))
    }
}
