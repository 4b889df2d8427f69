//! A one-line text field.

use super::{Action, Kind, Label, Ui};
use crate::{Canvas, Color, Rect, input::Key};

/// Where typing goes in the field that has the focus.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Caret {
    field: Option<Rect>,
    at: usize,
    all_selected: bool,
}

impl Ui {
    /// A field that edits `text` by typing and pasting, up to `limit` characters. The label shows
    /// while it is empty. Ctrl+A selects everything. Returns whether Enter was pressed.
    pub fn text_field<'a>(
        &mut self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        label: impl Into<Label<'a>>,
        text: &mut String,
        limit: usize,
    ) -> bool {
        let label = label.into();
        let user = self.interact(canvas, rect, Kind::Field, label);
        let (theme, style) = (&self.theme, self.theme.style());
        let inside = rect.inset_xy(4 * theme.scale, 0);
        let active = user.focused || user.action.is_some();
        if active != (self.caret.field == Some(rect)) {
            self.caret = Caret {
                field: active.then_some(rect),
                at: text.len(),
                all_selected: false,
            };
        }
        let mut caret = if active { self.caret } else { Caret::default() };
        caret.at = text.floor_char_boundary(caret.at);
        let scroll =
            |text: &str, at: usize| (style.advance(&text[..at]) - inside.w + theme.scale).max(0);

        match &user.action {
            Some(Action::Click(at)) => {
                caret.at =
                    style.fitting(text, at.x - inside.x + scroll(text, caret.at) + theme.scale);
                caret.all_selected = false;
            }
            Some(action) => caret.edit(text, action, limit),
            None => {}
        }

        theme.frame(canvas, "field", rect);
        theme.focus_ring(canvas, rect, user.focused);
        let line = Rect::around(inside.center(), (inside.w, theme.font.cap_height()));
        let start = line.corner() - (scroll(text, caret.at), 0);
        let mark =
            |x: i32, w: i32| Rect::new(start.x + x, line.y, w, line.h).inset_xy(0, -theme.scale);
        let mut canvas = canvas.clipped(inside.inset_xy(-theme.scale, 0));
        if caret.all_selected {
            canvas.fill(mark(0, style.advance(text)), Color::BLUE);
        }
        if text.is_empty() {
            canvas.text_in(
                label.text,
                inside.offset((theme.scale, 0)),
                theme.rich().color(Color::SLATE),
            );
        }
        canvas.text(text, start, style);
        if active {
            canvas.fill(
                mark(style.advance(&text[..caret.at]) - theme.scale, theme.scale),
                theme.accent,
            );
            self.caret = caret;
        }
        user.action == Some(Action::Press)
    }
}

impl Caret {
    fn edit(&mut self, text: &mut String, action: &Action, limit: usize) {
        let replaces = matches!(
            action,
            Action::Text(_) | Action::Key(Key::Backspace | Key::Delete)
        );
        if std::mem::take(&mut self.all_selected) && replaces {
            text.clear();
            self.at = 0;
        }
        let (back, on) = (
            text.floor_char_boundary(self.at.saturating_sub(1)),
            text.ceil_char_boundary(self.at + 1),
        );
        match action {
            Action::Text(typed) => {
                let on_one_line = typed
                    .trim_matches(['\r', '\n'])
                    .chars()
                    .map(|c| if c == '\n' || c == '\t' { ' ' } else { c });
                let room = limit.saturating_sub(text.chars().count());
                let typed: String = on_one_line.filter(|c| !c.is_control()).take(room).collect();
                text.insert_str(self.at, &typed);
                self.at += typed.len();
            }
            Action::Key(Key::Backspace) => {
                text.replace_range(back..self.at, "");
                self.at = back;
            }
            Action::Key(Key::Delete) => text.replace_range(self.at..on, ""),
            Action::Key(Key::Left) => self.at = back,
            Action::Key(Key::Right) => self.at = on,
            Action::Key(Key::Home) => self.at = 0,
            Action::Key(Key::End) => self.at = text.len(),
            Action::Key(Key::Ctrl('a')) => self.all_selected = true,
            _ => {}
        }
    }
}
