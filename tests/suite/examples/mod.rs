//! The examples.

pub mod scripted;
pub mod whole_games;
