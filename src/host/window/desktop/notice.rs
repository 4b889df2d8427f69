//! The window's own notice, for what the game cannot know: a file written, or one refused.

use crate::{Canvas, ui::Theme};
use std::time::{Duration, Instant};

const NOTICE_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Notice {
    shown: Option<(String, Instant)>,
}

impl Notice {
    pub fn show(&mut self, text: &str) {
        self.shown = Some((text.to_owned(), Instant::now()));
    }

    pub fn is_shown(&self) -> bool {
        self.shown.is_some()
    }

    /// A copy of `picture` with the notice on it, while there is one. The game's own canvas is left
    /// alone, so that screenshots and clips never show it.
    pub fn over(&mut self, picture: &Canvas<'_>) -> Option<Canvas<'static>> {
        self.shown
            .take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
        let (text, _) = self.shown.as_ref()?;
        let mut canvas = Canvas::new(picture.size());
        canvas.bytes_mut().copy_from_slice(picture.bytes());
        Theme::scaled(picture.size().w / 400).draw_notice(&mut canvas, text);
        Some(canvas)
    }
}

/// Writes a line to standard error.
pub(super) fn report(message: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{}", crate::printable(message));
}
