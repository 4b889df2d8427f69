//! Whether play tells a seat anything of the cards that are hidden from it.

use super::{Checked, FaultKind, ensure, name_of, remedy};
use crate::{
    Rng,
    rules::{Match, Rules, Seat, Step, View, definition::visit, tracker::includes},
    table::Card,
};
use std::collections::BTreeMap;

pub(super) fn check_legal_is_known<R: Rules>(
    game: &Match<R>,
    seat: Seat,
    rng: &mut Rng,
) -> Checked {
    let view = game.view(Some(seat));
    let mut imagined = Vec::new();
    view.imagine(rng).legal(seat, &mut imagined);
    let legal = game.legal(seat);
    let cause = format!(
        "what {} may do depends on a card hidden from it. {}",
        name_of::<R>(seat),
        remedy::<R>(
            "Has each pile the right `Sight`?",
            "Does a pile lack its seen_by?"
        )
    );
    ensure(
        imagined == legal && view.legal() == legal,
        FaultKind::ViewLeaks,
        cause,
    )
}

/// The same action, with the cards that stay hidden from `viewer` swapped about, must look the same.
pub(super) fn check_secrecy<R: Rules>(
    mut other: Match<R>,
    steps: &[Step<R>],
    (seat, action): (Seat, &R::Action),
    viewer: Option<Seat>,
    is_same_state: fn(&R, &R) -> bool,
    rng: &mut Rng,
) -> Checked {
    let views: Vec<View<R>> = steps.iter().map(|step| step.view(viewer)).collect();
    let text = format!("{action} ");
    let may_move = |card: &R::Card| {
        let is_named = text.contains(&format!(" {} ", card.name()));
        !is_named && views.iter().all(|view| view.find(card).is_none())
    };
    swap_hidden(&mut other, viewer, may_move, rng);
    // Another seat's action may need the cards that it had.
    let Ok(other_steps) = other.apply(seat, action.clone()) else {
        return Ok(());
    };
    let is_same_step = |((ours, view), theirs): ((&Step<R>, &View<R>), &Step<R>)| {
        (ours.lines(), ours.cues()) == (theirs.lines(), theirs.cues())
            && view.is_same(&theirs.view(viewer), is_same_state)
    };
    let mut pairs = steps.iter().zip(&views).zip(&other_steps);
    let is_same = steps.len() == other_steps.len() && pairs.all(is_same_step);
    let who = name_of::<R>(viewer);
    let remedy = remedy::<R>(
        "name the action in `.allowing(…)`",
        "give its verb `tells = true` in game.verbs",
    );
    let cause = format!(
        "what {who} sees after `{action}` depends on a card hidden from it. If the rules tell that, {remedy}"
    );
    ensure(is_same, FaultKind::ViewLeaks, cause)
}

/// Shuffles, within each pack, those cards hidden from `viewer` that `may_move`.
pub(crate) fn swap_hidden<R: Rules>(
    game: &mut Match<R>,
    viewer: Option<Seat>,
    may_move: impl Fn(&R::Card) -> bool,
    rng: &mut Rng,
) {
    let (state, referee) = game.parts_mut();
    let marks = &mut referee.tracker.marks;
    let mut packs: BTreeMap<usize, Vec<R::Card>> = BTreeMap::new();
    let mut moves = Vec::new();
    visit(state, |pile, cards| {
        for card in cards {
            let is_hidden = !includes(marks[moves.len()].known_to, viewer);
            let is_moving = is_hidden && may_move(card);
            moves.push(is_moving);
            if is_moving {
                packs.entry(pile.pack).or_default().push(*card);
            }
        }
    });
    packs.values_mut().for_each(|cards| rng.shuffle(cards));
    let mut places = moves.into_iter().zip(marks);
    visit(state, |pile, cards| {
        for (card, (is_moving, mark)) in cards.iter_mut().zip(&mut places) {
            if is_moving && let Some(other) = packs.get_mut(&pile.pack).and_then(Vec::pop) {
                *card = other;
                mark.key = other.key();
            }
        }
    });
}
