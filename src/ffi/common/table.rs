//! A table whose cards are numbers, and whose zones are checked.

use super::{
    Hands, KeyedCard, Mistake, Stance, ZonePlan, area, cards::Faces, colors::color_marks,
    window::Window, zones::Room,
};
use crate::{
    gfx::{Compositor, Framebuffer},
    input::{InputEvent, Poller},
    prelude::*,
    table::{Badge, Colors, Touch},
};
use std::{collections::BTreeMap, ops::RangeInclusive, time::Duration};

const MOST_ZONES: usize = 1000;
const MOST_CARDS: usize = 100_000;
const MOST_BADGES: usize = 16;
const SPEEDS: RangeInclusive<f32> = 0.1..=20.0;
/// The most time that one frame counts, so that a stall does not make the cards jump.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

pub struct KeyedTable {
    pub table: Table<KeyedCard>,
    ids: Vec<ZoneId>,
    plans: Vec<ZonePlan>,
    room: Room,
    window: Option<Window>,
    colors: Colors,
    /// The keys that each zone shows.
    zones: Vec<Vec<u64>>,
    cards: BTreeMap<u64, KeyedCard>,
    has_new_faces: bool,
    poller: Poller,
    input: Input,
    /// Where the host last said that the pointer is.
    pointer: Option<Point>,
    /// Whether the area has changed under the pointer since then.
    has_moved: bool,
}

/// Zones, and the room that they have.
impl KeyedTable {
    pub fn new(atlas: &Atlas) -> Self {
        let mut table = Table::new(Faces::new(atlas));
        table.set_touch(Touch::LIFT);
        Self {
            table,
            ids: Vec::new(),
            plans: Vec::new(),
            room: Room {
                screen: Size::SCREEN,
                picture: Size::SCREEN,
                card: atlas.card_size(),
            },
            window: None,
            colors: Colors::default(),
            zones: Vec::new(),
            cards: BTreeMap::new(),
            has_new_faces: false,
            poller: Poller::new(),
            input: Input::new(),
            pointer: None,
            has_moved: false,
        }
    }

    pub fn add(&mut self, plan: &ZonePlan) -> Result<usize, Mistake> {
        if self.ids.len() >= MOST_ZONES {
            let cause = format!("a table has at most {MOST_ZONES} zones");
            return Err(Mistake::Invalid(cause));
        }
        self.ids.push(self.table.add(plan.build(self.room)?));
        self.plans.push(plan.clone());
        self.zones.push(Vec::new());
        Ok(self.ids.len() - 1)
    }

    pub fn set_zone(&mut self, zone: usize, plan: &ZonePlan) -> Result<(), Mistake> {
        self.table.set_zone(self.id(zone)?, plan.build(self.room)?);
        self.plans[zone] = plan.clone();
        Ok(())
    }

    #[cfg(feature = "python-no-lua")]
    pub fn area(&self) -> Option<Rect> {
        self.window.as_ref().map(|window| window.area)
    }

    /// Keeps the table to a rectangle, from whose corner its zones count; or with none, gives it the whole picture.
    pub fn set_area(&mut self, rect: Option<Rect>) -> Result<(), Mistake> {
        let rect = rect.map(|rect| area(rect, "a table")).transpose()?;
        if rect != self.window.as_ref().map(|window| window.area) {
            self.window = rect.map(|rect| Window::new(rect, self.pointer));
            self.has_moved = true;
            let screen = rect.map_or(Size::SCREEN, Rect::size);
            self.fit(Room {
                screen,
                picture: screen,
                ..self.room
            });
        }
        Ok(())
    }

    fn fit(&mut self, room: Room) {
        if std::mem::replace(&mut self.room, room) == room {
            return;
        }
        for (&id, plan) in self.ids.iter().zip(&self.plans) {
            if let Ok(zone) = plan.build(room) {
                self.table.set_zone(id, zone);
            }
        }
    }

    pub fn set_colors(&mut self, named: &[(String, Color)]) -> Result<(), Mistake> {
        self.colors = color_marks(self.colors, named)?;
        self.table.set_colors(self.colors);
        Ok(())
    }

