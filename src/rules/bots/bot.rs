//! The trait of a computer player.

use crate::{
    Rng,
    rules::{Rules, Seat, View},
};

/// A computer player. It gets only its seat's view.
pub trait Bot<R: Rules>: Send {
    /// Thinks a little, when the seat has something to do. Returning `None` asks for another call
    /// with the same view, so that a long search stalls no frame.
    fn think(&mut self, view: &View<R>) -> Option<R::Action>;

    /// Thinks until it has decided.
    fn decide(&mut self, view: &View<R>) -> R::Action {
        loop {
            if let Some(action) = self.think(view) {
                return action;
            }
        }
    }

    /// Cuts its thinking short, and answers with the best action that it has found so far. A busy
    /// server asks for this when the move is due. With `None` it gets to think on.
    fn best_so_far(&mut self, _view: &View<R>) -> Option<R::Action> {
        None
    }

    /// Shows it a view from earlier in the round, oldest first. Before a hint in a game for one, it is
    /// shown each that the player has passed through.
    fn recall(&mut self, _earlier: &View<R>) {}

    /// Whether it has a [`shortcut`](Self::shortcut).
    fn has_shortcut(&self) -> bool {
        false
    }

    /// The same decision from the whole state, after `moves` actions of round `round`, which spares
    /// a simulation from making views. The [`Checker`](crate::rules::Checker) sees that it is the same.
    fn shortcut(
        &mut self,
        _state: &R,
        _seat: Seat,
        _round: usize,
        _moves: usize,
    ) -> Option<R::Action> {
        None
    }
}

/// The chance for one decision, so that a resumed match goes on as it would have.
#[inline]
pub(super) fn chance_at(seed: u64, round: usize, moves: usize) -> Rng {
    Rng::stream(seed, (round as u64) << 32 | moves as u64)
}
