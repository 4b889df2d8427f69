//! The card table. The game says which cards are in which zone; the table moves them there, and
//! reports what the player asks for.
//!
//! ```
//! use felt320::{prelude::*, standard::PlayingCard};
//!
//! let mut table = Table::new(art::standard());
//! let hand = table.add(Zone::hand());
//! let pile = table.add(Zone::pile((140, 55)));
//! let mut zones = vec![PlayingCard::shuffled(1)[..7].to_vec(), vec![]];
//! # let (input, dt, mut canvas) = (Input::new(), std::time::Duration::ZERO, Canvas::default());
//!
//! // Each frame:
//! if let Some(Event::Dropped(drop)) = table.update(&input, dt, |drop| drop.to == pile) {
//!     drop.apply(&mut zones);
//! }
//! table.show_all(&zones);
//! table.draw(&mut canvas);
//! ```
//!
//! | | Pointer | Keys and gamepad |
//! |---|---|---|
//! | Point at a card | hover, or the wheel | arrows, Home, End; Page Up and Down change zone |
//! | Click it | click | Enter |
//! | Inspect it | right-click, or a long touch | I |
//! | Move it | drag | Space, arrows, then Space or Enter; Escape puts it back |
//! | Scroll | the wheel, or the arrows in the margins | move past the end |

mod arrange;
mod card;
mod carry;
mod colors;
mod draw;
mod event;
mod item;
mod keys;
mod motion;
mod pacing;
mod pointer;
mod selection;
mod zone;

pub use card::{Art, Card, Look};
pub use colors::Colors;
pub use event::{Event, Move};
pub use zone::{Drag, Zone, ZoneId};

use crate::{
    Canvas, Point, Rect, Size,
    input::{Input, InputEvent},
    layout::{Contents, Place},
};
use carry::Carry;
use item::{Item, Spot};
use motion::{Clock, Time};
use pointer::Press;
use std::{
    borrow::Borrow,
    collections::{HashMap, VecDeque},
    time::Duration,
};
use zone::Slot;

/// The game's say on a move.
type Rule<'a, C> = &'a dyn Fn(&Move<C>) -> bool;

struct ZoneState {
    zone: Zone,
    /// Indices into the table's items.
    cards: Vec<usize>,
    scroll: usize,
    /// Until then, cards that come or change places start its riffle again.
    riffling_until: Time,
}

/// Zones of cards, with their motion and the player's handling of them. It stays on the thread
/// that made it. A method that is given another table's [`ZoneId`] may panic.
pub struct Table<C> {
    art: Box<dyn Art<C>>,
    card_size: Size,
    colors: Colors,
    /// Where a card that is turned or stretched gets its decorations.
    scratch: Canvas<'static>,
    zones: Vec<ZoneState>,
    items: Vec<Item<C>>,
    by_key: HashMap<u64, usize>,
    /// The items that are in sight, from the bottom of the picture to the top.
    order: Vec<usize>,
    /// Whether homes need working out again.
    stale: bool,
    dealing_from: Option<ZoneId>,
    /// Whether a zone has been shown since the last arranging, which a deal waits for.
    shown: bool,
    clock: Clock,
    pause: Time,
    paused_until: Time,
    /// Whether the last update found the cards at rest, and none has moved since.
    began_at_rest: bool,
    reduced_motion: bool,
    queue: VecDeque<InputEvent>,
    /// The origin of the view last drawn on, which pointer positions are taken from.
    origin: Point,
    /// The whole buffer as seen from there, once there has been one.
    screen: Option<Rect>,
    pointer: Option<Point>,
    press: Option<Press>,
    carry: Option<Carry>,
    /// Where the keys point. Only while `using_keys` does it show.
    cursor: Option<Spot>,
    using_keys: bool,
}