    pub fn set_speed(&mut self, speed: f32) -> Result<(), Mistake> {
        if !SPEEDS.contains(&speed) {
            return Err(Mistake::Invalid(format!(
                "a speed is from 0.1 to 20, not {speed}"
            )));
        }
        self.table.set_speed(speed);
        Ok(())
    }

    pub fn id(&self, zone: usize) -> Result<ZoneId, Mistake> {
        self.ids.get(zone).copied().ok_or(Mistake::NoZone(zone))
    }
}

/// Cards.
impl KeyedTable {
    pub fn card(&self, key: u64) -> Result<&KeyedCard, Mistake> {
        let unknown = || Mistake::NotFound(format!("the table has no card with key {key}"));
        self.cards.get(&key).ok_or_else(unknown)
    }

    /// Adds a card, or changes the one with its key, which keeps its badges.
    pub fn set_card(&mut self, key: u64, name: &str, stance: Stance) -> Result<(), Mistake> {
        let old = self.cards.get(&key);
        if self.cards.len() >= MOST_CARDS && old.is_none() {
            let cause = format!("a table has at most {MOST_CARDS} cards");
            return Err(Mistake::Invalid(cause));
        }
        let card = KeyedCard {
            key,
            name: name.into(),
            stance,
            badges: old.map(|old| old.badges.clone()).unwrap_or_default(),
        };
        self.has_new_faces |= self.cards.insert(key, card).is_some();
        Ok(())
    }

    pub fn set_badges(&mut self, key: u64, badges: Vec<Badge>) -> Result<(), Mistake> {
        if badges.len() > MOST_BADGES {
            return Err(Mistake::Invalid(format!(
                "a card has at most {MOST_BADGES} badges"
            )));
        }
        let card = KeyedCard {
            badges: badges.into(),
            ..self.card(key)?.clone()
        };
        self.cards.insert(key, card);
        self.has_new_faces = true;
        Ok(())
    }

    /// Takes a card off the table, and out of the zone that shows it.
    pub fn remove_card(&mut self, key: u64) {
        self.cards.remove(&key);
        for zone in &mut self.zones {
            zone.retain(|&shown| shown != key);
        }
        self.has_new_faces = true;
    }

    /// The keys that each zone shows.
    pub fn zones(&self) -> &[Vec<u64>] {
        &self.zones
    }

