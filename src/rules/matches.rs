//! A match: its set-up, its seed and its actions.

use super::{
    Cue, Line, Outcome, Refusal, Rules, Seat, Setup, View,
    clues::Clues,
    definition::{next_seat, require},
    ending::{Verdict, add_scores, judge},
    offers,
    referee::{Moment, Past, Referee, deal},
    view::Progress,
};
use crate::Rng;
use std::collections::BTreeMap;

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

    /// What the rules marked since the step before.
    pub fn cues(&self) -> &[Cue] {
        &self.moment.cues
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
    /// For an action in the log whose text fits other cards too, by its round and its place: how
    /// many of those were listed before it.
    namesakes: BTreeMap<(usize, usize), usize>,
    referee: Referee,
    clues: Clues<R>,
    /// The totals without any closing bonuses.
    scored: Vec<i32>,
    outcome: Option<Outcome>,
    verdict: Option<Verdict>,
    revision: u64,
}

impl<R: Rules> Match<R> {
    /// Deals the first round, unless the game is not for that many.
    pub fn new(setup: Setup<R::Options>) -> Result<Self, Refusal> {
        Self::from_round(setup, 0, &[], None)
    }

    /// Deals round `round` of a match whose earlier rounds left `totals`, and of which `last` was the
    /// last. It holds none of those rounds, so it can make no record and undo nothing.
    pub(crate) fn from_round(
        setup: Setup<R::Options>,
        round: usize,
        totals: &[i32],
        last: Option<&R>,
    ) -> Result<Self, Refusal> {
        setup.check::<R>()?;
        let totals = match totals.len() == setup.seats {
            true => totals.to_vec(),
            false => setup.opening_totals::<R>(),
        };
        let dealt = deal(
            &setup,
            round,
            Past {
                last,
                totals: &totals,
            },
        );
        let mut game = Self::from_deal(setup, round, dealt, totals);
        game.log = Some(vec![Vec::new()]);
        Ok(game)
    }

    /// A match that has got as far as `rounds`, for a game that saves states in a format of its own.
    /// It has no [log](Self::log), and nobody remembers a card that is out of sight.
    pub fn resume(setup: Setup<R::Options>, mut rounds: Vec<R>) -> Result<Self, Refusal> {
        setup.check::<R>()?;
        let latest = rounds.pop().ok_or("a match has at least one round")?;
        let rng = Rng::stream(!setup.seed, rounds.len() as u64);
        let totals = totals_after(&rounds, &setup);
        let mut game = Self::from_deal(setup, rounds.len(), (latest, rng), totals);
        game.rounds.splice(..0, rounds);
        Ok(game)
    }

    /// This match as it stood when `round` had just been dealt, to be played again from there.
    pub(crate) fn at_deal_of(&self, round: usize) -> Self {
        let earlier = &self.rounds[..round.min(self.rounds.len())];
        let totals = totals_after(earlier, &self.setup);
        Self::from_round(self.setup.clone(), round, &totals, earlier.last())
            .expect("the set-up has been checked")
    }

    /// Puts the latest round into `state`, as though an action had led there: for a replay that holds states.
    pub(crate) fn retrace(&mut self, mut state: R) -> Step<R> {
        self.referee.tracker.follow(&mut state);
        *self.parts_mut().0 = state.clone();
        self.score();
        Step {
            progress: self.progress(),
            moment: Moment {
                state,
                tracker: self.referee.tracker.clone(),
                lines: Vec::new(),
                cues: Vec::new(),
            },
        }
    }

    fn from_deal(
        setup: Setup<R::Options>,
        round: usize,
        (mut state, rng): (R, Rng),
        scored: Vec<i32>,
    ) -> Self {
        let mut game = Self {
            referee: Referee::new(&mut state, round, rng, setup.teams::<R>()),
            setup,
            rounds: vec![state],
            clues: Clues::default(),
            log: None,
            namesakes: BTreeMap::new(),
            scored,
            outcome: None,
            verdict: None,
            revision: 0,
        };
        game.score();
        game
    }

    /// Adds the latest round's scores to the totals, if it has just ended.
    fn score(&mut self) {
        self.outcome = self.state().outcome();
        if let Some(outcome) = &self.outcome {
            add_scores(&mut self.scored, &outcome.scores);
        }
        self.judge();
    }

    fn judge(&mut self) {
        let (state, round) = (self.state(), self.referee.round);
        let outcome = self.outcome.as_ref();
        self.verdict = outcome.and_then(|end| judge(state, end, &self.setup, round, &self.scored));
    }

    fn progress(&self) -> Progress {
        let bonuses = self.verdict.iter().flat_map(|verdict| &verdict.bonuses);
        Progress {
            bonuses: bonuses.cloned().collect(),
            ..self.referee.progress(self.state(), self.totals())
        }
    }

