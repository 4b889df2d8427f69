//! Tests of `net`.

pub mod carrying;
pub mod commands;
pub mod guards;
pub mod rooms;
pub mod storage;
