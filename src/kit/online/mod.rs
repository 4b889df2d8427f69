//! The screens for playing with friends, for any game: the way in, the room, and what shows over
//! the table.

mod handle;
mod lobby;
mod plan;
mod qr;
mod room;
mod table;

pub use handle::Online;
pub use lobby::{Invitation, Lobby};
