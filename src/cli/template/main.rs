//! The title screen, and the window.

// On Windows, a release build opens no console.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod play;
pub mod rules;
#[cfg(test)]
mod tests;

use felt320::{game_prelude::*, gfx::Effects};
use play::{BEST, GAME, Play, Record, VERSION};
use rules::Golf;

const TITLE: &str = "Starter Game";
const HOW_TO_PLAY: &str = "Clear the columns. Play a card one above or below the pile's, or draw.";
const FAN: [&str; 5] = [
    "clubs-10",
    "diamonds-jack",
    "spades-queen",
    "hearts-king",
    "spades-ace",
];

fn title(frame: &mut Frame, stage: &mut Stage<Record>) {
    frame.play_music(&Sound::lounge());
    let canvas = &mut frame.canvas;
    canvas.draw(art::felt(), (0, 0));
    for (name, i) in FAN.into_iter().zip(-2..) {
        let corner = (140 + 24 * i, 14 + 3 * i * i);
        canvas.draw_with(
            &art::standard()[name],
            corner,
            Effects::NONE.turn(Degrees(12 * i)),
        );
    }
    let large = Style::title().color(Color::GOLD).outline(Color::INK);
    canvas.text(TITLE, (160, 92), large.centered());
    let small = Style::body().shadow(Color::INK).centered();
    canvas.text(HOW_TO_PLAY, (160, 108), small);
    canvas.text(&format!("Best: {}", stage.state.best), (160, 187), small);

    let resume = Label::new("Continue").enabled(stage.saves.has(GAME));
    let items = [resume, Label::new("New game"), Label::new("Options")];
    match stage.ui.menu(canvas, Rect::new(120, 123, 80, 56), items) {
        Some("Continue") => {
            if let Some(golf) = stage.saves.get(GAME, VERSION) {
                stage.push(Play::new(golf));
            }
        }
        Some("New game") => {
            frame.play(Sound::deal());
            stage.push(Play::new(Golf::deal(host::random_seed())));
        }
        Some(_) => stage.push(Options::new()),
        None => {}
    }
}

pub fn game(mut saves: Saves) -> Scenes<Record> {
    let best = saves.get(BEST, VERSION).unwrap_or(0);
    Scenes::new(Record { best }, title)
        .with_saves(saves)
        .with_transition(Transition::Dissolve)
}

fn main() -> Result<(), WindowError> {
    let saves = host::open_saves(env!("CARGO_PKG_NAME"));
    Window::new(TITLE)
        .icon(&art::standard()["spades-ace"])
        .run(game(saves))
}
