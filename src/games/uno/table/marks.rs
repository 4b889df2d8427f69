//! Showing on the cards themselves what the player can do.

use super::{situation::Now, tableau::Tableau};
use crate::{
    games::uno::{Action, Phase},
    prelude::*,
};

/// Raises what can be played, dims what cannot, and lights what is hinted or must be done.
pub fn mark_cards(tableau: &mut Tableau, now: Now<'_>) {
    let (round, hinted) = (now.round(), now.shell.hinted());
    let is_jumping = now.is_reacting() && now.can_play();
    let is_naming = matches!(round.phase(), Phase::Naming(_));
    let is_choosing = now.is_my_move() && !now.is_dealing && !is_naming;
    if !is_choosing && !is_jumping {
        return tableau.table.set_looks(|_, _| Look::PLAIN);
    }
    let is_stuck = round.phase() == Phase::Turn(now.viewer()) && !now.can_play();
    let must_draw = is_stuck || hinted == Some(Action::Draw);
    let (hand, colors) = (tableau.hand(), now.shell.looks().marks);
    let top = tableau.top_of_pile();
    tableau.table.set_looks(|seen, zone| {
        if must_draw && top == Some(*seen) {
            return Look::PLAIN.glowing(colors.accent);
        }
        let Some(card) = seen.card.as_ref().filter(|_| zone == hand) else {
            return Look::PLAIN;
        };
        if matches!(hinted, Some(Action::Play { card: best, .. }) if best == *card) {
            Look::RAISED.glowing(colors.allowed)
        } else if round.may_play(now.viewer(), *card).is_ok() {
            Look::RAISED
        } else {
            Look::DIMMED
        }
    });
}

/// Puts the keyboard's cursor on the hinted card or the first that can be played, or else on the pile.
pub fn aim_cursor(tableau: &mut Tableau, now: Now<'_>) {
    let (round, hinted) = (now.round(), now.shell.hinted());
    let card = match hinted {
        Some(Action::Play { card, .. }) => Some(card),
        Some(Action::Draw) => None,
        _ => now.first_playable(),
    };
    let may_draw = round.phase() == Phase::Turn(now.viewer());
    let pile = tableau.top_of_pile().filter(|_| may_draw);
    if let Some(seen) = card.and_then(|card| tableau.in_hand(card)).or(pile) {
        tableau.table.point_at(&seen);
    }
}
