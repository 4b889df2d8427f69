//! Tests of `host`.

pub mod browser;
pub mod engines;
#[cfg(target_os = "linux")]
pub mod platforms;
pub mod runner;
pub mod tabs;
pub mod window;
