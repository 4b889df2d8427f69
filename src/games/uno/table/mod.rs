//! Last Card's table.

mod controls;
mod dialogs;
mod looks;
mod marks;
mod pickers;
mod places;
mod plate;
mod presses;
mod prompt;
mod reactions;
mod scene;
mod situation;
mod tableau;
mod title;

pub use looks::{CardArt, with_icons};
pub use scene::LastCardTable;
pub use tableau::SORTINGS;
pub use title::TitlePicture;

/// A card as the viewer sees it.
type Shown = crate::rules::Seen<super::Card>;
