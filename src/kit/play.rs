//! A match being played. It draws from one seat's view, which catches up a beat at a time.

use super::{
    Context, Part, Playable, Wish,
    board::Board,
    context::fresh_seed,
    controls::{Chooser, Chosen, HandOver, Handed, Tool, act_buttons, send_button, tools},
    gestures::{Gestures, Intent, drop_zone, for_the_table, has_card, mark_cards},
    scores::celebrate,
    sitting::Sitting,
    words::spoken,
};
use crate::{
    app::{Scene, Stage, Timer},
    input::InputEvent,
    prelude::*,
    rules::{Hint, Seat, Seen},
    text::escape,
};
use std::time::Duration;

/// How long a bot's move is left in sight, and anything that the rules have told.
const AFTER_A_MOVE: Duration = Duration::from_millis(300);
const AFTER_NEWS: Duration = Duration::from_millis(900);
const REFUSAL_TIME: Duration = Duration::from_millis(2200);

enum Dialog<C> {
    Choose(Chooser<C>),
    HandOver(HandOver),
}

pub(super) struct Play<R: Playable> {
    sitting: Sitting<R>,
    board: Board<R>,
    /// What the viewer may do, once the table has caught up.
    legal: Vec<R::Action>,
    /// The acts that are waiting to be sent together.
    selected: Vec<R::Action>,
    usual_verb: &'static str,
    dialog: Option<Dialog<R::Card>>,
    hint: Option<Hint<R>>,
    /// The latest news, and why the last thing tried was refused.
    caption: String,
    refusal: Option<(String, Timer)>,
    is_dealing: bool,
    /// The revision of the match whose end has had its sound and confetti.
    celebrated: u64,
}

impl<R: Playable> Scene<Context<R>> for Play<R> {
    fn enter(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(wish) = stage.result() {
            self.grant(wish, frame, stage);
        }
    }

    fn update(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let input = frame.input;
        let is_pressed = |key| input.fresh_keys().any(|fresh| fresh == key);
        let is_carrying = self.board.table.carried().is_some();
        let hinted = self.hint.as_ref().and_then(Hint::action).copied();
        let by_enter = hinted.filter(|_| is_pressed(Key::Enter) && !is_carrying);
        let event = self.update_table(frame);
        if self.dialog.is_some() {
            return;
        }
        let is_press =
            |event: &InputEvent| matches!(event, InputEvent::KeyDown(_) | InputEvent::Released(_));
        if is_pressed(Key::Escape) && !is_carrying {
            self.open(Part::Pause, stage);
        } else if is_pressed(Key::F(1)) {
            self.open(Part::Help, stage);
        } else if input.key_pressed(Key::Ctrl('z')) {
            self.undo(stage);
        } else if self.is_dealing && input.events().iter().any(is_press) {
            self.board.table.skip();
        } else if let Some(act) = by_enter {
            self.choose(act, frame, &mut stage.state);
        } else if input.keys().any(|key| key.direction().is_some()) {
            self.hint = None;
        } else if let Some(event) = event {
            self.answer_table(&event, frame, stage);
        }
        self.carry_on(frame, stage);
        if self.is_dealing && !self.board.table.is_moving() {
            self.is_dealing = false;
            self.refresh();
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let hinted = self.hint.as_ref().and_then(Hint::action).copied();
        let chosen: Vec<_> = self.selected.iter().copied().chain(hinted).collect();
        mark_cards(&mut self.board, &self.legal, &chosen);
        self.board.draw(frame, &self.sitting.names);
        self.refusal.take_if(|(_, timer)| timer.is_done(frame));
        if frame.is_covered() {
            return;
        }
        let (text, look) = self.prompt(&stage.state);
        self.board.draw_prompt(&mut frame.canvas, &text, look);
        if self.dialog.is_some() {
            self.run_dialog(frame, stage, hinted);
        } else {
            self.run_buttons(frame, stage);
        }
        self.sitting.save(&mut stage.saves);
        let is_thinking = self
            .hint
            .as_ref()
            .is_some_and(|hint| hint.action().is_none());
        let is_waiting = self.dialog.is_some() || (!self.legal.is_empty() && !is_thinking);
        frame.keep_pace(Pace::busy_if(!is_waiting));
    }
}

/// What is shown.
impl<R: Playable> Play<R> {
    pub fn new(sitting: Sitting<R>, context: &mut Context<R>) -> Self {
        let bottom = sitting.people().next().unwrap_or(Seat(0));
        let view = sitting.game.view(sitting.names.only_person);
        let is_fresh = view.moves() == 0;
        context.moves.clear();
        let mut play = Self {
            board: Board::new(&context.design, view, bottom),
            sitting,
            legal: Vec::new(),
            selected: Vec::new(),
            usual_verb: "play",
            dialog: None,
            hint: None,
            caption: String::new(),
            refusal: None,
            is_dealing: false,
            celebrated: 0,
        };
        if is_fresh {
            play.show_deal();
        }
        play.refresh();
        play
    }

