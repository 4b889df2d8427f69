//! The line that says what is going on at the ready table.

use super::{Acting, scene::ReadyScene};
use crate::{
    kit::{Advice, Situation, Tone},
    prelude::*,
    rules::Act,
    text::{capitalised, escape},
};

/// How far it rises to be clear of a card that a finger has lifted.
const RAISED: i32 = 20;
const WIDEST_IN_A_PATIENCE: i32 = 310;

impl<R: Acting> ReadyScene<R> {
    /// Draws it in its place, or else above the `choices` that have taken that.
    pub fn draw_prompt(
        &self,
        now: &Situation<'_, R>,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        choices: Option<Rect>,
    ) {
        let (text, tone) = self.prompt(now);
        let (table, controls) = (&self.board.table, self.board.controls);
        if text.is_empty() || table.carried().is_some() {
            return;
        }
        let looks = now.looks();
        let mut center = controls.prompt() - (0, RAISED * i32::from(table.lifted().is_some()));
        center.y = choices.map_or(center.y, |choices| center.y.min(choices.y - 9));
        let plate = match controls.is_patience {
            true => Rect::around(
                center,
                (
                    (looks.theme.rich().width(&text) + 12).min(WIDEST_IN_A_PATIENCE),
                    13,
                ),
            ),
            false => looks.prompt_plate(&text, center),
        };
        if table.lifted().is_some() || choices.is_some() {
            // It lies over the piles now, which a tap on its words must not reach.
            ui.panel(canvas, plate);
        }
        looks.draw_prompt(canvas, plate, &text, tone);
        if let Some(race) = now.race() {
            race.draw_under(plate, canvas, ui);
        }
    }

    /// What it says, as markup.
    fn prompt(&self, now: &Situation<'_, R>) -> (String, Tone) {
        let view = &self.board.view;
        let is_solo = view.seats() == 1;
        let advice = |act: &R::Action| escape(&self.design.advice(act, view, now.names()));
        if let Some(first) = self
            .picking
            .as_ref()
            .and_then(|picking| picking.acts.first())
        {
            let is_one_verb = self
                .picking
                .iter()
                .flat_map(|picking| &picking.acts)
                .all(|act| act.verb == first.verb);
            let mut begun = Act::new(if is_one_verb { first.verb } else { "use" });
            begun.card = first.card;
            return (format!("{}…", capitalised(&advice(&begun))), Tone::Asking);
        }
        let is_shown = |tone| tone == Tone::Refusing || now.hint().is_none();
        if let Some(notice) = self.notice.as_ref().filter(|notice| is_shown(notice.tone)) {
            return (notice.text.clone(), notice.tone);
        }
        match (now.hint(), view.seat().zip(self.design.prompt.as_ref())) {
            (Some(Advice::Thinking), _) => ("{:bulb} Thinking…".into(), Tone::Asking),
            (Some(Advice::Do(act)), _) => {
                (format!("{{:bulb}} Hint: {}", advice(&act)), Tone::Asking)
            }
            _ if self.legal.is_empty() && now.race().is_some() => ("Quick!".into(), Tone::Asking),
            _ if self.legal.is_empty() => {
                let latest = now.moves().last().filter(|_| !is_solo);
                (latest.cloned().unwrap_or_default(), Tone::Telling)
            }
            (None, Some((seat, prompt))) => (prompt(view.state(), seat), Tone::Asking),
            (None, None)
                if self
                    .legal
                    .iter()
                    .all(|act| act.card.is_none() && act.verb == self.legal[0].verb) =>
            {
                (
                    format!("Your turn to {}", advice(&Act::new(self.legal[0].verb))),
                    Tone::Asking,
                )
            }
            (None, None) => (if is_solo { "" } else { "Your turn" }.into(), Tone::Asking),
        }
    }
}
