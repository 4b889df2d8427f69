//! Keeping a table or a game to the thread that made it.

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use std::thread::{self, ThreadId};

/// A value that only the thread which made it can reach. Any other gets an exception.
pub struct OnItsThread<T> {
    value: T,
    owner: ThreadId,
}

// SAFETY: only the owner is given the value. Another thread may drop it, once nothing else refers to it. That is
// sound for a table and for a game, whose `Rc`s are all within them.
unsafe impl<T> Send for OnItsThread<T> {}
// SAFETY: likewise.
unsafe impl<T> Sync for OnItsThread<T> {}

impl<T> OnItsThread<T> {
    pub fn new(value: T) -> Self {
        Self {
            value,
            owner: thread::current().id(),
        }
    }

    /// The value, if this is its thread.
    pub fn if_here(&self) -> Option<&T> {
        (thread::current().id() == self.owner).then_some(&self.value)
    }

    pub fn get(&self) -> PyResult<&T> {
        self.if_here().ok_or_else(elsewhere)
    }

    pub fn get_mut(&mut self) -> PyResult<&mut T> {
        self.get()?;
        Ok(&mut self.value)
    }
}

fn elsewhere() -> PyErr {
    PyRuntimeError::new_err("a table or a game can be used only on the thread that made it")
}