impl<C: Card> Table<C> {
    /// A table with no zones, whose cards look like `art` and have its size.
    pub fn new(art: impl Art<C> + 'static) -> Self {
        Self {
            card_size: art.card_size(),
            art: Box::new(art),
            colors: Colors::default(),
            scratch: Canvas::new((0, 0)),
            zones: Vec::new(),
            items: Vec::new(),
            by_key: HashMap::new(),
            order: Vec::new(),
            stale: false,
            dealing_from: None,
            shown: false,
            clock: Clock::new(),
            pause: 0,
            paused_until: 0,
            began_at_rest: true,
            reduced_motion: false,
            queue: VecDeque::new(),
            origin: Point::ZERO,
            screen: None,
            pointer: None,
            press: None,
            carry: None,
            cursor: None,
            using_keys: false,
        }
    }

    /// Changes the art, and the card size with it.
    pub fn set_art(&mut self, art: impl Art<C> + 'static) {
        (self.card_size, self.stale) = (art.card_size(), true);
        self.art = Box::new(art);
    }

    /// Changes the colours of slots, highlights and shadows.
    pub fn set_colors(&mut self, colors: Colors) {
        self.colors = colors;
    }

    /// Adds a zone, above those that are there. Its ID is good for this table only.
    pub fn add(&mut self, zone: Zone) -> ZoneId {
        self.zones.push(ZoneState {
            zone,
            cards: Vec::new(),
            scroll: 0,
            riffling_until: 0,
        });
        ZoneId(self.zones.len() - 1)
    }

    /// Changes a zone's layout or behaviour. Its cards move to their new places.
    pub fn set_zone(&mut self, id: ZoneId, zone: Zone) {
        if zone.selectable != self.zones[id].zone.selectable {
            self.limit_selection(id, zone.selectable.unwrap_or(0));
        }
        (self.zones[id].zone, self.stale) = (zone, true);
    }

    /// Says which cards are in a zone, bottom first. Call it every frame or only on a change.
    /// A card that was in another zone flies over; one that is in none leaves the table. A
    /// key that is shown twice is one card, and stays in the zone that showed it last.
    pub fn show(&mut self, zone: ZoneId, cards: impl IntoIterator<Item = impl Borrow<C>>) {
        let mut list = std::mem::take(&mut self.zones[zone].cards);
        let (before, mut count) = (list.len(), 0);
        list.iter().for_each(|&i| self.items[i].listed = false);
        for card in cards {
            let Some(i) = self.enlist(card.borrow(), Spot { zone, index: count }) else {
                continue;
            };
            self.stale |= list.get(count) != Some(&i);
            list.truncate(if list.get(count) == Some(&i) {
                before
            } else {
                count
            });
            if list.len() == count {
                list.push(i);
            }
            count += 1;
        }
        self.stale |= count != before || self.dealing_from.is_some();
        self.shown = true;
        list.truncate(count);
        self.zones[zone].cards = list;
    }

    /// [Shows](Self::show) no cards in a zone.
    pub fn clear(&mut self, zone: ZoneId) {
        self.show(zone, std::iter::empty::<C>());
    }

    /// [Shows](Self::show) a list that has a `Vec` for each zone, in the order they were added.
    pub fn show_all(&mut self, zones: &[Vec<C>]) {
        for (index, cards) in zones.iter().enumerate().take(self.zones.len()) {
            self.show(ZoneId(index), cards);
        }
    }

    /// Handles input and moves time on. `may_drop` is asked about moves between zones, both for
    /// the highlight and for the drop. A move within a reorderable zone is always allowed.
    ///
    /// At most one event comes of a frame, so that the game has answered it before the next.
    /// Input that follows it waits for the next frame, and none is lost.
    pub fn update(
        &mut self,
        input: &Input,
        dt: Duration,
        may_drop: impl Fn(&Move<C>) -> bool,
    ) -> Option<Event<C>> {
        self.queue.extend(input.events().iter().cloned());
        self.began_at_rest = true;
        self.arrange();
        self.began_at_rest &= !self.is_moving();
        let mut event = None;
        while event.is_none() {
            self.aim(&may_drop);
            match self.queue.pop_front() {
                Some(InputEvent::KeyDown(key)) => event = self.on_key(key, &may_drop),
                Some(other) => event = self.on_pointer(&other, &may_drop),
                None => break,
            }
            // After an event, homes wait until the game has shown its answer.
            if event.is_none() {
                self.arrange();
            }
        }
        // Aiming may have moved a carried card.
        if event.is_none() && self.stale {
            self.arrange();
        }
        self.raise();
        self.clock.advance(dt);
        event
    }

