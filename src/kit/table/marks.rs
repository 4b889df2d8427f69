//! Which cards stand out: those that can be played, those that are picked, and those that are new.

use super::{Acting, ReadyTable, board::Board, gestures::has_card};
use crate::{prelude::*, table::Colors};

/// What to show on the cards themselves.
pub(super) struct Marks<'a, R: Acting> {
    pub legal: &'a [R::Action],
    /// The acts that are picked or hinted, whose cards and piles stand out more.
    pub chosen: Vec<R::Action>,
    /// The tokens of the cards that are new to the hand.
    pub arrivals: Vec<u64>,
    pub colors: Colors,
}

/// Raises or lights what can be played, and dims the rest of the hand.
pub(super) fn mark_cards<R: Acting>(
    board: &mut Board<R>,
    design: &ReadyTable<R>,
    marks: &Marks<'_, R>,
) {
    let Marks {
        legal,
        chosen,
        arrivals,
        colors,
    } = marks;
    let targets = chosen.iter().filter_map(|act| act.target);
    board.lit_slots = targets
        .filter(|&pile| board.view.pile(pile).is_empty())
        .collect();
    let hand = board.hand();
    let top_of = |act: &R::Action| {
        let pile = act.target?;
        Some(board.view.pile(pile).last()?.token)
    };
    let has_cards = legal.iter().any(|act| act.card.is_some());
    let lit_tops: Vec<u64> = legal
        .iter()
        .filter(|_| !has_cards)
        .filter_map(top_of)
        .collect();
    let chosen_tops: Vec<u64> = chosen.iter().filter_map(top_of).collect();
    let is_all_legal = hand.is_some_and(|hand| {
        let mut cards = board.table.cards(hand);
        cards.all(|seen| legal.iter().any(|act| has_card(act, seen)))
    });
    let state = board.view.state();
    board.table.set_looks(|seen, zone| {
        let is_in_hand = Some(zone) == hand;
        let is_legal = legal.iter().any(|act| has_card(act, seen));
        let is_target = |act: &R::Action| act.target_card.is_some() && act.target_card == seen.card;
        let is_chosen = chosen
            .iter()
            .any(|act| has_card(act, seen) || is_target(act));
        let look = match (is_in_hand, is_chosen || chosen_tops.contains(&seen.token)) {
            (true, true) => Look::RAISED.glowing(colors.allowed),
            (false, true) => Look::PLAIN.glowing(colors.allowed),
            // A hand has nothing to point out if every card will do, or if the choice is not of a card.
            (true, false) if !has_cards || is_all_legal => Look::PLAIN,
            (true, false) if is_legal => Look::RAISED,
            (true, false) => Look::DIMMED,
            (false, false) if is_legal || lit_tops.contains(&seen.token) => {
                Look::PLAIN.glowing(colors.accent)
            }
            (false, false) => Look::PLAIN,
        };
        let is_new = is_in_hand && !is_chosen && arrivals.contains(&seen.token);
        let look = if is_new {
            look.glowing(Color::SKY)
        } else {
            look
        };
        let face = seen.card.filter(|_| seen.is_face_up);
        match face.is_some_and(|card| design.is_sideways(state, card)) {
            true => look.sideways(),
            false => look,
        }
    });
}
