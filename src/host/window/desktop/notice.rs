//! The window's own notice, for what the game cannot know: a file written, or one refused.

use crate::{Canvas, app::Notices, ui::Theme};
use std::time::{Duration, Instant};

pub(super) struct Notice {
    notices: Notices,
    started: Instant,
    /// How soon after the last picture a notice goes.
    pub alarm: Option<Duration>,
}

impl Notice {
    pub fn new() -> Self {
        Self {
            notices: Notices::new(),
            started: Instant::now(),
            alarm: None,
        }
    }

    pub fn show(&mut self, text: &str) {
        self.notices.push(text);
        self.alarm = Some(Duration::ZERO);
    }

    /// A copy of `picture` with the notice on it, while there is one. The game's own canvas is left
    /// alone, so that screenshots and clips never show it.
    pub fn over(&mut self, picture: &Canvas<'_>) -> Option<Canvas<'static>> {
        if self.notices.is_empty() {
            return None;
        }
        let mut canvas = Canvas::new(picture.size());
        canvas.bytes_mut().copy_from_slice(picture.bytes());
        let theme = Theme::scaled(picture.size().w / 400);
        self.alarm = self
            .notices
            .draw(&mut canvas, &theme, self.started.elapsed());
        Some(canvas)
    }
}

/// Writes a line to standard error.
pub(super) fn report(message: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{}", crate::printable(message));
}
