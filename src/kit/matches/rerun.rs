//! A recorded match, played again an action at a time.

use super::{
    FullMatch,
    change::{Unshown, queue_steps},
};
use crate::{
    kit::Format,
    rules::{Match, Rules, Seat},
};
use std::{collections::VecDeque, sync::Arc};

/// One action of a record, or in a format that keeps no actions, the state that it led to.
enum Entry<R: Rules> {
    Action(Seat, R::Action),
    State(R),
}

pub(in crate::kit) struct Rerun<R: Rules> {
    pub whole: FullMatch<R>,
    /// The number of the round that is being shown, from 0, and that round as far as it has got.
    pub round: usize,
    pub(super) game: Match<R>,
    pub(super) unshown: VecDeque<Unshown<R>>,
    to_come: VecDeque<Entry<R>>,
    format: Arc<dyn Format<R>>,
}

impl<R: Rules> Rerun<R> {
    /// `whole`, from the deal of `round`.
    pub fn new(whole: FullMatch<R>, format: Arc<dyn Format<R>>, round: usize) -> Self {
        let mut rerun = Self {
            game: whole.game.at_deal_of(round),
            whole,
            round,
            unshown: VecDeque::new(),
            to_come: VecDeque::new(),
            format,
        };
        rerun.load_round();
        rerun
    }

    pub fn go_to(&mut self, round: usize) {
        self.round = round;
        self.game = self.whole.game.at_deal_of(round);
        self.load_round();
    }

    fn load_round(&mut self) {
        self.to_come = match self.format.states(&self.whole.game, self.round) {
            Some(states) => {
                let mut states = states.into_iter();
                if let Some(dealt) = states.next() {
                    self.game.retrace(dealt);
                }
                states.map(Entry::State).collect()
            }
            None => {
                let moves = self.whole.game.moves_of(self.round).iter().cloned();
                moves
                    .map(|(seat, action)| Entry::Action(seat, action))
                    .collect()
            }
        };
        self.unshown = [Unshown::Deal].into();
    }

    pub fn rounds(&self) -> usize {
        self.whole.game.rounds().len()
    }

    /// Whether any action of this round is still to come.
    pub fn has_moves_left(&self) -> bool {
        !self.to_come.is_empty()
    }

    pub fn has_more(&self) -> bool {
        !self.unshown.is_empty() || self.has_moves_left() || self.round + 1 < self.rounds()
    }

    /// Whether people may still play on in this round, so that its hands are secrets.
    pub fn is_live(&self) -> bool {
        let has_people = self.whole.players.iter().any(|player| player.bot.is_none());
        has_people && self.round + 1 == self.rounds() && self.whole.game.outcome().is_none()
    }

    /// Makes the next action, or deals the next round.
    pub(super) fn advance(&mut self) {
        match self.to_come.pop_front() {
            Some(Entry::Action(seat, action)) => {
                let steps = self.game.apply(seat, action.clone()).unwrap_or_default();
                queue_steps(&mut self.unshown, Some((seat, action)), steps);
            }
            Some(Entry::State(state)) => {
                queue_steps(&mut self.unshown, None, vec![self.game.retrace(state)]);
            }
            None if self.round + 1 < self.rounds() => self.go_to(self.round + 1),
            None => {}
        }
    }
}
