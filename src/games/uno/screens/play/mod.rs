//! A match being played: whose move it is, and what the people at the table do about it.

mod unasked;

use super::{
    Outcome,
    controls::{Command, Controls, HINT},
    dialogs::{Answer, ChallengedHand, Dialog},
    guest::Guest,
    help::Help,
    looks::with_icons,
    marks::{aim_cursor, mark_cards},
    moment::Moment,
    pause::{Left, Pause},
    presses::{Meant, for_the_table, is_deliberate, meant_by, steers},
    prompt::Prompt,
    scores::Wish,
    seated::Seated,
    shared::{Shared, Stage, export, leave},
    situation::Situation,
    source::Shown,
    tableau::{Showing, Tableau, is_deal},
};
use crate::{
    app::{Scene, Timer},
    games::uno::{
        self, Action, Event as Happened, Match, Phase, Refusal, Round, Seat, saves::Saved,
    },
    kit::Online,
    prelude::*,
    rules::Hint,
};
use std::time::Duration;

const REFUSAL_TIME: Duration = Duration::from_millis(2200);
/// The strip that the viewer's cards lie in.
const HAND: Rect = Rect::new(0, 158, 320, 42);

pub struct Play {
    seated: Seated,
    tableau: Tableau,
    dialog: Option<Dialog>,
    hint: Option<Hint<Round>>,
    moment: Moment,
    /// Why the last thing tried was refused, and until when that shows.
    refusal: Option<(String, Timer)>,
    /// The 7 that a person has jumped in with, on a shared screen, until they have chosen whom to swap
    /// with. The table has shown who holds it, so there is no going back.
    jumping: Option<uno::Card>,
    is_dealing: bool,
    /// Whether the keyboard's cursor has been put on the likeliest move since the last change.
    is_cursor_aimed: bool,
}

