//! The search bot. It guesses at the hidden cards, plays each of its actions out against the same
//! guesses, and drops the worse half of the actions as it goes.
//!
//! The best of many noisy means is mostly the luckiest, which loses to a good rule of thumb. So the
//! action with most appeal is the one to beat, and another must beat it by more than luck would explain.
//!
//! Real rivals do not all play by that rule, so in some guesses they play at random. That is only where
//! the round lasts as long however it is played, as with tricks. Elsewhere, a bot that hopes for careless
//! rivals dawdles.

use super::{
    bot::{Bot, chance_at},
    playout::{Guess, Played, Playout},
    solver::{Answer, Solver},
};
use crate::{
    Rng,
    rules::{Rules, View, clues::Evidence, offers},
    sort::sort_by_key,
};

/// The imagined actions in one call of `think`.
const SLICE: usize = 4000;
const SLICE_OF_A_SCRIPT: usize = 130;
/// An action with less appeal must beat the favourite by this many standard errors.
const CAUTION: f64 = 1.2;
/// Those with least appeal are not tried, if that would leave the others fewer playouts each than this.
const PLAYOUTS_EACH: usize = 30;
/// With fewer playouts than this, nothing is known of how much they vary.
const FEWEST_TO_JUDGE: f64 = 6.0;
/// In which guesses, in turn, the rivals may be careless.
const CARELESS: [bool; 5] = [false, false, true, true, true];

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
    /// The guess that is being tried, and what the first few candidates have come to in it.
    guess: Option<Guess<R>>,
    worths: Vec<f64>,
    /// The length of the first playout, and whether all have had it.
    length: Option<usize>,
    is_length_fixed: bool,
    /// The next candidate's round, if a slice has ended in it.
    playout: Option<Playout<R>>,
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
        let until = work.spent
            + if R::IS_SCRIPT {
                SLICE_OF_A_SCRIPT
            } else {
                SLICE
            };
        // Rules in Rust are quick enough to finish the guess that the budget runs out in.
        let is_finishing = |work: &Work<R>| !R::IS_SCRIPT && work.guess.is_some();
        while work.candidates.len() > 1 && (work.spent < self.budget || is_finishing(&work)) {
            if work.spent >= until {
                self.work = Some(work);
                return None;
            }
            if work.try_next(view, until).is_none() {
                break;
            }
            if work.guess.is_none() {
                work.narrow(self.budget);
            } else if R::IS_SCRIPT && work.playouts == 0.0 && work.worths.len() == 1 {
                // There may be no time to try each even once.
                work.candidates
                    .truncate((self.budget / work.spent / 2).max(2));
            }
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
        sort_by_key(&mut actions, |action| std::cmp::Reverse(appeal(action)));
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
            guess: None,
            worths: Vec::new(),
            length: None,
            is_length_fixed: true,
            playout: None,
            legal: Vec::new(),
        })
    }

    /// Plays one candidate out, or `until` so much is spent, against the same guess as the others. It fails if the rules have broken down.
    fn try_next(&mut self, view: &View<R>, until: usize) -> Option<()> {
        let guess = self.guess.get_or_insert_with(|| {
            let (state, cost) = self.evidence.guess(view, &mut self.rng);
            self.spent += cost;
            let is_careless = CARELESS[self.playouts as usize % CARELESS.len()];
            Guess::new(state, is_careless && self.is_length_fixed, &mut self.rng)
        });
        let action = &self.candidates[self.worths.len()].action;
        let seat = view.seat()?;
        let mut playout = self
            .playout
            .take()
            .unwrap_or_else(|| guess.begin(seat, action));
        match playout.play(view, &mut self.legal, &mut self.spent, until) {
            Played::Out(worth) => {
                self.worths.push(worth);
                self.length = self.length.or(playout.length());
                self.is_length_fixed &= self.length.is_some() && self.length == playout.length();
            }
            Played::Partly => self.playout = Some(playout),
            Played::Wrongly => return None,
        }
        if guess.are_rivals_careless && !self.is_length_fixed {
            self.worths.clear();
            self.guess = None;
        } else if self.worths.len() == self.candidates.len() {
            let to_beat = self.worths[0];
            for (candidate, worth) in self.candidates.iter_mut().zip(self.worths.drain(..)) {
                candidate.gains += worth - to_beat;
                candidate.squares += (worth - to_beat).powi(2);
            }
            self.playouts += 1.0;
            self.guess = None;
        }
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
