//! The zones and the cards in them.

use super::{
    card::Card,
    item::{Item, Spot},
    motion::Time,
    zone::{Slot, Zone, ZoneId},
};
use crate::{
    Rect, Size,
    layout::{Contents, Place},
};
use std::{borrow::Borrow, collections::HashMap};

pub(super) struct ZoneState {
    pub zone: Zone,
    /// Indices into the board's items.
    pub cards: Vec<usize>,
    pub scroll: usize,
    /// Until then, cards that come or change places start its riffle again.
    pub riffling_until: Time,
}

pub(super) struct Board<C> {
    pub zones: Vec<ZoneState>,
    pub items: Vec<Item<C>>,
    by_key: HashMap<u64, usize>,
    /// The items that are in sight, from the bottom of the picture to the top.
    pub order: Vec<usize>,
    pub card_size: Size,
    /// The whole screen as seen from the view last drawn on, once there has been one.
    pub screen: Option<Rect>,
    /// Whether the cards' homes need working out again.
    pub stale: bool,
}

impl<C: Card> Board<C> {
    pub fn new(card_size: Size) -> Self {
        Self {
            zones: Vec::new(),
            items: Vec::new(),
            by_key: HashMap::new(),
            order: Vec::new(),
            card_size,
            screen: None,
            stale: false,
        }
    }

    pub fn add(&mut self, zone: Zone) -> ZoneId {
        self.zones.push(ZoneState {
            zone,
            cards: Vec::new(),
            scroll: 0,
            riffling_until: 0,
        });
        ZoneId(self.zones.len() - 1)
    }

    pub fn show(&mut self, zone: ZoneId, cards: impl IntoIterator<Item = impl Borrow<C>>) {
        let mut list = std::mem::take(&mut self.zones[zone].cards);
        let before = list.len();
        let mut count = 0;
        for &i in &list {
            self.items[i].listed = false;
        }
        for card in cards {
            let Some(i) = self.enlist(card.borrow(), Spot { zone, index: count }) else {
                continue;
            };
            if list.get(count) != Some(&i) {
                list.truncate(count);
                list.push(i);
                self.stale = true;
            }
            count += 1;
        }
        self.stale |= count != before;
        list.truncate(count);
        self.zones[zone].cards = list;
    }

    /// Records that `card` is at `spot`, and returns its item; `None` if the zone has it already.
    fn enlist(&mut self, card: &C, spot: Spot) -> Option<usize> {
        let i = *self.by_key.entry(card.key()).or_insert_with(|| {
            self.items.push(Item {
                listed: false,
                ..Item::new(card.clone(), spot)
            });
            self.items.len() - 1
        });
        let item = &mut self.items[i];
        let taken_from = item.listed.then_some(item.spot.zone);
        if taken_from == Some(spot.zone) {
            return None;
        }
        self.stale |= item.card.face_up() != card.face_up();
        item.card.clone_from(card);
        (item.spot, item.listed) = (spot, true);
        if let Some(zone) = taken_from {
            let cards = &mut self.zones[zone].cards;
            cards.retain(|&other| other != i);
            for (index, &other) in cards.iter().enumerate() {
                self.items[other].spot.index = index;
            }
        }
        Some(i)
    }

    /// Drops the cards that no zone shows any more, and returns whether there were any.
    pub fn forget_unlisted(&mut self) -> bool {
        if self.items.iter().all(|item| item.listed) {
            return false;
        }
        self.items.retain(|item| item.listed);
        self.by_key.clear();
        for (i, item) in self.items.iter().enumerate() {
            self.by_key.insert(item.card.key(), i);
            self.zones[item.spot.zone].cards[item.spot.index] = i;
        }
        true
    }

    pub fn sort_for_drawing(&mut self, now: Time) {
        let items = &self.items;
        let listed = self.zones.iter().flat_map(|state| &state.cards);
        self.order.clear();
        self.order
            .extend(listed.filter(|&&i| !items[i].is_hidden(now)));
        self.order
            .sort_unstable_by_key(|&i| (items[i].depth(now), i));
    }

    /// When the last card comes to rest, or `now` if all have.
    pub fn rests_at(&self, now: Time) -> Time {
        self.items.iter().map(Item::rests_at).fold(now, Time::max)
    }

    pub fn item(&self, key: u64) -> Option<&Item<C>> {
        self.by_key.get(&key).map(|&i| &self.items[i])
    }

    pub fn item_mut(&mut self, key: u64) -> Option<&mut Item<C>> {
        self.by_key.get(&key).map(|&i| &mut self.items[i])
    }

    pub fn spot_of(&self, key: u64) -> Option<Spot> {
        self.item(key).map(|item| item.spot)
    }

    pub fn item_at(&self, spot: Spot) -> Option<&Item<C>> {
        let i = self.zones[spot.zone].cards.get(spot.index)?;
        Some(&self.items[*i])
    }

    pub fn items_in(
        &self,
        zone: ZoneId,
    ) -> impl DoubleEndedIterator<Item = &Item<C>> + ExactSizeIterator + Clone {
        self.zones[zone].cards.iter().map(|&i| &self.items[i])
    }

