//! The games use only the public API. Here they are compiled as another crate, in which `crate::`
//! reaches just what felt320 exports.

pub use felt320::*;

#[path = "../src/games/mod.rs"]
pub mod games;
