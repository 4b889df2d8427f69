//! Tests of `kit`.

pub mod commands;
pub mod online;
pub mod races;
pub mod table;
