//! Tests of `rules`.

pub mod bots;
pub mod checker;
pub mod endings;
pub mod matches;
pub mod offers;
pub mod seeds;
