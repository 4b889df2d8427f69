//! Tests of `app`.

pub mod scenes;
