//! A seat in a match that a server holds.

use crate::{
    games::uno::{Action, Event, Match, Round},
    kit::Online,
    net::{Request, Seating},
    rules::View,
};
use std::time::Duration;

pub struct Guest {
    pub online: Online<Round>,
    seating: Seating,
    /// How many of the round's events have been told.
    told: usize,
    /// A call is answered like any action, so the play that follows it may have to wait.
    is_calling: bool,
    after_call: Option<Action>,
    /// The turn in which the player last let a race go by without telling the server.
    passed: Option<u64>,
}

impl Guest {
    /// The seat, and its view as it is now.
    pub fn new(online: Online<Round>) -> Option<(Self, View<Round>)> {
        let seating = online.client().room()?.seating.clone()?;
        let view = online.client().latest()?.view.clone();
        let guest = Self {
            online,
            seating,
            told: view.state().events().len(),
            is_calling: false,
            after_call: None,
            passed: None,
        };
        Some((guest, view))
    }

    pub fn has_ended(&self) -> bool {
        self.online.has_ended(self.seating.number)
    }

    pub fn game(&self, view: &View<Round>) -> Match {
        Match::online(&self.seating, view)
    }

    /// The next view that has come, if any has.
    pub fn next_view(&mut self) -> Option<View<Round>> {
        if self.has_ended() {
            return None;
        }
        let update = self.online.client().next_update()?;
        let round = update.view.state();
        if update.fresh {
            self.told = if update.view.moves() == 0 {
                0
            } else {
                round.events().len()
            };
        }
        if let Some(action) = self
            .after_call
            .take()
            .filter(|action| update.view.legal().contains(action))
        {
            self.act(action);
        }
        Some(update.view).filter(|view| view.state().seats().count() == self.seating.players.len())
    }

    pub fn news(&mut self, round: &Round) -> Vec<Event> {
        let first = std::mem::replace(&mut self.told, round.events().len());
        round.events().get(first..).unwrap_or_default().to_vec()
    }

    pub fn act(&mut self, action: Action) {
        let mut client = self.online.client();
        if let Some(update) = client.latest()
            && update.view.state().is_telling_pass(action)
        {
            self.passed = Some(update.turn);
        } else if client.may_act() {
            client.act(&action);
            self.is_calling = action == Action::Call;
        } else if self.is_calling && matches!(action, Action::Play { .. }) {
            self.after_call = Some(action);
        }
    }

    /// What is left of the time to call, catch or jump in, while the player has yet to answer.
    pub fn time_to_react(&self, now: Duration) -> Option<Duration> {
        let client = self.online.client();
        let has_passed = client.latest().map(|update| update.turn) == self.passed;
        client
            .race_left(now)
            .filter(|_| client.may_act() && !has_passed)
    }

    /// Whether the player is making their own moves.
    pub fn is_present(&self) -> bool {
        !self.online.client().is_idle()
    }

    pub fn get_ready(&mut self) {
        self.online.client().send(&Request::Ready);
    }

    pub fn is_ready(&self) -> bool {
        self.online.client().is_ready()
    }
}
