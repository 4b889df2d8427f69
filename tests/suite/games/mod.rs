//! Tests of `games`.

pub mod duel;
pub mod uno;
pub mod workshop;
