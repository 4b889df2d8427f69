//! A ready type for a game's actions.

use super::Name;
use crate::table::Card;
use std::{fmt, ops::RangeInclusive};

/// A verb, with whichever it needs of a card, a target and an amount: `draw stock`,
/// `play clubs-8 hearts`, `play Strike at Goblin`, `bet 40`.
///
/// On the kit's table a card is clicked or dragged, and then whatever else the act needs is asked for.
/// An act with no card gets a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Act<C> {
    /// What is done.
    pub verb: &'static str,
    /// What it is done with.
    pub card: Option<C>,
    /// The pile or the seat that it is done to, or the choice that goes with it.
    pub target: Option<Name>,
    /// The card that it is done to.
    pub target_card: Option<C>,
    pub(crate) amounts: Option<Amounts>,
    pub(crate) manner: Manner,
}

/// What a script has said of an act's verb. Rules in Rust say it by their methods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Manner {
    pub is_secret: bool,
    pub is_aside: bool,
    /// Whether its result, by the rules, tells something of a hidden card.
    pub may_tell: bool,
}

/// The amounts that an act offers: `least`, each `step` above that, and `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amounts {
    pub least: i32,
    pub most: i32,
    pub step: std::num::NonZeroU32,
}

impl Amounts {
    fn new(least: i32, most: i32, step: u32) -> Self {
        let least = least.min(most);
        let step = std::num::NonZeroU32::new(step).filter(|_| least < most);
        Self {
            least,
            most,
            step: step.unwrap_or(std::num::NonZeroU32::MIN),
        }
    }

    /// How many there are.
    pub fn count(self) -> usize {
        (self.most.abs_diff(self.least).div_ceil(self.step.get()) as usize).saturating_add(1)
    }

    /// The one at `place`, from 0. Past the end it is the most.
    pub fn nth(self, place: usize) -> i32 {
        let above = (place.min(self.count()) as u64).saturating_mul(self.step.get().into());
        let above = above.min(self.most.abs_diff(self.least).into());
        self.least.wrapping_add_unsigned(above as u32)
    }

    /// The place of the first that is not below `amount`, or else of the last.
    pub fn place_of(self, amount: i32) -> usize {
        let above = amount.clamp(self.least, self.most).abs_diff(self.least);
        above.div_ceil(self.step.get()) as usize
    }

    pub fn contains(self, amount: i32) -> bool {
        self.nth(self.place_of(amount)) == amount
    }
}

impl<C> Act<C> {
    /// A verb alone.
    pub fn new(verb: &'static str) -> Self {
        Self {
            verb,
            card: None,
            target: None,
            target_card: None,
            amounts: None,
            manner: Manner::default(),
        }
    }

    /// A verb with a card.
    pub fn with(verb: &'static str, card: C) -> Self {
        Self {
            card: Some(card),
            ..Self::new(verb)
        }
    }

    /// Gives it a target: a pile's name, a [`Seat`](super::Seat), or any other word or number.
    pub fn to(self, target: impl Into<Name>) -> Self {
        Self {
            target: Some(target.into()),
            ..self
        }
    }

    /// Aims it at a card, which the seat must be able to see.
    pub fn at(self, card: C) -> Self {
        Self {
            target_card: Some(card),
            ..self
        }
    }

    /// Offers it with any amount in `range`. The rules are given it with the one that was chosen.
    /// If the range is empty, only its end is offered: all the chips that are left, say.
    pub fn between(self, range: RangeInclusive<i32>) -> Self {
        self.in_steps(range, 1)
    }

    /// Offers it with the ends of `range`, and with each `step` up from its start.
    pub fn in_steps(self, range: RangeInclusive<i32>, step: u32) -> Self {
        Self {
            amounts: Some(Amounts::new(*range.start(), *range.end(), step)),
            ..self
        }
    }

    /// Gives it exactly this amount.
    pub fn of(self, amount: i32) -> Self {
        self.between(amount..=amount)
    }

    /// The amount that was chosen; of an offer, the least. It is 0 for an act that has none.
    pub fn amount(&self) -> i32 {
        self.amounts.map_or(0, |amounts| amounts.least)
    }

    /// The amounts that it offers, if there are several.
    pub(crate) fn open_amounts(&self) -> Option<Amounts> {
        self.amounts.filter(|amounts| amounts.least < amounts.most)
    }
}

impl<C: Card> fmt::Display for Act<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.verb)?;
        if let Some(card) = &self.card {
            write!(f, " {}", card.name())?;
        }
        if let Some(card) = &self.target_card {
            write!(f, " at {}", card.name())?;
        }
        if let Some(target) = self.target {
            write!(f, " {target}")?;
        }
        match self.amounts {
            None => Ok(()),
            Some(Amounts { least, most, .. }) if least == most => write!(f, " {least}"),
            Some(Amounts { least, most, step }) if step.get() == 1 => write!(f, " {least}..{most}"),
            Some(Amounts { least, most, step }) => write!(f, " {least}..{most}/{step}"),
        }
    }
}
