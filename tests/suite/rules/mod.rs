//! Tests of `rules`.

pub mod checker;
pub mod matches;
pub mod seeds;
