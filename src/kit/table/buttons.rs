//! What the person at the ready table asks for by its buttons, and how the rest of a move is asked for.

use super::{
    Acting, Places,
    aim::{aim, targets_of},
    choices::{Choices, Picked},
    controls::{Tool, act_buttons, race_buttons, send_button, tools},
    inspector::open_piles,
    presses::still_to_choose,
    scene::ReadyScene,
};
use crate::{
    kit::{Intent, Part, Situation},
    prelude::*,
    rules::Hideable,
};

impl<R: Acting> ReadyScene<R> {
    /// Draws the prompt and the buttons, or whichever question has taken their place.
    pub fn run_buttons(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>> {
        if let Some(inspector) = &mut self.inspector {
            if !inspector.show(&mut frame.canvas, ui, &self.design, now) {
                self.inspector = None;
            }
            return None;
        }
        if self.picking.is_some() {
            return match self.ask_for_the_rest(now, frame, ui)? {
                Picked::Acts(acts) => self.narrow_to(acts, now, frame),
                Picked::Cancelled => self.picking.take().and(None),
            };
        }
        let acted = self.run_act_buttons(now, frame, ui);
        let canvas = &mut frame.canvas;
        acted
            .or(self.run_tools(now, canvas, ui))
            .or(self.run_hand_tools(canvas, ui))
    }

    /// Asks which of the acts that are being picked among is meant: by aiming if it can, and else by buttons.
    fn ask_for_the_rest(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Picked<R>> {
        let picking = self.picking.as_ref()?;
        let controls = self.board.controls;
        let targets = targets_of(&self.board, &picking.acts);
        if let Some(targets) = targets.filter(|targets| targets.len() > 1 || picking.is_dragged) {
            let card = picking.acts[0]
                .card
                .and_then(|card| Places(&self.board).of_card(card));
            let from = card.unwrap_or(controls.act_button());
            self.draw_prompt(now, &mut frame.canvas, ui, None);
            let from = Point::new(from.center().x, from.y + 2);
            return aim(frame, ui, now, (from, &targets), picking.is_dragged);
        }
        let choices = Choices::new(&self.board, now, &picking.acts).with_cancel();
        let (canvas, area) = (&mut frame.canvas, choices.area(controls.choices(), ui));
        self.draw_prompt(now, canvas, ui, Some(area));
        if !ui.bare_popup(canvas, area.inset(-4), "choices") {
            return Some(Picked::Cancelled);
        }
        choices.show(
            canvas,
            ui,
            controls.choices(),
            now.hinted(),
            &mut self.choice_state,
        )
    }

    /// The prompt, and the buttons for the acts that need no card.
    fn run_act_buttons(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>> {
        let controls = self.board.controls;
        let (row, side) = (controls.choices(), controls.act_button());
        let acts: Vec<_> = self
            .legal
            .iter()
            .copied()
            .filter(|act| act.card.is_none())
            .collect();
        let choices = Choices::new(&self.board, now, &acts);
        let is_in_row = !choices.fit_at_the_side() && self.selection().is_none();
        let table = &self.board.table;
        let area = Some(choices.area(row, ui));
        let area = area.filter(|&area| {
            is_in_row && table.is_clear_of_lifted(area) && table.carried().is_none()
        });
        self.draw_prompt(now, &mut frame.canvas, ui, area);

        let Some(seat) = now.view().seat() else {
            return race_buttons(&mut frame.canvas, ui, side, now);
        };
        if let Some(selection) = self.selection() {
            let wanted = still_to_choose(selection, now);
            let sends = send_button(frame, ui, side, selection.verb, self.selected.len(), wanted);
            return sends.then(|| Intent::Act(seat, self.selected.clone()));
        }
        let acts = match area {
            None if is_in_row => None,
            None => act_buttons(&mut frame.canvas, ui, side, &choices.entries),
            Some(_) => {
                match choices.show(
                    &mut frame.canvas,
                    ui,
                    row,
                    now.hinted(),
                    &mut self.choice_state,
                )? {
                    Picked::Acts(acts) => Some(acts),
                    Picked::Cancelled => None,
                }
            }
        }?;
        // The keys go back to the cards.
        ui.drop_focus();
        self.narrow_to(acts, now, frame)
    }

    fn run_tools(
        &mut self,
        now: &Situation<'_, R>,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>> {
        let area = self.tools();
        if !self.board.table.is_clear_of_lifted(area) {
            return None;
        }
        let has_room = self
            .selection()
            .is_none_or(|one| self.selected.len() < still_to_choose(one, now));
        let can_hint = !self.legal.is_empty() && has_room;
        Some(match tools(canvas, ui, area, now, can_hint)? {
            Tool::Hint => {
                self.notice = None;
                // Enter is now for following the hint.
                ui.drop_focus();
                Intent::Hint(self.selected.clone())
            }
            Tool::Undo => Intent::Undo,
            Tool::Pause => Intent::Open(Part::Pause),
        })
    }

    /// The small buttons at the ends of the hand, each while it has a use: to sort it again, and to look closer.
    fn run_hand_tools(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>> {
        let controls = self.board.controls;
        if controls.is_patience || self.board.table.lifted().is_some() {
            return None;
        }
        let has_text = open_piles(&self.board.view)
            .filter_map(|pile| pile.cards.last()?.card)
            .any(|card| !card.text().is_empty());
        if has_text || self.buried_pile().is_some() {
            let is_pressed = ui.button(
                canvas,
                controls.look_button(),
                Label::new("{:search}").id("Look"),
            );
            ui.tooltip("Look through the cards (L)");
            if is_pressed {
                self.look_through_piles();
            }
        }
        let label = Label::new("Sort").shortcut(Key::Char('o'));
        let is_arranged = !self.board.arranged.is_empty();
        (is_arranged && ui.button(canvas, controls.sort_button(), label))
            .then(|| self.arrange(Vec::new()))
    }
}
