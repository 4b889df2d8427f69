//! The ready table as one person has it before them: a view, what they may do, and what they have picked.

use super::{
    Acting, Flourish, Places, ReadyTable, Selection,
    board::{Board, MIDDLE},
    choices::ChoiceState,
    flourish::CardMotion,
    inspector::Inspector,
    marks::{Marks, mark_cards},
    words::{line_in_words, phrase_of_move},
};
use crate::{
    app::Timer,
    effects::Overlay,
    kit::{Change, ChangeKind, Intent, Situation, TableScene, Tone},
    prelude::*,
    rules::{Cue, Focus, Hideable},
    table::Touch,
    text::escape,
};
use std::{rc::Rc, time::Duration};

/// How long another seat's move is left in sight, and anything that the rules have told.
const AFTER_A_MOVE: Duration = Duration::from_millis(300);
const AFTER_NEWS: Duration = Duration::from_millis(900);
/// How long a cue that the game has answered is left in sight.
const AFTER_A_CUE: Duration = Duration::from_millis(350);
/// At a table for one, how long what the rules have told stays in the prompt.
const NEWS_TIME: Duration = Duration::from_millis(2500);
const SOLO_REPLAY_ROW: Rect = Rect::new(40, 185, 240, 13);

/// A move that has been begun, by a card or a button, and needs more to be chosen.
pub(super) struct Picking<A> {
    /// What it may still become.
    pub acts: Vec<A>,
    /// Whether the pointer is still down from dragging its card out of the hand.
    pub is_dragged: bool,
}

/// Something that takes the place of the prompt for a while.
pub(super) struct Notice {
    /// As markup.
    pub text: String,
    pub tone: Tone,
    pub timer: Timer,
}

pub(super) struct ReadyScene<R: Acting> {
    pub design: Rc<ReadyTable<R>>,
    pub board: Board<R>,
    /// What the viewer may do. It is empty during a deal.
    pub legal: Vec<R::Action>,
    /// The acts that are waiting to be sent together.
    pub selected: Vec<R::Action>,
    /// The verb for a card when no legal act has one.
    pub usual_verb: &'static str,
    pub picking: Option<Picking<R::Action>>,
    pub choice_state: ChoiceState,
    pub inspector: Option<Inspector>,
    pub notice: Option<Notice>,
    effects: Overlay,
    pub is_dealing: bool,
    /// The hint that the keyboard's cursor was last put on.
    hint_pointed_at: Option<R::Action>,
}

impl<R: Acting> TableScene<R> for ReadyScene<R> {
    fn show(&mut self, change: &Change<R>, now: &Situation<'_, R>, frame: &mut Frame<'_>) {
        let is_news = |notice: &Notice| notice.tone == Tone::Telling && change.moved.is_none();
        self.notice
            .take_if(|notice| change.kind != ChangeKind::Step || !is_news(notice));
        if change.view.seat() != self.board.view.seat() || change.kind == ChangeKind::Deal {
            self.inspector = None;
        }
        match change.kind {
            ChangeKind::Deal => {
                self.board.deal(now);
                self.is_dealing = true;
                frame.play(Sound::deal());
            }
            ChangeKind::Step => self.show_step(change, now, frame),
            _ => self.board.show(now),
        }
    }

    fn update(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
    ) -> Option<Intent<R::Action>> {
        self.follow_offers(now);
        let intent = self.read_presses(now, frame);
        self.follow_offers(now);
        intent.or_else(|| self.renew_arrangement(now))
    }

