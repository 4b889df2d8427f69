//! What the people at the table ask for, by its cards, its keys, its buttons and its dialogs.

use super::{
    LastCardTable, Shown,
    controls::{Command, show_controls},
    dialogs::{Answer, Dialog},
    situation::Now,
    with_icons,
};
use crate::{
    app::Timer,
    games::uno::{self, Action, Phase, Refusal, Seat},
    input::InputEvent,
    kit::{Intent, Part, input_for_cards},
    prelude::*,
};
use std::time::Duration;

const REFUSAL_TIME: Duration = Duration::from_millis(2200);
/// After the time to call runs out, an Enter that was meant for the call does nothing for this long.
const LATE_ENTER: Duration = Duration::from_millis(400);
/// The strip that the viewer's cards lie in.
const HAND: Rect = Rect::new(0, 158, 320, 42);

type Asked = Option<Intent<Action>>;

/// The cards and the keys.
impl LastCardTable {
    pub(super) fn read_presses(&mut self, now: Now<'_>, frame: &mut Frame<'_>) -> Asked {
        let input = frame.input;
        let is_pressed = |key| input.fresh_keys().any(|fresh| fresh == key);
        let is_deliberate =
            |event: &InputEvent| matches!(event, InputEvent::KeyDown(_) | InputEvent::Released(_));
        let steers = |key: Key| key.direction().is_some() || matches!(key, Key::Home | Key::End);
        let is_carrying = self.tableau.table.carried().is_some();
        let by_enter = default_action(now).filter(|_| is_pressed(Key::Enter) && !is_carrying);
        let event = self.update_table(now, frame);
        if self.dialog.is_some() {
            None
        } else if let Some(action) = by_enter {
            self.attempt(now.viewer(), action, now, frame)
        } else if let Some(intent) = Intent::from_keys(input).filter(|_| !is_carrying) {
            Some(intent)
        } else if self.is_dealing && input.events().iter().any(is_deliberate) {
            self.tableau.skip();
            None
        } else if is_pressed(Key::Char('d')) {
            self.draw_card(now, frame)
        } else if let Some(event) = event {
            self.answer_table(event, now, frame)
        } else if now.shell.hint().is_some() && input.keys().any(steers) {
            Some(Intent::DropHint)
        } else {
            self.help_viewer(now, frame)
        }
    }

    /// Gives the table its input, without the presses that skip the deal or answer the prompt.
    pub(super) fn update_table(
        &mut self,
        now: Now<'_>,
        frame: &mut Frame<'_>,
    ) -> Option<Event<Shown>> {
        let is_prompts = now.shell.hint().is_some() || default_action(now).is_some();
        let is_enter_taken = !self.late_enter.is_done(frame)
            || (is_prompts && self.tableau.table.carried().is_none());
        let input = input_for_cards(frame.input, self.is_dealing, is_enter_taken);
        let is_playable = |card| now.round().may_play(now.viewer(), card).is_ok();
        let event = self.tableau.update(&input, frame.dt, is_playable);
        self.is_dealing &= self.tableau.table.is_moving();
        event
    }

    fn answer_table(&mut self, event: Event<Shown>, now: Now<'_>, frame: &mut Frame<'_>) -> Asked {
        let tableau = &self.tableau;
        match event {
            Event::Clicked { card, zone, .. } if zone == tableau.hand() => {
                self.choose(card.card?, now, frame)
            }
            Event::Dropped(drop) | Event::Refused(drop) if drop.to == tableau.discards => {
                self.choose(drop.card.card?, now, frame)
            }
            Event::Clicked { zone, .. } | Event::SlotClicked { zone, .. }
                if zone == tableau.pile =>
            {
                self.draw_card(now, frame)
            }
            _ => None,
        }
    }

    /// Asks for the first colour, and makes a move for the viewer where there is no choice.
    fn help_viewer(&mut self, now: Now<'_>, frame: &Frame<'_>) -> Asked {
        if now.is_reacting() && now.must_call() {
            self.late_enter = Timer::start(frame, LATE_ENTER);
        }
        if !now.is_my_move() || self.tableau.table.is_moving() {
            return None;
        }
        if matches!(now.round().phase(), Phase::Naming(_)) && !now.shell.offered().is_empty() {
            self.dialog = Some(Dialog::FirstColor);
        }
        Some(Intent::Act(now.viewer(), vec![now.forced_action()?]))
    }

