//! The popup that passes a shared screen to the next person.

use super::widgets::{LINE, faint, lone_button};
use crate::{
    app::Timer,
    kit::{Looks, Mood, Names},
    prelude::*,
    rules::Seat,
};
use std::time::Duration;

/// How long the keys must be still before a hand can be shown, so that a press meant for the last
/// turn does not open the next person's cards.
const KEYS_STILL: Duration = Duration::from_millis(800);
const POPUP: Rect = Rect::new(60, 30, 200, 126);
const MOVES_TOLD: usize = 4;

pub(super) enum Answer {
    ShowHand,
    Dismissed,
}

pub(super) struct HandOver {
    pub seat: Seat,
    keys_still: Timer,
}

impl HandOver {
    pub fn new(seat: Seat, frame: &Frame<'_>) -> Self {
        Self {
            seat,
            keys_still: Timer::start(frame, KEYS_STILL),
        }
    }

    pub fn show(
        &mut self,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
        looks: &Looks,
        names: &Names,
        moves: &[String],
    ) -> Option<Answer> {
        let is_ready = self.keys_still.is_done(frame);
        if !is_ready && frame.input.keys().next().is_some() {
            *self = Self::new(self.seat, frame);
        }
        let (canvas, theme) = (&mut frame.canvas, &looks.theme);
        let title = format!("{}'s turn", names.name(self.seat));
        let Some(mut area) = ui.popup(canvas, POPUP, &title) else {
            return Some(Answer::Dismissed);
        };
        let face = looks.cast.portrait(names.portrait(self.seat), Mood::Happy);
        canvas.draw_centered(face, area.cut_top(26).center());
        let warning = theme.style().color(theme.accent).centered();
        canvas.text_in("Everyone else, look away.", area.cut_top(16), warning);

        let style = faint(theme).rich_with(&theme.sprites).centered();
        for line in &moves[moves.len().saturating_sub(MOVES_TOLD)..] {
            canvas.text_in(line, area.cut_top(LINE), style);
        }
        let label = Label::new("Show my cards").enabled(is_ready);
        let shows = ui.button(canvas, lone_button(&mut area, 84), label);
        shows.then_some(Answer::ShowHand)
    }
}
