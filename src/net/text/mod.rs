//! A room and its match in plain lines, for a terminal, a screen reader or a script.

mod commands;
mod terminal;

pub use terminal::{Answer, TextTable, join_in_text};
