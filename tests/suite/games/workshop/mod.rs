//! Tests of `games::workshop`.

pub mod hands;
pub mod import;
pub mod saves;
pub mod screens;
