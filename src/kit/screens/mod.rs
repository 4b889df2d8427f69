//! The shell's screens. Each draws through code that is the same for all rules, and is generic only
//! where it hands over to another.

mod director;
mod hand_over;
mod help;
mod moves;
mod naming;
mod pause;
mod play;
mod replay;
mod saved_matches;
mod score_sheet;
mod scores;
mod set_up;
mod statistics;
mod title;
mod widgets;

pub(super) use director::{Director, Start};
pub(super) use help::Help;
pub(super) use moves::Moves;
pub(super) use naming::warn_of_missing_letters;
pub(super) use pause::Pause;
#[cfg(feature = "hosting")]
pub(super) use play::Play;
pub(super) use play::open_lobby;
pub(super) use replay::Replay;
pub(super) use scores::Scores;
pub(super) use set_up::{SetUp, length_choice, sides_choice};
pub(super) use title::{Title, draw_game_name};
pub(super) use widgets::{ROW_STEP, centered, lone_button, row};
