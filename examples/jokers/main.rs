//! A poker deck-builder: score hands, beat each round's goal, and buy jokers.

mod ending;
mod joker;
mod menus;
mod play;
pub mod poker;
pub mod run;
mod shop;
mod title;

use felt320::game_prelude::*;
use run::Run;

pub fn game(saves: Saves) -> Scenes<Run> {
    let scenes = Scenes::new(Run::default(), title::Title::default()).with_saves(saves);
    scenes.with_transition(Transition::Wipe)
}

fn main() -> Result<(), WindowError> {
    Window::new("Jokers").run(game(host::open_saves("felt320-jokers")))
}
