//! What several tests share.

pub mod desktop;
pub mod peer;
pub mod stakes;
