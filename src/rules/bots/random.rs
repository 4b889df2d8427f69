//! The baseline: any legal action, each as likely as the next.

use super::bot::{Bot, chance_at};
use crate::rules::{Rules, Seat, View, offers};

pub(super) struct Random<R: Rules> {
    seed: u64,
    legal: Vec<R::Action>,
}

impl<R: Rules> Random<R> {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            legal: Vec::new(),
        }
    }
}

impl<R: Rules> Bot<R> for Random<R> {
    fn think(&mut self, view: &View<R>) -> Option<R::Action> {
        self.shortcut(view.state(), view.seat()?, view.round(), view.moves())
    }

    fn has_shortcut(&self) -> bool {
        true
    }

    fn shortcut(&mut self, state: &R, seat: Seat, round: usize, moves: usize) -> Option<R::Action> {
        self.legal.clear();
        state.legal(seat, &mut self.legal);
        let mut rng = chance_at(self.seed, round, moves);
        let action = rng.pick(&self.legal)?.clone();
        Some(offers::at_random::<R>(action, &mut rng))
    }
}
