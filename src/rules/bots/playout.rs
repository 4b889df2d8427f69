//! The rest of a round, as a bot imagines it.

use super::greedy::most_appealing;
use crate::{
    Rng,
    rules::{
        Rules, Seat, Turn, View,
        definition::{next_seat, visit},
        offers,
    },
};

/// Where an imagined round is cut short, and judged by the game's estimate.
const HORIZON: usize = 200;
/// Copying a state costs about as much as this many actions.
const SETTING_UP: usize = 4;
/// In a script, offering this many moves and asking their appeal costs about as much as an action.
const OFFERS_OF_A_SCRIPT: usize = 3;

/// One guess at all that a seat cannot know. Each of its actions is tried against the same one.
pub(super) struct Guess<R> {
    state: R,
    luck: u64,
    /// Whether the other teams make any legal move, and not the most appealing.
    pub are_rivals_careless: bool,
}

impl<R: Rules> Guess<R> {
    pub fn new(state: R, are_rivals_careless: bool, rng: &mut Rng) -> Self {
        Self {
            state,
            luck: rng.next_u64(),
            are_rivals_careless,
        }
    }

    /// The round in which `me` does `first`.
    pub fn begin(&self, me: Seat, first: &R::Action) -> Playout<R> {
        Playout {
            state: self.state.clone(),
            me,
            next: (me, first.clone()),
            actions: 0,
            are_rivals_careless: self.are_rivals_careless,
            turn: Turn::unwatched(Rng::new(self.luck)),
            whims: Rng::new(!self.luck),
        }
    }
}

pub(super) enum Played {
    /// What the round came to be worth to the seat.
    Out(f64),
    /// It is to go on in the next slice.
    Partly,
    /// The rules have broken down.
    Wrongly,
}

/// A partner always follows the game's rule of thumb: a bot that imagines a careless one trusts it with nothing.
pub(super) struct Playout<R: Rules> {
    state: R,
    me: Seat,
    next: (Seat, R::Action),
    actions: usize,
    are_rivals_careless: bool,
    turn: Turn<R>,
    /// The players' whims are kept apart from the cards' luck, so that each action meets the same shuffles.
    whims: Rng,
}

impl<R: Rules> Playout<R> {
    /// How many actions it has had, unless it was cut short.
    pub fn length(&self) -> Option<usize> {
        Some(self.actions).filter(|&actions| actions < HORIZON)
    }

    /// Plays on, and adds what that costs to `spent`. A script's round stops for now once that has reached `until`.
    pub fn play(
        &mut self,
        view: &View<R>,
        legal: &mut Vec<R::Action>,
        spent: &mut usize,
        until: usize,
    ) -> Played {
        let Self {
            state, me, next, ..
        } = self;
        if self.actions == 0 {
            *spent += SETTING_UP;
        }
        while self.actions < HORIZON && state.apply(next.0, next.1.clone(), &mut self.turn).is_ok()
        {
            self.actions += 1;
            *spent += 1;
            if let Some(outcome) = state.outcome() {
                return Played::Out(
                    outcome.worth_to(*me, view.teams(), |seat| state.carried_worth(seat)),
                );
            }
            let Some(seat) = next_seat(state, view.seats(), legal) else {
                break;
            };
            if R::IS_SCRIPT {
                *spent += legal.len() / OFFERS_OF_A_SCRIPT;
            }
            let chosen =
                if self.are_rivals_careless && view.teams().of(seat) != view.teams().of(*me) {
                    let any = self.whims.pick(legal).cloned();
                    any.map(|action| offers::at_random::<R>(action, &mut self.whims))
                } else {
                    most_appealing(state, seat, legal, &mut self.whims)
                };
            let Some(action) = chosen else {
                break;
            };
            *next = (seat, action);
            if R::IS_SCRIPT && *spent >= until {
                // This takes the state out of the interpreter, since the next slice may be on another thread.
                visit(state, |_, _| {});
                return Played::Partly;
            }
        }
        let worth = state.estimate(*me);
        state
            .failure()
            .map_or(Played::Out(worth), |_| Played::Wrongly)
    }
}
