//! The search for a patience with nothing hidden. It remembers positions, so it never goes in a
//! circle, and it keeps to the line that it has found for as long as the player does.

use super::position::{Position, pairs_in};
use crate::{
    Rng,
    rules::{Outcome, Rules, Seat, Turn, View, offers},
};
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

const PLAYER: Seat = Seat(0);
/// The actions that are tried in one call of `think`.
const SLICE: usize = 1000;
const SLICE_OF_A_SCRIPT: usize = 30;
/// One line serves for many decisions, so it gets the budget of this many.
const DECISIONS_A_LINE: usize = 4;
/// Each position that is gone on from is kept whole, so this bounds the memory.
const MOST_KEPT: usize = 40_000;
/// How many random games tell whether winning is the point.
const TRIAL_GAMES: u64 = 8;
const TRIAL_LENGTH: usize = 200;

pub(super) enum Answer<A> {
    Do(A),
    NotYet,
    /// Something is hidden or left to chance, or there is more to the game than winning it.
    NoPatience,
}

pub(super) struct Solver<R: Rules> {
    budget: usize,
    round: usize,
    /// The positions that the round has been in, and the last two of them.
    passed: HashSet<u64>,
    latest: [Option<Position>; 2],
    /// The rest of the line, each action with the position that it is made in.
    line: VecDeque<(Position, R::Action)>,
    tree: Option<Tree<R>>,
    is_unsuited: bool,
}

impl<R: Rules> Solver<R> {
    pub fn new(budget: usize) -> Self {
        Self {
            budget: budget.saturating_mul(DECISIONS_A_LINE),
            round: 0,
            passed: HashSet::new(),
            latest: [None; 2],
            line: VecDeque::new(),
            tree: None,
            is_unsuited: false,
        }
    }

    /// Notes that the round has been as in `view`, and returns that position if this is a patience.
    pub fn recall(&mut self, view: &View<R>) -> Option<Position> {
        if view.seats() > 1 || self.is_unsuited {
            return None;
        }
        if view.moves() == 0 || view.round() != self.round {
            (self.round, self.latest) = (view.round(), [None; 2]);
            self.passed.clear();
        }
        let position = Position::of(&mut view.state().clone());
        self.passed.insert(position.shape);
        if self.latest[1] != Some(position) {
            self.latest = [self.latest[1], Some(position)];
        }
        view.unseen().next().is_none().then_some(position)
    }

    pub fn think(&mut self, view: &View<R>) -> Answer<R::Action> {
        let Some(position) = self.recall(view) else {
            return Answer::NoPatience;
        };
        if let Some(action) = self.follow_line(position, view) {
            return Answer::Do(action);
        }
        self.tree.take_if(|tree| tree.root != position);
        if self.tree.is_none() && is_played_for_points(view.state()) {
            self.is_unsuited = true;
            return Answer::NoPatience;
        }
        let tree = self
            .tree
            .get_or_insert_with(|| Tree::new(view.state().clone(), self.passed.clone()));
        match tree.grow(self.budget) {
            Growth::Unfinished => return Answer::NotYet,
            Growth::Unsuited => self.is_unsuited = true,
            Growth::Finished => self.line = tree.best_line(),
        }
        self.tree = None;
        let action = self
            .follow_line(position, view)
            .or_else(|| self.way_back(view));
        action.map_or(Answer::NoPatience, Answer::Do)
    }

    fn follow_line(&mut self, position: Position, view: &View<R>) -> Option<R::Action> {
        let place = self.line.iter().position(|(at, _)| *at == position)?;
        self.line.drain(..place);
        let action = self.line[0].1.clone();
        offers::includes::<R>(&view.legal(), &action).then_some(action)
    }

    /// Where every action leads to an old position: one that at least does not undo the last.
    fn way_back(&self, view: &View<R>) -> Option<R::Action> {
        let before = self.latest[0].filter(|_| !self.is_unsuited)?;
        view.choices().into_iter().find(|action| {
            after(view.state(), action)
                .is_some_and(|mut next| Position::of(&mut next).shape != before.shape)
        })
    }
}

/// The state after `action`, unless that is refused or leaves anything to chance.
fn after<R: Rules>(state: &R, action: &R::Action) -> Option<R> {
    let mut next = state.clone();
    let mut turn = Turn::unwatched(Rng::new(0));
    next.apply(PLAYER, action.clone(), &mut turn).ok()?;
    (turn.rng == Rng::new(0)).then_some(next)
}

fn actions_in<R: Rules>(state: &R) -> Vec<R::Action> {
    let mut legal = Vec::new();
    state.legal(PLAYER, &mut legal);
    offers::spread_amounts::<R>(&mut legal);
    legal
}

/// Whether random play wins with different scores, so that just any win would not do.
fn is_played_for_points<R: Rules>(start: &R) -> bool {
    let play = |seed| {
        let (mut state, mut rng) = (start.clone(), Rng::new(seed));
        for _ in 0..TRIAL_LENGTH {
            state = after(&state, rng.pick(&actions_in(&state))?)?;
            if let Some(outcome) = state.outcome() {
                return (!outcome.winners.is_empty()).then_some(outcome.scores);
            }
        }
        None
    };
    let scores: HashSet<Vec<i32>> = (0..TRIAL_GAMES).filter_map(play).collect();
    scores.len() > 1
}

enum Growth {
    Unfinished,
    Finished,
    Unsuited,
}

