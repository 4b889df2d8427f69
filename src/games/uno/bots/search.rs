//! The hard bot: it tries each move against the same guesses at the hidden cards, plays them out
//! by rule of thumb, and drops the worse half of the moves as it goes.

use super::{
    Bot,
    belief::Belief,
    heuristic::{Habits, choose},
    needs_call,
};
use crate::{
    Rng,
    games::uno::{Action, Card, Event, Phase, Round, Seat, View},
};

/// The imagined actions that one decision may take, and one call of `think`.
const BUDGET: usize = 260_000;
const SLICE: usize = 20_000;
/// Where an imagined round is cut short, and judged by who holds the fewest cards.
const HORIZON: usize = 400;

pub(super) struct Search {
    rng: Rng,
    work: Option<Work>,
    /// A move that is decided, and waits for the call to be made; and when it is due.
    after_call: Option<(usize, Action)>,
}

struct Work {
    /// The length of the history that this is a search of.
    moment: usize,
    belief: Belief,
    unseen: Vec<Card>,
    /// The moves still in the running, with their wins.
    moves: Vec<(Action, u32)>,
    stage: usize,
    spent: usize,
}

impl Search {
    pub fn new(rng: Rng) -> Self {
        Self {
            rng,
            work: None,
            after_call: None,
        }
    }

    /// Nobody's cards say whether they bluff, so a challenge goes by their record and not by search.
    fn challenges(&mut self, view: &View<'_>) -> bool {
        let belief = Belief::new(view);
        let player = view.history().rev().find_map(|event| {
            if let Event::Played { seat, .. } = event {
                Some(seat)
            } else {
                None
            }
        });
        let known = player.is_some_and(|seat| belief.bluffers.contains(&seat));
        let pressed = view.hand().len() <= 2;
        belief.last_four_suspect
            && self.rng.chance(if known {
                70
            } else if pressed {
                12
            } else {
                3
            })
    }

    fn search(&mut self, view: &View<'_>, moment: usize) -> Option<Action> {
        let mut work = match self.work.take().filter(|work| work.moment == moment) {
            Some(work) => work,
            None => Work::new(view, moment),
        };
        let until = work.spent + SLICE;
        while work.moves.len() > 1 && work.spent < until {
            work.try_all(view, &mut self.rng);
        }
        if work.moves.len() > 1 {
            self.work = Some(work);
            return None;
        }
        Some(
            work.moves
                .first()
                .map_or(Action::Decline, |&(action, _)| action),
        )
    }
}

impl Bot for Search {
    fn think(&mut self, view: &View<'_>) -> Option<Action> {
        let moment = view.history().count();
        if let Some((_, action)) = self
            .after_call
            .take()
            .filter(|&(due, action)| due == moment && view.allows(action))
        {
            return Some(action);
        }
        let action = match view.phase() {
            Phase::Reactions => choose(view, Habits::FLAWLESS, &mut self.rng),
            _ if self.work.is_none() && view.allows(Action::Challenge) && self.challenges(view) => {
                Action::Challenge
            }
            _ => self.search(view, moment)?,
        };
        if needs_call(view, action) {
            self.after_call = Some((moment + 1, action));
            return Some(Action::Call);
        }
        Some(action)
    }

    fn best_so_far(&mut self, view: &View<'_>) -> Option<Action> {
        self.work.as_mut()?.keep_best(1);
        self.think(view)
    }
}

impl Work {
    fn new(view: &View<'_>, moment: usize) -> Self {
        let mut moves: Vec<Action> = view.legal();
        let can_play_colored = view.playable().any(|card| card.face.suit().is_some());
        moves.retain(|action| match action {
            Action::Call | Action::Catch | Action::Challenge => false,
            // Drawing by choice is only ever worth it to save a wild.
            Action::Draw => {
                !can_play_colored && (view.hand().len() > 1 || view.playable().next().is_none())
            }
            _ => true,
        });
        let sameness = |action: &Action| {
            if let Action::Play { card, choice } = *action {
                Err((card.face, choice))
            } else {
                Ok(*action)
            }
        };
        let mut distinct: Vec<(Action, u32)> = Vec::new();
        for action in moves {
            if !distinct
                .iter()
                .any(|(other, _)| sameness(other) == sameness(&action))
            {
                distinct.push((action, 0));
            }
        }
        let stages = distinct.len().next_power_of_two().ilog2().max(1) as usize;
        Self {
            moment,
            belief: Belief::new(view),
            unseen: view.unseen(),
            moves: distinct,
            stage: BUDGET / stages,
            spent: 0,
        }
    }

    /// Plays every move out once, against one guess and one run of luck.
    fn try_all(&mut self, view: &View<'_>, rng: &mut Rng) {
        self.belief.guess(&mut self.unseen, rng);
        let (luck, stage) = (Rng::new(rng.next_u64()), self.spent / self.stage);
        for (action, wins) in &mut self.moves {
            let mut luck = luck.clone();
            // Setting up costs about as much as four actions.
            self.spent += 4;
            if let Some(round) = view.imagine(&self.unseen, &mut luck) {
                let (won, actions) = play_out(round, view.seat(), *action, &mut luck);
                (*wins, self.spent) = (*wins + u32::from(won), self.spent + actions);
            }
        }
        if self.spent / self.stage > stage {
            self.keep_best(self.moves.len().div_ceil(2));
        }
    }

    fn keep_best(&mut self, count: usize) {
        self.moves.sort_by_key(|&(_, wins)| std::cmp::Reverse(wins));
        self.moves.truncate(count);
    }
}

/// Whether `me` wins after `first`, and how many actions it took to find out.
fn play_out(mut round: Round, me: Seat, first: Action, rng: &mut Rng) -> (bool, usize) {
    let mut next = (me, first);
    for actions in 1..HORIZON {
        let refused = round.apply(next.0, next.1).is_err();
        let Some(seat) = round.to_act().filter(|_| !refused) else {
            return (
                round.winner().is_some_and(|(winner, _)| winner == me),
                actions,
            );
        };
        next = (
            seat,
            choose(
                &round.view(seat),
                if seat == me {
                    Habits::FLAWLESS
                } else {
                    Habits::STRANGER
                },
                rng,
            ),
        );
    }
    (
        round.seats().min_by_key(|&seat| round.hand(seat).len()) == Some(me),
        HORIZON,
    )
}
