//! Keeping scaled pictures and finished faces, within a budget of memory.

use super::Sprite;
use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

/// Sprites by key. Past its budget it drops those that were used longest ago.
#[derive(Clone, Debug)]
pub struct SpriteCache<K> {
    budget: usize,
    bytes: usize,
    made: usize,
    clock: u64,
    entries: HashMap<K, (Sprite, u64)>,
    by_age: BTreeMap<u64, K>,
}

impl<K: Clone + Eq + Hash> SpriteCache<K> {
    /// A cache that holds at most `budget` bytes of pixels.
    pub fn new(budget: usize) -> Self {
        Self {
            budget,
            bytes: 0,
            made: 0,
            clock: 0,
            entries: HashMap::new(),
            by_age: BTreeMap::new(),
        }
    }

    /// The sprite for `key`, if it is held.
    pub fn get(&mut self, key: &K) -> Option<Sprite> {
        self.clock += 1;
        // The use is only noted here, and sorted out when something has to go, so a hit allocates nothing.
        self.entries.get_mut(key).map(|(sprite, used)| {
            *used = self.clock;
            sprite.clone()
        })
    }

    /// The sprite for `key`, made if it is not held. To warm the cache, call this ahead of play.
    pub fn get_or_make(&mut self, key: K, make: impl FnOnce() -> Sprite) -> Sprite {
        if let Some(sprite) = self.get(&key) {
            return sprite;
        }
        let (sprite, cost) = (make(), |sprite: &Sprite| 4 * sprite.size().area().max(1));
        self.made += 1;
        if cost(&sprite) > self.budget {
            return sprite;
        }
        self.bytes += cost(&sprite);
        while self.bytes > self.budget
            && let Some((filed, old)) = self.by_age.pop_first()
        {
            match self.entries[&old].1 {
                used if used > filed => drop(self.by_age.insert(used, old)),
                _ => {
                    self.bytes -= self
                        .entries
                        .remove(&old)
                        .map_or(0, |(sprite, _)| cost(&sprite))
                }
            }
        }
        self.by_age.insert(self.clock, key.clone());
        self.entries.insert(key, (sprite.clone(), self.clock));
        sprite
    }

    /// How many bytes of pixels it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many sprites it has had to make. Once it is warm, this stands still.
    pub fn made(&self) -> usize {
        self.made
    }
}
