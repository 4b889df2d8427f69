//! The pause menu, and the list of moves.

use super::{Next, Shared, centered, dialogs::Dialog, looks::illustrated, play::Play, row, scores};
use crate::{games::uno::words, prelude::*, ui::ListState};

impl Play {
    pub(super) fn pause_menu(
        &mut self,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
        next: &mut Option<Next>,
    ) -> Option<Dialog> {
        let game = self.game();
        let rules: Vec<&str> = game
            .round()
            .setup()
            .rules()
            .iter()
            .map(|rule| words::house_rule(rule).0)
            .collect();
        let rules = if rules.is_empty() {
            "Classic rules".into()
        } else {
            rules.join(", ")
        };
        let faint = Style::body().color(Color::MIST);
        let (rules_height, table_height) = (
            faint.height(&rules, 138),
            game.players().len() as i32 * 10 + 16,
        );
        let height = (table_height + rules_height).max(88) + 30;
        let mut area = shared
            .ui
            .popup(&mut frame.canvas, centered(240, height), "Paused")?;
        let mut menu = area.cut_left(76);
        area.cut_left(10);
        frame
            .canvas
            .paragraph(&rules, area.cut_bottom(rules_height), faint);
        let heading = match game.target() {
            0 => "A single round".into(),
            target => format!("Round {}, playing to {target}", game.rounds().len()),
        };
        frame.canvas.text_in(&heading, area.cut_top(11), faint);
        scores::totals(game, area, 0, frame, shared);
        let chose = |label| shared.ui.button(&mut frame.canvas, row(&mut menu), label);
        let [resume, moves, options, help, export, leave] = [
            "Resume",
            "Moves so far",
            "Options",
            "How to play",
            "Save replay",
            "Title",
        ]
        .map(chose);
        if export {
            super::export(frame, game);
        }
        *next = leave.then_some(Next::Title);
        match () {
            () if resume => None,
            () if moves => {
                let lines = words::tell(
                    game,
                    game.round().events(),
                    game.sole_viewer(self.stage.viewer),
                );
                let lines = lines.iter().rev().map(|line| illustrated(line)).collect();
                Some(Dialog::Moves(lines, ListState::default()))
            }
            () if options => Some(Dialog::Options),
            () if help => Some(Dialog::Help(0)),
            () => Some(Dialog::Paused),
        }
    }
}

pub fn moves(
    lines: Vec<String>,
    mut list: ListState,
    frame: &mut Frame<'_>,
    shared: &mut Shared,
) -> Dialog {
    let (ui, canvas) = (&mut shared.ui, &mut frame.canvas);
    let Some(mut area) = ui.popup(canvas, centered(250, 170), "Moves, latest first") else {
        return Dialog::Paused;
    };
    let back = area.cut_bottom(13).inset_xy(85, 0);
    area.cut_bottom(4);
    let entered = ui.list(canvas, area, &mut list, lines.len(), |canvas, i, row| {
        canvas.text_in(&lines[i], row, Style::body().rich());
    });
    if ui.button(canvas, back, "Back") || entered.is_some() {
        Dialog::Paused
    } else {
        Dialog::Moves(lines, list)
    }
}
