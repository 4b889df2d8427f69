//! The table as one person has it before them: a view, what they may do, and what they have picked.
//! It changes no match. It says what they want, and its scene sees to that.

use super::{
    Part, Playable,
    board::Board,
    controls::{Chooser, Chosen, act_buttons, send_button},
    design::Design,
    gestures::{Gestures, Intent, drop_zone, for_the_table, has_card, mark_cards},
    words::{Names, spoken},
};
use crate::{
    app::Timer,
    input::InputEvent,
    prelude::*,
    rules::{Hint, Seat, Seen, View},
    text::escape,
};
use std::{rc::Rc, time::Duration};

/// How long another seat's move is left in sight, and anything that the rules have told.
const AFTER_A_MOVE: Duration = Duration::from_millis(300);
const AFTER_NEWS: Duration = Duration::from_millis(900);
const REFUSAL_TIME: Duration = Duration::from_millis(2200);

/// What the person asks for.
pub(super) enum Want<A> {
    /// These acts, one after another.
    Acts(Vec<A>),
    Undo,
    Open(Part),
}

/// One step of a match, ready to show.
pub(super) struct Showing<R: Playable> {
    pub view: View<R>,
    pub sentences: Vec<String>,
    /// Who acted, if it is the first step of an act, and whether with a card.
    pub moved: Option<(Seat, bool)>,
    /// Whether the rules told anything.
    pub is_news: bool,
}

pub(super) struct Desk<R: Playable> {
    pub board: Board<R>,
    pub hint: Option<Hint<R>>,
    /// The acts that are waiting to be sent together.
    pub selected: Vec<R::Action>,
    /// The latest news, as markup.
    pub caption: String,
    design: Rc<Design<R>>,
    legal: Vec<R::Action>,
    usual_verb: &'static str,
    chooser: Option<Chooser<R::Card>>,
    /// Why the last thing tried was refused.
    refusal: Option<(String, Timer)>,
    is_dealing: bool,
}

/// What is shown.
impl<R: Playable> Desk<R> {
    pub fn new(design: &Rc<Design<R>>, view: View<R>, bottom: Seat) -> Self {
        Self {
            board: Board::new(design, view, bottom),
            hint: None,
            selected: Vec::new(),
            caption: String::new(),
            design: design.clone(),
            legal: Vec::new(),
            usual_verb: "play",
            chooser: None,
            refusal: None,
            is_dealing: false,
        }
    }

    pub fn viewer(&self) -> Option<Seat> {
        self.board.view.seat()
    }

    pub fn is_still(&self) -> bool {
        !self.board.table.is_moving()
    }

    pub fn can_act(&self) -> bool {
        !self.legal.is_empty()
    }

    pub fn is_choosing(&self) -> bool {
        self.chooser.is_some()
    }

    /// Whether nothing will happen here until the person does something.
    pub fn is_waiting(&self) -> bool {
        let is_thinking = self.hint.is_some() && self.hinted().is_none();
        self.is_choosing() || (self.can_act() && !is_thinking)
    }

    fn hinted(&self) -> Option<R::Action> {
        self.hint.as_ref().and_then(Hint::action).copied()
    }

    pub fn deal(&mut self, view: View<R>) {
        self.board.deal(view);
        self.is_dealing = true;
        self.caption.clear();
    }

    /// Shows a step, and adds its sentences to `moves`.
    pub fn show(&mut self, step: Showing<R>, frame: &mut Frame<'_>, moves: &mut Vec<String>) {
        let is_public = self.board.would_change_faces(&step.view);
        let is_anothers = step
            .moved
            .is_some_and(|(seat, _)| Some(seat) != self.viewer());
        self.board.show(step.view);
        if step.is_news {
            self.board.table.hold(AFTER_NEWS);
        } else if is_anothers && is_public {
            self.board.table.hold(AFTER_A_MOVE);
        }
        match step.moved {
            Some((_, true)) => frame.play(Sound::play()),
            _ => frame.play(Sound::draw()),
        }
        if let Some(last) = step.sentences.last() {
            self.caption = escape(last);
        }
        moves.extend(step.sentences);
    }

    /// Forgets all that hung on the last view.
    pub fn start_afresh(&mut self) {
        self.legal.clear();
        self.selected.clear();
        self.hint = None;
        self.refusal = None;
    }

