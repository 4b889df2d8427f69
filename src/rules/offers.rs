//! Matching an action to those that are legal. For most that is equality. An [`Act`] may offer a
//! range of amounts, and two acts with cards of one name have the same text.

use super::{Act, Name, Rules, act::Amounts};
use crate::{Rng, table::Card};
use std::any::Any;

/// A bot weighs this many of a range's amounts, and its ends.
const WEIGHED_AMOUNTS: usize = 7;

/// The action as an [`Act`], if the game's actions are.
#[inline]
pub(crate) fn as_act<R: Rules>(action: &R::Action) -> Option<&Act<R::Card>> {
    (action as &dyn Any).downcast_ref()
}

#[inline]
fn open_amounts<R: Rules>(action: &R::Action) -> Option<Amounts> {
    as_act::<R>(action)?.open_amounts()
}

fn with_amount<R: Rules>(mut action: R::Action, amount: i32) -> R::Action {
    if let Some(act) = (&mut action as &mut dyn Any).downcast_mut::<Act<R::Card>>() {
        *act = act.of(amount);
    }
    action
}

/// The action as it is carried out: an offer of a range stands for its least amount.
#[inline]
pub(crate) fn settled<R: Rules>(action: R::Action) -> R::Action {
    match open_amounts::<R>(&action) {
        Some(amounts) => with_amount::<R>(action, amounts.least),
        None => action,
    }
}

/// The action, with any of the amounts that it offers.
#[inline]
pub(super) fn at_random<R: Rules>(action: R::Action, rng: &mut Rng) -> R::Action {
    match open_amounts::<R>(&action) {
        Some(amounts) => with_amount::<R>(action, amounts.nth(rng.below(amounts.count()))),
        None => action,
    }
}

/// Puts some of its amounts in the place of each range, closer together at the low end.
#[inline]
pub(super) fn spread_amounts<R: Rules>(legal: &mut Vec<R::Action>) {
    while let Some(place) = legal
        .iter()
        .position(|one| open_amounts::<R>(one).is_some())
    {
        let offer = legal.remove(place);
        let Some(amounts) = open_amounts::<R>(&offer) else {
            return;
        };
        let (last, parts) = (amounts.count() - 1, WEIGHED_AMOUNTS + 1);
        let curve =
            |part: usize| (last as u64 * (part * part) as u64 / (parts * parts) as u64) as usize;
        let places = (0..=parts.min(last)).map(|part| {
            if last <= parts {
                part
            } else {
                curve(part).max(part)
            }
        });
        legal.extend(places.map(|place| with_amount::<R>(offer.clone(), amounts.nth(place))));
    }
}

/// Whether `offer`, which is legal, makes `action` legal.
#[inline]
fn covers<R: Rules>(offer: &R::Action, action: &R::Action) -> bool {
    let is_within = || {
        let (offer, act) = as_act::<R>(offer).zip(as_act::<R>(action))?;
        let amount = act.amount();
        Some(offer.open_amounts()?.contains(amount) && offer.of(amount) == *act)
    };
    offer == action || is_within() == Some(true)
}

/// Whether `action` is among those that are `legal`.
#[inline]
pub(crate) fn includes<R: Rules>(legal: &[R::Action], action: &R::Action) -> bool {
    legal.iter().any(|offer| covers::<R>(offer, action))
}

/// Whether two acts differ at most in their amounts, and in which cards of a name they have.
fn is_namesake<C: Card>(one: &Act<C>, other: &Act<C>) -> bool {
    let is_alike = |one: &Option<C>, other: &Option<C>| {
        one.as_ref().map(Card::name) == other.as_ref().map(Card::name)
    };
    (one.verb, one.target) == (other.verb, other.target)
        && is_alike(&one.card, &other.card)
        && is_alike(&one.target_card, &other.target_card)
}

/// Whether two actions are acts that differ at most in their amounts, and in which cards of a name they have.
pub(super) fn is_alike<R: Rules>(one: &R::Action, other: &R::Action) -> bool {
    let acts = as_act::<R>(one).zip(as_act::<R>(other));
    acts.is_some_and(|(one, other)| is_namesake(one, other))
}

/// How many `legal` actions come before `action` that its text would also fit.
pub(super) fn namesakes_before<R: Rules>(legal: &[R::Action], action: &R::Action) -> usize {
    let Some(act) = as_act::<R>(action) else {
        return 0;
    };
    let earlier = legal.iter().take_while(|offer| !covers::<R>(offer, action));
    let namesakes =
        earlier.filter(|offer| as_act::<R>(offer).is_some_and(|one| is_namesake(one, act)));
    namesakes
        .filter(|offer| read::<R>(offer, &action.to_string()).is_some())
        .count()
}

/// An action's text, made exact for one that has `namesakes` before it: `play Strike #2`.
pub(super) fn numbered(action: &impl ToString, namesakes: usize) -> String {
    match namesakes {
        0 => action.to_string(),
        _ => format!("{} #{}", action.to_string(), namesakes + 1),
    }
}

/// The text by which [`find`] gives `action` back, and not a namesake.
pub(crate) fn exact_text<R: Rules>(legal: &[R::Action], action: &R::Action) -> String {
    numbered(action, namesakes_before::<R>(legal, action))
}

/// The action among those that are `legal` that `text` stands for.
pub(crate) fn find<R: Rules>(legal: &[R::Action], text: &str) -> Option<R::Action> {
    let nth = |text, place| {
        legal
            .iter()
            .filter_map(|offer| read::<R>(offer, text))
            .nth(place)
    };
    nth(text, 0).or_else(|| {
        let (text, number) = text.rsplit_once(" #")?;
        nth(text, number.parse::<usize>().ok()?.checked_sub(1)?)
    })
}

/// What `text` makes of `offer`, if it fits that.
fn read<R: Rules>(offer: &R::Action, text: &str) -> Option<R::Action> {
    if offer.to_string() == text {
        return Some(settled::<R>(offer.clone()));
    }
    let amounts = open_amounts::<R>(offer)?;
    let amount = text.rsplit_once(' ')?.1.parse().ok()?;
    let action = with_amount::<R>(offer.clone(), amount);
    (amounts.contains(amount) && action.to_string() == text).then_some(action)
}

/// Keeps the first of each set of actions that differ only in [twins](Rules::are_twins).
pub(super) fn drop_twins<R: Rules>(
    legal: &mut Vec<R::Action>,
    state: &R,
    mut pile_of: impl FnMut(&R::Card) -> Option<Name>,
) {
    let mut are_twins = |pair: Option<(R::Card, R::Card)>| {
        pair.is_none_or(|(one, other)| {
            one == other || (state.are_twins(one, other) && pile_of(&one) == pile_of(&other))
        })
    };
    let mut kept: Vec<R::Action> = Vec::with_capacity(legal.len());
    for action in legal.drain(..) {
        let is_repeat = as_act::<R>(&action).is_some_and(|act| {
            kept.iter().filter_map(as_act::<R>).any(|first| {
                is_namesake(first, act)
                    && first.amounts == act.amounts
                    && are_twins(first.card.zip(act.card))
                    && are_twins(first.target_card.zip(act.target_card))
            })
        });
        if !is_repeat {
            kept.push(action);
        }
    }
    *legal = kept;
}