impl Scene<Shared> for Play {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage) {
        self.moment.welcome_back();
        if self.game().winner().is_none() {
            stage.state.outcome = None;
        }
        if stage.result::<Left>().is_some() {
            stage.state.outcome = Outcome::of(self.game());
            leave(stage);
        }
    }

    fn update(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        self.catch_up(frame, stage);
        if self.seated.guest().is_some_and(Guest::has_ended) {
            return stage.pop();
        }
        let input = frame.input;
        let is_pressed = |key| input.fresh_keys().any(|fresh| fresh == key);
        if input.keys().any(steers) {
            self.hint = None;
        }
        let is_carrying = self.tableau.table.carried().is_some();
        let by_enter = self.default_action();
        let by_enter = by_enter.filter(|_| is_pressed(Key::Enter) && !is_carrying);
        let event = self.update_table(frame, by_enter.is_some());
        if self.dialog.is_some() {
            return;
        }
        if let Some(action) = by_enter {
            self.attempt(self.tableau.viewer, action, frame);
        } else if (is_pressed(Key::Escape) && !is_carrying) || self.moment.is_missed() {
            self.pause(stage);
        } else if is_pressed(Key::F(1)) {
            self.pause(stage);
            stage.push(Help::default());
        } else if self.is_dealing && input.events().iter().any(is_deliberate) {
            self.tableau.skip();
        } else if is_pressed(Key::Char('d')) {
            self.draw_card(frame);
        } else {
            match event.and_then(|event| meant_by(event, &self.tableau)) {
                Some(Meant::Play(card)) => self.choose(card, frame),
                Some(Meant::Draw) => self.draw_card(frame),
                None => self.carry_on(frame, stage),
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        self.catch_up(frame, stage);
        if !self.is_online() {
            self.moment.watch_focus(frame.input);
        }
        if frame.is_covered() {
            self.update_table(frame, false);
        }
        self.refusal.take_if(|(_, timer)| timer.is_done(frame));
        self.draw_table(frame, stage);
        if let Some(guest) = self.seated.guest() {
            let is_clear = self.dialog.is_none() && self.tableau.table.lifted().is_none();
            guest
                .online
                .draw_over_table(frame, stage, is_clear.then_some(HINT));
        }
        if self.dialog.is_some() {
            self.run_dialog(frame, stage);
        } else if !frame.is_covered() {
            self.run_controls(frame, stage);
        }
        self.take_news(&mut stage.state);
        for sound in self.tableau.take_sounds() {
            frame.play(sound);
        }
        let is_waiting = frame.is_covered() || self.is_waiting_for_a_person();
        frame.keep_pace(self.tableau.pace() | Pace::busy_if(self.is_dealing || !is_waiting));
    }
}

/// What is shown.
impl Play {
    pub fn new(saved: Saved) -> Self {
        let viewer = saved.game.humans().next().unwrap_or(Seat(0));
        Self::seat(Seated::new(saved, viewer))
    }

    pub fn online(online: Online<Round>) -> Option<Self> {
        Seated::online(online).map(Self::seat)
    }

    fn seat(seated: Seated) -> Self {
        let viewer = seated.view().seat();
        let mut tableau = Tableau::new(seated.game().players().len(), viewer.unwrap_or(Seat(0)));
        if seated.game().is_shared() || viewer.is_none() {
            tableau.showing = Showing::Nobody;
        }
        Self {
            seated,
            tableau,
            dialog: None,
            hint: None,
            moment: Moment::default(),
            refusal: None,
            jumping: None,
            is_dealing: false,
            is_cursor_aimed: false,
        }
    }

    pub fn whole_match(&self) -> &Match {
        self.seated.whole()
    }

    fn game(&self) -> &Match {
        self.seated.game()
    }

    fn is_online(&self) -> bool {
        self.seated.guest().is_some()
    }

    fn hinted(&self) -> Option<Action> {
        self.hint.as_ref()?.action().copied()
    }

    fn is_hint_coming(&self) -> bool {
        self.hint.is_some() && self.hinted().is_none()
    }

    /// Takes `seated` apart from `self`, so that the other fields can change while it is held.
    fn situation<'a>(&self, seated: &'a Seated) -> Situation<'a> {
        Situation {
            game: seated.game(),
            people: seated.people(),
            viewer: self.tableau.viewer,
            is_hand_hidden: self.tableau.is_hand_hidden(),
            is_dealing: self.is_dealing,
            is_reacting: self.moment.is_open(),
            is_online: self.is_online(),
        }
    }

    fn is_waiting_for_a_person(&self) -> bool {
        if self.is_online() {
            return !self.moment.is_open();
        }
        let now = self.situation(&self.seated);
        self.dialog.is_some()
            || (now.is_my_move() && now.forced_action().is_none() && !self.is_hint_coming())
    }

    fn catch_up(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        if let Some(guest) = self.seated.guest() {
            guest.online.follow(frame, stage);
        }
        let shared = &mut stage.state;
        let sorting = shared.settings.sorting;
        self.tableau
            .dress(&shared.looks, frame.preferences(), sorting);
        self.take_news(shared);
        while self.seated.follow_server() {
            let (round, viewer) = (self.seated.round(), self.tableau.viewer);
            self.dialog
                .take_if(|dialog| !dialog.holds_in(round, viewer));
            // A move cannot be shown on a deal that is still going on.
            if std::mem::take(&mut self.is_dealing) {
                self.tableau.skip();
            }
            self.take_news(shared);
        }
        if let Some(guest) = self.seated.guest() {
            let may_react = self.situation(&self.seated).anyone_may_react();
            self.moment
                .set_left(guest.time_to_react(frame.time()).filter(|_| may_react));
        }
        self.tableau.show(self.seated.view());
    }

    /// Saves and shows whatever has happened since the last call.
    fn take_news(&mut self, shared: &mut Shared) {
        if let Some(saved) = self.seated.take_unsaved() {
            shared.saves.save(saved);
        }
        let news = self.seated.news();
        if news.is_empty() {
            return;
        }
        let game = self.seated.game();
        let is_reactions = game.round().phase() == Phase::Reactions;
        // Whoever may call, catch or jump in has to look at the screen.
        if game.is_shared() && is_reactions {
            self.tableau.showing = Showing::Nobody;
        }
        self.tableau.announce(game, self.seated.view(), &news);
        self.hint = None;
        self.refusal = None;
        self.jumping
            .take_if(|card| !game.round().hand(self.tableau.viewer).contains(card));
        self.is_cursor_aimed = false;
        self.is_dealing |= is_deal(&news);
        if news
            .iter()
            .any(|event| matches!(event, Happened::Called { .. }))
        {
            self.moment.stop_expecting_enter();
        }
        if !is_reactions || news.contains(&Happened::Opened) {
            self.moment.close();
        }
        if let Some(hand) = ChallengedHand::among(&news, game, self.tableau.viewer) {
            self.dialog = Some(Dialog::Challenged(hand));
        }
    }

    fn draw_table(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let now = self.situation(&self.seated);
        let hinted = self.hinted();
        if !self.is_cursor_aimed && !now.is_hand_hidden && !now.is_dealing {
            aim_cursor(&mut self.tableau, now, hinted);
            self.is_cursor_aimed = true;
        }
        mark_cards(&mut self.tableau, now, hinted);
        let canvas = &mut frame.canvas;
        let score = now.game.score(now.viewer);
        self.tableau
            .draw(canvas, now.game, now.round(), Some(score));
        let prompt = Prompt {
            now,
            tableau: &self.tableau,
            hint: self.hint.as_ref(),
            refusal: self.refusal.as_ref().map(|(text, _)| text.as_str()),
            is_touch: frame.input.is_touch(),
        };
        let theme = &stage.state.looks.theme;
        let plate = prompt.draw(canvas, theme);
        if let Some((left, all)) = self.moment.time_left() {
            let bar = Rect::new(plate.x + 2, plate.bottom(), plate.w - 4, 4);
            stage.ui.bar(canvas, bar, left, all, theme.accent);
        }
        let table = &mut self.tableau.table;
        if let Some(carried) = table.carried().and_then(|card| table.place_of(card)) {
            table.draw(&mut canvas.clipped(carried.rect.inset(1)));
        }
    }
}

