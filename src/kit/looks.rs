//! How a game is dressed, and the pieces that every table draws alike.

use super::Cast;
use crate::{prelude::*, table::Colors, ui::Theme};

const WIDEST_PROMPT: i32 = 190;

/// The dress that the shell's screens and the table share.
#[derive(Clone)]
#[non_exhaustive]
pub struct Looks {
    /// The frames, fonts and colours.
    pub theme: Theme,
    /// What lies behind everything, at 320x200.
    pub backdrop: Sprite,
    /// The players' faces.
    pub cast: Cast,
    /// The colours of the marks around the cards.
    pub marks: Colors,
}

/// What a prompt is for, which decides its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// It says what has happened.
    Telling,
    /// It says what to do.
    Asking,
    /// It says why something cannot be done.
    Refusing,
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            backdrop: art::felt().clone(),
            cast: Cast::default(),
            marks: Colors::default(),
        }
    }
}

impl Looks {
    /// Where a prompt of this markup lies, between the plates beside the hand.
    pub fn prompt_plate(&self, text: &str, center: Point) -> Rect {
        let width = self.theme.rich().width(text) + 12;
        Rect::around(center, (width.min(WIDEST_PROMPT), 13))
    }

    /// Draws the line that says what is going on, which is markup, unless it is empty.
    pub fn draw_prompt(&self, canvas: &mut Canvas<'_>, plate: Rect, text: &str, tone: Tone) {
        if text.is_empty() {
            return;
        }
        let frame = match tone {
            Tone::Telling => "panel",
            Tone::Asking => "panel-lit",
            Tone::Refusing => "button-hot",
        };
        self.theme.draw_frame(canvas, frame, plate);
        canvas.text_in(text, plate.inset_xy(3, 0), self.theme.rich().centered());
    }
}
