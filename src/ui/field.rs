//! A one-line text field.

use super::{Action, Id, Kind, Label, Ui};
use crate::{Canvas, Color, Rect, input::Key};

/// How many changes can be undone.
const UNDO_DEPTH: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
struct Caret {
    at: usize,
    all_selected: bool,
}

/// The state of the field that has the focus.
#[derive(Debug, Default)]
pub(super) struct Editing {
    field: Option<Id>,
    caret: Caret,
    undo: Vec<String>,
    redo: Vec<String>,
    /// Where a field lies whose text is to be selected once it has the focus.
    to_select: Option<Rect>,
}

impl Ui {
    /// A field that edits `text` by typing and pasting, up to `limit` characters. The label shows
    /// while it is empty. Ctrl+A selects everything, and Ctrl+Z undoes. On a phone it brings up
    /// the keyboard. Returns whether Enter was pressed.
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
        let mut resting = Editing::default();
        let editing = if active {
            self.editing.enter(user.id, text);
            &mut self.editing
        } else {
            self.editing.field.take_if(|field| *field == user.id);
            &mut resting
        };
        let place = canvas.to_screen(rect);
        if editing.to_select.take_if(|at| *at == place).is_some() {
            editing.caret.all_selected = true;
        }
        editing.caret.at = text.floor_char_boundary(editing.caret.at);
        let scroll =
            |text: &str, at: usize| (style.advance(&text[..at]) - inside.w + theme.scale).max(0);

        match &user.action {
            Some(Action::Click(at)) => {
                let x = at.x - inside.x + scroll(text, editing.caret.at) + theme.scale;
                editing.caret = Caret {
                    at: style.fitting(text, x),
                    all_selected: false,
                };
            }
            Some(action) => editing.apply(text, action, limit),
            None => {}
        }
        let caret = editing.caret;

        theme.draw_frame(canvas, "field", rect);
        theme.draw_focus(canvas, rect, user.focused);
        let line = Rect::around(inside.center(), (inside.w, theme.font.cap_height()));
        let start = line.corner() - (scroll(text, caret.at), 0);
        let mark =
            |x: i32, w: i32| Rect::new(start.x + x, line.y, w, line.h).inset_xy(0, -theme.scale);
        let mut canvas = canvas.clipped(inside.inset_xy(-theme.scale, 0));
        if caret.all_selected {
            canvas.fill(mark(0, style.advance(text)), theme.shade(Color::BLUE));
        }
        if text.is_empty() {
            canvas.text_in(
                label.text,
                inside.offset((theme.scale, 0)),
                theme.rich().color(theme.shade(Color::SLATE)),
            );
        }
        canvas.text(text, start, style);
        if active {
            canvas.fill(
                mark(style.advance(&text[..caret.at]) - theme.scale, theme.scale),
                theme.accent,
            );
        }
        user.action == Some(Action::Press)
    }

    /// Selects all of the text field just drawn, now or when it gets the focus, so that typing
    /// replaces it. Call it once, as the field first shows.
    pub fn select_text(&mut self) {
        self.editing.to_select = self.drawing.widgets.last().map(|widget| widget.rect);
        self.unsettled = true;
    }
}

impl Editing {
    fn enter(&mut self, field: Id, text: &str) {
        if self.field != Some(field) {
            *self = Self {
                field: Some(field),
                to_select: self.to_select,
                ..Self::default()
            };
            self.caret.at = text.len();
        }
    }

    fn apply(&mut self, text: &mut String, action: &Action, limit: usize) {
        let (from, to) = match action {
            Action::Key(Key::Ctrl('z')) => (&mut self.undo, &mut self.redo),
            Action::Key(Key::Ctrl('y') | Key::CtrlShift('z')) => (&mut self.redo, &mut self.undo),
            _ => return self.change(text, action, limit),
        };
        if let Some(restored) = from.pop() {
            to.push(std::mem::replace(text, restored));
            self.caret = Caret {
                at: text.len(),
                all_selected: false,
            };
        }
    }

    fn change(&mut self, text: &mut String, action: &Action, limit: usize) {
        let before = text.clone();
        self.caret.edit(text, action, limit);
        if *text != before {
            if self.undo.len() == UNDO_DEPTH {
                self.undo.remove(0);
            }
            self.undo.push(before);
            self.redo.clear();
        }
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