    /// What was settled before it.
    pub fn setup(&self) -> &Setup<R::Options> {
        &self.setup
    }

    /// Changes the total that ends it.
    pub fn set_target(&mut self, target: i32) {
        self.setup.target = target;
        self.judge();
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

    /// The [exact text](offers::exact_text) of each of one round's actions, with its seat.
    pub(crate) fn texts_of(&self, round: usize) -> impl Iterator<Item = (Seat, String)> {
        let moves = self.moves_of(round).iter().enumerate();
        moves.map(move |(place, (seat, action))| {
            let namesakes = self.namesakes.get(&(round, place));
            (
                *seat,
                offers::numbered(action, namesakes.copied().unwrap_or(0)),
            )
        })
    }

    /// Carries out a line of a log: a seat's number, a space and an action's exact text.
    pub(crate) fn apply_line(&mut self, line: &str) -> Option<()> {
        let (seat, text) = line.split_once(' ')?;
        let seat = Seat(seat.parse().ok()?);
        let action = offers::find::<R>(&self.legal(seat), text)?;
        self.apply(seat, action).ok().map(drop)
    }

    /// The latest round with every hand face up, for a replay.
    pub(crate) fn view_with_open_hands(&self, seat: Option<Seat>) -> View<R> {
        View::with_open_hands(
            self.state().clone(),
            &self.referee.tracker,
            seat,
            self.progress(),
        )
    }

    /// What `seat` may know, or with `None`, a bystander.
    pub fn view(&self, seat: Option<Seat>) -> View<R> {
        View::new(
            self.state().clone(),
            &self.referee.tracker,
            seat,
            self.progress(),
        )
        .with_clues(&self.clues)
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
        let action = offers::settled::<R>(action);
        let namesakes = match offers::as_act::<R>(&action) {
            Some(_) => offers::namesakes_before::<R>(&self.legal(seat), &action),
            None => 0,
        };
        let latest = self.rounds.len() - 1;
        let moments = self.clues.apply(
            &mut self.referee,
            &mut self.rounds[latest],
            seat,
            action.clone(),
        )?;
        self.revision += 1;
        if let Some(log) = &mut self.log {
            if namesakes > 0 {
                self.namesakes
                    .insert((latest, log[latest].len()), namesakes);
            }
            log[latest].push((seat, action));
        }
        let during = Progress {
            round: self.referee.round,
            moves: self.referee.moves,
            totals: self.scored.clone(),
            teams: self.referee.teams.count_if_partners(),
            ..Progress::default()
        };
        self.score();
        let step = |moment| Step {
            moment,
            progress: during.clone(),
        };
        let mut steps: Vec<Step<R>> = moments.into_iter().map(step).collect();
        if let Some(last) = steps.last_mut() {
            last.progress = self.progress();
        }
        Ok(steps)
    }

    /// Deals the next round, if the latest is over and the match is not. Returns whether it did.
    pub fn deal_next(&mut self) -> bool {
        if self.outcome.is_none() || self.verdict.is_some() {
            return false;
        }
        let round = self.referee.round + 1;
        let past = Past {
            last: Some(self.state()),
            totals: &self.scored,
        };
        let (mut state, rng) = deal(&self.setup, round, past);
        self.referee = Referee::new(&mut state, round, rng, self.referee.teams);
        self.clues = Clues::default();
        self.rounds.push(state);
        self.score();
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
        let mut again = self.at_deal_of(round);
        again.rounds.splice(..0, self.rounds[..round].to_vec());
        again.log = Some(log);
        again.namesakes = self.namesakes.clone();
        again.namesakes.retain(|&(of_round, _), _| of_round < round);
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
        let can_undo = R::facts(&self.setup.options).can_undo;
        let actions = self.log.as_ref().filter(|_| can_undo)?.last()?;
        actions.iter().rposition(|&(mover, _)| mover == seat)
    }

    /// Each seat's score over the rounds that have ended, with any closing bonuses.
    pub fn totals(&self) -> &[i32] {
        let verdict = self.verdict.as_ref();
        verdict.map_or(&self.scored, |verdict| &verdict.totals)
    }

    /// How the latest round ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Who has won, once the match is [over](Rules::ending). A game for one may have none.
    pub fn winners(&self) -> Option<Vec<Seat>> {
        Some(self.verdict.as_ref()?.winners.clone())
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

fn totals_after<R: Rules>(rounds: &[R], setup: &Setup<R::Options>) -> Vec<i32> {
    let mut totals = setup.opening_totals::<R>();
    for outcome in rounds.iter().filter_map(R::outcome) {
        add_scores(&mut totals, &outcome.scores);
    }
    totals
}
