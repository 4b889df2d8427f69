//! Where typed lines come from.

use super::lines::{Typed, TypedLines};
use std::{io, sync::mpsc::Receiver};

pub(super) enum Keyboard<'a> {
    /// Lines that can be waited for, since nothing else happens meanwhile.
    Own(TypedLines<'a>),
    /// Lines that another thread reads, while this one also waits for a server.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Relayed(Receiver<Typed>),
}

impl Keyboard<'_> {
    /// Whether reading would have to wait for a person.
    pub fn would_wait(&self) -> bool {
        matches!(self, Self::Own(lines) if !lines.has_line_ready())
    }

    /// The next line, or `None` if a relayed one has yet to come.
    pub fn read(&mut self) -> io::Result<Option<Typed>> {
        match self {
            Self::Own(lines) => lines.read().map(Some),
            Self::Relayed(lines) => Ok(lines.try_recv().ok()),
        }
    }
}
