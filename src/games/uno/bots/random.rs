//! The baseline that other bots are measured against. Its behaviour is fixed.

use super::{Bot, needs_call};
use crate::{
    Rng,
    games::uno::{Action, Choice, Phase, Suit, View},
};

pub(super) struct Random(pub Rng);

impl Bot for Random {
    fn think(&mut self, view: &View<'_>) -> Option<Action> {
        Some(self.decide(view))
    }

    #[inline(always)]
    fn decide(&mut self, view: &View<'_>) -> Action {
        let rng = &mut self.0;
        let action = match view.phase() {
            Phase::Naming(_) => Action::Name {
                color: Suit::ALL[rng.below(4)],
            },
            Phase::Turn(_) => any(view, false, rng).unwrap_or(Action::Draw),
            Phase::Drawn(_) => any(view, true, rng).unwrap_or(Action::Keep),
            Phase::Penalty(_) => any(view, true, rng).unwrap_or(Action::Accept),
            _ if view.exposed() == Some(view.seat()) => Action::Call,
            _ => Action::Decline,
        };
        if needs_call(view, action) {
            Action::Call
        } else {
            action
        }
    }
}

/// Plays any card that it may, a bluff only if `bluffs`, with any choice that it needs made at random.
#[inline(always)]
pub(super) fn any(view: &View<'_>, bluffs: bool, rng: &mut Rng) -> Option<Action> {
    let card = view.any_playable(bluffs, rng)?;
    let choice = if card.face.suit().is_none() {
        Some(Choice::Color(Suit::ALL[rng.below(4)]))
    } else if view.swaps(card) {
        view.seats()
            .filter(|&seat| seat != view.seat())
            .nth(rng.below(view.seats().count() - 1))
            .map(Choice::Swap)
    } else {
        None
    };
    Some(Action::Play { card, choice })
}