    fn viewer(&self) -> Option<Seat> {
        self.board.view.seat()
    }

    fn show_deal(&mut self) {
        self.board
            .deal(self.sitting.game.view(self.sitting.names.only_person));
        self.is_dealing = true;
        self.caption.clear();
    }

    /// Forgets all that hung on the last view, and notes what can be done in this one.
    fn refresh(&mut self) {
        self.selected.clear();
        self.hint = None;
        self.refusal = None;
        self.legal.clear();
        if self.sitting.beats.is_empty() && !self.is_dealing {
            self.legal = self.board.view.legal();
        }
        if let Some(act) = self.legal.iter().find(|act| act.card.is_some()).copied() {
            self.usual_verb = act.verb;
            self.point_at(&act);
        }
    }

    fn point_at(&mut self, act: &R::Action) {
        if let Some((_, seen)) = act.card.and_then(|card| self.board.view.find(&card)) {
            self.board.table.point_at(&seen);
        }
    }

    fn show_next_beat(&mut self, frame: &mut Frame<'_>, context: &mut Context<R>) {
        let Some(beat) = self.sitting.beats.pop_front() else {
            return;
        };
        // On a shared screen the words stay behind for the next person, so they are a bystander's.
        let names = &self.sitting.names;
        let sentences = beat.sentences(names, names.only_person);
        let view = beat.step.view(self.viewer());
        let is_public = self.board.would_change_faces(&view);
        let is_bots = beat
            .moved
            .is_some_and(|(seat, _)| Some(seat) != self.viewer());
        self.board.show(view);
        if !beat.step.lines().is_empty() {
            self.board.table.hold(AFTER_NEWS);
        } else if is_bots && is_public {
            self.board.table.hold(AFTER_A_MOVE);
        }
        match beat.moved {
            Some((_, act)) if act.card.is_some() => frame.play(Sound::play()),
            _ => frame.play(Sound::draw()),
        }
        if let Some(last) = sentences.last() {
            self.caption = escape(last);
        }
        context.moves.extend(sentences);
        self.refresh();
    }

    /// The words, as markup, and the frame to put them in.
    fn prompt(&self, context: &Context<R>) -> (String, &'static str) {
        let view = &self.board.view;
        let is_solo = view.seats() == 1;
        if let Some((why, _)) = &self.refusal {
            return (escape(why), "button-hot");
        }
        if let Some(hint) = &self.hint {
            let advice = hint.action().map(|act| escape(&spoken(act, true)));
            let text = advice.map_or("Thinking…".into(), |advice| format!("Hint: {advice}"));
            return (format!("{{:bulb}} {text}"), "panel-lit");
        }
        match (self.viewer(), &context.design.prompt) {
            _ if self.legal.is_empty() && is_solo => (String::new(), "panel"),
            _ if self.legal.is_empty() => (self.caption.clone(), "panel"),
            (Some(seat), Some(prompt)) => (prompt(view.state(), seat), "panel-lit"),
            _ => (if is_solo { "" } else { "Your turn" }.into(), "panel-lit"),
        }
    }
}

/// What people do.
impl<R: Playable> Play<R> {
    fn update_table(&mut self, frame: &Frame<'_>) -> Option<Event<Seen<R::Card>>> {
        let drop_of = |act: &R::Action| (*act, drop_zone(&self.board, act));
        let drops: Vec<_> = self.legal.iter().map(drop_of).collect();
        let input = for_the_table(frame.input, self.is_dealing, self.hint.is_some());
        self.board.table.update(&input, frame.dt, |drop| {
            drops
                .iter()
                .any(|(act, zone)| *zone == drop.to && has_card(act, &drop.card))
        })
    }