    /// Plays a card of the viewer's, or asks for the choice that goes with it.
    fn choose(&mut self, card: uno::Card, now: Now<'_>, frame: &mut Frame<'_>) -> Asked {
        let (round, viewer) = (now.round(), now.viewer());
        let is_playable = round.may_play(viewer, card).is_ok() && now.names().is_person(viewer);
        if is_playable && card.face.suit().is_none() {
            self.dialog = Some(Dialog::Color(card));
        } else if is_playable && round.swaps(viewer, card) {
            self.dialog = Some(Dialog::Swap(card));
        } else if let Some(intent) =
            self.attempt(viewer, Action::Play { card, choice: None }, now, frame)
        {
            return Some(intent);
        } else {
            self.tableau.shake(card);
        }
        None
    }

    /// Drawing also takes a penalty, once there has been time to see it.
    fn draw_card(&mut self, now: Now<'_>, frame: &mut Frame<'_>) -> Asked {
        let is_penalty = matches!(now.round().phase(), Phase::Penalty(_));
        if now.is_hand_hidden() || (is_penalty && self.tableau.table.is_moving()) {
            return None;
        }
        let action = if is_penalty {
            Action::Accept
        } else {
            Action::Draw
        };
        self.attempt(now.viewer(), action, now, frame)
    }

    /// Asks for an action of a person's, or says why it cannot be.
    fn attempt(
        &mut self,
        seat: Seat,
        action: Action,
        now: Now<'_>,
        frame: &mut Frame<'_>,
    ) -> Asked {
        let checked = match now.round().check(seat, action) {
            _ if now.shell.offered().contains(&(seat, action)) => Ok(()),
            _ if !now.names().is_person(seat) => Err(Refusal::NotYourTurn),
            checked => checked,
        };
        if let Err(refusal) = checked {
            self.refuse(&refusal.to_string(), frame);
        }
        checked.ok().map(|()| Intent::Act(seat, vec![action]))
    }

    fn refuse(&mut self, why: &str, frame: &mut Frame<'_>) {
        self.refusal = Some((with_icons(why), Timer::start(frame, REFUSAL_TIME)));
        frame.play(Sound::refuse());
    }
}

/// The buttons and the dialogs.
impl LastCardTable {
    pub(super) fn run_controls(
        &mut self,
        now: Now<'_>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Asked {
        match show_controls(&mut frame.canvas, ui, now, &self.tableau.table)? {
            Command::Act(seat, action) => self.attempt(seat, action, now, frame),
            Command::Pass => Some(Intent::Act(now.viewer(), vec![Action::Decline])),
            Command::JumpIn => self.jump_in(now, frame),
            Command::Hint => {
                self.refusal = None;
                // Enter is now for following the hint.
                ui.drop_focus();
                Some(Intent::Hint(Vec::new()))
            }
            Command::Pause => Some(Intent::Open(Part::Pause)),
        }
    }

    fn jump_in(&mut self, now: Now<'_>, frame: &mut Frame<'_>) -> Asked {
        match now.jumper() {
            None => self.refuse("Nobody here holds its twin", frame),
            Some((_, card)) if !now.is_hand_hidden() => return self.choose(card, now, frame),
            Some((seat, card)) if now.round().swaps(seat, card) => {
                self.dialog = Some(Dialog::JumpSwap(seat, card))
            }
            Some((seat, card)) => {
                return self.attempt(seat, Action::Play { card, choice: None }, now, frame);
            }
        }
        None
    }

    pub(super) fn run_dialog(&mut self, now: Now<'_>, frame: &mut Frame<'_>, ui: &mut Ui) -> Asked {
        let dialog = self.dialog.as_ref()?;
        let answer = dialog.show(&mut frame.canvas, ui, now, &self.tableau.cards.atlas());
        if dialog.needs_hand() {
            self.tableau.table.draw(&mut frame.canvas.clipped(HAND));
        }
        match answer? {
            Answer::Pause => Some(Intent::Open(Part::Pause)),
            Answer::Call(seat) => self.attempt(seat, Action::Call, now, frame),
            Answer::Close => self.dialog.take().and(None),
            Answer::Act(seat, action) => {
                self.dialog = None;
                self.attempt(seat, action, now, frame)
            }
        }
    }
}

/// What Enter does when that is not up to the cursor: the hint, a late call, or the only move there is.
fn default_action(now: Now<'_>) -> Option<Action> {
    let late_call = now.must_call().then_some(Action::Call);
    now.shell.hinted().or(late_call).or(now.formality())
}
