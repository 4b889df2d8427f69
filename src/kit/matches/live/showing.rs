//! What a live match shows, one change at a time.

use super::{Holder, LiveMatch};
use crate::{
    kit::{
        Standings,
        matches::{
            Change, ChangeKind,
            change::{FullStep, Unshown, arrivals},
        },
    },
    net::Moved,
    rules::{Facts, Match, Rules, Seat, View},
};

impl<R: Rules> LiveMatch<R> {
    pub fn facts(&self) -> &Facts {
        &self.design.facts
    }

    pub fn viewer(&self) -> Option<Seat> {
        self.view.seat()
    }

    /// A name that it has again after a reload, unless it is not kept.
    pub fn lasting_name(&self) -> Option<String> {
        match &self.holder {
            Holder::Here(local) => Some(local.slot.as_ref()?.name.clone()),
            Holder::Server(remote) => remote.lasting_name(),
            Holder::Record(_) => None,
        }
    }

    fn target(&self) -> i32 {
        match &self.holder {
            Holder::Server(remote) => remote.seating.target,
            _ => self.game().map_or(0, |game| game.setup().target),
        }
    }

    /// Whether the match is of more than one round, as far as can be told yet.
    pub fn has_rounds(&self) -> bool {
        let facts = self.facts();
        self.target() > 0 || (facts.rounds > 1 && facts.target == 0) || self.view.round() > 0
    }

    pub fn has_unshown(&self) -> bool {
        match &self.holder {
            Holder::Here(local) => !local.unshown.is_empty(),
            Holder::Server(remote) => remote.has_unshown(),
            Holder::Record(rerun) => !rerun.unshown.is_empty(),
        }
    }

    /// Whether the next change should not wait for the table. Here an action is made only when it can
    /// be shown, so its first step never waits.
    pub fn is_urgent(&self) -> bool {
        let next = match &self.holder {
            Holder::Here(local) => local.unshown.front(),
            Holder::Server(remote) => return remote.is_urgent(),
            Holder::Record(rerun) => rerun.unshown.front(),
        };
        next.is_some_and(|next| !matches!(next, Unshown::Step(step) if step.action.is_none()))
    }

    /// Takes the oldest thing that has yet to be shown, and adds its words to the moves.
    pub fn next_change(&mut self) -> Option<Change<R>> {
        let next = match &mut self.holder {
            Holder::Here(local) => local.unshown.pop_front()?,
            Holder::Record(rerun) => rerun.unshown.pop_front()?,
            Holder::Server(remote) => {
                let change = remote.next_change(&self.view)?;
                self.hear(&change);
                return Some(self.adopt(change));
            }
        };
        let listener = self.names.you();
        let (heard, seen) = match next {
            Unshown::Deal => {
                // Everyone has read the scores, so on a shared screen the new hand waits for its owner.
                let is_passed_on = self.full_match().is_some() && self.names.is_shared();
                let viewer = self.viewer().filter(|_| !is_passed_on);
                let [heard, seen] = [self.game()?.view(listener), self.view_of(viewer)?];
                [heard, seen]
                    .map(|view| Change::fresh(ChangeKind::Deal, view))
                    .into()
            }
            Unshown::Step(step) => {
                let seen = if self.shows_hands {
                    step.step.view_with_open_hands(self.viewer())
                } else {
                    step.step.view(self.viewer())
                };
                let heard = self.change_of(&step, &self.heard, step.step.view(listener));
                (heard, self.change_of(&step, &self.view, seen))
            }
        };
        self.hear(&heard);
        Some(self.adopt(seen))
    }

    /// Shows the match as it stands to `viewer`, or with `None` to everyone. A room's view is the server's.
    pub fn look(&mut self, viewer: Option<Seat>) -> Change<R> {
        let view = self.view_of(viewer).unwrap_or_else(|| self.view.clone());
        self.adopt(Change::fresh(ChangeKind::Look, view))
    }

    /// Whether `seat` sees anything that the others must not.
    pub fn has_secrets(&self, seat: Seat) -> bool {
        let differs = |game: &Match<R>| game.view(Some(seat)).piles() != game.view(None).piles();
        self.game().is_some_and(differs)
    }

    pub(super) fn game(&self) -> Option<&Match<R>> {
        match &self.holder {
            Holder::Here(local) => Some(&local.full.game),
            Holder::Record(rerun) => Some(&rerun.game),
            Holder::Server(_) => None,
        }
    }

    /// The match as it stands through the eyes of `viewer`, unless a server holds it.
    pub fn view_of(&self, viewer: Option<Seat>) -> Option<View<R>> {
        let game = self.game()?;
        Some(if self.shows_hands {
            game.view_with_open_hands(viewer)
        } else {
            game.view(viewer)
        })
    }

    fn change_of(&self, full: &FullStep<R>, before: &View<R>, view: View<R>) -> Change<R> {
        let moved = |&(seat, ref action): &(Seat, R::Action)| Moved {
            seat,
            action: if view.seat() == Some(seat) {
                Some(action.to_string())
            } else {
                (self.design.tell)(seat, action, &view)
            },
        };
        Change {
            kind: ChangeKind::Step,
            before: Some(before.clone()),
            moved: full.action.as_ref().map(moved),
            lines: full.step.lines().to_vec(),
            cues: full.step.cues().to_vec(),
            is_last: full.is_last,
            view,
        }
    }

    fn hear(&mut self, change: &Change<R>) {
        if change.kind != ChangeKind::Step {
            self.moves.clear();
        }
        self.moves
            .extend(self.design.words.tell(change, &self.names));
        self.heard = change.view.clone();
    }

    fn adopt(&mut self, change: Change<R>) -> Change<R> {
        match change.kind {
            ChangeKind::Deal => self.arrivals.clear(),
            ChangeKind::Step => {
                let mover = change.moved.as_ref().map(|moved| moved.seat);
                self.arrivals.retain(|&(seat, _)| Some(seat) != mover);
                self.arrivals.extend(arrivals(&self.view, &change.view));
            }
            ChangeKind::Look => {}
        }
        self.view = change.view.clone();
        if let Some(outcome) = self.view.outcome() {
            self.is_low_good = outcome.is_low_good;
        }
        self.renew_offers();
        change
    }

    pub fn standings(&self) -> Standings {
        let view = &self.view;
        let mut standings = Standings {
            totals: view.totals().to_vec(),
            round: view.round(),
            target: self.target(),
            most_rounds: self.facts().rounds,
            has_rounds: self.has_rounds(),
            outcome: view.outcome().cloned(),
            out: Seat::all(view.seats())
                .filter(|&seat| view.state().is_out(seat))
                .collect(),
            bonuses: view.bonuses().to_vec(),
            can_undo: self.can_undo(),
            names: self.names.clone(),
            is_low_good: self.is_low_good,
            sheet: self.design.words.sheet(view, &self.names),
            ..Standings::default()
        };
        if let Some(game) = self.game() {
            standings.seed = game.setup().seed;
            standings.winners = game.winners();
        }
        match &self.holder {
            Holder::Here(local) => {
                standings.has_begun = self.design.format.has_person_moved(&local.full);
            }
            Holder::Server(remote) => {
                standings.winners = remote.seating.winners.clone();
                standings.is_online = true;
                standings.is_ready = remote.is_ready();
            }
            Holder::Record(_) => {}
        }
        standings.winners.take_if(|_| view.outcome().is_none());
        standings.has_rounds |= view.outcome().is_some() && standings.winners.is_none();
        let mut winners = standings.winners.iter().flatten();
        standings.won = winners.any(|&seat| self.names.is_person(seat));
        standings
    }
}