    /// Sets every card's look.
    pub fn set_looks(&mut self, mut look: impl FnMut(&C, ZoneId) -> Look) {
        self.items
            .iter_mut()
            .for_each(|item| item.look = look(&item.card, item.spot.zone));
    }

    /// The cards that a zone shows.
    pub fn cards(&self, zone: ZoneId) -> impl ExactSizeIterator<Item = &C> {
        self.zones[zone].cards.iter().map(|&i| &self.items[i].card)
    }

    /// The card under the pointer or the keyboard's cursor.
    pub fn hovered(&self) -> Option<(&C, ZoneId)> {
        let spot = self.hovered_spot()?;
        Some((&self.item_at(spot)?.card, spot.zone))
    }

    /// The card that the player is carrying.
    pub fn carried(&self) -> Option<&C> {
        self.by_key
            .get(&self.carry.as_ref()?.key)
            .map(|&i| &self.items[i].card)
    }

    /// Where a card is drawn now.
    pub fn place_of(&self, card: &C) -> Option<Place> {
        Some(self.items[*self.by_key.get(&card.key())?].place(self.clock.now()))
    }

    /// Puts the keyboard's cursor on a card and scrolls it into sight.
    pub fn point_at(&mut self, card: &C) {
        if let Some(spot) = self
            .item_mut(card)
            .filter(|item| item.listed)
            .map(|item| item.spot)
        {
            self.move_cursor(spot);
        }
    }

    /// How far a zone is scrolled, in its layout's steps.
    pub fn scroll_of(&self, zone: ZoneId) -> usize {
        self.zones[zone].scroll
    }

    /// Scrolls a zone, as far as it goes.
    pub fn scroll_to(&mut self, zone: ZoneId, scroll: usize) {
        self.zones[zone].scroll = scroll.min(self.max_scroll(zone));
        self.stale = true;
    }

    fn item_mut(&mut self, card: &C) -> Option<&mut Item<C>> {
        self.by_key.get(&card.key()).map(|&i| &mut self.items[i])
    }

    fn item_at(&self, spot: Spot) -> Option<&Item<C>> {
        self.zones[spot.zone]
            .cards
            .get(spot.index)
            .map(|&i| &self.items[i])
    }

    fn zone_ids(&self) -> impl DoubleEndedIterator<Item = ZoneId> + Clone + use<C> {
        (0..self.zones.len()).map(ZoneId)
    }

    fn size_in(&self, zone: ZoneId) -> Size {
        self.zones[zone].zone.card_size.unwrap_or(self.card_size)
    }

    fn contents(&self, zone: ZoneId) -> Contents {
        let state = &self.zones[zone];
        let face_down = state
            .cards
            .iter()
            .take_while(|&&i| !self.items[i].card.face_up())
            .count();
        Contents {
            count: state.cards.len(),
            card: self.size_in(zone),
            face_down,
            scroll: state.scroll,
        }
    }

    /// Where a zone's only card would lie; of a target, the whole of it.
    fn slot(&self, zone: ZoneId) -> Rect {
        let (rules, card) = (&self.zones[zone].zone, self.size_in(zone));
        match rules.slot {
            Some(Slot::Target) => rules.layout.area(card),
            _ => rules.layout.place(0, &Contents::new(1, card)).bounds(),
        }
    }

    /// Where a zone's last card lies, or its slot.
    fn top(&self, zone: ZoneId) -> Rect {
        self.zones[zone]
            .cards
            .last()
            .map_or_else(|| self.slot(zone), |&i| self.items[i].home.bounds())
    }
}
