//! The examples.

pub mod referees;
pub mod scripted;
pub mod whole_games;
