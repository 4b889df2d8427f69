//! What people may do in a live match, and doing it.

use super::{Holder, LiveMatch};
use crate::{
    kit::matches::{Awaited, Change, FullMatch, local::LocalMatch},
    rules::{Hint, Refusal, Rules, Seat},
};
use std::time::Duration;

impl<R: Rules> LiveMatch<R> {
    pub fn local(&mut self) -> Option<&mut LocalMatch<R>> {
        match &mut self.holder {
            Holder::Here(local) => Some(local),
            _ => None,
        }
    }

    pub fn full_match(&self) -> Option<&FullMatch<R>> {
        match &self.holder {
            Holder::Here(local) => Some(&local.full),
            _ => None,
        }
    }

    pub fn awaited(&self) -> Awaited {
        match &self.holder {
            _ if self.has_unshown() => Awaited::Showing,
            _ if self.view.outcome().is_some() => Awaited::NextRound,
            Holder::Here(local) => local.awaited(&self.offered, self.viewer()),
            _ => Awaited::Elsewhere,
        }
    }

    /// Takes up what a server has sent, and reads its clock at `now`.
    pub fn follow_server(&mut self, now: Duration) {
        if let Holder::Server(remote) = &mut self.holder {
            remote.catch_up();
            self.countdown = remote.countdown(&self.view, now);
            self.renew_offers();
        }
    }

    /// Whether the match is on a server, and is no longer there.
    pub fn has_ended(&self) -> bool {
        matches!(&self.holder, Holder::Server(remote) if remote.has_ended())
    }

    pub fn act(&mut self, seat: Seat, actions: Vec<R::Action>) -> Result<(), Refusal> {
        let mut done = Ok(());
        match &mut self.holder {
            _ if !self.names.is_person(seat) => done = Err("It is not your turn".into()),
            Holder::Here(local) => {
                done = actions
                    .into_iter()
                    .try_for_each(|action| local.act(seat, action));
            }
            Holder::Server(remote) => remote.act(actions, &self.view),
            Holder::Record(_) => {}
        }
        self.renew_offers();
        done
    }

    /// Acts for someone at a screen, where a race's clock and its pass are everyone's.
    pub fn act_at_screen(&mut self, seat: Seat, actions: Vec<R::Action>) -> Result<(), Refusal> {
        let is_pass =
            |local: &mut LocalMatch<R>| matches!(&actions[..], [only] if local.is_pass(only));
        if self.local().is_some_and(is_pass) {
            self.change_here(LocalMatch::pass_for_people);
            return Ok(());
        }
        self.act(seat, actions)
    }

    /// Changes a match that is held here.
    pub fn change_here<T>(&mut self, change: impl FnOnce(&mut LocalMatch<R>) -> T) -> Option<T> {
        let local = self.local()?;
        let before = (local.full.game.revision(), local.is_claimed());
        let result = change(local);
        if before == (local.full.game.revision(), local.is_claimed()) {
            self.renew_countdown();
        } else {
            self.renew_offers();
        }
        Some(result)
    }

    /// Deals the next round, or tells the server that the player is ready for it.
    pub fn go_on(&mut self) {
        match &self.holder {
            Holder::Server(remote) => remote.get_ready(),
            _ => _ = self.change_here(LocalMatch::deal_next),
        }
    }

    pub fn can_undo(&self) -> bool {
        let both = self.full_match().zip(self.names.you());
        both.is_some_and(|(full, seat)| full.game.can_undo(seat))
    }

    /// Takes back the last move of the only person, if it can be.
    pub fn undo(&mut self) -> Option<Change<R>> {
        let seat = self.names.you()?;
        self.local()?.undo(seat).then_some(())?;
        self.moves.push("The move was taken back".into());
        let change = self.look(Some(seat));
        self.heard = change.view.clone();
        Some(change)
    }

    /// Lets the bots finish a match that the people are out of.
    pub fn play_to_the_end(&mut self) -> Option<Change<R>> {
        self.local()?.play_to_the_end();
        self.moves.clear();
        let change = self.look(self.names.you());
        self.heard = change.view.clone();
        Some(change)
    }

    /// Asks what the viewer should do after the actions that they have `chosen`.
    pub fn hint(&self, chosen: &[R::Action]) -> Option<Hint<R>> {
        match &self.holder {
            Holder::Here(local) => local.hint(self.viewer()?, chosen),
            _ => None,
        }
    }

    /// The text of the viewer's actions in this round.
    pub fn own_actions(&self) -> Vec<String> {
        if let Holder::Server(remote) = &self.holder {
            return remote.own_actions.clone();
        }
        let moves = self
            .game()
            .map(|game| game.moves_of(game.rounds().len() - 1));
        let moves = moves.unwrap_or_default().iter();
        let own = moves.filter(|(seat, _)| Some(*seat) == self.viewer());
        own.map(|(_, action)| action.to_string()).collect()
    }

    pub(super) fn renew_offers(&mut self) {
        self.offered = match (&self.holder, self.viewer()) {
            _ if self.has_unshown() => Vec::new(),
            (Holder::Here(local), _) => local.offered(),
            (Holder::Server(remote), Some(seat)) if remote.may_act() => {
                let legal = self.view.legal().into_iter();
                legal.map(|action| (seat, action)).collect()
            }
            _ => Vec::new(),
        };
        self.renew_countdown();
    }

    fn renew_countdown(&mut self) {
        self.countdown = match &self.holder {
            _ if self.offered.is_empty() => None,
            Holder::Here(local) => local
                .countdown()
                .filter(|_| self.awaited() == Awaited::Race),
            _ => self.countdown,
        };
    }
}
