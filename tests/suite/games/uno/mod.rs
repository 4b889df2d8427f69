//! Tests of `games::uno`.

pub mod hands;
pub mod hidden_hands;
pub mod mini_game;
pub mod replays;
pub mod saved_matches;
pub mod table;
pub mod two_copies;
