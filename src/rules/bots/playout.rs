//! The rest of a round, as a bot imagines it.

use super::greedy::most_appealing;
use crate::{
    Rng,
    rules::{Rules, Seat, Turn, View, definition::next_seat},
};

/// Where an imagined round is cut short, and judged by the game's estimate.
const HORIZON: usize = 200;
/// Copying a state costs about as much as this many actions.
const SETTING_UP: usize = 4;

/// One guess at all that a seat cannot know. Each of its actions is tried against the same one.
pub(super) struct Guess<R> {
    state: R,
    luck: u64,
}

pub(super) struct Played {
    /// What the round came to be worth to the seat.
    pub worth: f64,
    /// What imagining it cost, in actions.
    pub cost: usize,
}

impl<R: Rules> Guess<R> {
    pub fn new(state: R, rng: &mut Rng) -> Self {
        Self {
            state,
            luck: rng.next_u64(),
        }
    }

    /// Plays on after `me` has done `first`. Every seat follows the game's rule of thumb: a bot that
    /// imagines careless rivals dawdles, and one that imagines a careless partner trusts it with nothing.
    pub fn play_out(
        &self,
        view: &View<R>,
        me: Seat,
        first: &R::Action,
        legal: &mut Vec<R::Action>,
    ) -> Played {
        let teams = view.teams();
        let mut state = self.state.clone();
        // The players' whims are kept apart from the cards' luck, so that each action meets the same shuffles.
        let (mut turn, mut whims) = (Turn::unwatched(Rng::new(self.luck)), Rng::new(!self.luck));
        let (mut seat, mut action, mut cost) = (me, first.clone(), SETTING_UP);
        while cost < SETTING_UP + HORIZON && state.apply(seat, action, &mut turn).is_ok() {
            cost += 1;
            if let Some(outcome) = state.outcome() {
                let worth = outcome.worth_to(me, teams, |seat| state.carried_worth(seat));
                return Played { worth, cost };
            }
            let Some(next) = next_seat(&state, view.seats(), legal) else {
                break;
            };
            seat = next;
            let Some(chosen) = most_appealing(&state, seat, legal, &mut whims) else {
                break;
            };
            action = chosen;
        }
        Played {
            worth: state.estimate(me),
            cost,
        }
    }
}
