//! What the person at the ready table asks for, by its cards and its keys.

use super::{
    Acting, Selection,
    aim::targets_of,
    board::Board,
    choices::ChoiceState,
    gestures::{Gestures, Meaning, drop_zone, has_card},
    inspector::{Inspector, open_piles},
    scene::{Notice, Picking, ReadyScene},
};
use crate::{
    app::Timer,
    input::{Button, InputEvent},
    kit::{Intent, Situation, Tone, input_for_cards},
    prelude::*,
    rules::{Name, Seen, SeenPile},
    sort::sort_by_key,
    text::escape,
};
use std::time::Duration;

const REFUSAL_TIME: Duration = Duration::from_millis(2200);

impl<R: Acting> ReadyScene<R> {
    pub fn read_presses(
        &mut self,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
    ) -> Option<Intent<R::Action>> {
        let input = frame.input;
        let is_carrying = self.board.table.carried().is_some();
        let is_enter = input.fresh_keys().any(|key| key == Key::Enter);
        let by_enter = now.hinted().filter(|_| is_enter && !is_carrying);
        let was_pointing = self.board.table.hovered().is_some();
        let event = self.update_table(now, frame);
        let is_press =
            |event: &InputEvent| matches!(event, InputEvent::KeyDown(_) | InputEvent::Released(_));
        if self.picking.is_some()
            || self.inspector.is_some()
            || self.look_closer(input, event.as_ref())
        {
            None
        } else if let Some(intent) = Intent::from_keys(input).filter(|_| !is_carrying) {
            Some(intent)
        } else if self.is_dealing && input.events().iter().any(is_press) {
            self.board.table.skip();
            None
        } else if let Some(act) = by_enter {
            self.choose(act, now, frame)
        } else if input.keys().any(|key| key.direction().is_some()) {
            // With no card to play, the arrows lead to the choices: at once, or up from the hand.
            let has_cards = self.legal.iter().any(|act| act.card.is_some());
            self.choice_state.wants_focus =
                !has_cards && !is_carrying && (!was_pointing || input.key_pressed(Key::Up));
            now.hint().map(|_| Intent::DropHint)
        } else {
            self.aim_carried_card(input);
            self.answer_table(&event?, now, frame)
        }
    }

    /// Opens the inspector if that is asked for, and returns whether it did.
    fn look_closer(&mut self, input: &Input, event: Option<&Event<Seen<R::Card>>>) -> bool {
        let Board { table, view, .. } = &self.board;
        let is_right_click = input
            .events()
            .contains(&InputEvent::Released(Button::Secondary));
        let pointed_at = match event {
            Some(Event::Inspected { card, zone, .. }) => Some((card, *zone)),
            _ if is_right_click && table.carried().is_none() => {
                input.pointer().and_then(|at| table.card_at(at))
            }
            _ => None,
        };
        if let Some((seen, zone)) = pointed_at {
            let pile = self.board.pile_in(zone);
            self.inspector = pile.and_then(|pile| Inspector::new(view, pile, Some(seen.token)));
        } else if input.key_pressed(Key::Char('l')) {
            self.look_through_piles();
        }
        self.inspector.is_some()
    }

    pub fn look_through_piles(&mut self) {
        let view = &self.board.view;
        let pile = self
            .buried_pile()
            .or(open_piles(view).next().map(|pile| pile.name));
        self.inspector = pile.and_then(|pile| Inspector::new(view, pile, None));
    }

    /// The largest pile that has faces which the table does not show.
    pub fn buried_pile(&self) -> Option<Name> {
        let board = &self.board;
        let is_buried = |pile: &&SeenPile<R::Card>| {
            let is_stacked = board
                .zone_of(pile.name)
                .is_some_and(|zone| board.table.is_stacked(zone));
            let faces = pile.cards.iter().filter(|seen| seen.is_face_up).count();
            !board.is_in_sight(pile.name) || (is_stacked && faces > 1)
        };
        let largest = open_piles(&board.view)
            .filter(is_buried)
            .max_by_key(|pile| pile.cards.len());
        largest.map(|pile| pile.name)
    }

    /// Puts an arrow in the place of a card that is dragged out of the hand, if it is for a card or a seat.
    fn aim_carried_card(&mut self, input: &Input) {
        let board = &self.board;
        let is_out = input
            .pointer()
            .is_some_and(|at| board.controls.is_above_hand(at));
        let Some(carried) = board
            .table
            .carried()
            .filter(|_| is_out && input.button_down(Button::Primary))
        else {
            return;
        };
        let acts: Vec<_> = self
            .legal
            .iter()
            .copied()
            .filter(|act| has_card(act, carried))
            .collect();
        let has_no_zone = |act: &R::Action| drop_zone(board, act) == board.field;
        if acts.iter().all(has_no_zone) && targets_of(board, &acts).is_some() {
            self.picking = Some(Picking {
                acts,
                is_dragged: true,
            });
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
        if let Event::Dropped(drop) = event
            && drop.from == drop.to
        {
            let mut keys = self.board.hand_keys();
            let key = *keys
                .get(drop.from_index)
                .filter(|_| Some(drop.to) == self.board.hand())?;
            keys.remove(drop.from_index);
            keys.insert(drop.to_index.min(keys.len()), key);
            return Some(self.arrange(keys));
        }
        let mut legal = self.legal.clone();
        // A hint names the pile that a click sends its card to.
        let has_pile = |act: R::Action| {
            act.target
                .is_some_and(|to| self.board.zone_of(to).is_some())
        };
        sort_by_key(&mut legal, |&act| {
            Some(act) != now.hinted() || !has_pile(act)
        });
        let gestures = Gestures {
            board: &self.board,
            legal: &legal,
            usual_verb: self.usual_verb,
        };
        match gestures.read(event)? {
            Meaning::Do(acts) => return self.narrow_to(acts, now, frame),
            Meaning::Try(act) if !self.is_dealing => self.refuse(&act, frame),
            Meaning::Try(_) => {}
        }
        None
    }

    /// Goes on with the one act in `acts`, or asks for whatever tells them apart.
    pub fn narrow_to(
        &mut self,
        acts: Vec<R::Action>,
        now: &Situation<'_, R>,
        frame: &mut Frame<'_>,
    ) -> Option<Intent<R::Action>> {
        self.picking = None;
        if let [only] = acts[..]
            && only.open_amounts().is_none()
        {
            return self.choose(only, now, frame);
        }
        self.choice_state = ChoiceState::default();
        let hinted = now.hinted().filter(|act| act.amounts.is_some());
        self.choice_state.amount = hinted.map(|act| act.amount());
        self.picking = Some(Picking {
            acts,
            is_dragged: false,
        });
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
        self.notice = None;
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
        self.notice = Some(Notice {
            text: escape(&why),
            tone: Tone::Refusing,
            timer: Timer::start(frame, REFUSAL_TIME),
        });
        frame.play(Sound::refuse());
    }
}

/// How many cards go together now. A match that was left half-way through them has fewer to go.
pub(super) fn still_to_choose<R: Acting>(selection: Selection, now: &Situation<'_, R>) -> usize {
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
