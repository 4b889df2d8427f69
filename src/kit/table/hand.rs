//! The order of an open hand: the game's, unless the player has arranged it.

use super::ReadyTable;
use crate::{
    rules::{Rules, Seat, Seen},
    sort::sort_by_key,
    table::Card,
};

/// A hand's cards from left to right, and the place of each that begins a later group.
pub(super) struct HandOrder<C> {
    pub cards: Vec<Seen<C>>,
    pub group_starts: Vec<usize>,
}

impl<C: Card + Copy + Ord> HandOrder<C> {
    /// The game's own order, for a hand whose `cards` are all face up.
    pub fn usual<R: Rules<Card = C>>(
        design: &ReadyTable<R>,
        state: &R,
        seat: Seat,
        cards: &[Seen<C>],
    ) -> Self {
        let mut rest = cards.to_vec();
        let key = |card: &C| design.sorting.as_ref().map_or(0, |key| key(card));
        sort_by_key(&mut rest, |seen| seen.card.map(|card| (key(&card), card)));
        let faces: Vec<C> = rest.iter().filter_map(|seen| seen.card).collect();
        let groups = design
            .grouping
            .iter()
            .flat_map(|group| group(state, seat, &faces));

        let (mut cards, mut group_starts) = (Vec::new(), Vec::new());
        for group in groups {
            for card in group {
                cards.extend(rest.extract_if(.., |seen| seen.card == Some(card)));
            }
            group_starts.push(cards.len());
        }
        cards.append(&mut rest);
        group_starts.dedup();
        group_starts.retain(|start| (1..cards.len()).contains(start));
        Self {
            cards,
            group_starts,
        }
    }

    /// The player's order, if any card whose key is in `arranged` is still there. Newcomers go on the right.
    pub fn arranged(cards: &[Seen<C>], arranged: &[u64]) -> Option<Self> {
        let place = |seen: &Seen<C>| arranged.iter().position(|&key| Some(key) == key_of(seen));
        cards.iter().find_map(place)?;
        let mut cards = cards.to_vec();
        sort_by_key(&mut cards, |seen| place(seen).unwrap_or(usize::MAX));
        Some(Self {
            cards,
            group_starts: Vec::new(),
        })
    }
}

/// The key of the card's face. Its token would not outlast a shuffle.
pub(super) fn key_of<C: Card>(seen: &Seen<C>) -> Option<u64> {
    seen.card.as_ref().map(Card::key)
}
