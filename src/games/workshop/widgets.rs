//! The workshop's popups, rows and lists, measured in the theme's unit.

use crate::{prelude::*, ui::ListState};

pub const ROW: i32 = 13;
pub const GAP: i32 = 3;

/// A popup in the middle of the canvas, with its size in units. `None` once it is dismissed.
pub fn popup(
    ui: &mut Ui,
    canvas: &mut Canvas<'_>,
    (w, h): (i32, i32),
    title: &str,
) -> Option<Rect> {
    let unit = ui.theme().scale;
    let rect = Rect::around(canvas.rect().center(), (w * unit, h * unit));
    ui.popup(canvas, rect, title)
}

/// Cuts a row, and a gap after it, from the top of `area`.
pub fn top_row(ui: &Ui, area: &mut Rect) -> Rect {
    let row = area.cut_top(ROW * ui.theme().scale);
    area.cut_top(GAP * ui.theme().scale);
    row
}

/// Cuts a row, and a gap before it, from the bottom of `area`.
pub fn bottom_row(ui: &Ui, area: &mut Rect) -> Rect {
    let row = area.cut_bottom(ROW * ui.theme().scale);
    area.cut_bottom(GAP * ui.theme().scale);
    row
}

/// A sentence in a list, with an icon of the theme's beside it.
pub struct Remark {
    pub icon: &'static str,
    pub color: Color,
    pub text: String,
}

impl Remark {
    pub fn good(text: impl Into<String>) -> Self {
        Self {
            icon: "check",
            color: Color::CREAM,
            text: text.into(),
        }
    }

    pub fn hint(text: impl Into<String>) -> Self {
        Self {
            icon: "bulb",
            color: Color::CREAM,
            text: text.into(),
        }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self {
            icon: "warning",
            color: Color::GOLD,
            text: text.into(),
        }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self {
            icon: "cross",
            color: Color::ROSE,
            text: text.into(),
        }
    }
}

/// Lists remarks, wrapped to fit, and returns the number of the one that is selected.
pub fn remarks(
    ui: &mut Ui,
    canvas: &mut Canvas<'_>,
    area: Rect,
    list: &mut ListState,
    remarks: &[Remark],
) -> usize {
    let theme = ui.theme().clone();
    let icon_width = 11 * theme.scale;
    let width = area.w - icon_width - 20 * theme.scale;
    let mut rows: Vec<(usize, &str)> = Vec::new();
    for (number, remark) in remarks.iter().enumerate() {
        rows.extend(
            theme
                .style()
                .wrap(&remark.text, width)
                .map(|row| (number, row)),
        );
    }
    ui.list(canvas, area, list, rows.len(), |canvas, i, mut rect| {
        let (number, text) = rows[i];
        let icon = rect.cut_left(icon_width);
        if i == 0 || rows[i - 1].0 != number {
            canvas.text_in(
                &format!("{{:{}}}", remarks[number].icon),
                icon,
                theme.rich(),
            );
        }
        canvas.text_in(text, rect, theme.style().color(remarks[number].color));
    });
    rows.get(list.selected()).map_or(0, |&(number, _)| number)
}

/// A field for a deck's name, whose text is selected when it is asked to take the keys.
pub struct NameField {
    pub text: String,
    wants_focus: bool,
}

impl NameField {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            wants_focus: false,
        }
    }

    /// One that typing will replace.
    pub fn selected(text: &str) -> Self {
        Self {
            text: text.into(),
            wants_focus: true,
        }
    }

    pub fn name(&self) -> Option<&str> {
        Some(self.text.trim()).filter(|name| !name.is_empty())
    }

    /// Returns whether Enter was pressed.
    pub fn frame(&mut self, ui: &mut Ui, canvas: &mut Canvas<'_>, rect: Rect) -> bool {
        let entered = ui.text_field(
            canvas,
            rect,
            "Name",
            &mut self.text,
            crate::deck::Shelf::MAX_NAME,
        );
        if std::mem::take(&mut self.wants_focus) {
            ui.focus_by_default();
            ui.take_focus();
            ui.select_text();
        }
        entered
    }
}
