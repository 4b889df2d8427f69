//! Tests of `kit`.

pub mod choices;
pub mod commands;
pub mod online;
pub mod races;
pub mod table;
pub mod targets;