    fn draw(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>> {
        self.follow_offers(now);
        let viewer = now.view().seat();
        let arrivals = now
            .live
            .arrivals
            .iter()
            .filter(|(seat, _)| Some(*seat) == viewer);
        let picked = self.picking.iter().flat_map(|picking| picking.acts.first());
        let begun = picked.filter_map(|act| Some(crate::rules::Act::with(act.verb, act.card?)));
        let marks = Marks {
            legal: &self.legal,
            chosen: self
                .selected
                .iter()
                .copied()
                .chain(now.hinted())
                .chain(begun)
                .collect(),
            arrivals: arrivals.map(|&(_, token)| token).collect(),
            colors: now.looks().marks,
        };
        mark_cards(&mut self.board, &self.design, &marks);
        let mut begun = self.picking.iter().flat_map(|picking| &picking.acts);
        let is_choosing_seat = begun.any(|act| act.target.is_some_and(|name| name.kind == "seat"));
        self.board.draw(frame, now, is_choosing_seat);
        self.effects.draw(&mut frame.canvas, frame.clock);
        self.notice.take_if(|notice| notice.timer.is_done(frame));
        if now.is_covered() {
            return None;
        }
        if now.is_replay() {
            self.draw_prompt(now, &mut frame.canvas, ui, None);
            return None;
        }
        ui.card_tooltip(&frame.canvas, &self.board.table, |seen| {
            let card = seen
                .card
                .filter(|_| seen.is_face_up && self.picking.is_none())?;
            Some(escape(&card.text())).filter(|text| !text.is_empty())
        });
        self.run_buttons(now, frame, ui)
    }

    fn is_still(&self) -> bool {
        !self.board.table.is_moving()
    }

    fn is_asking(&self) -> bool {
        self.picking.is_some() || self.inspector.is_some()
    }

    fn place_to_say(&self) -> Option<Rect> {
        let [say, _] = super::controls::halves(self.tools());
        Some(say).filter(|&rect| self.board.table.is_clear_of_lifted(rect))
    }

    fn replay_row(&self) -> Option<Rect> {
        (self.board.view.seats() == 1).then_some(SOLO_REPLAY_ROW)
    }

    fn showdown(&self) -> Vec<Rect> {
        Places(&self.board).of_faces()
    }
}

impl<R: Acting> ReadyScene<R> {
    pub fn new(design: &Rc<ReadyTable<R>>, now: &Situation<'_, R>) -> Self {
        Self {
            board: Board::new(design, now),
            design: design.clone(),
            legal: Vec::new(),
            selected: Vec::new(),
            usual_verb: "play",
            picking: None,
            choice_state: ChoiceState::default(),
            inspector: None,
            notice: None,
            effects: Overlay::new(),
            is_dealing: false,
            hint_pointed_at: None,
        }
    }

    pub fn tools(&self) -> Rect {
        self.design.tools.unwrap_or(self.board.controls.tools())
    }

    /// The verb whose cards go together, if it is among the legal ones.
    pub fn selection(&self) -> Option<Selection> {
        let is_offered = |one: &Selection| self.legal.iter().any(|act| act.verb == one.verb);
        self.design.selection.filter(is_offered)
    }

    fn show_step(&mut self, change: &Change<R>, now: &Situation<'_, R>, frame: &mut Frame<'_>) {
        let mover = change.moved.as_ref().map(|moved| moved.seat);
        let is_public = self.board.would_change_faces(&change.view);
        let is_anothers = mover.is_some() && mover != change.view.seat();
        // A card may be gone after the step, or new in it.
        let places_before: Vec<_> = change
            .cues
            .iter()
            .map(|cue| Places(&self.board).of_focus(&cue.at))
            .collect();
        self.board.show(now);
        let mut floated = Vec::new();
        for (cue, before) in change.cues.iter().zip(places_before) {
            self.answer(cue, before, &mut floated, frame);
        }
        if let Some(line) = change.lines.last() {
            self.board.table.hold(AFTER_NEWS);
            // With others at the table, the latest move is in the prompt while they play.
            self.notice = (change.view.seats() == 1).then(|| Notice {
                text: escape(&line_in_words(line, now.names())),
                tone: Tone::Telling,
                timer: Timer::start(frame, NEWS_TIME),
            });
        } else if !change.cues.is_empty() {
            self.board.table.hold(AFTER_A_CUE);
        } else if (is_anothers && is_public) || now.is_replay() {
            self.board.table.hold(AFTER_A_MOVE);
        }

        let phrase = phrase_of_move(change, now.names());
        let has_card = phrase.is_some_and(|(_, phrase)| phrase.card.is_some());
        frame.play(if has_card {
            Sound::play()
        } else {
            Sound::draw()
        });
        if let Some(outcome) = change.view.outcome() {
            let has_won = outcome
                .winners
                .iter()
                .any(|&seat| now.names().is_person(seat));
            frame.play(if has_won { Sound::win() } else { Sound::lose() });
        }
    }

