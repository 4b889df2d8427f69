//! The bot that follows the game's rule of thumb.

use super::bot::{Bot, chance_at};
use crate::{
    Rng,
    rules::{Rules, Seat, View, offers},
};

pub(super) struct Greedy {
    pub seed: u64,
}

impl<R: Rules> Bot<R> for Greedy {
    fn think(&mut self, view: &View<R>) -> Option<R::Action> {
        let mut rng = chance_at(self.seed, view.round(), view.moves());
        // The game's `appeal` is written for a whole state, with no stand-ins for hidden cards.
        let guess = view.imagine(&mut rng);
        most_appealing(&guess, view.seat()?, &mut view.choices(), &mut rng)
    }
}

/// One of the `legal` actions that have most appeal, each as likely as the next.
#[inline]
pub(in crate::rules) fn most_appealing<R: Rules>(
    state: &R,
    seat: Seat,
    legal: &mut Vec<R::Action>,
    rng: &mut Rng,
) -> Option<R::Action> {
    keep_most_appealing(state, seat, legal);
    match &legal[..] {
        [only] => Some(only.clone()),
        tied => rng.pick(tied).cloned(),
    }
}

/// Leaves only those of the `legal` actions that have most appeal.
#[inline]
pub(in crate::rules) fn keep_most_appealing<R: Rules>(
    state: &R,
    seat: Seat,
    legal: &mut Vec<R::Action>,
) {
    offers::spread_amounts::<R>(legal);
    if legal.len() == 1 {
        return;
    }
    let (mut highest, mut tied) = (i32::MIN, 0);
    for place in 0..legal.len() {
        let appeal = state.appeal(seat, &legal[place]);
        if appeal > highest {
            (highest, tied) = (appeal, 0);
        }
        // Those with the highest so far are kept at the front.
        if appeal == highest {
            legal.swap(tied, place);
            tied += 1;
        }
    }
    legal.truncate(tied);
}
