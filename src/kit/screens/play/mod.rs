//! A match being played, here or on a server. This scene stands between the match and its table.

mod online;
mod unasked;
mod wishes;

pub(in crate::kit) use online::open_lobby;
pub(super) use wishes::export;

use super::hand_over::{Answer, HandOver};
use crate::{
    app::{Scene, Stage, Timer},
    input::InputEvent,
    kit::{
        Change, Context, Intent, Part, Situation, TableScene,
        matches::{Awaited, LiveMatch},
    },
    prelude::*,
    rules::{Hint, Rules, Seat},
};
use std::fmt::Display;

/// How far the player is with the end of a round.
#[derive(Clone, Copy, PartialEq)]
enum Interval {
    NotYet,
    /// The scores are up.
    Reading,
    /// The scores have been up, and will be again.
    Read,
    /// In a game that shows no scores, the last cards are left in sight until this runs out.
    Resting(Timer),
    /// The scores have been left, and the others in a room are waited for.
    Waiting,
}

pub(in crate::kit) struct Play<R: Rules> {
    table: Box<dyn TableScene<R>>,
    hint: Option<Hint<R>>,
    hand_over: Option<HandOver>,
    interval: Interval,
    /// Whether the window has lost the focus, and nothing has been pressed since.
    is_player_away: bool,
}

impl<R: Rules> Scene<Context<R>> for Play<R> {
    fn enter(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.is_player_away = false;
        if self.interval == Interval::Reading {
            self.interval = Interval::Read;
        }
        if let Some(wish) = stage.result() {
            self.grant(wish, frame, stage);
        }
    }

    fn intercept(&mut self, event: &InputEvent, stage: &mut Stage<Context<R>>) -> bool {
        let is_press = matches!(event, InputEvent::Pressed(_) | InputEvent::KeyDown(_));
        self.is_player_away = *event == InputEvent::FocusLost || (self.is_player_away && !is_press);
        // The press that takes a seat back from a bot does nothing else.
        let online = stage.state.online.as_ref();
        is_press && online.is_some_and(|online| online.client().is_idle())
    }

    fn update(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.catch_up(frame, stage);
        let context = &stage.state;
        let Some(live) = context.at_table.as_ref().filter(|live| !live.has_ended()) else {
            return self.leave(stage);
        };
        let now = Situation {
            is_covered: self.hand_over.is_some(),
            ..context.situation(live, self.hint.as_ref())
        };
        let intent = self.table.update(&now, frame);
        match intent {
            _ if self.hand_over.is_some() => {}
            Some(intent) => self.serve(intent, frame, stage),
            None if self.table.is_asking() => {}
            None => self.carry_on(frame, stage),
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if frame.is_covered() {
            self.go_on_beneath(frame, stage);
        }
        let Stage { ui, state, .. } = stage;
        let Some(live) = &state.at_table else { return };
        let is_covered = frame.is_covered() || self.hand_over.is_some();
        let now = Situation {
            is_covered,
            ..state.situation(live, self.hint.as_ref())
        };
        let intent = self.table.draw(&now, frame, ui);
        self.draw_room(frame, stage);
        if let Some(intent) = intent.filter(|_| !is_covered) {
            self.serve(intent, frame, stage);
        }
        self.run_hand_over(frame, stage);

        let Context {
            at_table, shell, ..
        } = &mut stage.state;
        if let Some(live) = at_table {
            live.local()
                .into_iter()
                .for_each(|local| local.save(&mut shell.archive));
            frame.keep_pace(Pace::busy_if(self.has_work(live, frame)));
        }
    }
}

/// What is shown.
impl<R: Rules> Play<R> {
    /// Brings `live` to the table.
    pub fn new(mut live: LiveMatch<R>, context: &mut Context<R>) -> Self {
        if live.full_match().is_some() && live.names.people().next().is_none() {
            // Bots have no secrets from someone who only watches.
            live.look(Some(live.bottom));
        }
        if let Some(name) = live.lasting_name() {
            live.arrangements = context.shell.archive.arrangements(name);
        }
        let table = (context.make_table)(&context.situation(&live, None));
        context.standings = live.standings();
        context.at_table = Some(live);
        context.ending = None;
        Self {
            table,
            hint: None,
            hand_over: None,
            interval: Interval::NotYet,
            is_player_away: false,
        }
    }

    /// Pushes the table for a match, or else says why there is none. Returns whether there was one.
    pub fn push(live: Result<LiveMatch<R>, impl Display>, stage: &mut Stage<Context<R>>) -> bool {
        match live.map(|live| Self::new(live, &mut stage.state)) {
            Ok(play) => stage.push(play),
            Err(why) => {
                stage.notify(why.to_string());
                return false;
            }
        }
        true
    }

