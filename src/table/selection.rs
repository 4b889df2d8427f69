//! Which cards are selected.

use super::{Card, Table, ZoneId};

impl<C: Card> Table<C> {
    /// Selects or deselects a card. A [selectable](super::Zone::selectable) zone that is at its
    /// limit takes no more, and a card that changes zone is deselected.
    pub fn select(&mut self, card: &C, selected: bool) {
        self.arrange();
        let Some(&i) = self.by_key.get(&card.key()) else {
            return;
        };
        self.items[i].selected = false;
        let state = &self.zones[self.items[i].spot.zone];
        let others = state
            .cards
            .iter()
            .filter(|&&i| self.items[i].selected)
            .count();
        self.items[i].selected = selected && state.zone.selectable.is_none_or(|most| others < most);
    }

    /// Deselects every card.
    pub fn clear_selection(&mut self) {
        self.items.iter_mut().for_each(|item| item.selected = false);
    }

    /// Whether a card is selected. After a click in a selectable zone, this tells which way it went.
    pub fn is_selected(&self, card: &C) -> bool {
        self.by_key
            .get(&card.key())
            .is_some_and(|&i| self.items[i].selected)
    }

    /// The selected cards, zone by zone.
    pub fn selected(&self) -> impl Iterator<Item = &C> {
        let items = self
            .zones
            .iter()
            .flat_map(|state| &state.cards)
            .map(|&i| &self.items[i]);
        items.filter(|item| item.selected).map(|item| &item.card)
    }

    /// Answers a click in a selectable zone. A card that there is no room for shakes.
    pub(super) fn toggle(&mut self, card: &C) {
        let wanted = !self.is_selected(card);
        self.select(card, wanted);
        if self.is_selected(card) != wanted {
            self.shake(card);
        }
    }

    /// Deselects all but the first `most` that are selected in a zone.
    pub(super) fn limit_selection(&mut self, zone: ZoneId, mut most: usize) {
        for &i in &self.zones[zone].cards {
            self.items[i].selected &= most > 0;
            most -= usize::from(self.items[i].selected);
        }
    }
}
