//! Tests of `net`.

pub mod commands;
pub mod guards;
pub mod rooms;
pub mod storage;
