//! What a table is given to show, and the queue that such things wait in.

use crate::{
    net::Moved,
    rules::{Cue, Line, Name, Rules, Seat, Step, View},
};
use std::collections::VecDeque;

/// Why the table has another view to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// A round has been dealt.
    Deal,
    /// An action has been made, or has gone on after a [pause](crate::rules::Turn::pause).
    Step,
    /// There is no story to it: a hand has been shown or hidden, a move taken back, or a line mended.
    Look,
}

/// One thing to show, as one seat may know it.
#[non_exhaustive]
pub struct Change<R: Rules> {
    /// Why it has come.
    pub kind: ChangeKind,
    /// The same seat's view from just before a [step](ChangeKind::Step).
    pub before: Option<View<R>>,
    /// The view from just after it.
    pub view: View<R>,
    /// The action that it is the first step of, if it is.
    pub moved: Option<Moved>,
    /// What the rules [told](crate::rules::Turn::tell) everyone.
    pub lines: Vec<Line>,
    /// What the rules [marked](crate::rules::Turn::cue).
    pub cues: Vec<Cue>,
    /// Whether no more steps of the same action follow.
    pub is_last: bool,
}

impl<R: Rules> Change<R> {
    /// A deal or a look, which follows from no earlier view.
    pub(super) fn fresh(kind: ChangeKind, view: View<R>) -> Self {
        Self {
            kind,
            before: None,
            view,
            moved: None,
            lines: Vec::new(),
            cues: Vec::new(),
            is_last: true,
        }
    }
}

/// A step of a match that is held here, with all of its cards.
pub(super) struct FullStep<R: Rules> {
    /// The action that it is the first step of, if it is.
    pub action: Option<(Seat, R::Action)>,
    pub step: Step<R>,
    pub is_last: bool,
}

/// Something that has happened here and has yet to be shown.
pub(super) enum Unshown<R: Rules> {
    Deal,
    Step(Box<FullStep<R>>),
}

/// Queues the steps of one action.
pub(super) fn queue_steps<R: Rules>(
    queue: &mut VecDeque<Unshown<R>>,
    mut action: Option<(Seat, R::Action)>,
    steps: Vec<Step<R>>,
) {
    let count = steps.len();
    for (step, number) in steps.into_iter().zip(1..) {
        queue.push_back(Unshown::Step(Box::new(FullStep {
            action: action.take(),
            step,
            is_last: number == count,
        })));
    }
}

/// The cards that are in a seat's hand in `after`, and were not in `before`, unless it was empty.
pub(super) fn arrivals<R: Rules>(before: &View<R>, after: &View<R>) -> Vec<(Seat, u64)> {
    let mut arrivals = Vec::new();
    for seat in Seat::all(after.seats()) {
        let hand = Name::from(("hand", seat.index()));
        if before.pile(hand).is_empty() {
            continue;
        }
        let was_there = |token: &u64| before.pile(hand).iter().any(|old| old.token == *token);
        let tokens = after.pile(hand).iter().map(|seen| seen.token);
        arrivals.extend(
            tokens
                .filter(|token| !was_there(token))
                .map(|token| (seat, token)),
        );
    }
    arrivals
}
