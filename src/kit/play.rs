//! A match being played on this machine. The desk catches up with it a beat at a time.

use super::{
    Context, Part, Playable, Wish,
    context::fresh_seed,
    controls::{HandOver, Handed, Tool, tools},
    desk::{Desk, Showing, Want},
    scores::celebrate,
    sitting::Sitting,
};
use crate::{
    app::{Scene, Stage},
    prelude::*,
    rules::Seat,
};

pub(super) struct Play<R: Playable> {
    sitting: Sitting<R>,
    desk: Desk<R>,
    hand_over: Option<HandOver>,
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
        let want = self.desk.update(frame);
        if self.hand_over.is_some() || self.desk.is_choosing() {
            return;
        }
        if let Some(want) = want {
            self.serve(want, frame, stage);
        }
        self.carry_on(frame, stage);
        self.desk.offer(self.sitting.beats.is_empty());
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.desk.draw(frame, &self.sitting.names);
        if frame.is_covered() {
            return;
        }
        if self.hand_over.is_some() {
            self.run_hand_over(frame, stage);
        } else {
            self.run_buttons(frame, stage);
        }
        self.sitting.save(&mut stage.saves);
        let is_waiting = self.hand_over.is_some() || self.desk.is_waiting();
        frame.keep_pace(Pace::busy_if(!is_waiting));
    }
}

/// What is shown.
impl<R: Playable> Play<R> {
    pub fn new(sitting: Sitting<R>, context: &mut Context<R>) -> Self {
        let bottom = sitting.people().next().unwrap_or(Seat(0));
        let view = sitting.game.view(sitting.names.only_person);
        let mut desk = Desk::new(&context.design, view.clone(), bottom);
        if view.moves() == 0 {
            desk.deal(view);
        }
        context.moves.clear();
        let mut play = Self {
            sitting,
            desk,
            hand_over: None,
            celebrated: 0,
        };
        play.refresh();
        play
    }

    /// Forgets all that hung on the last view, and notes what can be done in this one.
    fn refresh(&mut self) {
        self.desk.start_afresh();
        self.desk.offer(self.sitting.beats.is_empty());
    }

    fn show_from(&mut self, seat: Option<Seat>) {
        self.desk.board.show(self.sitting.game.view(seat));
        self.refresh();
    }

    fn show_next_beat(&mut self, frame: &mut Frame<'_>, context: &mut Context<R>) {
        let Some(beat) = self.sitting.beats.pop_front() else {
            return;
        };
        // On a shared screen the words stay behind for the next person, so they are a bystander's.
        let names = &self.sitting.names;
        let step = Showing {
            view: beat.step.view(self.desk.viewer()),
            sentences: beat.sentences(names, names.only_person),
            moved: beat.moved.map(|(seat, act)| (seat, act.card.is_some())),
            is_news: !beat.step.lines().is_empty(),
        };
        self.desk.show(step, frame, &mut context.moves);
        self.refresh();
    }
}

/// What people do.
impl<R: Playable> Play<R> {
    fn serve(
        &mut self,
        want: Want<R::Action>,
        frame: &mut Frame<'_>,
        stage: &mut Stage<Context<R>>,
    ) {
        match want {
            Want::Acts(acts) => self.send(&acts, frame, &mut stage.state),
            Want::Undo => self.undo(stage),
            Want::Open(part) => self.open(part, stage),
        }
    }

    fn send(&mut self, acts: &[R::Action], frame: &mut Frame<'_>, context: &mut Context<R>) {
        let Some(seat) = self.desk.viewer() else {
            return;
        };
        for (&act, number) in acts.iter().zip(1..) {
            if let Err(why) = self.sitting.act(seat, act) {
                return self.desk.say_no(why.to_string(), frame);
            }
            self.show_next_beat(frame, context);
            while number < acts.len() && !self.sitting.beats.is_empty() {
                self.show_next_beat(frame, context);
            }
        }
    }

    fn run_buttons(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let viewer = self.desk.viewer();
        let was_choosing = self.desk.is_choosing();
        let done_in_a_row = |verb: &str| self.sitting.done_in_a_row(viewer, verb);
        if let Some(want) = self
            .desk
            .controls(&mut frame.canvas, &mut stage.ui, done_in_a_row)
        {
            self.serve(want, frame, stage);
        }
        if was_choosing {
            return;
        }
        let only_person = self.sitting.names.only_person;
        let is_enabled = |tool| match tool {
            Tool::Hint => self.desk.can_act(),
            Tool::Undo => only_person.is_some_and(|seat| self.sitting.game.can_undo(seat)),
            Tool::Pause => true,
        };
        match tools::<R>(
            &mut frame.canvas,
            &mut stage.ui,
            stage.state.design.tools,
            is_enabled,
        ) {
            Some(Tool::Hint) => {
                let hint = viewer.and_then(|seat| self.sitting.hint(seat, &self.desk.selected));
                self.desk.set_hint(hint);
                stage.ui.drop_focus();
            }
            Some(Tool::Undo) => self.undo(stage),
            Some(Tool::Pause) => self.open(Part::Pause, stage),
            None => {}
        }
    }

    fn run_hand_over(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Some(mut hand_over) = self.hand_over.take() else {
            return;
        };
        let seat = hand_over.seat;
        let name = self.sitting.names.of(seat);
        match hand_over.show(frame, &mut stage.ui, &stage.state.design, name) {
            Some(Handed::Ready) => self.show_from(Some(seat)),
            Some(Handed::Dismissed) => self.open(Part::Pause, stage),
            None => self.hand_over = Some(hand_over),
        }
    }

    fn undo(&mut self, stage: &mut Stage<Context<R>>) {
        if self.sitting.undo() {
            self.show_from(self.desk.viewer());
            self.desk.caption.clear();
            stage.state.moves.push("The move was taken back".into());
        }
    }

    fn open(&mut self, part: Part, stage: &mut Stage<Context<R>>) {
        if self.sitting.is_shared() && self.sitting.beats.is_empty() {
            self.show_from(None);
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
            Wish::Continue | Wish::Friends => return,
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
            self.desk
                .deal(self.sitting.game.view(self.sitting.names.only_person));
            self.refresh();
            frame.play(Sound::deal());
        }
    }
}

/// What happens by itself.
impl<R: Playable> Play<R> {
    fn carry_on(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let is_still = self.desk.is_still();
        if !self.sitting.beats.is_empty() {
            if is_still {
                self.show_next_beat(frame, &mut stage.state);
            }
        } else if self.sitting.game.outcome().is_some() {
            if is_still {
                self.end_round(frame, stage);
            }
        } else if let Some(person) = self.sitting.awaited(self.desk.viewer()) {
            if Some(person) == self.desk.viewer() {
                self.desk.work_on_hint();
            } else if is_still {
                self.turn_to(person, frame);
            }
        } else {
            self.move_bot(is_still, frame, stage);
        }
    }

    fn turn_to(&mut self, person: Seat, frame: &Frame<'_>) {
        let for_all = self.sitting.game.view(None);
        let own = self.sitting.game.view(Some(person));
        if own.piles() == for_all.piles() {
            self.desk.board.turn_to(person, own);
        } else {
            self.desk.board.turn_to(person, for_all);
            self.hand_over = Some(HandOver::new(person, frame));
        }
        self.refresh();
    }

    fn move_bot(&mut self, is_still: bool, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if self.sitting.is_shared() && self.desk.viewer().is_some() && is_still {
            self.desk.board.show(self.sitting.game.view(None));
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
