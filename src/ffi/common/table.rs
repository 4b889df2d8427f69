//! A table whose cards are numbers, and whose zones are checked.

use super::{Hands, Mistake};
use crate::{
    gfx::SpriteCache,
    input::Poller,
    prelude::*,
    table::{Art, Touch},
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc, time::Duration};

const MOST_ZONES: usize = 1000;
const MOST_CARDS: usize = 100_000;
const PLAIN_FACE_BYTES: usize = 4 << 20;
/// The most time that one frame counts, so that a stall does not make the cards jump.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct KeyedCard {
    pub key: u64,
    pub name: Rc<str>,
    pub is_face_down: bool,
    pub look: Look,
}

impl KeyedCard {
    pub fn look_of(is_raised: bool, is_dimmed: bool, is_glowing: bool) -> Look {
        let look = if is_dimmed {
            Look::DIMMED
        } else if is_raised {
            Look::RAISED
        } else {
            Look::PLAIN
        };
        if is_glowing {
            look.glowing(Color::GOLD)
        } else {
            look
        }
    }
}

impl Card for KeyedCard {
    fn key(&self) -> u64 {
        self.key
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn face_up(&self) -> bool {
        !self.is_face_down
    }
}

/// An atlas, and for a card that it lacks, a plain face with its name.
struct Faces {
    atlas: Atlas,
    plain: RefCell<SpriteCache<Rc<str>>>,
}

impl Art<KeyedCard> for Faces {
    fn card_size(&self) -> Size {
        self.atlas.card_size()
    }

    fn face(&self, card: &KeyedCard, size: Size) -> Sprite {
        if let Some(face) = self.atlas.get(&card.name) {
            return face.clone();
        }
        self.plain.borrow_mut().get_or_make(card.name.clone(), || {
            let mut face = Canvas::new(size);
            face.fill(face.rect().inset(1), Color::CREAM);
            face.rounded_outline(face.rect(), Color::INK);
            let style = Style::body().color(Color::INK);
            face.paragraph(&card.name, face.rect().inset(4), style);
            face.to_sprite()
        })
    }

    fn back(&self, _card: &KeyedCard, _size: Size) -> Sprite {
        let own = self.atlas.own_back();
        own.unwrap_or(art::last_card().back()).clone()
    }
}

pub struct KeyedTable {
    pub table: Table<KeyedCard>,
    ids: Vec<ZoneId>,
    /// The keys that each zone shows.
    zones: Vec<Vec<u64>>,
    cards: BTreeMap<u64, KeyedCard>,
    has_new_faces: bool,
    poller: Poller,
    input: Input,
}

impl KeyedTable {
    pub fn new(atlas: &Atlas) -> Self {
        let mut table = Table::new(Faces {
            atlas: atlas.clone(),
            plain: RefCell::new(SpriteCache::new(PLAIN_FACE_BYTES)),
        });
        table.set_touch(Touch::LIFT);
        Self {
            table,
            ids: Vec::new(),
            zones: Vec::new(),
            cards: BTreeMap::new(),
            has_new_faces: false,
            poller: Poller::new(),
            input: Input::new(),
        }
    }

    pub fn add(&mut self, zone: Zone) -> Result<usize, Mistake> {
        if self.ids.len() >= MOST_ZONES {
            let cause = format!("a table has at most {MOST_ZONES} zones");
            return Err(Mistake::Invalid(cause));
        }
        self.ids.push(self.table.add(zone));
        self.zones.push(Vec::new());
        Ok(self.ids.len() - 1)
    }

    pub fn id(&self, zone: usize) -> Result<ZoneId, Mistake> {
        self.ids.get(zone).copied().ok_or(Mistake::NoZone(zone))
    }

    pub fn card(&self, key: u64) -> Result<&KeyedCard, Mistake> {
        let unknown = || Mistake::NotFound(format!("the table has no card with key {key}"));
        self.cards.get(&key).ok_or_else(unknown)
    }

    /// Adds a card, or changes the one with its key.
    pub fn set_card(&mut self, card: KeyedCard) -> Result<(), Mistake> {
        if self.cards.len() >= MOST_CARDS && !self.cards.contains_key(&card.key) {
            let cause = format!("a table has at most {MOST_CARDS} cards");
            return Err(Mistake::Invalid(cause));
        }
        self.has_new_faces |= self.cards.insert(card.key, card).is_some();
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

    pub fn keys(&self, zone: usize) -> Result<&[u64], Mistake> {
        Ok(&self.zones[self.id(zone)?])
    }

    /// Puts cards in a zone. They leave any other.
    pub fn show(&mut self, zone: usize, keys: &[u64]) -> Result<(), Mistake> {
        if self.keys(zone)? == keys {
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

    pub fn update(
        &mut self,
        hands: &Hands,
        dt: Duration,
        may_drop: impl Fn(&Move<KeyedCard>) -> bool,
    ) -> Option<Event<KeyedCard>> {
        self.refresh();
        self.input.end_frame();
        for event in hands.events(&mut self.poller, dt) {
            self.input.push(event);
        }
        self.table
            .update(&self.input, dt.min(LONGEST_FRAME), may_drop)
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>) {
        self.refresh();
        self.table.draw(canvas);
    }

    fn refresh(&mut self) {
        if std::mem::take(&mut self.has_new_faces) {
            (0..self.zones.len()).for_each(|zone| self.show_again(zone));
        }
        self.table.set_looks(|card, _| card.look);
    }
}
