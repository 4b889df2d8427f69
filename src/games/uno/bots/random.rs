//! The baseline that other bots are measured against. Its behaviour is fixed.

use super::{Bot, needs_call};
use crate::{
    Rng,
    games::uno::{Action, Card, Choice, Phase, Suit, View},
};

pub(super) struct Random(pub Rng);

impl Bot for Random {
    fn think(&mut self, view: &View<'_>) -> Option<Action> {
        let rng = &mut self.0;
        let action = match view.phase() {
            Phase::Naming(_) => Action::Name {
                color: Suit::ALL[rng.below(4)],
            },
            Phase::Turn(_) => any(
                view,
                view.playable().filter(|&card| !view.is_bluff(card)),
                rng,
            )
            .unwrap_or(Action::Draw),
            Phase::Drawn(_) => {
                any(view, view.hand().last().copied().into_iter(), rng).unwrap_or(Action::Keep)
            }
            Phase::Penalty(_) => any(view, view.playable(), rng).unwrap_or(Action::Accept),
            _ if view.exposed() == Some(view.seat()) => Action::Call,
            _ => Action::Decline,
        };
        Some(if needs_call(view, action) {
            Action::Call
        } else {
            action
        })
    }
}

/// Plays one of `cards`, each as likely as the next, with any choice that it needs made at random.
pub(super) fn any(
    view: &View<'_>,
    mut cards: impl Iterator<Item = Card> + Clone,
    rng: &mut Rng,
) -> Option<Action> {
    let card = cards.nth(rng.below(cards.clone().count()))?;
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