    /// Whether the table has a question open.
    #[cfg(feature = "hosting")]
    pub fn is_asking(&self) -> bool {
        self.table.is_asking()
    }

    /// Whether anything is going to happen without a person's doing something.
    fn has_work(&self, live: &LiveMatch<R>, frame: &Frame<'_>) -> bool {
        if live.full_match().is_none() {
            return live.has_unshown() || live.countdown.is_some();
        }
        if frame.is_covered() || self.hand_over.is_some() || self.table.is_asking() {
            return false;
        }
        let is_thinking = self
            .hint
            .as_ref()
            .is_some_and(|hint| hint.action().is_none());
        is_thinking || Some(live.awaited()) != live.viewer().map(Awaited::Person)
    }

    /// Hears from a server, and shows the table all that it is ready for.
    fn catch_up(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(online) = stage.state.online.clone() {
            online.follow(frame, stage);
        }
        while let Some(live) = &mut stage.state.at_table {
            live.follow_server(frame.time());
            let is_due = live.is_urgent() || self.table.is_ready();
            let Some(change) = is_due.then(|| live.next_change()).flatten() else {
                break;
            };
            // Whoever may act in a race has to look at the screen.
            let hides_hand = live.names.is_shared() && change.view.state().race().is_some();
            self.show(&change, frame, stage);
            if hides_hand {
                self.show_hand(None, frame, stage);
            }
        }
    }

    fn show(&mut self, change: &Change<R>, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.hint = None;
        let context = &mut stage.state;
        if change.view.outcome().is_none() && self.interval != Interval::Reading {
            self.interval = Interval::NotYet;
            context.ending = None;
        }
        #[cfg(feature = "hosting")]
        context.log_change(change);
        if let Some(live) = &context.at_table {
            self.table
                .show(change, &context.situation(live, None), frame);
        }
    }

    /// Shows the table to `viewer` alone, or with `None`, as everyone may see it.
    fn show_hand(
        &mut self,
        viewer: Option<Seat>,
        frame: &mut Frame<'_>,
        stage: &mut Stage<Context<R>>,
    ) {
        if let Some(live) = &mut stage.state.at_table
            && (live.viewer() != viewer || self.hand_over.is_some())
        {
            let change = live.look(viewer);
            self.show(&change, frame, stage);
        }
    }

    fn run_hand_over(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Stage { ui, state, .. } = stage;
        let Some((hand_over, live)) = self.hand_over.as_mut().zip(state.at_table.as_ref()) else {
            return;
        };
        let seat = hand_over.seat;
        match hand_over.show(frame, ui, &state.shell.looks, &live.names, &live.moves) {
            Some(Answer::ShowHand) => self.show_hand(Some(seat), frame, stage),
            Some(Answer::Dismissed) => self.open(Part::Pause, frame, stage),
            None => return,
        }
        self.hand_over = None;
    }
}

/// What people ask for at the table.
impl<R: Rules> Play<R> {
    fn serve(
        &mut self,
        intent: Intent<R::Action>,
        frame: &mut Frame<'_>,
        stage: &mut Stage<Context<R>>,
    ) {
        let Some(live) = &mut stage.state.at_table else {
            return;
        };
        match intent {
            Intent::Act(seat, actions) => {
                if let Err(why) = live.act_at_screen(seat, actions) {
                    stage.notify(why.to_string());
                }
            }
            Intent::Claim(seat) => _ = live.change_here(|local| local.claim(seat)),
            Intent::Hint(chosen) => self.hint = live.hint(&chosen),
            Intent::DropHint => self.hint = None,
            Intent::Arrange(keys) => {
                if let Some(seat) = live.viewer() {
                    live.arrangements.set(live.view.round(), seat, keys);
                    stage
                        .state
                        .shell
                        .archive
                        .save_arrangements(&live.arrangements);
                }
            }
            Intent::Undo => self.undo(frame, stage),
            Intent::Open(part) => self.open(part, frame, stage),
        }
        self.catch_up(frame, stage);
        frame.keep_pace(Pace::Busy);
    }

    fn undo(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(change) = stage.state.at_table.as_mut().and_then(LiveMatch::undo) {
            self.show(&change, frame, stage);
        }
    }

    /// Opens one of the shell's screens over the table. On a shared screen anyone may look at it.
    fn open(&mut self, part: Part, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let is_offered = part != Part::Pause || stage.state.shell.offers.pause;
        let Some(live) = stage.state.at_table.as_ref().filter(|_| is_offered) else {
            return;
        };
        if live.names.is_shared() && !live.has_unshown() {
            self.show_hand(None, frame, stage);
        }
        if let Some(live) = &stage.state.at_table {
            stage.state.standings = live.standings();
        }
        stage.effects.clear();
        stage.state.shell.showdown = self.table.showdown();
        Context::open(stage, part);
    }
}
