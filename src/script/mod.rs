//! A game in one Lua file. A [`Script`] gives [`Rules`](crate::rules::Rules) and a
//! [`Game`](crate::kit::Game), so it has all that a game in Rust has, from the same code.
//!
//! ```
//! use felt320::{host::Tester, script::Script, store::Saves};
//!
//! let script = Script::built_in("go-fish").expect("it is built in");
//! let mut screen = Tester::new(script.game().app(Saves::in_memory(), 1));
//! assert!(screen.settle().sees("Go Fish"));
//! ```
//!
//! `docs/lua.md` makes a game step by step, and `docs/lua-reference.md` has all that a script can say.

mod built_in;
mod cards;
mod data;
mod description;
mod error;
mod fields;
pub(crate) mod files;
mod format;
#[cfg(feature = "hosting")]
mod hosting;
mod loaded;
mod looks;
mod lua;
#[cfg(any(feature = "cli", feature = "hosting"))]
mod named;
#[cfg(all(feature = "window", target_family = "wasm"))]
#[doc(hidden)]
pub mod page;
mod pictures;
mod piles;
#[cfg(any(feature = "cli", all(feature = "window", target_family = "wasm")))]
pub(crate) mod player;
mod results;
mod rules;
mod state;
mod words;
mod zones;

#[cfg(feature = "cli")]
pub(crate) use built_in::{BUILT_IN, BuiltIn};
pub use error::ScriptError;
pub use format::ScriptOptions;
pub use loaded::Script;
#[cfg(any(feature = "cli", feature = "hosting"))]
pub(crate) use named::NamedGame;
pub use state::Scripted;
