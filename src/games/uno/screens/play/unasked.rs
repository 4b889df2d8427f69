//! What happens at the table by itself: bots' moves, forced moves, and the end of a round.

use super::Play;
use crate::{
    Frame,
    games::uno::{
        Phase,
        screens::{
            Outcome,
            dialogs::{Dialog, HandOver},
            scores::{Company, Scoreboard, celebrate},
            shared::Stage,
            tableau::Showing,
        },
    },
    rules::Hint,
};

impl Play {
    pub(super) fn carry_on(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let is_moving = self.tableau.table.is_moving();
        let Some(seat) = self.seated.round().to_act() else {
            if !is_moving {
                stage.state.outcome = Outcome::of(self.game());
                celebrate(&mut stage.effects, self.game());
                self.dialog = Some(Dialog::Scores(Scoreboard::new(self.company())));
            }
            return;
        };
        if let Some(guest) = self.seated.guest() {
            let now = self.situation(&self.seated);
            if now.is_reacting && now.must_call() {
                self.moment.expect_enter(frame);
            } else if now.is_my_move() && guest.is_present() {
                self.help_viewer(is_moving);
            }
            return;
        }
        let is_reactions = self.seated.round().phase() == Phase::Reactions;
        if let Some(card) = self.jumping.filter(|_| is_reactions) {
            self.dialog = Some(Dialog::JumpSwap(card));
            return;
        }
        if is_reactions && self.wait_for_reactions(frame) {
            return;
        }
        if self.game().is_shared() && seat != self.tableau.viewer && !is_reactions && !is_moving {
            self.tableau.showing = Showing::Nobody;
        }
        if !self.game().is_human(seat) {
            self.seated.move_bot(is_moving);
        } else if self.situation(&self.seated).is_my_move() {
            self.help_viewer(is_moving);
        } else if !is_moving {
            self.sit_down(seat);
            self.dialog = Some(Dialog::HandOver(HandOver::new(frame)));
        }
    }

    pub(super) fn company(&self) -> Company {
        match self.seated.guest() {
            None => Company::Nobody,
            Some(guest) if guest.is_ready() => Company::WaitingForFriends,
            Some(_) => Company::Friends,
        }
    }

    /// Works on a hint, and makes a move for the viewer where there is no choice.
    fn help_viewer(&mut self, is_moving: bool) {
        let now = self.situation(&self.seated);
        let viewer = now.viewer;
        if self.hint.as_mut().is_some_and(Hint::think) {
            self.is_cursor_aimed = false;
        }
        if is_moving {
            return;
        }
        if matches!(now.round().phase(), Phase::Naming(_)) {
            self.dialog = Some(Dialog::FirstColor);
        } else if let Some(action) = now.forced_action() {
            let _ = self.seated.act(viewer, action);
        }
    }

    /// Gives people their moment, then declines for them. Returns whether the bots must still wait.
    fn wait_for_reactions(&mut self, frame: &Frame<'_>) -> bool {
        let now = self.situation(&self.seated);
        if now.is_reacting && now.must_call() {
            self.moment.expect_enter(frame);
        }
        if now.anyone_may_react() {
            self.moment.run(frame.dt);
        } else {
            self.moment.close();
        }
        self.moment.is_open() || self.seated.decline_for_people()
    }
}
