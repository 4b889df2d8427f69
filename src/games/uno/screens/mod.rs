//! Last Card on the screen.

mod cast;
mod controls;
mod dialogs;
mod help;
mod hint;
mod last_card;
mod looks;
mod marks;
mod matches;
mod moment;
mod outcome;
mod pause;
mod pickers;
mod plate;
mod play;
mod prompt;
mod reactions;
mod records;
mod scores;
mod seating;
mod set_up;
mod shared;
mod situation;
mod tableau;
mod title;
mod watch;
mod widgets;

pub use cast::{Character, Mood};
pub use last_card::LastCard;
pub use outcome::Outcome;
pub use watch::ReplayScreen;
