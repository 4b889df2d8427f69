//! Mouse, wheel and touch: picking, clicking, dragging and scrolling.

use super::{Card, Event, Rule, Table, ZoneId, item::Spot};
use crate::{
    Point, Rect,
    input::{Button, InputEvent},
};

/// How far the pointer must move with the button down for a click to become a drag.
const DRAG_DISTANCE: i32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hit {
    Card(u64),
    Slot(ZoneId),
    /// A scroll arrow, and the way that it scrolls.
    Arrow(ZoneId, isize),
}

#[derive(Clone, Copy)]
pub(super) struct Press {
    button: Button,
    at: Point,
    hit: Hit,
}

impl<C: Card> Table<C> {
    pub(super) fn on_pointer(&mut self, event: &InputEvent, rule: Rule<'_, C>) -> Option<Event<C>> {
        match *event {
            InputEvent::PointerMoved(to) => self.on_move(to - self.origin),
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::FocusLost => {
                self.press = None;
                self.put_back();
            }
            InputEvent::Pressed(button) => {
                // A press during a drag means that its release was lost, or asks to cancel it.
                self.put_back();
                self.using_keys = false;
                self.press = self.pointer.and_then(|at| {
                    Some(Press {
                        button,
                        at,
                        hit: self.pick(at)?,
                    })
                });
            }
            InputEvent::Released(Button::Primary) if self.is_dragging() => {
                return self.let_go(rule);
            }
            InputEvent::Released(button) => {
                let press = self.press.take_if(|press| press.button == button)?;
                let pointer = self.pointer?;
                let steady = pointer.distance(press.at) < DRAG_DISTANCE
                    || self.pick(pointer) == Some(press.hit);
                return steady.then(|| self.click(press.hit, button)).flatten();
            }
            InputEvent::Wheel(notches) => self.on_wheel(notches as isize),
            _ => {}
        }
        None
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.carry
            .as_ref()
            .is_some_and(|carry| carry.grip.is_some())
    }

    fn on_move(&mut self, to: Point) {
        if self.pointer.replace(to) == Some(to) {
            return;
        }
        if let Some(Press {
            button: Button::Primary,
            at,
            hit: Hit::Card(key),
        }) = self.press
            && to.distance(at) >= DRAG_DISTANCE
            && self
                .spot_of(key)
                .is_some_and(|spot| self.pick_up(spot, Some(at)))
        {
            self.press = None;
        }
        if self.is_dragging() {
            // Rubbing an arrow scrolls, so that a finger can carry a card past the end of a hand.
            if let Some(Hit::Arrow(zone, step)) = self.pick(to) {
                self.scroll(zone, step);
            }
        } else if self.carry.is_none() {
            self.using_keys = false;
            self.cursor = self.hovered_spot().or(self.cursor);
        }
    }

    /// Scrolls the zone under the pointer, or else the only kind that can; failing that, steps the cursor.
    fn on_wheel(&mut self, notches: isize) {
        let scrolls = |zone: &ZoneId| !self.zones[*zone].zone.inert && self.max_scroll(*zone) > 0;
        let under = |zone: &ZoneId| {
            self.pointer
                .is_some_and(|pointer| self.drop_area(*zone).contains(pointer))
        };
        match self.zone_ids().filter(scrolls).max_by_key(under) {
            Some(zone) => self.scroll(zone, notches),
            None if self.carry.is_none() => self.step_cursor(notches),
            None => {}
        }
    }

    pub(super) fn click(&mut self, hit: Hit, button: Button) -> Option<Event<C>> {
        match hit {
            Hit::Card(key) => {
                let Spot { zone, index } = self.spot_of(key)?;
                let (rules, card) = (
                    &self.zones[zone].zone,
                    self.item_at(Spot { zone, index })?.card.clone(),
                );
                if rules.inert {
                    return None;
                }
                if button == Button::Primary && rules.selectable.is_some() {
                    self.toggle(&card);
                }
                Some(Event::pressed(button, card, zone, index))
            }
            Hit::Slot(zone) => (button == Button::Primary).then_some(Event::SlotClicked { zone }),
            Hit::Arrow(zone, step) => {
                let (before, after) = self.hidden_in(zone);
                let page = (self.zones[zone].cards.len() - before - after) / 2;
                let by_rows = self.max_scroll(zone) < before + after;
                self.scroll(
                    zone,
                    if by_rows {
                        step
                    } else {
                        step * page.max(1) as isize
                    },
                );
                None
            }
        }
    }