    pub fn count(&self, zone: ZoneId) -> usize {
        self.zones[zone].cards.len()
    }

    pub fn rules(&self, zone: ZoneId) -> &Zone {
        &self.zones[zone].zone
    }

    pub fn zone_ids(&self) -> impl DoubleEndedIterator<Item = ZoneId> + Clone + use<C> {
        (0..self.zones.len()).map(ZoneId)
    }

    /// The zones that take input.
    pub fn live_zones(&self) -> impl DoubleEndedIterator<Item = ZoneId> + Clone {
        self.zone_ids().filter(|&zone| !self.rules(zone).inert)
    }

    pub fn size_in(&self, zone: ZoneId) -> Size {
        self.rules(zone).card_size.unwrap_or(self.card_size)
    }

    pub fn contents(&self, zone: ZoneId) -> Contents {
        let face_down = self.items_in(zone).take_while(|item| !item.card.face_up());
        Contents {
            count: self.count(zone),
            card: self.size_in(zone),
            face_down: face_down.count(),
            scroll: self.zones[zone].scroll,
        }
    }

    /// Where the card at `spot` would rest if its zone were scrolled to `scroll`.
    pub fn place_scrolled(&self, spot: Spot, scroll: usize) -> Place {
        let mut contents = self.contents(spot.zone);
        contents.count = contents.count.max(spot.index + 1);
        contents.scroll = scroll;
        self.rules(spot.zone).layout.place(spot.index, &contents)
    }

    /// Where a zone's only card would lie; of a target, the whole of it.
    pub fn slot(&self, zone: ZoneId) -> Rect {
        let rules = self.rules(zone);
        let card = self.size_in(zone);
        match rules.slot {
            Some(Slot::Target) => rules.layout.area(card),
            _ => rules.layout.place(0, &Contents::new(1, card)).bounds(),
        }
    }

    pub fn shows_slot(&self, zone: ZoneId) -> bool {
        self.rules(zone).slot.is_some() && self.count(zone) == 0
    }

    /// Where a zone's last card lies, or its slot.
    pub fn top(&self, zone: ZoneId) -> Rect {
        let last = self.items_in(zone).next_back();
        last.map_or_else(|| self.slot(zone), |item| item.home.bounds())
    }

    pub fn drop_area(&self, zone: ZoneId) -> Rect {
        let rules = self.rules(zone);
        rules.drop_area.unwrap_or_else(|| {
            let contents = self.contents(zone);
            let last = rules
                .layout
                .place(contents.count.saturating_sub(1), &contents);
            rules.layout.area(contents.card).union(last.bounds())
        })
    }

    /// A zone off the canvas is for cards to come from and go to, and not for the player.
    pub fn is_on_screen(&self, zone: ZoneId) -> bool {
        let area = self.drop_area(zone);
        self.screen
            .is_none_or(|screen| !screen.intersection(area).is_empty())
    }

    pub fn max_scroll(&self, zone: ZoneId) -> usize {
        self.rules(zone).layout.max_scroll(&self.contents(zone))
    }

    pub fn set_scroll(&mut self, zone: ZoneId, scroll: usize) {
        self.stale |= std::mem::replace(&mut self.zones[zone].scroll, scroll) != scroll;
    }

    /// Scrolls as little as brings `spot` into sight.
    pub fn reveal(&mut self, spot: Spot) {
        let now = self.zones[spot.zone].scroll;
        let nearest = (0..=self.max_scroll(spot.zone) + 1)
            .filter(|&scroll| !self.place_scrolled(spot, scroll).hidden)
            .min_by_key(|scroll| scroll.abs_diff(now));
        self.set_scroll(spot.zone, nearest.unwrap_or(now));
    }

    /// Selects or deselects a card, and returns whether it is as wanted: a full zone takes no more.
    pub fn select(&mut self, key: u64, wanted: bool) -> bool {
        let Some(zone) = self.spot_of(key).map(|spot| spot.zone) else {
            return false;
        };
        let others = self
            .items_in(zone)
            .filter(|item| item.selected && item.card.key() != key)
            .count();
        let has_room = self.rules(zone).selectable.is_none_or(|most| others < most);
        if let Some(item) = self.item_mut(key) {
            item.selected = wanted && has_room;
        }
        has_room || !wanted
    }

    /// Whether a zone's cards can be selected, or some are.
    pub fn is_selecting(&self, zone: ZoneId) -> bool {
        self.rules(zone).selectable.is_some() || self.items_in(zone).any(|item| item.selected)
    }

    /// Deselects all but the first `most` that are selected in a zone.
    pub fn limit_selection(&mut self, zone: ZoneId, mut most: usize) {
        for &i in &self.zones[zone].cards {
            self.items[i].selected &= most > 0;
            most -= usize::from(self.items[i].selected);
        }
    }

    pub fn shake(&mut self, key: u64, now: Time) {
        if let Some(item) = self.item_mut(key) {
            item.start_shaking(now);
        }
    }
}
