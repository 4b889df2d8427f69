//! A match: its set-up, its seed and its actions.

use super::{
    Line, Outcome, Refusal, Rules, Seat, Setup, View,
    definition::{next_seat, require},
    referee::{Moment, Referee, deal},
    view::Progress,
};
use crate::Rng;

/// A round's actions, each with its seat.
type Moves<A> = Vec<(Seat, A)>;

/// One thing to show of an action: a [pause](super::Turn::pause) in it, or its end.
pub struct Step<R: Rules> {
    moment: Moment<R>,
    progress: Progress,
}

impl<R: Rules> Step<R> {
    /// The round at that point, as `seat` saw it.
    pub fn view(&self, seat: Option<Seat>) -> View<R> {
        let Moment { state, tracker, .. } = &self.moment;
        View::new(state.clone(), tracker, seat, self.progress.clone())
    }

    /// The round at that point with every hand face up, for a replay.
    pub(crate) fn view_with_open_hands(&self, seat: Option<Seat>) -> View<R> {
        let Moment { state, tracker, .. } = &self.moment;
        View::with_open_hands(state.clone(), tracker, seat, self.progress.clone())
    }

    /// What everyone was told since the step before.
    pub fn lines(&self) -> &[Line] {
        &self.moment.lines
    }
}

/// Rounds with running totals. It holds the whole truth, so give screens and bots its [views](Self::view).
#[derive(Clone, Debug)]
pub struct Match<R: Rules> {
    setup: Setup<R::Options>,
    /// Each round as it ended, and then the latest as it stands. Never empty.
    rounds: Vec<R>,
    /// Each round's actions, unless the match was [resumed](Self::resume) from states.
    log: Option<Vec<Moves<R::Action>>>,
    referee: Referee,
    totals: Vec<i32>,
    outcome: Option<Outcome>,
    revision: u64,
}

impl<R: Rules> Match<R> {
    /// Deals the first round, unless the game is not for that many.
    pub fn new(setup: Setup<R::Options>) -> Result<Self, Refusal> {
        setup.check::<R>()?;
        let (state, rng) = deal(&setup, 0);
        let mut game = Self::from_rounds(setup, Vec::new(), state, rng);
        game.log = Some(vec![Vec::new()]);
        Ok(game)
    }

    /// Deals round `round` of a match whose earlier rounds left `totals`. It holds none of those
    /// rounds, so it can make no record and undo nothing.
    pub(crate) fn from_round(
        setup: Setup<R::Options>,
        round: usize,
        totals: &[i32],
    ) -> Result<Self, Refusal> {
        setup.check::<R>()?;
        let (state, rng) = deal(&setup, round);
        let mut game = Self::from_rounds(setup, Vec::new(), state, rng);
        game.referee.round = round;
        game.log = Some(vec![Vec::new()]);
        add_scores(&mut game.totals, totals);
        Ok(game)
    }

    /// A match that has got as far as `rounds`, for a game that saves states in a format of its own.
    /// It has no [log](Self::log), and nobody remembers a card that is out of sight.
    pub fn resume(setup: Setup<R::Options>, mut rounds: Vec<R>) -> Result<Self, Refusal> {
        setup.check::<R>()?;
        let latest = rounds.pop().ok_or("a match has at least one round")?;
        let rng = Rng::stream(!setup.seed, rounds.len() as u64);
        Ok(Self::from_rounds(setup, rounds, latest, rng))
    }

    /// This match as it stood when `round` had just been dealt, to be played again from there.
    pub(crate) fn at_deal_of(&self, round: usize) -> Self {
        let mut totals = vec![0; self.setup.seats];
        for outcome in self.rounds.iter().take(round).filter_map(R::outcome) {
            add_scores(&mut totals, &outcome.scores);
        }
        Self::from_round(self.setup.clone(), round, &totals).expect("the set-up has been checked")
    }

    /// Puts the latest round into `state`, as though an action had led there: for a replay that holds states.
    pub(crate) fn retrace(&mut self, mut state: R) -> Step<R> {
        self.referee.tracker.follow(&mut state);
        self.outcome = state.outcome();
        if let Some(outcome) = &self.outcome {
            add_scores(&mut self.totals, &outcome.scores);
        }
        *self.parts_mut().0 = state.clone();
        Step {
            progress: self.referee.progress(&state, &self.totals),
            moment: Moment {
                state,
                tracker: self.referee.tracker.clone(),
                lines: Vec::new(),
            },
        }
    }

    fn from_rounds(setup: Setup<R::Options>, mut rounds: Vec<R>, mut latest: R, rng: Rng) -> Self {
        let referee = Referee::new(&mut latest, rounds.len(), rng);
        let outcome = latest.outcome();
        rounds.push(latest);
        let mut totals = vec![0; setup.seats];
        for outcome in rounds.iter().filter_map(R::outcome) {
            add_scores(&mut totals, &outcome.scores);
        }
        Self {
            setup,
            rounds,
            log: None,
            referee,
            totals,
            outcome,
            revision: 0,
        }
    }

    /// What was settled before it.
    pub fn setup(&self) -> &Setup<R::Options> {
        &self.setup
    }

    /// Changes the total that ends it.
    pub fn set_target(&mut self, target: i32) {
        self.setup.target = target;
    }

    /// Every round so far, hidden cards and all.
    pub fn rounds(&self) -> &[R] {
        &self.rounds
    }

    /// The latest of them.
    pub fn state(&self) -> &R {
        &self.rounds[self.rounds.len() - 1]
    }

    /// Each round's actions, hidden ones too.
    pub fn log(&self) -> Option<&[Moves<R::Action>]> {
        self.log.as_deref()
    }

