//! What the person at the ready table asks for, by its cards, its keys and its buttons.

use super::{
    Playable, Selection,
    controls::{Chooser, Chosen, Tool, act_buttons, race_buttons, send_button, tools},
    gestures::{Gestures, Meaning, drop_zone, has_card},
    scene::ReadyScene,
};
use crate::{
    app::Timer,
    input::InputEvent,
    kit::{Intent, Part, Situation, input_for_cards},
    prelude::*,
    rules::Seen,
};
use std::time::Duration;

const REFUSAL_TIME: Duration = Duration::from_millis(2200);

/// The cards and the keys.
impl<R: Playable> ReadyScene<R> {
    pub fn read_presses(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
    ) -> Option<Intent<R::Action>> {
        let input = frame.input;
        let is_carrying = self.board.table.carried().is_some();
        let is_enter = input.fresh_keys().any(|key| key == Key::Enter);
        let by_enter = now.hinted().filter(|_| is_enter && !is_carrying);
        let event = self.update_table(now, frame);
        let is_press =
            |event: &InputEvent| matches!(event, InputEvent::KeyDown(_) | InputEvent::Released(_));
        if self.chooser.is_some() {
            None
        } else if let Some(intent) = Intent::from_keys(input).filter(|_| !is_carrying) {
            Some(intent)
        } else if self.is_dealing && input.events().iter().any(is_press) {
            self.board.table.skip();
            None
        } else if let Some(act) = by_enter {
            self.choose(act, now, frame)
        } else if input.keys().any(|key| key.direction().is_some()) {
            now.hint().map(|_| Intent::DropHint)
        } else {
            self.answer_table(&event?, now, frame)
        }
    }

    fn update_table(
        &mut self,
        now: &Situation<'_, R>,
        frame: &Frame<'_>,
    ) -> Option<Event<Seen<R::Card>>> {
        let drop_of = |act: &R::Action| (*act, drop_zone(&self.board, act));
        let drops: Vec<_> = self.legal.iter().map(drop_of).collect();
        let input = input_for_cards(frame.input, self.is_dealing, now.hint().is_some());
        frame.preferences().apply_to(&mut self.board.table);
        self.board.table.update(&input, frame.dt, |drop| {
            let mut drops = drops.iter();
            drops.any(|(act, zone)| *zone == drop.to && has_card(act, &drop.card))
        })
    }

    fn answer_table(
        &mut self,
        event: &Event<Seen<R::Card>>,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
    ) -> Option<Intent<R::Action>> {
        let mut legal = self.legal.clone();
        // A hint names the pile that a click sends its card to.
        let has_pile = |act: R::Action| {
            act.target
                .is_some_and(|to| self.board.zone_of(to).is_some())
        };
        legal.sort_by_key(|&act| Some(act) != now.hinted() || !has_pile(act));
        let gestures = Gestures {
            board: &self.board,
            legal: &legal,
            usual_verb: self.usual_verb,
        };
        match gestures.read(event)? {
            Meaning::Do(act) => return self.choose(act, now, frame),
            Meaning::Choose(acts) => self.chooser = Some(Chooser::new(acts)),
            Meaning::Try(act) if !self.is_dealing => self.refuse(&act, frame),
            Meaning::Try(_) => {}
        }
        None
    }

    /// Asks for `act`, or for a verb whose cards go together, adds it to those chosen or takes it out.
    fn choose(
        &mut self,
        act: R::Action,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
    ) -> Option<Intent<R::Action>> {
        let Some(selection) = self.selection().filter(|one| one.verb == act.verb) else {
            return Some(Intent::Act(now.view().seat()?, vec![act]));
        };
        if self.selected.contains(&act) {
            self.selected.retain(|other| *other != act);
        } else if self.selected.len() < still_to_choose(selection, now) {
            self.selected.push(act);
        } else {
            self.say_no("That is one too many: put one back first".into(), frame);
            return Some(Intent::DropHint);
        }
        self.refusal = None;
        frame.play(Sound::tick());
        Some(Intent::DropHint)
    }

    fn refuse(&mut self, act: &R::Action, frame: &mut Frame<'_>) {
        let view = &self.board.view;
        let can_act = !self.legal.is_empty();
        let why = match view.refusal(act) {
            Some(why) if can_act => why.to_string(),
            _ if view.seats() == 1 || view.outcome().is_some() => return,
            _ => "It is not your turn".into(),
        };
        // The others' moves wait for a still table, so a shake out of turn would hold them up.
        let shaken = act.card.filter(|_| can_act);
        if let Some((_, seen)) = shaken.and_then(|card| view.find(&card)) {
            self.board.table.shake(&seen);
        }
        self.say_no(why, frame);
    }

    fn say_no(&mut self, why: String, frame: &mut Frame<'_>) {
        self.refusal = Some((why, Timer::start(frame, REFUSAL_TIME)));
        frame.play(Sound::refuse());
    }
}

/// The buttons.
impl<R: Playable> ReadyScene<R> {
    pub fn run_buttons(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>> {
        let seat = now.view().seat();
        if let Some(chooser) = &mut self.chooser {
            let chosen = chooser.show(&mut frame.canvas, ui, now)?;
            self.chooser = None;
            return match chosen {
                Chosen::Act(act) => Some(Intent::Act(seat?, vec![act])),
                Chosen::Cancelled => None,
            };
        }
        let acted = match seat {
            Some(seat) => self
                .run_act_buttons(now, frame, ui)
                .map(|acts| Intent::Act(seat, acts)),
            None => race_buttons(&mut frame.canvas, ui, now),
        };
        acted.or(self.run_tools(now, &mut frame.canvas, ui))
    }

    fn run_act_buttons(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Vec<R::Action>> {
        if let Some(selection) = self.selection() {
            let wanted = still_to_choose(selection, now);
            let sends = send_button(frame, ui, selection.verb, self.selected.len(), wanted);
            return sends.then(|| self.selected.clone());
        }
        let acts = act_buttons(&mut frame.canvas, ui, &self.legal)?;
        if acts.len() == 1 {
            return Some(acts);
        }
        self.chooser = Some(Chooser::new(acts));
        None
    }

    fn run_tools(
        &mut self,
        now: &Situation<'_, R>,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>> {
        let area = self.design.tools;
        if !self.board.table.is_clear_of_lifted(area) {
            return None;
        }
        let has_room = self
            .selection()
            .is_none_or(|one| self.selected.len() < still_to_choose(one, now));
        let can_hint = !self.legal.is_empty() && has_room;
        Some(match tools(canvas, ui, area, now, can_hint)? {
            Tool::Hint => {
                self.refusal = None;
                // Enter is now for following the hint.
                ui.drop_focus();
                Intent::Hint(self.selected.clone())
            }
            Tool::Undo => Intent::Undo,
            Tool::Pause => Intent::Open(Part::Pause),
        })
    }
}

/// How many cards go together now. A match that was left half-way through them has fewer to go.
fn still_to_choose<R: Playable>(selection: Selection, now: &Situation<'_, R>) -> usize {
    let has_verb = |act: &&String| act.split(' ').next() == Some(selection.verb);
    let done = now
        .live
        .own_actions()
        .iter()
        .rev()
        .take_while(has_verb)
        .count();
    selection.count - done % selection.count
}
