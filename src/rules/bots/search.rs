//! The search bot. It guesses at the hidden cards, plays each of its actions out against the same
//! guesses, and drops the worse half of the actions as it goes.
//!
//! The best of many noisy means is mostly the luckiest, which loses to a good rule of thumb. So the
//! action with most appeal is the one to beat, and another must beat it by more than luck would explain.

use super::{
    bot::{Bot, chance_at},
    playout::Guess,
    solver::{Answer, Solver},
};
use crate::{
    Rng,
    rules::{Rules, View, clues::Evidence, offers},
};

/// The imagined actions in one call of `think`.
const SLICE: usize = 4000;
/// An action with less appeal must beat the favourite by this many standard errors.
const CAUTION: f64 = 1.2;
/// Those with least appeal are not tried, if that would leave the others fewer playouts each than this.
const PLAYOUTS_EACH: usize = 30;
/// With fewer playouts than this, nothing is known of how much they vary.
const FEWEST_TO_JUDGE: f64 = 6.0;

pub(super) struct Search<R: Rules> {
    seed: u64,
    /// The imagined actions in one decision.
    budget: usize,
    work: Option<Work<R>>,
    solver: Solver<R>,
}

/// An action, with the sums of what it has gained over the favourite in each playout.
struct Candidate<A> {
    action: A,
    /// Whether it has as much appeal as any.
    is_appealing: bool,
    gains: f64,
    squares: f64,
}

/// One decision, part of the way through.
struct Work<R: Rules> {
    /// The round and the move that it is for.
    at: (usize, usize),
    rng: Rng,
    evidence: Evidence<R>,
    /// The actions still in the running. The first is the favourite, which is never dropped.
    candidates: Vec<Candidate<R::Action>>,
    /// How many playouts each of them has had.
    playouts: f64,
    spent: usize,
    /// When the worse half is next dropped.
    next_halving: usize,
    legal: Vec<R::Action>,
}

impl<R: Rules> Search<R> {
    pub fn new(seed: u64, budget: usize) -> Self {
        Self {
            seed,
            budget,
            work: None,
            solver: Solver::new(budget),
        }
    }
}

impl<R: Rules> Bot<R> for Search<R> {
    fn think(&mut self, view: &View<R>) -> Option<R::Action> {
        let mut work = match self.work.take() {
            Some(work) if work.at == (view.round(), view.moves()) => work,
            _ => match self.solver.think(view) {
                Answer::Do(action) => return Some(action),
                Answer::NotYet => return None,
                Answer::NoPatience => Work::new(view, self.seed)?,
            },
        };
        let until = work.spent + SLICE;
        while work.candidates.len() > 1 && work.spent < self.budget {
            if work.spent >= until {
                self.work = Some(work);
                return None;
            }
            work.try_all(view)?;
            work.narrow(self.budget);
        }
        work.best()
    }

    fn best_so_far(&mut self, _view: &View<R>) -> Option<R::Action> {
        self.work.take()?.best()
    }

    fn recall(&mut self, earlier: &View<R>) {
        self.work = None;
        self.solver.recall(earlier);
    }
}

impl<R: Rules> Work<R> {
    fn new(view: &View<R>, seed: u64) -> Option<Self> {
        let (seat, at) = (view.seat()?, (view.round(), view.moves()));
        let mut rng = chance_at(seed, at.0, at.1);
        let guess = view.imagine(&mut rng);
        let mut actions = view.choices();
        offers::spread_amounts::<R>(&mut actions);
        rng.shuffle(&mut actions);
        let appeal = |action: &R::Action| guess.appeal(seat, action);
        actions.sort_by_cached_key(|action| std::cmp::Reverse(appeal(action)));
        let highest = appeal(actions.first()?);
        let candidate = |action| Candidate {
            is_appealing: appeal(&action) == highest,
            action,
            gains: 0.0,
            squares: 0.0,
        };
        Some(Self {
            at,
            evidence: Evidence::of(view, &mut rng),
            rng,
            candidates: actions.into_iter().map(candidate).collect(),
            playouts: 0.0,
            spent: 0,
            next_halving: 0,
            legal: Vec::new(),
        })
    }

    fn try_all(&mut self, view: &View<R>) -> Option<()> {
        let (state, cost) = self.evidence.guess(view, &mut self.rng);
        self.spent += cost;
        let (guess, seat) = (Guess::new(state, &mut self.rng), view.seat()?);
        let mut to_beat = None;
        for candidate in &mut self.candidates {
            let played = guess.play_out(view, seat, &candidate.action, &mut self.legal);
            let gain = played.worth - *to_beat.get_or_insert(played.worth);
            candidate.gains += gain;
            candidate.squares += gain * gain;
            self.spent += played.cost;
        }
        self.playouts += 1.0;
        Some(())
    }

    /// Drops the worse half of the favourite's rivals when that is due, so that each halving has an
    /// equal share of what is left of the `budget`.
    fn narrow(&mut self, budget: usize) {
        if self.spent < self.next_halving {
            return;
        }
        let count = self.candidates.len();
        if self.next_halving == 0 {
            // The first playouts have shown how many there is time for.
            let affordable = budget * count / self.spent / PLAYOUTS_EACH;
            let appealing = self
                .candidates
                .iter()
                .filter(|one| one.is_appealing)
                .count();
            self.candidates.truncate(affordable.max(appealing).max(2));
        } else {
            self.candidates[1..].sort_by(|a, b| b.gains.total_cmp(&a.gains));
            self.candidates.truncate(1 + (count - 1).div_ceil(2));
        }
        let stages = (self.candidates.len() - 1)
            .next_power_of_two()
            .ilog2()
            .max(1);
        self.next_halving = self.spent + budget.saturating_sub(self.spent) / stages as usize;
    }

    /// The gain over the favourite that `candidate` can be trusted to have.
    fn trusted_gain(&self, candidate: &Candidate<R::Action>) -> f64 {
        let mean = candidate.gains / self.playouts.max(1.0);
        if candidate.is_appealing {
            return mean;
        }
        if self.playouts < FEWEST_TO_JUDGE {
            return f64::NEG_INFINITY;
        }
        let variance =
            (candidate.squares - candidate.gains * mean).max(0.0) / (self.playouts - 1.0);
        mean - CAUTION * (variance / self.playouts).sqrt()
    }

    /// Of equals, the one with more appeal.
    fn best(&self) -> Option<R::Action> {
        let candidates = self.candidates.iter().rev();
        let best = candidates.max_by(|a, b| self.trusted_gain(a).total_cmp(&self.trusted_gain(b)));
        best.map(|candidate| candidate.action.clone())
    }
}