/// A position that has been reached, by an action from one that is kept.
struct Reached<A> {
    from: usize,
    action: A,
}

/// A position that has been gone on from.
struct Kept<R> {
    state: R,
    /// Its place among those reached. The root has none.
    reached: Option<usize>,
    depth: usize,
}

/// How promising a position is. The greatest is gone on from first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Promise {
    /// Whether some card lies on another for the first time at this estimate. Preferring such
    /// positions gets the search across the stretches in which the estimate does not move.
    is_novel: bool,
    estimate: i64,
    nearness: std::cmp::Reverse<usize>,
    reached: usize,
}

/// A best-first search from one position.
struct Tree<R: Rules> {
    root: Position,
    kept: Vec<Kept<R>>,
    reached: Vec<Reached<R::Action>>,
    waiting: BinaryHeap<Promise>,
    seen: HashSet<u64>,
    pairs_seen: HashSet<(i64, u64)>,
    /// The best place among those reached: by whether it is won, then whether play can go on, and
    /// then by its estimate or its score.
    best: Option<((bool, bool, i64), usize)>,
    tried: usize,
}

impl<R: Rules> Tree<R> {
    fn new(mut state: R, seen: HashSet<u64>) -> Self {
        Self {
            root: Position::of(&mut state),
            kept: vec![Kept {
                state,
                reached: None,
                depth: 0,
            }],
            reached: Vec::new(),
            waiting: BinaryHeap::new(),
            seen,
            pairs_seen: HashSet::new(),
            best: None,
            tried: 0,
        }
    }

    fn grow(&mut self, budget: usize) -> Growth {
        let until = self.tried
            + if R::IS_SCRIPT {
                SLICE_OF_A_SCRIPT
            } else {
                SLICE
            };
        while self.tried < until {
            if self.go_on_from_last().is_none() {
                return Growth::Unsuited;
            }
            let is_won = self.best.is_some_and(|((is_won, ..), _)| is_won);
            let may_go_on = !is_won && self.tried < budget && self.kept.len() < MOST_KEPT;
            let Some(next) = self.waiting.pop().filter(|_| may_go_on) else {
                return Growth::Finished;
            };
            let Reached { from, action } = &self.reached[next.reached];
            let Some(state) = after(&self.kept[*from].state, action) else {
                return Growth::Unsuited;
            };
            self.kept.push(Kept {
                state,
                reached: Some(next.reached),
                depth: next.nearness.0,
            });
        }
        Growth::Unfinished
    }

    /// Tries each action in the position that was kept last. It fails on one that its piles do not tell all of.
    fn go_on_from_last(&mut self) -> Option<()> {
        let from = self.kept.len() - 1;
        let before = Position::of(&mut self.kept[from].state);
        for action in actions_in(&self.kept[from].state) {
            self.tried += 1;
            let mut next = after(&self.kept[from].state, &action)?;
            let position = Position::of(&mut next);
            let is_new = self.seen.insert(position.shape);
            if !is_new && position != before {
                continue;
            }
            let outcome = next.outcome();
            if !is_new && outcome.is_none() {
                return None;
            }
            self.reached.push(Reached { from, action });
            self.weigh(&mut next, outcome, self.kept[from].depth + 1);
        }
        Some(())
    }

    /// Takes note of the position that was reached last.
    fn weigh(&mut self, state: &mut R, outcome: Option<Outcome>, depth: usize) {
        let reached = self.reached.len() - 1;
        let estimate = (state.estimate(PLAYER) * 1000.0) as i64;
        let rank = match &outcome {
            Some(end) => {
                let worth = end.worth_to(PLAYER, Default::default(), |_| 0.0);
                (!end.winners.is_empty(), false, worth as i64)
            }
            None => (false, true, estimate),
        };
        if self.best.is_none_or(|(best, _)| rank > best) {
            self.best = Some((rank, reached));
        }
        if outcome.is_none() {
            let mut is_novel = false;
            pairs_in(state, |pair| {
                is_novel |= self.pairs_seen.insert((estimate, pair))
            });
            self.waiting.push(Promise {
                is_novel,
                estimate,
                nearness: std::cmp::Reverse(depth),
                reached,
            });
        }
    }

    /// The way to the best position, without the detours that one action can cut.
    fn best_line(&mut self) -> VecDeque<(Position, R::Action)> {
        let mut steps = Vec::new();
        let mut at = self.best.map(|(_, reached)| reached);
        while let Some(Reached { from, action }) = at.map(|at| &self.reached[at]) {
            let kept = &mut self.kept[*from];
            steps.push((Position::of(&mut kept.state), *from, action.clone()));
            at = kept.reached;
        }
        steps.reverse();
        let places: HashMap<Position, usize> = steps.iter().map(|step| step.0).zip(0..).collect();
        let (mut line, mut place) = (VecDeque::new(), 0);
        while let Some((position, kept, action)) = steps.get(place) {
            let state = &self.kept[*kept].state;
            let leap = |action: R::Action| {
                let to = places.get(&Position::of(&mut after(state, &action)?))?;
                Some((*to, action))
            };
            let leaps = actions_in(state).into_iter().filter_map(leap);
            let longest = leaps
                .filter(|(to, _)| *to > place)
                .max_by_key(|(to, _)| *to);
            let (next, action) = longest.unwrap_or((place + 1, action.clone()));
            line.push_back((*position, action));
            place = next;
        }
        line
    }
}
