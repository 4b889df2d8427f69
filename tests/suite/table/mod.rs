//! Tests of `table`.

pub mod cards;
pub mod gestures;
pub mod pacing;
pub mod touch;
pub mod zones;
