//! A ready options screen.

use super::{Frame, Preferences, Request, Scaling, Scene, Speed, Stage};
use crate::{Rect, sound::Sound};

/// In units of the theme's scale.
const WIDTH: i32 = 200;
const ROW: i32 = 13;
const GAP: i32 = 2;
/// The frame, the title and the buttons.
const SURROUND: i32 = 49;

const SCALINGS: [(Scaling, &str); 3] = [
    (Scaling::Integer, "Whole pixels"),
    (Scaling::FourThree, "4:3"),
    (Scaling::Fit, "Fill"),
];

type Row<S> = Box<dyn FnMut(&mut Frame<'_>, &mut Stage<S>, Rect)>;

/// A popup for the [`Preferences`] and full screen: `stage.push(Options::new())`. It has a slider
/// for music once the game has played some.
pub struct Options<S = ()> {
    rows: Vec<Row<S>>,
}

impl<S> Default for Options<S> {
    fn default() -> Self {
        Self { rows: Vec::new() }
    }
}

impl<S> Options<S> {
    /// The engine's options alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a row of the game's own, which puts a widget in the rectangle that it is given.
    /// Four fit on a canvas of 320x200.
    pub fn with_row(
        mut self,
        row: impl FnMut(&mut Frame<'_>, &mut Stage<S>, Rect) + 'static,
    ) -> Self {
        self.rows.push(Box::new(row));
        self
    }
}

impl<S: 'static> Scene<S> for Options<S> {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        let unit = stage.ui.theme().scale;
        let (has_window, has_speaker) = (frame.context.has_window, frame.context.has_speaker);
        let has_music = has_speaker && frame.context.has_music;
        let optional: i32 = [has_speaker, has_music, has_window]
            .map(i32::from)
            .iter()
            .sum();
        let rows = 2 + optional + self.rows.len() as i32;
        let size = (WIDTH * unit, (SURROUND + rows * (ROW + GAP)) * unit);
        let popup = Rect::around(frame.canvas.rect().center(), size);
        let Some(mut area) = stage.ui.popup(&mut frame.canvas, popup, "Options") else {
            return stage.pop();
        };
        let buttons = area.cut_bottom(ROW * unit);
        let mut row = || area.cut_top((ROW + GAP) * unit).cut_top(ROW * unit);

        let before = frame.preferences();
        let mut chosen = before;
        let (ui, canvas) = (&mut stage.ui, &mut frame.canvas);
        let levels = || 0..=Preferences::LOUDEST;
        ui.choice(canvas, row(), "Speed", Speed::NAMED, &mut chosen.speed);
        if has_speaker {
            ui.slider(canvas, row(), "Sound", levels(), &mut chosen.volume);
        }
        if has_music {
            ui.slider(canvas, row(), "Music", levels(), &mut chosen.music_volume);
        }
        if has_window {
            ui.choice(canvas, row(), "Scaling", &SCALINGS, &mut chosen.scaling);
        }
        ui.toggle(canvas, row(), "Reduced motion", &mut chosen.reduced_motion);
        frame.set_preferences(chosen);
        if chosen.volume != before.volume {
            frame.play(Sound::tick());
        }
        for own in &mut self.rows {
            own(frame, stage, row());
        }
        let labels = ["Full screen", "Back"]
            .into_iter()
            .skip(usize::from(!has_window));
        match stage.ui.buttons(&mut frame.canvas, buttons, labels) {
            Some("Back") => stage.pop(),
            Some(_) => frame.request(Request::ToggleFullscreen),
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