    /// Lets the game answer a cue, which was at `before` until this step, if it was anywhere.
    fn answer(
        &mut self,
        cue: &Cue,
        before: Option<Point>,
        floated: &mut Vec<Point>,
        frame: &mut Frame<'_>,
    ) {
        let places = Places(&self.board);
        let mut sounds = Vec::new();
        let mut flourish = Flourish {
            amount: cue.amount,
            center: before
                .or_else(|| places.of_focus(&cue.at))
                .unwrap_or(MIDDLE),
            effects: &mut self.effects,
            sounds: &mut sounds,
            floated,
            card_motion: None,
        };
        let answers = self
            .design
            .answers
            .iter()
            .filter(|(name, _)| *name == cue.name);
        answers.for_each(|(_, answer)| answer(&mut flourish));
        if let (Focus::Card(key), Some(motion)) = (&cue.at, flourish.card_motion)
            && let Some(seen) = places.seen_by_key(*key)
        {
            match motion {
                CardMotion::Shake => self.board.table.shake(&seen),
                CardMotion::Pop => self.board.table.pop(&seen),
            }
        }
        sounds.into_iter().for_each(|sound| frame.play(sound));
    }

    /// Asks for the viewer's arrangement to be kept as their hand now is, if cards have come or gone.
    fn renew_arrangement(&mut self, now: &Situation<'_, R>) -> Option<Intent<R::Action>> {
        if now.arrangement().is_empty() || now.view().outcome().is_some() {
            return None;
        }
        let mut keys = self.board.hand_keys();
        if !keys.iter().any(|key| now.arrangement().contains(key)) {
            keys.clear();
        }
        (keys != now.arrangement()).then(|| self.arrange(keys))
    }

    pub fn arrange(&mut self, keys: Vec<u64>) -> Intent<R::Action> {
        self.board.arrange(keys.clone());
        Intent::Arrange(keys)
    }

    /// Takes up what the viewer may do, once the deal is over, and points the cursor at the likeliest card.
    fn follow_offers(&mut self, now: &Situation<'_, R>) {
        self.is_dealing &= !self.is_still();
        if now.hinted() != self.hint_pointed_at {
            self.hint_pointed_at = now.hinted();
            self.hint_pointed_at
                .into_iter()
                .for_each(|act| self.point_at(act));
            let with_amount = now.hinted().filter(|act| act.amounts.is_some());
            self.choice_state.amount = with_amount
                .map(|act| act.amount())
                .or(self.choice_state.amount);
        }
        let legal = if self.is_dealing {
            Vec::new()
        } else {
            now.legal()
        };
        // In a room the offer lapses while others' moves are shown. What was picked outlasts that.
        let has_lapsed = legal.is_empty() && now.view().legal() == self.legal;
        if legal == self.legal || (has_lapsed && self.selection().is_some()) {
            return;
        }
        self.legal = legal;
        self.selected.clear();
        self.picking = None;
        self.choice_state = ChoiceState::default();
        // A card that is only being chosen can be put back, so one tap is enough.
        let touch = if self.selection().is_some() {
            Touch::TAP
        } else {
            Touch::LIFT
        };
        self.board.table.set_touch(touch);
        if let Some(act) = self.legal.iter().find(|act| act.card.is_some()).copied() {
            self.usual_verb = act.verb;
            self.point_at(act);
        }
    }

    fn point_at(&mut self, act: R::Action) {
        if let Some((_, seen)) = act.card.and_then(|card| self.board.view.find(&card)) {
            self.board.table.point_at(&seen);
        }
    }
}
