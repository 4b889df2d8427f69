//! Last Card on the screen.

mod controls;
mod dialogs;
mod guest;
mod help;
mod last_card;
mod lobby;
mod looks;
mod marks;
mod matches;
mod moment;
mod outcome;
mod pause;
mod pickers;
mod places;
mod plate;
mod play;
mod presses;
mod prompt;
mod reactions;
mod records;
mod scores;
mod seated;
mod set_up;
mod shared;
mod situation;
mod source;
mod tableau;
mod title;
mod watch;
mod widgets;

pub use last_card::LastCard;
pub use outcome::Outcome;
pub use watch::ReplayScreen;
