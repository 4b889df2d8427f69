//! What happens at the table by itself: bots' moves, races, hand-overs and the end of a round.

use super::{Interval, Play};
use crate::{
    Frame,
    app::{Stage, Timer},
    kit::{
        Context, Part, Wish,
        matches::Awaited,
        screens::{hand_over::HandOver, scores::celebrate},
    },
    rules::{Hint, Rules, Seat},
};
use std::time::Duration;

/// How long the end of a round stays on a table that shows no scores.
const REST: Duration = Duration::from_millis(1500);

impl<R: Rules> Play<R> {
    pub(super) fn carry_on(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Some(live) = &mut stage.state.at_table else {
            return;
        };
        let is_still = self.table.is_still();
        match live.awaited() {
            Awaited::NextRound if is_still => self.end_round(frame, stage),
            Awaited::Race if self.is_player_away => self.open(Part::Pause, frame, stage),
            Awaited::Race => _ = live.change_here(|local| local.run_race(frame.dt)),
            Awaited::Person(seat) if Some(seat) == live.viewer() => {
                self.hint.as_mut().map(Hint::think);
            }
            Awaited::Person(seat) if is_still => self.turn_to(seat, frame, stage),
            Awaited::Bot => self.move_bot(is_still, frame, stage),
            _ => {}
        }
        self.catch_up(frame, stage);
    }

    /// Turns the table to the next person. Their hand shows only once they ask.
    fn turn_to(&mut self, seat: Seat, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Some(live) = &mut stage.state.at_table else {
            return;
        };
        live.bottom = seat;
        let has_secrets = live.has_secrets(seat);
        let change = live.look(Some(seat).filter(|_| !has_secrets));
        self.show(&change, frame, stage);
        self.hand_over = has_secrets.then(|| HandOver::new(seat, frame));
    }

    fn move_bot(&mut self, is_still: bool, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let is_shared = stage.state.standings.names.is_shared();
        if is_shared && is_still {
            self.show_hand(None, frame, stage);
        }
        let live = stage.state.at_table.as_mut();
        if let Some(Err(why)) =
            live.and_then(|live| live.change_here(|local| local.move_bot(is_still)))
        {
            stage.notify(why.to_string());
            self.open(Part::Pause, frame, stage);
        }
    }

    fn end_round(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let offers = stage.state.shell.offers;
        let has_scores = offers.scores || stage.state.online.is_some();
        let next = match self.interval {
            Interval::Waiting => return,
            Interval::Resting(timer) if timer.is_done(frame) => {
                return self.go_on_unasked(frame, stage);
            }
            Interval::Resting(_) => return,
            _ if has_scores => {
                self.open(Part::Scores, frame, stage);
                Interval::Reading
            }
            _ => Interval::Resting(Timer::start(
                frame,
                REST.div_f32(frame.preferences().speed.factor()),
            )),
        };
        self.note_ending(&mut stage.state);
        if std::mem::replace(&mut self.interval, next) == Interval::NotYet && offers.confetti {
            celebrate(&mut stage.effects, &stage.state.standings);
        }
    }

    fn go_on_unasked(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        self.interval = Interval::NotYet;
        let wish = stage.state.standings.way_on().unwrap_or(Wish::Leave);
        self.grant(wish, frame, stage);
    }

    /// Brings the standings up to date, and keeps the last view if the match is over.
    pub(super) fn note_ending(&self, context: &mut Context<R>) {
        if let Some(live) = &context.at_table {
            context.standings = live.standings();
            let is_over = context.standings.winners.is_some();
            context.ending = is_over.then(|| live.view.clone());
            #[cfg(feature = "hosting")]
            context.log_ending();
        }
    }
}
