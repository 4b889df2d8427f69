//! Letting bots think a slice at a time, between frames.

use super::Bot;
use crate::rules::{Match, Rules, Seat, View};

/// A bot's advice to a person, from the asking to the answer.
pub struct Hint<R: Rules> {
    adviser: Box<dyn Bot<R>>,
    view: View<R>,
    action: Option<R::Action>,
}

impl<R: Rules> Hint<R> {
    /// Asks `adviser` what it would do in `view`, whose seat must have something to do.
    pub fn new(adviser: Box<dyn Bot<R>>, view: View<R>) -> Self {
        Self {
            adviser,
            view,
            action: None,
        }
    }

    /// Thinks for one slice, and returns whether that brought the answer.
    pub fn think(&mut self) -> bool {
        if self.action.is_some() {
            return false;
        }
        self.action = self.adviser.think(&self.view);
        self.action.is_some()
    }

    /// The answer, once it has come.
    pub fn action(&self) -> Option<&R::Action> {
        self.action.as_ref()
    }
}

/// A decision that is being made, or is waiting for its moment.
struct Decision<R: Rules> {
    revision: u64,
    seat: Seat,
    view: View<R>,
    action: Option<R::Action>,
}

/// The bots of one match.
pub struct Bots<R: Rules> {
    seats: Vec<Option<Box<dyn Bot<R>>>>,
    decision: Option<Decision<R>>,
}

impl<R: Rules> Bots<R> {
    /// A bot for each seat, or `None` for a person.
    pub fn new(seats: impl IntoIterator<Item = Option<Box<dyn Bot<R>>>>) -> Self {
        Self {
            seats: seats.into_iter().collect(),
            decision: None,
        }
    }

    /// If a bot is [to act](Match::to_act), gives it one slice of thought. Once it has decided, this
    /// returns its action until the match changes, so it can think while the last move is shown.
    pub fn think(&mut self, game: &Match<R>) -> Option<(Seat, R::Action)> {
        self.decision.take_if(|old| old.revision != game.revision());
        if self.decision.is_none() {
            let seat = game.to_act()?;
            self.seats.get(seat.index())?.as_ref()?;
            self.decision = Some(Decision {
                revision: game.revision(),
                seat,
                view: game.view(Some(seat)),
                action: None,
            });
        }
        let decision = self.decision.as_mut()?;
        if decision.action.is_none() {
            decision.action = self.seats[decision.seat].as_mut()?.think(&decision.view);
        }
        Some((decision.seat, decision.action.clone()?))
    }
}
