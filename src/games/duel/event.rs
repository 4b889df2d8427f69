//! What the rules report: each thing that happened, and what caused it.

use super::{Piece, Side, Slot};
use crate::deck::{AbilityGroup, SkillId};

/// Something that happened. No event names a hidden card, so both sides may see them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// `side` played `piece`, or `activated` it.
    #[non_exhaustive]
    Used {
        side: Side,
        piece: Piece,
        activated: bool,
    },
    /// The ship in `side`'s `slot` struck the ship opposite, or else the base.
    #[non_exhaustive]
    Struck {
        side: Side,
        slot: Slot,
        at_base: bool,
    },
    /// The ship `piece` in `side`'s `slot`, or with `None` the base, gained or lost health.
    #[non_exhaustive]
    Changed {
        side: Side,
        slot: Option<Slot>,
        by: i32,
        piece: Option<Piece>,
        cause: Cause,
    },
    /// `side` lost `piece` from `slot`.
    #[non_exhaustive]
    Destroyed {
        side: Side,
        piece: Piece,
        slot: Slot,
        cause: Cause,
    },
    /// The turn of `side` began.
    #[non_exhaustive]
    TurnBegan { side: Side },
    /// The armour of `piece`, in `side`'s `slot`, stopped an `amount` of damage.
    #[non_exhaustive]
    Absorbed {
        side: Side,
        slot: Slot,
        piece: Piece,
        amount: i32,
        cause: Cause,
    },
    /// The ship `piece` in `side`'s `slot` was frozen.
    #[non_exhaustive]
    Frozen {
        side: Side,
        slot: Slot,
        piece: Piece,
        cause: Cause,
    },
    /// The frozen ship `piece` in `side`'s `slot` missed its strike.
    #[non_exhaustive]
    Thawed {
        side: Side,
        slot: Slot,
        piece: Piece,
    },
    /// The ship `piece` left `side`'s `slot` for the hand. A drone is lost.
    #[non_exhaustive]
    Returned {
        side: Side,
        slot: Slot,
        piece: Piece,
        cause: Cause,
    },
    /// The ship in `side`'s `slot`, or with `None` each of its ships, gained `attack` and `defence`.
    #[non_exhaustive]
    Grew {
        side: Side,
        slot: Option<Slot>,
        attack: i32,
        defence: i32,
        cause: Cause,
    },
    /// `side` launched `count` drones.
    #[non_exhaustive]
    Launched {
        side: Side,
        count: i32,
        cause: Cause,
    },
    /// `side` drew `count` cards.
    #[non_exhaustive]
    Drew {
        side: Side,
        count: i32,
        cause: Cause,
    },
    /// `side` took `piece` from its scrapyard into its hand.
    #[non_exhaustive]
    Salvaged {
        side: Side,
        piece: Piece,
        cause: Cause,
    },
    /// `side` gained or was drained of an `energy`, given as its place among the set's.
    #[non_exhaustive]
    EnergyChanged {
        side: Side,
        energy: usize,
        by: i32,
        cause: Cause,
    },
}

/// What brought an [`Event`] about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// This ship's strike.
    Strike(Piece),
    /// What this ship's blocker could not take.
    Pierce(Piece),
    /// This ship's strike on a neighbour.
    Splash(Piece),
    /// Striking this ship.
    Thorns(Piece),
    /// This ship's dealing damage.
    Leech(Piece),
    /// An ability of this card.
    Ability(Piece, AbilityGroup),
    /// A skill.
    Skill(SkillId),
    /// The energy and the card that a turn starts with.
    Turn,
    /// A draw with no deck left.
    EmptyDeck,
    /// The ship had no defence left.
    NoDefence,
}

impl Event {
    /// The slot that it happened to, if it happened to one.
    pub(super) fn place(self) -> Option<(Side, Slot)> {
        match self {
            Self::Struck { side, slot, .. }
            | Self::Destroyed { side, slot, .. }
            | Self::Absorbed { side, slot, .. }
            | Self::Frozen { side, slot, .. }
            | Self::Thawed { side, slot, .. }
            | Self::Returned { side, slot, .. } => Some((side, slot)),
            Self::Changed { side, slot, .. } | Self::Grew { side, slot, .. } => Some((side, slot?)),
            _ => None,
        }
    }
}