    /// Lets the person act on the view that shows, if it `is_current` and the deal is over.
    pub fn offer(&mut self, is_current: bool) {
        self.is_dealing &= !self.is_still();
        let is_open = is_current && !self.is_dealing;
        let legal = if is_open {
            self.board.view.legal()
        } else {
            Vec::new()
        };
        if legal == self.legal {
            return;
        }
        self.legal = legal;
        self.selected.clear();
        self.chooser = None;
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

    pub fn work_on_hint(&mut self) {
        if self.hint.as_mut().is_some_and(Hint::think)
            && let Some(act) = self.hinted()
        {
            self.point_at(&act);
        }
    }

    pub fn set_hint(&mut self, hint: Option<Hint<R>>) {
        self.hint = hint;
        self.refusal = None;
    }

    pub fn say_no(&mut self, why: String, frame: &Frame<'_>) {
        self.refusal = Some((why, Timer::start(frame, REFUSAL_TIME)));
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, names: &Names) {
        let chosen: Vec<_> = self.selected.iter().copied().chain(self.hinted()).collect();
        mark_cards(&mut self.board, &self.legal, &chosen);
        self.board.draw(frame, names);
        self.refusal.take_if(|(_, timer)| timer.is_done(frame));
        if !frame.is_covered() {
            let (text, look) = self.prompt();
            self.board.draw_prompt(&mut frame.canvas, &text, look);
        }
    }

    /// The words, as markup, and the frame to put them in.
    fn prompt(&self) -> (String, &'static str) {
        let view = &self.board.view;
        let is_solo = view.seats() == 1;
        if let Some((why, _)) = &self.refusal {
            return (escape(why), "button-hot");
        }
        if self.hint.is_some() {
            let advice = self.hinted().map(|act| escape(&spoken(&act, true)));
            let text = advice.map_or("Thinking…".into(), |advice| format!("Hint: {advice}"));
            return (format!("{{:bulb}} {text}"), "panel-lit");
        }
        if !self.can_act() {
            let caption = if is_solo { "" } else { &self.caption };
            return (caption.into(), "panel");
        }
        match self.viewer().zip(self.design.prompt.as_ref()) {
            Some((seat, prompt)) => (prompt(view.state(), seat), "panel-lit"),
            None => (if is_solo { "" } else { "Your turn" }.into(), "panel-lit"),
        }
    }
}

/// What the person does.
impl<R: Playable> Desk<R> {
    /// Moves the table on, and reads the keys and what is done to the cards.
    pub fn update(&mut self, frame: &mut Frame<'_>) -> Option<Want<R::Action>> {
        let input = frame.input;
        let is_pressed = |key| input.fresh_keys().any(|fresh| fresh == key);
        let is_carrying = self.board.table.carried().is_some();
        let by_enter = self
            .hinted()
            .filter(|_| is_pressed(Key::Enter) && !is_carrying);
        let event = self.update_table(frame);
        let is_press =
            |event: &InputEvent| matches!(event, InputEvent::KeyDown(_) | InputEvent::Released(_));
        if self.is_choosing() {
            None
        } else if is_pressed(Key::Escape) && !is_carrying {
            Some(Want::Open(Part::Pause))
        } else if is_pressed(Key::F(1)) {
            Some(Want::Open(Part::Help))
        } else if input.key_pressed(Key::Ctrl('z')) {
            Some(Want::Undo)
        } else if self.is_dealing && input.events().iter().any(is_press) {
            self.board.table.skip();
            None
        } else if let Some(act) = by_enter {
            self.choose(act, frame)
        } else if input.keys().any(|key| key.direction().is_some()) {
            self.hint = None;
            None
        } else {
            self.answer_table(&event?, frame)
        }
    }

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
    ) -> Option<Want<R::Action>> {
        let mut legal = self.legal.clone();
        // A hint names the pile that a click sends its card to.
        let hinted = self.hinted();
        legal.sort_by_key(|&act| {
            Some(act) != hinted || act.target.is_none_or(|to| self.board.zone_of(to).is_none())
        });
        let gestures = Gestures {
            board: &self.board,
            legal: &legal,
            usual_verb: self.usual_verb,
        };
        match gestures.read(event)? {
            Intent::Do(act) => return self.choose(act, frame),
            Intent::Choose(acts) => self.chooser = Some(Chooser::new(acts)),
            Intent::Try(act) if !self.is_dealing => self.refuse(&act, frame),
            Intent::Try(_) => {}
        }
        None
    }

    /// Wants `act`, or for a verb whose cards go together, adds it to those chosen or takes it out.
    fn choose(&mut self, act: R::Action, frame: &mut Frame<'_>) -> Option<Want<R::Action>> {
        let Some((_, count)) = self.design.selection.filter(|(verb, _)| *verb == act.verb) else {
            return Some(Want::Acts(vec![act]));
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
        None
    }

    fn refuse(&mut self, act: &R::Action, frame: &mut Frame<'_>) {
        let view = &self.board.view;
        let why = match view.refusal(act) {
            Some(why) if self.can_act() => why.to_string(),
            _ if view.seats() == 1 || view.outcome().is_some() => return,
            _ => "It is not your turn".into(),
        };
        // The others' moves wait for a still table, so a shake out of turn would hold them up.
        let shaken = act.card.filter(|_| self.can_act());
        if let Some((_, seen)) = shaken.and_then(|card| view.find(&card)) {
            self.board.table.shake(&seen);
        }
        self.say_no(why, frame);
        frame.play(Sound::refuse());
    }

    /// The popup for a choice, or else the buttons for acts. `done_in_a_row` says how many of the
    /// viewer's latest acts have a verb.
    pub fn controls(
        &mut self,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        done_in_a_row: impl Fn(&str) -> usize,
    ) -> Option<Want<R::Action>> {
        let hinted = self.hinted();
        if let Some(chooser) = &mut self.chooser {
            let chosen = chooser.show(canvas, ui, hinted.as_ref())?;
            self.chooser = None;
            return match chosen {
                Chosen::Act(act) => Some(Want::Acts(vec![act])),
                Chosen::Cancelled => None,
            };
        }
        let is_offered = |&(verb, _): &(&str, usize)| self.legal.iter().any(|act| act.verb == verb);
        if let Some((verb, count)) = self.design.selection.filter(is_offered) {
            // A match that was left half-way through them has fewer to go.
            let is_ready = self.selected.len() == count - done_in_a_row(verb) % count;
            return send_button(canvas, ui, verb, is_ready)
                .then(|| Want::Acts(self.selected.clone()));
        }
        let acts = act_buttons(canvas, ui, &self.legal)?;
        if acts.len() == 1 {
            return Some(Want::Acts(acts));
        }
        self.chooser = Some(Chooser::new(acts));
        None
    }
}
