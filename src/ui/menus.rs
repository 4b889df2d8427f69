//! Several buttons in one call: rows, menus and questions.

use super::{Label, Ui};
use crate::{Canvas, Rect};

/// In units of the theme's scale.
const GAP: i32 = 4;
const QUESTION_WIDTH: i32 = 220;
const ANSWER_HEIGHT: i32 = 15;
/// A popup's frame, and its title.
const POPUP_MARGIN: i32 = 8;
const TITLE_HEIGHT: i32 = 14;

/// One button of several, and what comes back when it is pressed. A `&str` gives itself, a
/// [`Label`] its ID or else its text, and a pair of a value and a label gives the value.
pub trait Entry<'a> {
    /// What comes back.
    type Value;

    /// The value and the label.
    fn into_parts(self) -> (Self::Value, Label<'a>);
}

impl<'a> Entry<'a> for &'a str {
    type Value = &'a str;

    fn into_parts(self) -> (&'a str, Label<'a>) {
        (self, Label::new(self))
    }
}

impl<'a> Entry<'a> for Label<'a> {
    type Value = &'a str;

    fn into_parts(self) -> (&'a str, Self) {
        (self.id.unwrap_or(self.text), self)
    }
}

impl<'a, T, L: Into<Label<'a>>> Entry<'a> for (T, L) {
    type Value = T;

    fn into_parts(self) -> (T, Label<'a>) {
        (self.0, self.1.into())
    }
}

impl Ui {
    /// Buttons side by side that fill `rect`. Returns the one that is pressed.
    pub fn buttons<'a, E: Entry<'a>>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        entries: impl IntoIterator<Item = E, IntoIter: ExactSizeIterator>,
    ) -> Option<E::Value> {
        let entries = entries.into_iter();
        let count = entries.len();
        let gap = GAP * self.theme.scale;
        let places = (0..count).map(|i| rect.column(i, count, gap));
        self.press_any(canvas, places.zip(entries))
    }

    /// Buttons one above another that fill `rect`, which the arrow keys move through. Outside a
    /// popup it is [modal](Self::modal): widgets that were drawn before it take no input.
    pub fn menu<'a, E: Entry<'a>>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        entries: impl IntoIterator<Item = E, IntoIter: ExactSizeIterator>,
    ) -> Option<E::Value> {
        if !self.drawing.is_modal() {
            self.modal("menu");
        }
        let entries = entries.into_iter();
        let count = entries.len();
        let gap = GAP * self.theme.scale;
        let places = (0..count).map(|i| rect.row(i, count, gap));
        self.press_any(canvas, places.zip(entries))
    }

    /// A popup with plain `text` and a row of answers. Call it until it returns one. The last is
    /// the safe one: it has the focus, and Escape or a click outside gives it.
    pub fn question<'a, E: Entry<'a>>(
        &mut self,
        canvas: &mut Canvas<'_>,
        title: &str,
        text: &str,
        answers: impl IntoIterator<Item = E, IntoIter: ExactSizeIterator>,
    ) -> Option<E::Value> {
        let unit = self.theme.scale;
        let text_width = (QUESTION_WIDTH - 2 * POPUP_MARGIN) * unit;
        let text_height = self.theme.style().height(text, text_width);
        let surround = (2 * POPUP_MARGIN + TITLE_HEIGHT + 2 * GAP + ANSWER_HEIGHT) * unit;
        let height = (surround + text_height).min(canvas.size().h);
        let rect = Rect::around(canvas.rect().center(), (QUESTION_WIDTH * unit, height));
        let Some(mut area) = self.popup(canvas, rect, title) else {
            return answers.into_iter().last().map(|last| last.into_parts().0);
        };
        let answer = self.buttons(canvas, area.cut_bottom(ANSWER_HEIGHT * unit), answers);
        self.focus_by_default();
        canvas.paragraph(text, area, self.theme.style().centered());
        answer
    }

    fn press_any<'a, E: Entry<'a>>(
        &mut self,
        canvas: &mut Canvas<'_>,
        buttons: impl Iterator<Item = (Rect, E)>,
    ) -> Option<E::Value> {
        let mut pressed = None;
        for (rect, entry) in buttons {
            let (value, label) = entry.into_parts();
            if self.button(canvas, rect, label) {
                pressed = Some(value);
            }
        }
        pressed
    }
}