    /// Puts cards in a zone. They leave any other.
    pub fn show(&mut self, zone: usize, keys: &[u64]) -> Result<(), Mistake> {
        if self.zones[self.id(zone)?] == keys {
            return Ok(());
        }
        keys.iter().try_for_each(|&key| self.card(key).map(drop))?;
        let mut sorted = keys.to_vec();
        sorted.sort_unstable();
        if let Some(twins) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            let cause = format!("key {} is in the list twice", twins[0]);
            return Err(Mistake::Invalid(cause));
        }
        for other in &mut self.zones {
            other.retain(|key| sorted.binary_search(key).is_err());
        }
        self.zones[zone] = keys.to_vec();
        self.show_again(zone);
        Ok(())
    }

    fn show_again(&mut self, zone: usize) {
        let cards = self.zones[zone].iter().map(|key| &self.cards[key]);
        self.table.show(self.ids[zone], cards);
    }

    /// Moves `count` cards, from the one with `key` on, to a place in zone `to`.
    pub fn move_cards(
        &mut self,
        key: u64,
        count: usize,
        to: usize,
        to_index: usize,
    ) -> Result<(), Mistake> {
        self.id(to)?;
        let mut zones = self.zones.iter().enumerate();
        let found =
            zones.find_map(|(zone, keys)| Some((zone, keys.iter().position(|&k| k == key)?)));
        let Some((from, first)) = found else {
            return Err(Mistake::NotFound("that card is in no zone".into()));
        };
        let end = first.saturating_add(count).min(self.zones[from].len());
        let run: Vec<u64> = self.zones[from].drain(first..end).collect();
        let at = to_index.min(self.zones[to].len());
        self.zones[to].splice(at..at, run);
        self.show_again(from);
        self.show_again(to);
        Ok(())
    }

    /// Makes every card outside `pile` fly out from it, as the zones are by the next frame.
    pub fn deal_from(&mut self, pile: usize) -> Result<(), Mistake> {
        self.table.deal_from(self.id(pile)?);
        self.has_new_faces = true;
        Ok(())
    }

    pub fn selected(&self) -> Vec<u64> {
        self.table.selected().map(Card::key).collect()
    }

    /// Selects these cards, and no others.
    pub fn select(&mut self, keys: &[u64]) -> Result<(), Mistake> {
        let cards = keys.iter().map(|&key| self.card(key).cloned());
        let cards: Vec<KeyedCard> = cards.collect::<Result<_, _>>()?;
        let before: Vec<KeyedCard> = self.table.selected().cloned().collect();
        if !self.try_to_select(&cards) {
            self.try_to_select(&before);
            return Err(Mistake::Invalid(
                "a card is in no zone, or its zone does not let so many be selected".into(),
            ));
        }
        Ok(())
    }

    fn try_to_select(&mut self, cards: &[KeyedCard]) -> bool {
        self.table.clear_selection();
        cards.iter().all(|card| {
            self.table.select(card, true);
            self.table.is_selected(card)
        })
    }

    pub fn shake(&mut self, key: u64) -> Result<(), Mistake> {
        let card = self.card(key)?.clone();
        self.table.shake(&card);
        Ok(())
    }

    /// What a card covers of the host's picture now, unless it is in no zone or is scrolled out of sight.
    pub fn rect_of(&mut self, key: u64) -> Result<Option<Rect>, Mistake> {
        self.refresh();
        self.table.arrange();
        let place = self
            .table
            .place_of(self.card(key)?)
            .filter(|place| !place.hidden);
        let corner = self
            .window
            .as_ref()
            .map_or(Point::ZERO, |window| window.area.corner());
        Ok(place.map(|place| place.bounds().offset(corner)))
    }

    pub fn hovered(&mut self) -> Option<u64> {
        self.table.arrange();
        self.table.hovered().map(|(card, _)| card.key)
    }
}

/// Each frame.
impl KeyedTable {
    pub fn update(
        &mut self,
        hands: &Hands,
        dt: Duration,
        may_drop: impl Fn(&Move<KeyedCard>) -> bool,
    ) -> Option<Event<KeyedCard>> {
        self.refresh();
        self.input.end_frame();
        if std::mem::take(&mut self.has_moved) {
            let anywhere = self
                .pointer
                .map_or(InputEvent::PointerLeft, InputEvent::PointerMoved);
            self.input
                .push(self.window.as_ref().map_or(anywhere, Window::pointer_event));
        }
        self.pointer = hands.pointer;
        for event in hands.events(&mut self.poller, dt) {
            let admitted = match &mut self.window {
                Some(window) => window.admit(event),
                None => Some(event),
            };
            admitted
                .into_iter()
                .for_each(|event| self.input.push(event));
        }
        self.table
            .update(&self.input, dt.min(LONGEST_FRAME), may_drop)
    }

    pub fn draw(&mut self, compositor: &mut Compositor, target: &mut Framebuffer<'_>) {
        self.refresh();
        let Some(window) = &mut self.window else {
            self.fit(Room {
                picture: target.size(),
                ..self.room
            });
            return compositor.draw(target, |canvas| self.table.draw(canvas));
        };
        window.canvas.clear(Color::CLEAR);
        self.table.draw(&mut window.canvas);
        compositor.copy(target, &window.canvas, window.area.corner());
    }

    fn refresh(&mut self) {
        if std::mem::take(&mut self.has_new_faces) {
            (0..self.zones.len()).for_each(|zone| self.show_again(zone));
        }
        self.table
            .set_looks(|card, _| card.stance.look(self.colors.accent));
        self.table.set_badges(|card, _| card.badges.to_vec());
    }
}