    /// The actions of one of its [`rounds`](Self::rounds). There are none if it has no log.
    pub fn moves_of(&self, round: usize) -> &[(Seat, R::Action)] {
        self.log()
            .and_then(|log| log.get(round))
            .map_or(&[], Vec::as_slice)
    }

    /// The latest round with every hand face up, for a replay.
    pub(crate) fn view_with_open_hands(&self, seat: Option<Seat>) -> View<R> {
        let progress = self.referee.progress(self.state(), &self.totals);
        View::with_open_hands(self.state().clone(), &self.referee.tracker, seat, progress)
    }

    /// What `seat` may know, or with `None`, a bystander.
    pub fn view(&self, seat: Option<Seat>) -> View<R> {
        self.referee.view(self.state(), seat, &self.totals)
    }

    /// All that `seat` may do now.
    pub fn legal(&self, seat: Seat) -> Vec<R::Action> {
        let mut legal = Vec::new();
        if self.outcome.is_none() && seat.index() < self.setup.seats {
            self.state().legal(seat, &mut legal);
        }
        legal
    }

    /// The seat to act first, unless the round is over.
    pub fn to_act(&self) -> Option<Seat> {
        let state = Some(self.state()).filter(|_| self.outcome.is_none())?;
        next_seat(state, self.setup.seats, &mut Vec::new())
    }

    /// Carries out an action, and returns the steps to show it in. There is at least one.
    pub fn apply(&mut self, seat: Seat, action: R::Action) -> Result<Vec<Step<R>>, Refusal> {
        require(self.outcome.is_none(), "The round is over")?;
        require(seat.index() < self.setup.seats, "There is no such seat")?;
        let latest = self.rounds.len() - 1;
        let state = &mut self.rounds[latest];
        let moments = self.referee.apply(state, seat, action.clone())?;
        self.revision += 1;
        if let Some(log) = &mut self.log {
            log[latest].push((seat, action));
        }
        let during = Progress {
            round: self.referee.round,
            moves: self.referee.moves,
            totals: self.totals.clone(),
            ..Progress::default()
        };
        self.outcome = state.outcome();
        if let Some(outcome) = &self.outcome {
            add_scores(&mut self.totals, &outcome.scores);
        }
        let step = |moment| Step {
            moment,
            progress: during.clone(),
        };
        let mut steps: Vec<Step<R>> = moments.into_iter().map(step).collect();
        if let Some(last) = steps.last_mut() {
            last.progress = self.referee.progress(state, &self.totals);
        }
        Ok(steps)
    }

    /// Deals the next round, if the latest is over and the match is not. Returns whether it did.
    pub fn deal_next(&mut self) -> bool {
        if self.outcome.is_none() || self.winners().is_some() {
            return false;
        }
        let round = self.referee.round + 1;
        let (mut state, rng): (R, _) = deal(&self.setup, round);
        self.referee = Referee::new(&mut state, round, rng);
        self.outcome = state.outcome();
        if let Some(outcome) = &self.outcome {
            add_scores(&mut self.totals, &outcome.scores);
        }
        self.rounds.push(state);
        if let Some(log) = &mut self.log {
            log.push(Vec::new());
        }
        self.revision += 1;
        true
    }

    /// Whether [`undo`](Self::undo) would do anything.
    pub fn can_undo(&self, seat: Seat) -> bool {
        self.last_move_of(seat).is_some()
    }

    /// Takes back the last action of `seat` in this round, and all since, if the game
    /// [allows it](Rules::UNDO). Returns whether it did.
    pub fn undo(&mut self, seat: Seat) -> bool {
        let Some((kept, log)) = self.last_move_of(seat).zip(self.log.as_ref()) else {
            return false;
        };
        let mut log = log.clone();
        let round = log.len() - 1;
        let actions = std::mem::take(&mut log[round]);
        let (state, rng) = deal(&self.setup, round);
        let earlier = self.rounds[..round].to_vec();
        let mut again = Self::from_rounds(self.setup.clone(), earlier, state, rng);
        again.log = Some(log);
        for (seat, action) in actions.into_iter().take(kept) {
            if again.apply(seat, action).is_err() {
                return false;
            }
        }
        again.revision = self.revision + 1;
        *self = again;
        true
    }

    fn last_move_of(&self, seat: Seat) -> Option<usize> {
        let actions = self.log.as_ref().filter(|_| R::UNDO)?.last()?;
        actions.iter().rposition(|&(mover, _)| mover == seat)
    }

    /// Each seat's score over the rounds that have ended.
    pub fn totals(&self) -> &[i32] {
        &self.totals
    }

    /// How the latest round ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Who has won, once the match is over: the round's winners if it is one round, or else the best
    /// totals. A game for one may have none.
    pub fn winners(&self) -> Option<Vec<Seat>> {
        let outcome = self.outcome.as_ref()?;
        if self.setup.target <= 0 {
            return Some(outcome.winners.clone());
        }
        let is_over = self.totals.iter().any(|&total| total >= self.setup.target);
        is_over.then(|| Outcome::by_best(self.totals.clone(), outcome.is_low_good).winners)
    }

    /// A number that grows with every change, undoing included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn parts_mut(&mut self) -> (&mut R, &mut Referee) {
        let latest = self.rounds.len() - 1;
        (&mut self.rounds[latest], &mut self.referee)
    }
}

fn add_scores(totals: &mut [i32], scores: &[i32]) {
    for (total, score) in totals.iter_mut().zip(scores) {
        *total = total.saturating_add(*score);
    }
}
