//! Copying a deckstring, and showing it to be read if the host cannot.

use super::{
    shared::{Shared, Stage},
    widgets,
};
use crate::{
    app::{Request, Scene},
    input::InputEvent,
    prelude::*,
    ui::ListState,
};

pub fn copy(code: String, frame: &mut Frame<'_>, stage: &mut Stage) {
    frame.request(Request::Copy(code.clone()));
    stage.state.copying = Some(code);
}

/// Passes on the host's answer to a [`copy`], if it came in this frame.
pub fn follow(input: &Input, stage: &mut Stage) {
    let has = |event| input.events().contains(&event);
    let is_copied = has(InputEvent::Copied);
    let is_answered = is_copied || has(InputEvent::CopyFailed);
    match stage.state.copying.take_if(|_| is_answered) {
        Some(_) if is_copied => stage.notify("The code is on the clipboard"),
        Some(code) => stage.push(NotCopied {
            code,
            list: ListState::default(),
        }),
        None => {}
    }
}

struct NotCopied {
    code: String,
    list: ListState,
}

impl Scene<Shared> for NotCopied {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let ui = &mut stage.ui;
        let canvas = &mut frame.canvas;
        let Some(mut area) = widgets::popup(ui, canvas, (260, 112), "Not copied") else {
            return stage.pop();
        };
        let theme = ui.theme().clone();
        let words = "The clipboard cannot be used here. This is the code:";
        let heading = area.cut_top(11 * theme.scale);
        canvas.text_in(words, heading, theme.style().centered());
        let closes = ui.button(canvas, widgets::bottom_row(ui, &mut area), "Close");
        // The title font tells I from l, and O from 0.
        let style = Style::new(&theme.title_font).color(Color::GOLD);
        let rows: Vec<&str> = style.wrap(&self.code, area.w - 20 * theme.scale).collect();
        ui.list(
            canvas,
            area,
            &mut self.list,
            rows.len(),
            |canvas, i, row| canvas.text_in(rows[i], row, style),
        );
        if closes {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
