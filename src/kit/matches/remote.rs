//! A seat in a match that a server holds.

use super::{Change, ChangeKind, Countdown};
use crate::{
    net::{Client, Request, Seating, Update},
    rules::{Rules, View, offers},
};
use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

/// With more updates than this waiting, they are shown without their pauses.
const MOST_BEHIND: usize = 8;

pub(in crate::kit) struct RemoteMatch<R: Rules> {
    client: Rc<RefCell<Client<R>>>,
    /// As it was last heard of.
    pub seating: Seating,
    unshown: VecDeque<Update<R>>,
    /// The text of the player's actions in this round.
    pub own_actions: Vec<String>,
    /// Actions that wait for the answer to the one before.
    to_send: VecDeque<R::Action>,
    /// Whether the action that was last sent leaves the player their turn.
    has_sent_aside: bool,
    /// The turn in which the player let a secret race go by without telling the server.
    passed_turn: Option<u64>,
}

impl<R: Rules> RemoteMatch<R> {
    /// The match that `client` is in, if it is in one, with its latest view.
    pub fn new(client: &Rc<RefCell<Client<R>>>) -> Option<(Self, View<R>)> {
        let seating = client.borrow().room()?.seating.clone()?;
        let view = client.borrow().latest()?.view.clone();
        let remote = Self {
            client: client.clone(),
            seating,
            unshown: VecDeque::new(),
            own_actions: Vec::new(),
            to_send: VecDeque::new(),
            has_sent_aside: false,
            passed_turn: None,
        };
        Some((remote, view))
    }

    pub fn lasting_name(&self) -> Option<String> {
        Some(format!(
            "{}-{}",
            self.client.borrow().address().room()?,
            self.seating.number
        ))
    }

    /// Whether the player is out of the room, or the match has given way.
    pub fn has_ended(&self) -> bool {
        self.client.borrow().has_match_ended(self.seating.number)
    }

    /// Takes up what the client has heard, and sends an action that was waiting for that.
    pub fn catch_up(&mut self) {
        if self.has_ended() {
            return;
        }
        let mut client = self.client.borrow_mut();
        self.unshown
            .extend(std::iter::from_fn(|| client.next_update()));
        if let Some(seating) = client.room().and_then(|room| room.seating.as_ref()) {
            self.seating.winners.clone_from(&seating.winners);
        }
        if client.is_awaiting_answer() || self.to_send.is_empty() {
            return;
        }
        let legal = client.latest().map(|update| update.view.legal());
        let is_legal = |action: &R::Action| {
            offers::includes::<R>(legal.as_deref().unwrap_or_default(), action)
        };
        match self.to_send.pop_front().filter(is_legal) {
            Some(action) => {
                self.has_sent_aside = R::is_aside(&action);
                client.act(&action);
            }
            None => self.to_send.clear(),
        }
    }

    pub fn has_unshown(&self) -> bool {
        !self.unshown.is_empty()
    }

    /// Whether the next update should not wait for the table.
    pub fn is_urgent(&self) -> bool {
        let is_own = |update: &Update<R>| {
            let mover = update.moved.as_ref().map(|moved| moved.seat);
            mover.is_some() && mover == update.view.seat()
        };
        let next = self.unshown.front();
        next.is_some_and(|update| update.fresh || is_own(update))
            || self
                .unshown
                .back()
                .is_some_and(|update| update.race.is_some())
            || self.unshown.len() > MOST_BEHIND
    }

    /// The oldest update that has yet to be shown, where `shown` is the view before it.
    pub fn next_change(&mut self, shown: &View<R>) -> Option<Change<R>> {
        let update = self.unshown.pop_front()?;
        if update.fresh {
            self.own_actions = update.own;
            let kind = match update.view.moves() {
                0 => ChangeKind::Deal,
                _ => ChangeKind::Look,
            };
            return Some(Change::fresh(kind, update.view));
        }
        let own = update.moved.iter();
        let own = own.filter(|moved| Some(moved.seat) == update.view.seat());
        self.own_actions
            .extend(own.filter_map(|moved| moved.action.clone()));
        let goes_on = |next: &Update<R>| !next.fresh && next.moved.is_none();
        Some(Change {
            kind: ChangeKind::Step,
            before: Some(shown.clone()),
            view: update.view,
            moved: update.moved,
            lines: update.lines,
            cues: update.cues,
            is_last: !self.unshown.front().is_some_and(goes_on),
        })
    }

    /// What an action in answer to the latest update must name.
    pub fn turn(&self) -> Option<u64> {
        self.client.borrow().latest().map(|update| update.turn)
    }

    /// Whether the server is waiting to hear from the player.
    pub fn may_act(&self) -> bool {
        self.client.borrow().may_act() && self.turn() != self.passed_turn
    }

    /// Sends actions in answer to `view`. While one is on its way, others are dropped as repeats.
    pub fn act(&mut self, actions: Vec<R::Action>, view: &View<R>) {
        let race = view.state().race().filter(|race| race.is_secret);
        if race.is_some_and(|race| actions == [race.pass]) {
            self.passed_turn = self.turn();
        } else if !self.client.borrow().is_awaiting_answer() || self.has_sent_aside {
            self.to_send = actions.into();
            self.catch_up();
        }
    }

    /// What is left at `now` of the race in `view`, if the player has more to do in it than pass.
    pub fn countdown(&self, view: &View<R>, now: Duration) -> Option<Countdown> {
        let race = view.state().race()?;
        let left = self.client.borrow().race_left(now)?;
        let legal = view.legal();
        let has_choice = legal.contains(&race.pass) && legal.len() > 1;
        (has_choice && self.may_act()).then_some(Countdown {
            left,
            length: race.length.max(left),
        })
    }

    pub fn get_ready(&self) {
        self.client.borrow_mut().send(&Request::Ready);
    }

    pub fn is_ready(&self) -> bool {
        self.client.borrow().is_ready()
    }
}
