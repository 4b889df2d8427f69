//! The round so far, the latest move first.

use super::widgets::{centered, lone_button};
use crate::{
    app::{Scene, Stage},
    kit::Context,
    prelude::*,
    rules::Rules,
    ui::ListState,
};

#[derive(Default)]
pub(in crate::kit) struct Moves {
    list: ListState,
}

impl<R: Rules> Scene<Context<R>> for Moves {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let live = stage.state.at_table.as_ref();
        let moves = live.map(|live| live.moves.as_slice()).unwrap_or_default();
        if self.show(&mut frame.canvas, &mut stage.ui, moves) {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl Moves {
    /// Returns whether the player is done.
    fn show(&mut self, canvas: &mut Canvas<'_>, ui: &mut Ui, moves: &[String]) -> bool {
        let Some(mut area) = ui.popup(canvas, centered(280, 170), "Moves, latest first") else {
            return true;
        };
        let back = lone_button(&mut area, 64);
        area.cut_bottom(4);
        let theme = ui.theme().clone();
        let entered = ui.list(
            canvas,
            area,
            &mut self.list,
            moves.len(),
            |canvas, i, row| {
                canvas.text_in(&moves[moves.len() - 1 - i], row, theme.rich());
            },
        );
        ui.button(canvas, back, "Back") || entered.is_some()
    }
}
