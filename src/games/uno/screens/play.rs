//! A match being played: whose move it is, and what the people at the table do about it.

use super::{
    Next, Shared,
    dialogs::Dialog,
    looks::illustrated,
    stage::{Showing, Stage, is_deal},
};
use crate::{
    games::uno::{
        self, Action, Bot, Event as Happened, HouseRule, Match, Phase, Seat, saves::Saved,
        session::Session, words,
    },
    input::InputEvent,
    prelude::*,
};
use std::time::Duration;

/// How long people have to call, catch or jump in before a bot may. The speed does not shorten it.
pub const REACTION_TIME: Duration = Duration::from_millis(2600);
/// After the time to call runs out, an Enter that was meant for the call does nothing for this long.
const LATE_ENTER: Duration = Duration::from_millis(400);
const REFUSAL_TIME: Duration = Duration::from_millis(2200);

pub enum Hint {
    Thinking(Box<dyn Bot>),
    Given(Action),
}

pub struct Play {
    pub(super) session: Session,
    pub(super) stage: Stage,
    pub(super) dialog: Option<Dialog>,
    pub(super) hint: Option<Hint>,
    /// Why the last thing tried was refused, and for how much longer that shows.
    pub(super) refusal: Option<(String, Duration)>,
    /// How long people have had to react, while they still may.
    pub(super) reacting: Option<Duration>,
    pub(super) dealing: bool,
    /// Whether the keyboard's cursor has been put on the likeliest move since the last change.
    pub(super) aimed: bool,
    /// A bot's move, decided while the last one is still being shown.
    decided: Option<(Seat, Action)>,
    /// What is left of [`LATE_ENTER`].
    ignoring_enter: Duration,
    /// Whether the window has lost the focus, and nothing has been pressed since.
    away: bool,
}

impl Play {
    pub fn new(saved: Saved) -> Self {
        let viewer = saved.game.humans().next().unwrap_or(Seat(0));
        let mut stage = Stage::new(saved.game.players().len(), viewer);
        if saved.game.is_shared() {
            stage.showing = Showing::Nobody;
        }
        Self {
            session: Session::new(saved),
            stage,
            dialog: None,
            hint: None,
            refusal: None,
            reacting: None,
            dealing: false,
            aimed: false,
            decided: None,
            ignoring_enter: Duration::ZERO,
            away: false,
        }
    }

    pub fn game(&self) -> &Match {
        self.session.game()
    }

    /// Whether the round is waiting for the person at the screen, and they can see their cards.
    pub(super) fn is_my_move(&self) -> bool {
        let (round, me) = (self.session.round(), self.stage.viewer);
        self.game().is_human(me)
            && !self.stage.is_hand_hidden()
            && round.phase() != Phase::Reactions
            && round.to_act() == Some(me)
    }

