//! Copying a deckstring, and showing it to be read if the host cannot.

use super::{notice::Notice, widgets};
use crate::{app::Request, input::InputEvent, prelude::*, ui::ListState};

#[derive(Default)]
pub enum Clipboard {
    #[default]
    Idle,
    /// The host has been asked to copy this code.
    Asked(String),
    Failed(String, ListState),
}

impl Clipboard {
    pub fn copy(&mut self, code: String, frame: &mut Frame<'_>) {
        frame.request(Request::Copy(code.clone()));
        *self = Self::Asked(code);
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, ui: &mut Ui, notice: &mut Notice) {
        for event in frame.input.events() {
            match (event, &mut *self) {
                (InputEvent::Copied, Self::Asked(_)) => {
                    notice.show("The code is on the clipboard".into());
                    *self = Self::Idle;
                }
                (InputEvent::CopyFailed, Self::Asked(code)) => {
                    *self = Self::Failed(std::mem::take(code), ListState::default());
                }
                _ => {}
            }
        }
        if let Self::Failed(code, list) = self
            && !show_code(code, list, &mut frame.canvas, ui)
        {
            *self = Self::Idle;
        }
    }
}

/// Returns whether the dialog is still open.
fn show_code(code: &str, list: &mut ListState, canvas: &mut Canvas<'_>, ui: &mut Ui) -> bool {
    let Some(mut area) = widgets::popup(ui, canvas, (260, 112), "Not copied") else {
        return false;
    };
    let theme = ui.theme().clone();
    let words = "The clipboard cannot be used here. This is the code:";
    canvas.text_in(
        words,
        area.cut_top(11 * theme.scale),
        theme.style().centered(),
    );
    let closed = widgets::button(ui, canvas, &mut area, "Close");
    // The title font tells I from l, and O from 0.
    let style = Style::new(&theme.title_font).color(Color::GOLD);
    let rows: Vec<&str> = style.wrap(code, area.w - 20 * theme.scale).collect();
    ui.list(canvas, area, list, rows.len(), |canvas, i, row| {
        canvas.text_in(rows[i], row, style)
    });
    !closed
}
