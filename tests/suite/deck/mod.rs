//! Tests of `deck`.

pub mod decks;
pub mod lists;
pub mod set_formats;
pub mod sets;
pub mod workbooks;
