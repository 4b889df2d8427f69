//! Any game inside the loop of a host in another language, which sets it up, dresses it, follows it and saves it.

mod dress;
mod log;
mod plan;
mod running;
mod stacking;

pub(crate) use dress::Dress;
pub(super) use log::Log;
pub use log::{EventKind, MatchEvent};
pub(crate) use plan::Plan;
pub(crate) use running::{Beginning, Hosted, MoveText, SavedTable};
pub(crate) use stacking::Swapper;