    fn spot_of(&self, key: u64) -> Option<Spot> {
        self.by_key.get(&key).map(|&i| self.items[i].spot)
    }

    /// What is on top at `point`. A stack answers with its top card, and an inert card hides what it covers.
    pub(super) fn pick(&self, point: Point) -> Option<Hit> {
        let live = || {
            self.zone_ids()
                .rev()
                .filter(|&zone| !self.zones[zone].zone.inert)
        };
        let arrow = live().find_map(|zone| {
            let (_, step, _) = self.arrows(zone).find(|(rect, ..)| rect.contains(point))?;
            Some(Hit::Arrow(zone, step))
        });
        if arrow.is_some() {
            return arrow;
        }
        let now = self.clock.now();
        let mut items = self.order.iter().rev().filter_map(|&i| self.items.get(i));
        match items.find(|item| {
            item.listed && !item.held && now >= item.flight.start && item.covers(point, now)
        }) {
            Some(item) if self.zones[item.spot.zone].zone.inert => None,
            Some(item) => Some(Hit::Card(
                self.item_at(self.nearest_stop(item.spot))?.card.key(),
            )),
            None => live()
                .find(|&zone| self.shows_slot(zone) && self.slot(zone).contains(point))
                .map(Hit::Slot),
        }
    }

    pub(super) fn shows_slot(&self, zone: ZoneId) -> bool {
        self.zones[zone].zone.slot.is_some() && self.zones[zone].cards.is_empty()
    }

    pub(super) fn hovered_spot(&self) -> Option<Spot> {
        match self.pointer {
            _ if self.carry.is_some() => None,
            _ if self.using_keys => self.cursor,
            Some(pointer) => match self.pick(pointer)? {
                Hit::Card(key) => self.spot_of(key),
                Hit::Slot(zone) => Some(Spot { zone, index: 0 }),
                Hit::Arrow(..) => None,
            },
            None => None,
        }
    }

    pub(super) fn max_scroll(&self, zone: ZoneId) -> usize {
        self.zones[zone]
            .zone
            .layout
            .max_scroll(&self.contents(zone))
    }

    fn scroll(&mut self, zone: ZoneId, by: isize) {
        let max = self.max_scroll(zone) + usize::from(self.gap_in(zone).is_some());
        self.zones[zone].scroll = self.zones[zone].scroll.saturating_add_signed(by).min(max);
        self.stale = true;
    }

    /// How many cards are scrolled out of sight before those that show, and after them.
    fn hidden_in(&self, zone: ZoneId) -> (usize, usize) {
        let hidden = |i: &&usize| self.items[**i].home.hidden;
        let cards = &self.zones[zone].cards;
        let before = cards.iter().take_while(hidden).count();
        (before, cards.iter().filter(hidden).count() - before)
    }

    /// Each scroll arrow that has cards behind it: its rectangle, its way, and their number.
    pub(super) fn arrows(
        &self,
        zone: ZoneId,
    ) -> impl Iterator<Item = (Rect, isize, usize)> + use<C> {
        let (before, after) = self.hidden_in(zone);
        let rects = (before + after > 0)
            .then(|| {
                self.zones[zone]
                    .zone
                    .layout
                    .scroll_arrows(&self.contents(zone))
            })
            .flatten();
        let both = rects
            .into_iter()
            .flat_map(move |[back, on]| [(back, -1, before), (on, 1, after)]);
        both.filter(|&(.., hidden)| hidden > 0)
    }
}
