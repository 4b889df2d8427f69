//! The trait that a game implements and a host runs, and the [`Scenes`] that a whole game is made of.

mod apps;
mod context;
mod frame;
#[cfg(feature = "saves")]
mod keeper;
mod notices;
mod options;
mod preferences;
mod question;
mod request;
mod scenes;
mod stack;
mod stage;
mod timer;

pub use apps::{App, InPalette};
pub use context::Platform;
pub(crate) use context::{Activity, Context};
pub use frame::Frame;
pub use notices::{NoticePlace, Notices};
pub use options::Options;
pub use preferences::{Preferences, Speed};
pub use question::Question;
pub use request::{Request, Scaling};
pub use scenes::Scenes;
pub use stage::{Scene, Stage};
pub use timer::Timer;
