//! What the player asked for. The game decides what comes of it.

use super::{
    board::Board,
    card::Card,
    zone::{Slot, ZoneId},
};
use crate::input::Button;

/// A move of one card, or of a run of cards, that is proposed or was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move<C> {
    /// The card that was picked up: the first of a run.
    pub card: C,
    /// How many cards move.
    pub count: usize,
    /// The zone that they leave.
    pub from: ZoneId,
    /// The first card's place there.
    pub from_index: usize,
    /// The zone that they go to; the same one when a hand is reordered.
    pub to: ZoneId,
    /// The first card's place there once the move is made.
    pub to_index: usize,
}

impl<C> Move<C> {
    /// Makes the move in a list that has a `Vec` for each zone. A move that does not fit the
    /// list changes nothing.
    pub fn apply<T>(&self, zones: &mut [Vec<T>]) {
        let run = self.from_index..self.from_index + self.count;
        if self.to.0 < zones.len()
            && zones
                .get(self.from.0)
                .is_some_and(|from| run.end <= from.len())
        {
            let cards: Vec<T> = zones[self.from.0].drain(run).collect();
            let at = self.to_index.min(zones[self.to.0].len());
            zones[self.to.0].splice(at..at, cards);
        }
    }
}

/// What came of one piece of input. [`Table::describe`](super::Table::describe) puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<C> {
    /// A card was clicked, or Enter was pressed on it.
    #[non_exhaustive]
    Clicked {
        /// The card.
        card: C,
        /// Its zone.
        zone: ZoneId,
        /// Its place in the zone.
        index: usize,
    },
    /// A card was right-clicked or touched for long, or I was pressed on it.
    #[non_exhaustive]
    Inspected {
        /// The card.
        card: C,
        /// Its zone.
        zone: ZoneId,
        /// Its place in the zone.
        index: usize,
    },
    /// An empty zone's slot, or a [target](super::Zone::target), was clicked.
    #[non_exhaustive]
    SlotClicked {
        /// The zone.
        zone: ZoneId,
    },
    /// Cards were dropped where the rule allows. They fly back unless the game moves them.
    Dropped(Move<C>),
    /// Cards were dropped where the rule forbids. They fly back and shake.
    Refused(Move<C>),
}

impl<C> Event<C> {
    pub(super) fn pressed(button: Button, card: C, zone: ZoneId, index: usize) -> Self {
        match button {
            Button::Primary => Self::Clicked { card, zone, index },
            Button::Secondary => Self::Inspected { card, zone, index },
        }
    }
}

impl<C: Card> Event<C> {
    pub(super) fn in_words(&self, board: &Board<C>) -> String {
        let rules = |zone: &ZoneId| board.rules(*zone);
        let name = |zone: &ZoneId| &rules(zone).name;
        let named = |card: &C, zone: &ZoneId| match card.face_up() && !rules(zone).face_down {
            true => card.name().replace(['-', '_'], " "),
            false => "a face-down card".into(),
        };
        match self {
            Event::Clicked { card, zone, .. } => {
                let verb = match rules(zone).selectable {
                    None => "Chose",
                    Some(_) if board.item(card.key()).is_some_and(|item| item.selected) => {
                        "Selected"
                    }
                    Some(_) => "Left out",
                };
                format!("{verb} {} in the {}", named(card, zone), name(zone))
            }
            Event::Inspected { card, zone, .. } => {
                format!("Looked at {} in the {}", named(card, zone), name(zone))
            }
            Event::SlotClicked { zone } => match rules(zone).slot {
                Some(Slot::Target) => format!("Chose the {}", name(zone)),
                _ => format!("Chose the empty {}", name(zone)),
            },
            Event::Dropped(m) => format!(
                "Moved {} to place {} in the {}",
                named(&m.card, &m.from),
                m.to_index + 1,
                name(&m.to)
            ),
            Event::Refused(m) => {
                format!(
                    "The {} does not take {}",
                    name(&m.to),
                    named(&m.card, &m.from)
                )
            }
        }
    }
}
