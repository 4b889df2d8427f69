//! The examples that are whole games, and the one that `felt320 new` writes.
#![allow(dead_code, reason = "each has a main")]

#[path = "../../examples/jokers/main.rs"]
mod jokers;
#[path = "../../src/cli/template/main.rs"]
mod starter;
#[path = "../../examples/tavern.rs"]
mod tavern;