    pub fn pace(&self) -> Pace {
        let waiting = match &self.dialog {
            Some(dialog) => dialog.is_still(),
            None => {
                self.is_my_move()
                    && self.automatic().is_none()
                    && !matches!(self.hint, Some(Hint::Thinking(_)))
            }
        };
        self.stage.pace()
            | Pace::busy_if(
                !waiting
                    || self.refusal.is_some()
                    || self.dealing
                    || !self.ignoring_enter.is_zero(),
            )
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<Next> {
        self.take_news(shared);
        self.stage.show(self.session.round(), &shared.settings);
        let input = shared.ui.begin(frame.input, frame.dt);
        let acted = input
            .events()
            .iter()
            .any(|event| matches!(event, InputEvent::KeyDown(_) | InputEvent::Released(_)));
        let pressed = |key| input.fresh_keys().any(|fresh| fresh == key);
        let draws = pressed(Key::Char('d'));
        let helps = pressed(Key::F(1));
        self.notice_absence(frame.input);
        let carrying = self.stage.table.carried().is_some();
        let pauses = (pressed(Key::Escape) && !carrying) || (self.away && self.reacting.is_some());
        let steers = input
            .keys()
            .any(|key| key.direction().is_some() || matches!(key, Key::Home | Key::End));
        self.hint.take_if(|_| steers);
        // Enter does what the prompt asks for, when that is not up to the cursor.
        let urged = Self::urged(&self.session, self.stage.viewer, &self.hint)
            .filter(|_| pressed(Key::Enter) && !carrying);
        let input = self.for_the_table(input, urged.is_some());
        let round = self.session.round();
        let me = self.stage.viewer;
        let event = self
            .stage
            .update(&input, frame.dt, |card| round.may_play(me, card).is_ok());
        self.ignoring_enter = self.ignoring_enter.saturating_sub(frame.dt);
        self.dealing &= self.stage.table.is_moving();
        if let Some((_, left)) = &mut self.refusal {
            *left = left.saturating_sub(frame.dt);
        }
        self.refusal.take_if(|(_, left)| left.is_zero());

        if self.dialog.is_none() {
            match event {
                _ if let Some((seat, action)) = urged => {
                    _ = self.attempt(seat, action, frame, shared)
                }
                _ if pauses => self.dialog = Some(Dialog::Paused),
                _ if helps => self.dialog = Some(Dialog::Help(0)),
                _ if self.dealing && acted => self.stage.skip(),
                _ if draws => self.draw_card(frame, shared),
                Some(Event::Clicked { card, zone, .. }) if zone == self.stage.hand() => {
                    self.choose(card, frame, shared)
                }
                Some(Event::Dropped(drop) | Event::Refused(drop))
                    if drop.to == self.stage.discards =>
                {
                    self.choose(drop.card, frame, shared)
                }
                Some(Event::Clicked { zone, .. } | Event::SlotClicked { zone, .. })
                    if zone == self.stage.pile =>
                {
                    self.draw_card(frame, shared)
                }
                _ => self.carry_on(frame.dt),
            }
        }
        self.take_news(shared);
        self.stage.show(self.session.round(), &shared.settings);
        self.aim_cursor();
        self.mark_cards();

        let (game, viewer) = (self.session.game(), self.stage.viewer);
        self.stage.draw(
            &mut frame.canvas,
            game,
            game.round(),
            Some(game.score(viewer)),
        );
        self.controls(frame, shared);
        let next = self.run_dialog(frame, shared);
        shared.ui.end(&mut frame.canvas);
        self.take_news(shared);
        self.stage.play_sounds(frame, &shared.settings);
        next
    }

    fn notice_absence(&mut self, input: &Input) {
        for event in input.events() {
            match event {
                InputEvent::FocusLost => self.away = true,
                InputEvent::Pressed(_) | InputEvent::KeyDown(_) => self.away = false,
                _ => {}
            }
        }
    }

    /// `input` without the presses that are for something else: skipping the deal, or the prompt.
    fn for_the_table(&self, input: &Input, prompt_takes_enter: bool) -> Input {
        let enter_is_taken = prompt_takes_enter
            || matches!(self.hint, Some(Hint::Thinking(_)))
            || !self.ignoring_enter.is_zero();
        let mut rest = Input::new();
        for event in input.events() {
            match event {
                InputEvent::Pressed(_) if self.dealing => {}
                InputEvent::KeyDown(Key::Enter | Key::Space) if self.dealing => {}
                InputEvent::KeyDown(Key::Enter) if enter_is_taken => {}
                _ => rest.push(event.clone()),
            }
        }
        rest
    }

    /// Saves and shows whatever has happened since the last call.
    fn take_news(&mut self, shared: &mut Shared) {
        if std::mem::take(&mut self.session.unsaved) {
            shared.saves.save(&self.session.saved);
        }
        let news = self.session.news();
        if news.is_empty() {
            return;
        }
        let (game, me) = (self.session.game(), self.stage.viewer);
        // Whoever may call, catch or jump in has to look at the screen.
        if game.is_shared() && game.round().phase() == Phase::Reactions {
            self.stage.showing = Showing::Nobody;
        }
        self.stage
            .announce(game, game.round(), &news, &shared.settings);
        (self.hint, self.decided, self.refusal) = (None, None, None);
        if news
            .iter()
            .any(|event| matches!(event, Happened::Called { .. }))
        {
            self.ignoring_enter = Duration::ZERO;
        }
        self.aimed = false;
        self.dealing |= is_deal(&news);
        if game.round().phase() != Phase::Reactions || news.contains(&Happened::Opened) {
            self.reacting = None;
        }
        let shown = news.iter().filter_map(|event| {
            if let Happened::Shown { card, to, .. } = *event {
                (to == me).then_some(card)
            } else {
                None
            }
        });
        let cards: Vec<_> = shown.collect();
        if let Some(&Happened::Challenged { seat, guilty, .. }) = news
            .get(cards.len())
            .filter(|_| !cards.is_empty() && game.is_human(me))
        {
            let (name, color) = (
                words::character(seat),
                game.round().color_before().map_or("", uno::Suit::name),
            );
            let drawn = news
                .iter()
                .filter(|event| matches!(event, Happened::Drew { .. }))
                .count();
            let verdict = match guilty {
                true => format!("{name} held {color} and draws {drawn} in your place."),
                false => format!("{name} held no {color} to play, so you draw {drawn}."),
            };
            self.dialog = Some(Dialog::Shown {
                guilty,
                verdict: illustrated(&verdict),
                cards,
            });
        }
    }

    /// Puts the keyboard's cursor on the hinted card or the first that can be played, or else on the pile.
    fn aim_cursor(&mut self) {
        if self.stage.is_hand_hidden() || self.dealing || std::mem::replace(&mut self.aimed, true) {
            return;
        }
        let (round, me) = (self.session.round(), self.stage.viewer);
        let card = match self.hint {
            Some(Hint::Given(Action::Play { card, .. })) => Some(card),
            Some(Hint::Given(Action::Draw)) => None,
            _ => round.view(me).playable().next(),
        };
        let pile = round
            .pile()
            .last()
            .filter(|_| round.phase() == Phase::Turn(me));
        if let Some(card) = card.as_ref().or(pile) {
            self.stage.table.point_at(card);
        }
    }

    /// The hint that is showing, or the viewer's late call.
    fn urged(session: &Session, me: Seat, hint: &Option<Hint>) -> Option<(Seat, Action)> {
        let round = session.round();
        let must_call = round.phase() == Phase::Reactions && round.exposed() == Some(me);
        match hint {
            Some(Hint::Given(action)) => Some((me, *action)),
            _ => must_call.then_some((me, Action::Call)),
        }
    }

    /// The viewer's move, when there is nothing to choose.
    fn automatic(&self) -> Option<Action> {
        let penalty = matches!(self.session.round().phase(), Phase::Penalty(_));
        (penalty && self.session.round().legal(self.stage.viewer) == [Action::Accept])
            .then_some(Action::Accept)
    }

    /// Moves the game on where it is not up to the viewer.
    fn carry_on(&mut self, dt: Duration) {
        let (round, moving) = (self.session.round(), self.stage.table.is_moving());
        let Some(seat) = round.to_act() else {
            self.dialog = (!moving).then_some(Dialog::Scores(Duration::ZERO));
            return;
        };
        if round.phase() == Phase::Reactions && self.wait_for_reactions(dt) {
            return;
        }
        let round = self.session.round();
        if self.game().is_shared()
            && seat != self.stage.viewer
            && round.phase() != Phase::Reactions
            && !moving
        {
            self.stage.showing = Showing::Nobody;
        }
        let round = self.session.round();
        if !self.game().is_human(seat) {
            self.decided = self.decided.or_else(|| self.session.think());
            if let Some((seat, action)) = self
                .decided
                .take_if(|(_, action)| !moving || *action == Action::Decline)
            {
                self.session
                    .act(seat, action)
                    .expect("the built-in bots make legal moves");
            }
        } else if self.is_my_move() {
            if let Some(Hint::Thinking(adviser)) = &mut self.hint
                && let Some(action) = adviser.think(&round.view(seat))
            {
                (self.hint, self.aimed) = (Some(Hint::Given(action)), false);
            }
            match (self.automatic(), round.phase()) {
                _ if moving => {}
                (Some(action), _) => drop(self.session.act(seat, action)),
                (None, Phase::Naming(_)) => self.dialog = Some(Dialog::Color(None)),
                _ => {}
            }
        } else if !self.stage.table.is_moving() {
            self.dialog = Some(Dialog::HandOver(seat, Duration::ZERO));
        }
    }

    /// Gives people their moment, then declines for them. Returns whether the bots must still wait.
    fn wait_for_reactions(&mut self, dt: Duration) -> bool {
        let humans: Vec<Seat> = self.game().humans().collect();
        let is_open = self.is_jump_open();
        let may_act = |&seat: &Seat| {
            self.session.can_react(seat)
                || (is_open && self.session.round().check(seat, Action::Decline).is_ok())
        };
        if self.reacting.is_some() && Self::urged(&self.session, self.stage.viewer, &None).is_some()
        {
            self.ignoring_enter = LATE_ENTER;
        }
        let waited = self.reacting.unwrap_or_default() + dt;
        self.reacting =
            Some(waited).filter(|_| waited < REACTION_TIME && humans.iter().any(may_act));
        if self.reacting.is_some() {
            return true;
        }
        // Those who have declined already are refused, which changes nothing.
        humans
            .into_iter()
            .filter(|&seat| self.session.act(seat, Action::Decline).is_ok())
            .count()
            > 0
    }

    /// Whether people who share the screen are asked to jump in. It goes by what they all know, and
    /// not by their hands, so that being asked gives no card away.
    pub(super) fn is_jump_open(&self) -> bool {
        let round = self.session.round();
        let twins =
            |cards: &[uno::Card]| cards.iter().filter(|card| card.face == round.top()).count();
        self.game().is_shared()
            && round.phase() == Phase::Reactions
            && round.setup().rules().has(HouseRule::JumpIn)
            && round.pending() == 0
            && round.top().suit().is_some()
            && twins(round.setup().deck()) > twins(round.discards())
    }

    pub(super) fn refuse(&mut self, why: &str, frame: &mut Frame<'_>, shared: &Shared) {
        self.refusal = Some((illustrated(why), REFUSAL_TIME));
        shared.settings.sound(frame, Sound::refuse());
    }

    fn choose(&mut self, card: uno::Card, frame: &mut Frame<'_>, shared: &Shared) {
        let (round, me) = (self.session.round(), self.stage.viewer);
        match round.may_play(me, card) {
            Ok(()) if !self.game().is_human(me) => {}
            Ok(()) if card.face.suit().is_none() => self.dialog = Some(Dialog::Color(Some(card))),
            Ok(()) if round.swaps(me, card) => self.dialog = Some(Dialog::Swap(card)),
            _ => {
                if !self.attempt(me, Action::Play { card, choice: None }, frame, shared) {
                    self.stage.table.shake(&card);
                }
            }
        }
    }

    /// Plays a twin out of turn, for whoever holds it.
    pub(super) fn jump_in(
        &mut self,
        seat: Seat,
        card: uno::Card,
        frame: &mut Frame<'_>,
        shared: &Shared,
    ) {
        if seat != self.stage.viewer {
            self.sit_down(seat, shared);
        }
        self.choose(card, frame, shared);
    }

    /// Turns the table to another person, with their cards face down.
    pub(super) fn sit_down(&mut self, seat: Seat, shared: &Shared) {
        (self.stage.viewer, self.stage.showing, self.aimed) = (seat, Showing::Nobody, false);
        self.stage.show(self.session.round(), &shared.settings);
        self.stage.skip();
    }

    /// Drawing also takes a penalty, once there has been time to see it.
    fn draw_card(&mut self, frame: &mut Frame<'_>, shared: &Shared) {
        let action = if matches!(self.session.round().phase(), Phase::Penalty(_)) {
            Action::Accept
        } else {
            Action::Draw
        };
        let is_too_soon = action == Action::Accept && self.stage.table.is_moving();
        if !self.stage.is_hand_hidden() && !is_too_soon {
            self.attempt(self.stage.viewer, action, frame, shared);
        }
    }

    /// Acts for a person, or says why not. Returns whether it was done.
    pub(super) fn attempt(
        &mut self,
        seat: Seat,
        action: Action,
        frame: &mut Frame<'_>,
        shared: &Shared,
    ) -> bool {
        let done = if self.game().is_human(seat) {
            self.session.act(seat, action)
        } else {
            Err(uno::Refusal::NotYourTurn)
        };
        if let Err(refusal) = done {
            self.refuse(&refusal.to_string(), frame, shared);
        }
        done.is_ok()
    }

    fn mark_cards(&mut self) {
        let (round, me) = (self.session.round(), self.stage.viewer);
        let (hand, pile) = (self.stage.hand(), self.stage.pile);
        let jumping = self.reacting.is_some()
            && !self.stage.is_hand_hidden()
            && round.view(me).playable().next().is_some();
        let choosing =
            (self.is_my_move() && !self.dealing && !matches!(round.phase(), Phase::Naming(_)))
                || jumping;
        let hinted = if let Some(Hint::Given(action)) = self.hint {
            Some(action)
        } else {
            None
        };
        let must_draw = hinted == Some(Action::Draw)
            || (round.phase() == Phase::Turn(me) && round.view(me).playable().next().is_none());
        self.stage.table.set_looks(|card, zone| match hinted {
            _ if !choosing => Look::PLAIN,
            _ if zone == pile && must_draw && round.pile().last() == Some(card) => {
                Look::PLAIN.glowing(Color::GOLD)
            }
            _ if zone != hand => Look::PLAIN,
            Some(Action::Play { card: best, .. }) if best == *card => {
                Look::RAISED.glowing(Color::LIME)
            }
            _ if round.may_play(me, *card).is_ok() => Look::RAISED,
            _ => Look::DIMMED,
        });
    }

    pub(super) fn hint_words(&self, by_touch: bool) -> Option<String> {
        match self.hint.as_ref()? {
            Hint::Thinking(_) => Some("{:bulb} Thinking…".into()),
            Hint::Given(action) => Some(format!(
                "{{:bulb}} Hint: {}{}",
                illustrated(&words::advice(self.game(), *action)),
                if by_touch { "" } else { " {mist}(Enter)" }
            )),
        }
    }
}
