//! What a click or a drop on the table means, going by the acts that are legal.

use super::{Playable, board::Board};
use crate::{
    prelude::*,
    rules::{Act, Name, Seen},
};

/// What the player is after.
pub(super) enum Meaning<C> {
    Do(Act<C>),
    /// One of these, which differ in a choice.
    Choose(Vec<Act<C>>),
    /// Something that is not legal, and so has a reason.
    Try(Act<C>),
}

pub(super) struct Gestures<'a, R: Playable> {
    pub board: &'a Board<R>,
    pub legal: &'a [R::Action],
    /// The verb for a card when no legal act has one.
    pub usual_verb: &'static str,
}

impl<R: Playable> Gestures<'_, R> {
    pub fn read(&self, event: &Event<Seen<R::Card>>) -> Option<Meaning<R::Card>> {
        match *event {
            Event::Clicked { card, zone, .. } => {
                let with_card = self.matching(|act| has_card(act, &card));
                let try_card = || Some(Meaning::Try(Act::with(self.verb(), card.card?)));
                let is_in_hand = Some(zone) == self.board.hand();
                let is_movable = card.is_face_up && (is_in_hand || self.board.hand().is_none());
                self.pick(with_card)
                    .or_else(|| self.on_pile(zone))
                    .or_else(|| try_card().filter(|_| is_movable))
            }
            Event::SlotClicked { zone, .. } => self.on_pile(zone),
            Event::Dropped(ref drop) | Event::Refused(ref drop) if drop.to != drop.from => {
                let card = Act::with(self.verb(), drop.card.card?);
                let has_piles = self
                    .legal
                    .iter()
                    .any(|act| self.zone_of(act).is_some() && act.card.is_some());
                let pile = self.board.pile_in(drop.to).filter(|_| has_piles);
                let tried = pile.map_or(card, |pile| card.to(pile));
                let meant = self.matching(|act| self.is_drop(act, drop));
                Some(self.pick(meant).unwrap_or(Meaning::Try(tried)))
            }
            _ => None,
        }
    }

    fn on_pile(&self, zone: ZoneId) -> Option<Meaning<R::Card>> {
        let acts = self.matching(|act| act.card.is_none() && self.zone_of(act) == Some(zone));
        self.pick(acts)
    }

    fn is_drop(&self, act: &R::Action, drop: &Move<Seen<R::Card>>) -> bool {
        has_card(act, &drop.card) && drop_zone(self.board, act) == drop.to
    }

    fn zone_of(&self, act: &R::Action) -> Option<ZoneId> {
        self.board.zone_of(act.target?)
    }

    fn verb(&self) -> &'static str {
        let with_card = self.legal.iter().find(|act| act.card.is_some());
        with_card.map_or(self.usual_verb, |act| act.verb)
    }

    fn matching(&self, is_meant: impl Fn(&R::Action) -> bool) -> Vec<R::Action> {
        self.legal.iter().copied().filter(is_meant).collect()
    }

    /// Of acts that differ only in the pile that they go to, the first listed is the likeliest.
    fn pick(&self, acts: Vec<R::Action>) -> Option<Meaning<R::Card>> {
        let first = *acts.first()?;
        let is_alike = |act: &R::Action| act.verb == first.verb && self.zone_of(act).is_some();
        if acts.len() == 1 || acts.iter().all(is_alike) {
            Some(Meaning::Do(first))
        } else {
            Some(Meaning::Choose(acts))
        }
    }
}

pub(super) fn has_card<C: Card>(act: &Act<C>, seen: &Seen<C>) -> bool {
    let both = act.card.as_ref().zip(seen.card.as_ref());
    both.is_some_and(|(one, other)| one.key() == other.key())
}

/// Where the card of `act` is dropped to do it: on its pile, or else on the table.
pub(super) fn drop_zone<R: Playable>(board: &Board<R>, act: &R::Action) -> ZoneId {
    let pile: Option<Name> = act.target;
    pile.and_then(|pile| board.zone_of(pile))
        .unwrap_or(board.field)
}

/// What to show on the cards themselves.
pub(super) struct Marks<'a, R: Playable> {
    pub legal: &'a [R::Action],
    /// The acts that are picked or hinted, whose cards and piles stand out more.
    pub chosen: Vec<R::Action>,
    /// The tokens of the cards that are new to the hand.
    pub arrivals: Vec<u64>,
}

/// Raises or lights what can be played, and dims the rest of the hand.
pub(super) fn mark_cards<R: Playable>(board: &mut Board<R>, marks: &Marks<'_, R>) {
    let Marks {
        legal,
        chosen,
        arrivals,
    } = marks;
    let targets = chosen.iter().filter_map(|act| act.target);
    board.lit_slots = targets
        .filter(|&pile| board.view.pile(pile).is_empty())
        .collect();
    let hand = board.hand();
    let accent = Color::GOLD;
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
    board.table.set_looks(|seen, zone| {
        let is_in_hand = Some(zone) == hand;
        let is_legal = legal.iter().any(|act| has_card(act, seen));
        let is_chosen = chosen.iter().any(|act| has_card(act, seen));
        let look = match (is_in_hand, is_chosen || chosen_tops.contains(&seen.token)) {
            (true, true) => Look::RAISED.glowing(Color::LIME),
            (false, true) => Look::PLAIN.glowing(Color::LIME),
            // A hand in which every card will do has nothing to point out.
            (true, false) if legal.is_empty() || is_all_legal => Look::PLAIN,
            (true, false) if is_legal => Look::RAISED,
            (true, false) => Look::DIMMED,
            (false, false) if is_legal || lit_tops.contains(&seen.token) => {
                Look::PLAIN.glowing(accent)
            }
            (false, false) => Look::PLAIN,
        };
        if is_in_hand && !is_chosen && arrivals.contains(&seen.token) {
            return look.glowing(Color::SKY);
        }
        look
    });
}
