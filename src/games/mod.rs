//! The games that come with the engine. They use only its public API, as yours would.

#[cfg(feature = "uno")]
pub mod uno;

#[cfg(feature = "duel")]
pub mod duel;
#[cfg(feature = "workshop")]
pub mod workshop;
