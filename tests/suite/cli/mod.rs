//! Tests of `cli`.

pub mod commands;
pub mod new_game;
pub mod outputs;