/// What people do.
impl Play {
    /// What Enter does when that is not up to the cursor: the hint, a late call, or the only move there is.
    fn default_action(&self) -> Option<Action> {
        let now = self.situation(&self.seated);
        let late_call = now.must_call().then_some(Action::Call);
        self.hinted().or(late_call).or(now.formality())
    }

    /// Gives the table its input, without the presses that skip the deal or answer the prompt.
    fn update_table(
        &mut self,
        frame: &mut Frame<'_>,
        prompt_takes_enter: bool,
    ) -> Option<Event<Shown>> {
        let is_enter_taken =
            self.moment.is_expecting_enter(frame) || prompt_takes_enter || self.is_hint_coming();
        let input = for_the_table(frame.input, self.is_dealing, is_enter_taken);
        let round = self.seated.round();
        let viewer = self.tableau.viewer;
        let is_playable = |card| round.may_play(viewer, card).is_ok();
        let event = self.tableau.update(&input, frame.dt, is_playable);
        self.is_dealing &= self.tableau.table.is_moving();
        event
    }

    fn run_controls(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let table = &self.tableau.table;
        let lifted = table.lifted().and_then(|card| table.place_of(card));
        let controls = Controls {
            now: self.situation(&self.seated),
            offers_hint: stage.state.parts.hint && !self.is_online(),
            lifted: lifted.map(|place| place.rect),
        };
        let Some(command) = controls.show(&mut frame.canvas, &mut stage.ui) else {
            return;
        };
        match command {
            Command::Act(seat, action) => _ = self.attempt(seat, action, frame),
            Command::Pass if self.is_online() => _ = self.seated.decline_for_people(),
            Command::Pass => self.moment.pass(),
            Command::JumpIn => match controls.now.jumper() {
                Some((seat, card)) => {
                    self.sit_down(seat);
                    if self.game().is_shared() && self.seated.round().swaps(seat, card) {
                        self.jumping = Some(card);
                        self.dialog = Some(Dialog::JumpSwap(card));
                    } else {
                        self.choose(card, frame);
                    }
                }
                None => self.refuse("Nobody here holds its twin", frame),
            },
            Command::Hint => {
                self.hint = self.seated.hint(self.tableau.viewer);
                self.refusal = None;
                // Enter is now for following the hint.
                stage.ui.drop_focus();
            }
            Command::Pause => self.pause(stage),
        }
    }

