//! A message that shows for a few seconds, low on the screen, where there are no titles.

use crate::{prelude::*, ui::Theme};
use std::time::Duration;

const SHORTEST: Duration = Duration::from_secs(4);
const LETTER: Duration = Duration::from_millis(60);
const MOST_LINES: i32 = 4;

#[derive(Default)]
pub struct Notice {
    text: String,
    left: Duration,
}

impl Notice {
    pub fn show(&mut self, text: String) {
        self.left = SHORTEST.max(LETTER * text.chars().count().min(200) as u32);
        self.text = text;
    }

    pub fn pace(&self) -> Pace {
        Pace::busy_if(!self.text.is_empty())
    }

    /// Draws it with its bottom edge at `bottom`.
    pub fn frame(&mut self, frame: &mut Frame<'_>, theme: &Theme, bottom: i32) {
        if self.left.is_zero() {
            self.text.clear();
            return;
        }
        self.left = self.left.saturating_sub(frame.dt);
        let style = theme.style().color(Color::INK).centered();
        let pad = 3 * theme.scale;
        let screen = frame.canvas.rect();
        let width = style.width(&self.text).min(screen.w - 4 * pad);
        let height = style
            .height(&self.text, width)
            .min(MOST_LINES * theme.font.line_height());
        let inside = Rect::new((screen.w - width) / 2, bottom - pad - height, width, height);
        let plate = inside.inset_xy(-pad - theme.scale, -pad);
        frame.canvas.draw_frame(&theme.sprites["tooltip"], plate);
        frame.canvas.paragraph(&self.text, inside, style);
    }
}
