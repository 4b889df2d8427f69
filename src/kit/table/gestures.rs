//! What a click or a drop on the table means, going by the acts that are legal.

use super::{Acting, board::Board};
use crate::{
    prelude::*,
    rules::{Act, Name, Seen},
};

/// What the player is after.
pub(super) enum Meaning<C> {
    /// This act, or one of these, which differ in something that is still to be asked.
    Do(Vec<Act<C>>),
    /// Something that is not legal, and so has a reason.
    Try(Act<C>),
}

pub(super) struct Gestures<'a, R: Acting> {
    pub board: &'a Board<R>,
    pub legal: &'a [R::Action],
    /// The verb for a card when no legal act has one.
    pub usual_verb: &'static str,
}

impl<R: Acting> Gestures<'_, R> {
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

    /// In a patience, of acts that differ only in the pile that they go to, the first listed is the likeliest.
    fn pick(&self, mut acts: Vec<R::Action>) -> Option<Meaning<R::Card>> {
        let first = *acts.first()?;
        let is_alike = |act: &R::Action| act.verb == first.verb && self.zone_of(act).is_some();
        if self.board.controls.is_patience && acts.iter().all(is_alike) {
            acts.truncate(1);
        }
        Some(Meaning::Do(acts))
    }
}

pub(super) fn has_card<C: Card>(act: &Act<C>, seen: &Seen<C>) -> bool {
    let both = act.card.as_ref().zip(seen.card.as_ref());
    both.is_some_and(|(one, other)| one.key() == other.key())
}

/// Where the card of `act` is dropped to do it: on its pile, or else on the table.
pub(super) fn drop_zone<R: Acting>(board: &Board<R>, act: &R::Action) -> ZoneId {
    let pile: Option<Name> = act.target;
    pile.filter(|&pile| board.is_in_sight(pile))
        .and_then(|pile| board.zone_of(pile))
        .unwrap_or(board.field)
}
