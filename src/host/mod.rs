//! Hosts, which give an [`App`](crate::App) its window, clock, files and sound, and the parts to
//! build your own.

#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg(feature = "gif")]
mod recorder;
mod runner;
#[cfg(feature = "audio")]
mod speaker;
mod tester;
mod viewport;
#[cfg(feature = "window")]
mod window;
#[cfg(feature = "winit-030")]
pub mod winit_030;

#[cfg(feature = "gamepad")]
pub use gamepad::Gamepads;
#[cfg(feature = "gif")]
pub use recorder::Recorder;
pub use runner::Runner;
#[cfg(feature = "audio")]
pub use speaker::Speaker;
pub use tester::Tester;
pub use viewport::Viewport;
#[cfg(feature = "window")]
pub use window::{Backend, Window, WindowError};

/// A seed that differs from run to run.
pub fn random_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // Short enough to read out, and exact in a JSON number.
    RandomState::new().hash_one(0) >> 24
}