    fn answer_table(
        &mut self,
        event: &Event<Seen<R::Card>>,
        frame: &mut Frame<'_>,
        stage: &mut Stage<Context<R>>,
    ) {
        let mut legal = self.legal.clone();
        // A hint names the pile that a click sends its card to.
        let hinted = self.hint.as_ref().and_then(Hint::action);
        legal.sort_by_key(|act| {
            Some(act) != hinted || act.target.is_none_or(|to| self.board.zone_of(to).is_none())
        });
        let gestures = Gestures {
            board: &self.board,
            legal: &legal,
            usual_verb: self.usual_verb,
        };
        match gestures.read(event) {
            Some(Intent::Do(act)) => self.choose(act, frame, &mut stage.state),
            Some(Intent::Choose(acts)) => self.dialog = Some(Dialog::Choose(Chooser::new(acts))),
            Some(Intent::Try(act)) if !self.is_dealing => self.refuse(&act, frame),
            _ => {}
        }
    }

    /// Does `act`, or for a verb whose cards go together, adds it to those chosen or takes it out.
    fn choose(&mut self, act: R::Action, frame: &mut Frame<'_>, context: &mut Context<R>) {
        let Some((_, count)) = context
            .design
            .selection
            .filter(|(verb, _)| *verb == act.verb)
        else {
            return self.send(&[act], frame, context);
        };
        if self.selected.contains(&act) {
            self.selected.retain(|other| *other != act);
        } else {
            self.selected.push(act);
            self.selected
                .drain(..self.selected.len().saturating_sub(count));
        }
        self.hint = None;
        frame.play(Sound::tick());
    }

    fn send(&mut self, acts: &[R::Action], frame: &mut Frame<'_>, context: &mut Context<R>) {
        let Some(seat) = self.viewer() else {
            return;
        };
        for (&act, number) in acts.iter().zip(1..) {
            if let Err(why) = self.sitting.act(seat, act) {
                self.refusal = Some((why.to_string(), Timer::start(frame, REFUSAL_TIME)));
                return;
            }
            self.show_next_beat(frame, context);
            while number < acts.len() && !self.sitting.beats.is_empty() {
                self.show_next_beat(frame, context);
            }
        }
    }

    fn refuse(&mut self, act: &R::Action, frame: &mut Frame<'_>) {
        let view = &self.board.view;
        let why = match view.refusal(act) {
            Some(why) if !self.legal.is_empty() => why.to_string(),
            _ if view.seats() == 1 || view.outcome().is_some() => return,
            _ => "It is not your turn".into(),
        };
        if let Some((_, seen)) = act.card.and_then(|card| view.find(&card)) {
            self.board.table.shake(&seen);
        }
        self.refusal = Some((why, Timer::start(frame, REFUSAL_TIME)));
        frame.play(Sound::refuse());
    }

    fn run_buttons(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let design = stage.state.design.clone();
        let is_offered = |&(verb, _): &(&str, usize)| self.legal.iter().any(|act| act.verb == verb);
        if let Some((verb, count)) = design.selection.filter(is_offered) {
            // A match that was saved half-way through them has fewer to go.
            let sent = self.sitting.done_in_a_row(self.viewer(), verb);
            let is_ready = self.selected.len() == count - sent % count;
            if send_button(&mut frame.canvas, &mut stage.ui, verb, is_ready) {
                self.send(&self.selected.clone(), frame, &mut stage.state);
            }
        } else if let Some(acts) = act_buttons(&mut frame.canvas, &mut stage.ui, &self.legal) {
            match acts[..] {
                [act] => self.send(&[act], frame, &mut stage.state),
                _ => self.dialog = Some(Dialog::Choose(Chooser::new(acts))),
            }
        }
        let only_person = self.sitting.names.only_person;
        let is_enabled = |tool| match tool {
            Tool::Hint => !self.legal.is_empty(),
            Tool::Undo => only_person.is_some_and(|seat| self.sitting.game.can_undo(seat)),
            Tool::Pause => true,
        };
        match tools::<R>(&mut frame.canvas, &mut stage.ui, design.tools, is_enabled) {
            Some(Tool::Hint) => {
                self.hint = self
                    .viewer()
                    .and_then(|seat| self.sitting.hint(seat, &self.selected));
                self.refusal = None;
                stage.ui.drop_focus();
            }
            Some(Tool::Undo) => self.undo(stage),
            Some(Tool::Pause) => self.open(Part::Pause, stage),
            None => {}
        }
    }