    fn run_dialog(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let now = self.situation(&self.seated);
        let (hinted, company) = (self.hinted(), self.company());
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        if let Dialog::Scores(board) = dialog {
            board.company = company;
        }
        let answer = dialog.show(frame, stage, now, hinted);
        if dialog.needs_hand() {
            self.tableau.table.set_looks(|_, _| Look::PLAIN);
            self.tableau.table.draw(&mut frame.canvas.clipped(HAND));
        }
        let viewer = self.tableau.viewer;
        match answer {
            None => return,
            Some(Answer::Call) => {
                self.attempt(viewer, Action::Call, frame);
                return;
            }
            Some(Answer::Scores(wish)) => return self.grant(wish, frame, stage),
            Some(Answer::Close) => {}
            Some(Answer::Pause) => self.pause(stage),
            Some(Answer::Act(action)) => _ = self.attempt(viewer, action, frame),
            Some(Answer::ShowHand) => {
                self.tableau.showing = Showing::Viewer;
                self.is_cursor_aimed = false;
            }
        }
        self.dialog = None;
    }

    fn grant(&mut self, wish: Wish, frame: &mut Frame<'_>, stage: &mut Stage) {
        match wish {
            Wish::SaveReplay => export(frame, self.whole_match()),
            Wish::Leave => leave(stage),
            Wish::Pause => self.pause(stage),
            Wish::Room => {
                self.dialog = None;
                self.seated
                    .guest()
                    .iter()
                    .for_each(|guest| guest.online.open_room(stage));
            }
            Wish::NextRound if self.is_online() => self.seated.go_on(),
            Wish::PlayAgain => {
                let rematch = self.whole_match().rematch(stage.state.next_seed());
                let saved = stage.state.begin(rematch);
                stage.replace(Self::new(saved));
            }
            Wish::NextRound => {
                if self.game().is_shared() {
                    self.tableau.showing = Showing::Nobody;
                }
                self.seated.go_on();
                self.dialog = None;
                stage.effects.clear();
            }
        }
    }

    /// A dialog that has to be answered comes up again afterwards.
    fn pause(&mut self, stage: &mut Stage) {
        self.dialog = None;
        stage.effects.clear();
        stage.push(Pause::new(&self.seated));
    }

    /// Plays a card of the viewer's, or asks for the choice that goes with it.
    fn choose(&mut self, card: uno::Card, frame: &mut Frame<'_>) {
        let round = self.seated.round();
        let viewer = self.tableau.viewer;
        let is_playable = round.may_play(viewer, card).is_ok();
        if is_playable && !self.game().is_human(viewer) {
            return;
        }
        if is_playable && card.face.suit().is_none() {
            self.dialog = Some(Dialog::Color(card));
        } else if is_playable && round.swaps(viewer, card) {
            self.dialog = Some(Dialog::Swap(card));
        } else if !self.attempt(viewer, Action::Play { card, choice: None }, frame) {
            self.tableau.shake(card);
        }
    }

    /// Drawing also takes a penalty, once there has been time to see it.
    fn draw_card(&mut self, frame: &mut Frame<'_>) {
        let is_penalty = matches!(self.seated.round().phase(), Phase::Penalty(_));
        let is_too_soon = is_penalty && self.tableau.table.is_moving();
        if !self.tableau.is_hand_hidden() && !is_too_soon {
            let action = if is_penalty {
                Action::Accept
            } else {
                Action::Draw
            };
            self.attempt(self.tableau.viewer, action, frame);
        }
    }

    /// Acts for a person, or says why not. Returns whether it was done.
    fn attempt(&mut self, seat: Seat, action: Action, frame: &mut Frame<'_>) -> bool {
        let done = if self.game().is_human(seat) {
            self.seated.act(seat, action)
        } else {
            Err(Refusal::NotYourTurn)
        };
        if let Err(refusal) = done {
            self.refuse(&refusal.to_string(), frame);
        }
        done.is_ok()
    }

    fn refuse(&mut self, why: &str, frame: &mut Frame<'_>) {
        self.refusal = Some((with_icons(why), Timer::start(frame, REFUSAL_TIME)));
        frame.play(Sound::refuse());
    }

    /// Turns the table to `seat`, with the cards face down, if it is another person's.
    fn sit_down(&mut self, seat: Seat) {
        if seat != self.tableau.viewer {
            self.seated.look_from(seat);
            self.tableau.turn_to(seat, self.seated.view());
            self.is_cursor_aimed = false;
        }
    }
}
