//! One match at a screen or a terminal, whether it is here, on a server or in a replay.

mod change;
mod design;
mod live;
mod local;
mod remote;
mod rerun;

pub use change::{Change, ChangeKind};
pub use design::FullMatch;
pub(super) use design::{Design, Teller};
pub use live::Countdown;
pub(super) use live::{Holder, LiveMatch};
pub(super) use local::Awaited;