    fn run_dialog(
        &mut self,
        frame: &mut Frame<'_>,
        stage: &mut Stage<Context<R>>,
        hinted: Option<R::Action>,
    ) {
        match self.dialog.take() {
            Some(Dialog::Choose(mut chooser)) => {
                match chooser.show(&mut frame.canvas, &mut stage.ui, hinted.as_ref()) {
                    Some(Chosen::Act(act)) => self.send(&[act], frame, &mut stage.state),
                    Some(Chosen::Cancelled) => {}
                    None => self.dialog = Some(Dialog::Choose(chooser)),
                }
            }
            Some(Dialog::HandOver(mut hand_over)) => {
                let seat = hand_over.seat;
                let name = self.sitting.names.of(seat);
                match hand_over.show(frame, &mut stage.ui, &stage.state.design, name) {
                    Some(Handed::Ready) => {
                        self.board.show(self.sitting.game.view(Some(seat)));
                        self.refresh();
                    }
                    Some(Handed::Dismissed) => self.open(Part::Pause, stage),
                    None => self.dialog = Some(Dialog::HandOver(hand_over)),
                }
            }
            None => {}
        }
    }

    fn undo(&mut self, stage: &mut Stage<Context<R>>) {
        if self.sitting.undo() {
            self.board.show(self.sitting.game.view(self.viewer()));
            self.caption.clear();
            stage.state.moves.push("The move was taken back".into());
            self.refresh();
        }
    }

    fn open(&mut self, part: Part, stage: &mut Stage<Context<R>>) {
        if self.sitting.is_shared() && self.sitting.beats.is_empty() {
            self.board.show(self.sitting.game.view(None));
            self.refresh();
        }
        self.sitting.save(&mut stage.saves);
        stage.state.standings = self.sitting.standings();
        Context::open(stage, part);
    }

    fn grant(&mut self, wish: Wish, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let context = &mut stage.state;
        let seed = match wish {
            Wish::NewMatch => fresh_seed(&context.design, &mut context.seeds),
            Wish::Restart => self.sitting.game.setup().seed,
            Wish::NextRound => return self.next_round(frame, stage),
            Wish::Undo => return self.undo(stage),
            Wish::SaveReplay => return self.sitting.export(frame),
            Wish::Leave => return stage.pop(),
            Wish::Continue => return,
        };
        match self.sitting.rematch(seed) {
            Ok(sitting) => {
                let play = Self::new(sitting, context);
                stage.replace(play);
            }
            Err(why) => stage.notify(why.to_string()),
        }
    }

    fn next_round(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if self.sitting.game.deal_next() {
            stage.effects.clear();
            stage.state.moves.clear();
            self.show_deal();
            self.refresh();
            frame.play(Sound::deal());
        }
    }
}

/// What happens by itself.
impl<R: Playable> Play<R> {
    fn carry_on(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let is_still = !self.board.table.is_moving();
        if !self.sitting.beats.is_empty() {
            if is_still {
                self.show_next_beat(frame, &mut stage.state);
            }
        } else if self.sitting.game.outcome().is_some() {
            if is_still {
                self.end_round(frame, stage);
            }
        } else if let Some(person) = self.sitting.awaited(self.viewer()) {
            if Some(person) == self.viewer() {
                self.work_on_hint();
            } else if is_still {
                self.hand_over(person, frame);
            }
        } else {
            self.move_bot(is_still, frame, stage);
        }
    }

    fn work_on_hint(&mut self) {
        if let Some(hint) = &mut self.hint
            && hint.think()
            && let Some(act) = hint.action().copied()
        {
            self.point_at(&act);
        }
    }

    fn hand_over(&mut self, person: Seat, frame: &Frame<'_>) {
        let for_all = self.sitting.game.view(None);
        let own = self.sitting.game.view(Some(person));
        if own.piles() == for_all.piles() {
            self.board.turn_to(person, own);
        } else {
            self.board.turn_to(person, for_all);
            self.dialog = Some(Dialog::HandOver(HandOver::new(person, frame)));
        }
        self.refresh();
    }

    fn move_bot(&mut self, is_still: bool, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if self.sitting.is_shared() && self.viewer().is_some() && is_still {
            self.board.show(self.sitting.game.view(None));
        }
        let Some((seat, act)) = self.sitting.think().filter(|_| is_still) else {
            return;
        };
        match self.sitting.act(seat, act) {
            Ok(()) => self.show_next_beat(frame, &mut stage.state),
            Err(why) => {
                stage.notify(format!("A bot's `{act}` was refused: {why}"));
                self.open(Part::Pause, stage);
            }
        }
    }

    fn end_round(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.open(Part::Scores, stage);
        let revision = self.sitting.game.revision();
        if std::mem::replace(&mut self.celebrated, revision) != revision {
            celebrate(frame, stage, self.sitting.people());
        }
    }
}
