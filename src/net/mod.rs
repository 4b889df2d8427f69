//! Playing any [`Rules`](crate::rules::Rules) with friends: the protocol, a client, and with the
//! `server` feature, the server. It draws nothing; [`kit::Lobby`](crate::kit::Lobby) has the screens.
//!
//! `docs/friends.md` is the manual, and `docs/protocol.md` has every message.

mod address;
mod client;
mod keyring;
mod protocol;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
mod room;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
mod server;
mod socket;

pub(crate) use address::tidy_code;
pub use address::{Address, AddressError};
pub use client::{Client, News, Status};
pub(crate) use keyring::Keyring;
pub(crate) use protocol::{LONGEST_NAME, OPENER, PORTRAITS};
pub use protocol::{
    Member, Moved, Networked, Occupant, Plan, Presence, REACTIONS, Request, Room, Seating, Update,
};
#[cfg(all(feature = "server", not(target_family = "wasm")))]
pub use room::Rulebook;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
#[cfg(feature = "cli")]
pub(crate) use server::site_files;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
pub use server::{ServeError, ServeOptions, Server};

/// Whether this build can reach a server: in a page, or with the `net` feature.
pub const IS_AVAILABLE: bool = cfg!(any(
    all(feature = "net", not(target_family = "wasm")),
    all(feature = "window", target_family = "wasm")
));
