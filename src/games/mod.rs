//! The games that come with the engine. They use only its public API, as yours would.

#[cfg(feature = "uno")]
pub mod uno;
