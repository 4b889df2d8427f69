//! The ready table as one person has it before them: a view, what they may do, and what they have picked.

use super::{
    Playable, ReadyTable, Selection,
    board::Board,
    controls::Chooser,
    gestures::{Marks, mark_cards},
    words::{advice, phrase_of_move},
};
use crate::{
    app::Timer,
    kit::{Advice, Change, ChangeKind, Intent, Situation, TableScene, Tone},
    prelude::*,
    rules::{Name, Seat, View},
    table::Touch,
    text::escape,
};
use std::{rc::Rc, time::Duration};

/// How long another seat's move is left in sight, and anything that the rules have told.
const AFTER_A_MOVE: Duration = Duration::from_millis(300);
const AFTER_NEWS: Duration = Duration::from_millis(900);
const SOLO_REPLAY_ROW: Rect = Rect::new(40, 185, 240, 13);

pub(super) struct ReadyScene<R: Playable> {
    pub design: Rc<ReadyTable<R>>,
    pub board: Board<R>,
    /// What the viewer may do. It is empty during a deal.
    pub legal: Vec<R::Action>,
    /// The acts that are waiting to be sent together.
    pub selected: Vec<R::Action>,
    /// The verb for a card when no legal act has one.
    pub usual_verb: &'static str,
    pub chooser: Option<Chooser<R::Card>>,
    /// Why the last thing tried was refused, and until when that shows.
    pub refusal: Option<(String, Timer)>,
    pub is_dealing: bool,
    /// The hint that the keyboard's cursor was last put on.
    hint_pointed_at: Option<R::Action>,
    /// The tokens of cards that have come into a seat's hand since its last move.
    arrivals: Vec<(Seat, u64)>,
}

impl<R: Playable> TableScene<R> for ReadyScene<R> {
    fn show(&mut self, change: &Change<R>, now: &Situation<'_, R>, frame: &mut Frame<'_>) {
        self.refusal = None;
        match change.kind {
            ChangeKind::Deal => {
                self.arrivals.clear();
                self.board.deal(change.view.clone());
                self.is_dealing = true;
                frame.play(Sound::deal());
            }
            ChangeKind::Step => self.show_step(change, now, frame),
            _ if now.bottom() != self.board.bottom() => {
                self.board.turn_to(now.bottom(), change.view.clone());
            }
            _ => self.board.show(change.view.clone()),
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
        intent
    }

    fn draw(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Intent<R::Action>> {
        self.follow_offers(now);
        let viewer = now.view().seat();
        let arrivals = self
            .arrivals
            .iter()
            .filter(|(seat, _)| Some(*seat) == viewer);
        let marks = Marks {
            legal: &self.legal,
            chosen: self.selected.iter().copied().chain(now.hinted()).collect(),
            arrivals: arrivals.map(|&(_, token)| token).collect(),
        };
        mark_cards(&mut self.board, &marks);
        self.board.draw(frame, now);
        self.refusal.take_if(|(_, timer)| timer.is_done(frame));
        if now.is_covered() {
            return None;
        }
        self.draw_prompt(now, &mut frame.canvas, ui);
        if now.is_replay() {
            return None;
        }
        self.run_buttons(now, frame, ui)
    }

    fn is_still(&self) -> bool {
        !self.board.table.is_moving()
    }

    fn is_asking(&self) -> bool {
        self.chooser.is_some()
    }

    fn place_to_say(&self) -> Option<Rect> {
        let [say, _] = super::controls::halves(self.design.tools);
        Some(say).filter(|&rect| self.board.table.is_clear_of_lifted(rect))
    }

    fn replay_row(&self) -> Option<Rect> {
        (self.board.view.seats() == 1).then_some(SOLO_REPLAY_ROW)
    }
}

impl<R: Playable> ReadyScene<R> {
    pub fn new(design: &Rc<ReadyTable<R>>, now: &Situation<'_, R>) -> Self {
        Self {
            board: Board::new(design, now.view().clone(), now.bottom()),
            design: design.clone(),
            legal: Vec::new(),
            selected: Vec::new(),
            usual_verb: "play",
            chooser: None,
            refusal: None,
            is_dealing: false,
            hint_pointed_at: None,
            arrivals: Vec::new(),
        }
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
        self.arrivals.retain(|&(seat, _)| Some(seat) != mover);
        self.arrivals
            .extend(arrivals(&self.board.view, &change.view));
        self.board.show(change.view.clone());
        if !change.lines.is_empty() {
            self.board.table.hold(AFTER_NEWS);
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

    /// Takes up what the viewer may do, once the deal is over, and points the cursor at the likeliest card.
    fn follow_offers(&mut self, now: &Situation<'_, R>) {
        self.is_dealing &= !self.is_still();
        if now.hinted() != self.hint_pointed_at {
            self.hint_pointed_at = now.hinted();
            self.hint_pointed_at
                .into_iter()
                .for_each(|act| self.point_at(act));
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
        self.chooser = None;
        // A card that is only being chosen can be put back, so one tap is enough.
        let touch = if self.selection().is_some() {
            Touch::TAP
        } else {
            Touch::LIFT
        };
        self.board.table.set_touch(touch.without_inspecting());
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

    fn draw_prompt(&self, now: &Situation<'_, R>, canvas: &mut Canvas<'_>, ui: &mut Ui) {
        let (text, tone) = self.prompt(now);
        if text.is_empty() || self.board.table.carried().is_some() {
            return;
        }
        let looks = now.looks();
        let plate = self.board.prompt_plate(&text, looks);
        if self.board.table.lifted().is_some() {
            // It lies over the piles now, which a tap on its words must not reach.
            ui.panel(canvas, plate);
        }
        looks.draw_prompt(canvas, plate, &text, tone);
        if let Some(race) = now.race() {
            race.draw_under(plate, canvas, ui);
        }
    }

    /// What the prompt says, as markup.
    fn prompt(&self, now: &Situation<'_, R>) -> (String, Tone) {
        let view = &self.board.view;
        let is_solo = view.seats() == 1;
        if let Some((why, _)) = &self.refusal {
            return (escape(why), Tone::Refusing);
        }
        match (now.hint(), view.seat().zip(self.design.prompt.as_ref())) {
            (Some(Advice::Thinking), _) => ("{:bulb} Thinking…".into(), Tone::Asking),
            (Some(Advice::Do(act)), _) => {
                let advice = escape(&advice(&act, view, now.names()));
                (format!("{{:bulb}} Hint: {advice}"), Tone::Asking)
            }
            _ if self.legal.is_empty() && now.race().is_some() => ("Quick!".into(), Tone::Asking),
            _ if self.legal.is_empty() => {
                let latest = now.moves().last().filter(|_| !is_solo);
                (latest.cloned().unwrap_or_default(), Tone::Telling)
            }
            (None, Some((seat, prompt))) => (prompt(view.state(), seat), Tone::Asking),
            (None, None) => (if is_solo { "" } else { "Your turn" }.into(), Tone::Asking),
        }
    }
}

/// The cards that are in a seat's hand in `after`, and were not in `before`.
fn arrivals<R: Playable>(before: &View<R>, after: &View<R>) -> Vec<(Seat, u64)> {
    let mut arrivals = Vec::new();
    for seat in Seat::all(after.seats()) {
        let hand = Name::from(("hand", seat.index()));
        let was_there = |token: &u64| before.pile(hand).iter().any(|old| old.token == *token);
        let tokens = after.pile(hand).iter().map(|seen| seen.token);
        arrivals.extend(
            tokens
                .filter(|token| !was_there(token))
                .map(|token| (seat, token)),
        );
    }
    arrivals
}
