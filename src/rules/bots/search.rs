//! The search bot. It guesses at the hidden cards, plays each of its actions out against the same
//! guess and the same luck, and drops the worse half of the actions as it goes.

use super::bot::{Bot, chance_at};
use crate::{
    Rng,
    rules::{Rules, Seat, Turn, View, definition::next_seat},
};

/// The imagined actions in one call of `think`.
const SLICE: usize = 8000;
/// Where an imagined round is cut short, and judged by the game's estimate.
const HORIZON: usize = 200;
/// Making a guess and copying a state cost about as much as this many actions.
const SETTING_UP: usize = 6;
/// How often the other seats are imagined to take the action with most appeal, and not any.
const OTHERS_CARE_PERCENT: usize = 25;

pub(super) struct Search<R: Rules> {
    seed: u64,
    /// The imagined actions in one decision.
    budget: usize,
    work: Option<Work<R>>,
}

/// One decision, part of the way through.
struct Work<R: Rules> {
    /// The round and the move that it is for.
    at: (usize, usize),
    rng: Rng,
    /// The actions still in the running, with the sum of their results.
    candidates: Vec<(R::Action, f64)>,
    spent: usize,
    /// How much is spent between one halving and the next.
    stage: usize,
    legal: Vec<R::Action>,
}

impl<R: Rules> Search<R> {
    pub fn new(seed: u64, budget: usize) -> Self {
        Self {
            seed,
            budget,
            work: None,
        }
    }

    fn begin(&self, view: &View<R>) -> Work<R> {
        let candidates: Vec<_> = view
            .legal()
            .into_iter()
            .map(|action| (action, 0.0))
            .collect();
        let halvings = candidates.len().next_power_of_two().ilog2().max(1);
        Work {
            at: (view.round(), view.moves()),
            rng: chance_at(self.seed, view.round(), view.moves()),
            candidates,
            spent: 0,
            stage: (self.budget / halvings as usize).max(1),
            legal: Vec::new(),
        }
    }
}

impl<R: Rules> Bot<R> for Search<R> {
    fn think(&mut self, view: &View<R>) -> Option<R::Action> {
        let seat = view.seat()?;
        let mut work = match self.work.take() {
            Some(work) if work.at == (view.round(), view.moves()) => work,
            _ => self.begin(view),
        };
        let until = work.spent + SLICE;
        while work.candidates.len() > 1 && work.spent < until {
            work.try_all(view, seat);
        }
        if work.candidates.len() > 1 {
            self.work = Some(work);
            return None;
        }
        work.candidates.pop().map(|(action, _)| action)
    }

    fn best_so_far(&mut self, _view: &View<R>) -> Option<R::Action> {
        let candidates = self.work.take()?.candidates.into_iter();
        let best = candidates.max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(action, _)| action)
    }
}

impl<R: Rules> Work<R> {
    fn try_all(&mut self, view: &View<R>, seat: Seat) {
        let stage = self.spent / self.stage;
        let guess = view.imagine(&mut self.rng);
        let luck = self.rng.next_u64();
        for (action, results) in &mut self.candidates {
            let mut playout = Playout {
                state: guess.clone(),
                turn: Turn::unwatched(Rng::new(luck)),
                legal: &mut self.legal,
                actions: 0,
            };
            *results += playout.run(seat, action.clone(), view.seats());
            self.spent += SETTING_UP + playout.actions;
        }
        if self.spent / self.stage > stage {
            self.candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
            self.candidates.truncate(self.candidates.len().div_ceil(2));
        }
    }
}

/// The rest of one imagined round.
struct Playout<'a, R: Rules> {
    state: R,
    turn: Turn<R>,
    legal: &'a mut Vec<R::Action>,
    actions: usize,
}

impl<R: Rules> Playout<'_, R> {
    /// What the round is worth to `me` after `first`.
    fn run(&mut self, me: Seat, first: R::Action, seats: usize) -> f64 {
        let (mut seat, mut action) = (me, first);
        while self.actions < HORIZON && self.state.apply(seat, action, &mut self.turn).is_ok() {
            self.actions += 1;
            if let Some(outcome) = self.state.outcome() {
                return outcome.worth_to(me);
            }
            let Some(next) = next_seat(&self.state, seats, self.legal) else {
                break;
            };
            seat = next;
            let cares = seat == me || self.turn.rng.chance(OTHERS_CARE_PERCENT);
            action = self.choose(seat, cares);
        }
        self.state.estimate(me)
    }

    /// Any legal action, or if the seat `cares`, one of those with most appeal.
    fn choose(&mut self, seat: Seat, cares: bool) -> R::Action {
        let (before, from) = self.legal.split_at(self.turn.rng.below(self.legal.len()));
        let appeal = |action: &&R::Action| std::cmp::Reverse(self.state.appeal(seat, action));
        let best = cares.then(|| from.iter().chain(before).min_by_key(appeal));
        best.flatten().unwrap_or(&from[0]).clone()
    }
}
