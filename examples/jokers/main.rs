//! A poker deck-builder: score hands, beat each round's goal, and buy jokers.

mod joker;
mod play;
pub mod poker;
pub mod run;
mod shop;

use felt320::game_prelude::*;
use run::Run;

fn title(frame: &mut Frame, stage: &mut Stage<Run>) {
    frame.play_music(&Sound::lounge());
    let canvas = &mut frame.canvas;
    canvas.draw(art::felt(), (0, 0));
    canvas.draw(&art::standard()["joker-black"], (116, 24));
    canvas.draw(&art::standard()["joker-red"], (163, 24));
    let style = Style::title().color(Color::GOLD).outline(Color::INK);
    canvas.text("JOKERS", (160, 92), style.centered());
    let resume = Label::new("Continue").enabled(stage.saves.has("run"));
    let items = [resume, Label::new("New run"), Label::new("Options")];
    match stage.ui.menu(canvas, Rect::new(120, 116, 80, 56), items) {
        Some("Continue") => match stage.saves.get("run", 1) {
            Some(run) => stage.state = run,
            None => return,
        },
        Some("New run") => stage.state = Run::new(host::random_seed()),
        Some(_) => return stage.push(Options::new()),
        None => return,
    }
    stage.push(play::Play::new());
}

pub fn game(saves: Saves) -> Scenes<Run> {
    let scenes = Scenes::new(Run::default(), title).with_saves(saves);
    scenes.with_transition(Transition::Wipe)
}

fn main() -> Result<(), WindowError> {
    Window::new("Jokers").run(game(host::open_saves("felt320-jokers")))
}
