//! Sprites by name.

use super::{Color, Sprite};
use crate::Size;
use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, LazyLock},
};

#[derive(Clone, Debug, Default)]
struct Entries {
    list: Vec<(String, Sprite)>,
    by_name: BTreeMap<String, usize>,
    back: Option<usize>,
}

/// A set of named sprites, in the order they were added. Clones are cheap.
///
/// `atlas["name"]` gives a pink chequer for a name that is missing, so a misspelling shows.
#[derive(Clone, Debug, Default)]
pub struct Atlas(Arc<Entries>);

impl Atlas {
    /// An atlas with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sprite, or replaces the one of that name.
    pub fn insert(&mut self, name: impl Into<String>, sprite: Sprite) {
        let (name, entries) = (name.into(), Arc::make_mut(&mut self.0));
        match entries.by_name.get(&name) {
            Some(&index) => entries.list[index].1 = sprite,
            None => {
                let is_back = name
                    .to_lowercase()
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| word == "back" || word == "cardback");
                if name == "back" || (is_back && entries.back.is_none()) {
                    entries.back = Some(entries.list.len());
                }
                entries.by_name.insert(name.clone(), entries.list.len());
                entries.list.push((name, sprite));
            }
        }
    }

    /// The sprite of that name.
    pub fn get(&self, name: &str) -> Option<&Sprite> {
        self.0.by_name.get(name).map(|&index| &self.0.list[index].1)
    }

    /// The card back: `back`, or else the first sprite with that word in its name.
    pub fn back(&self) -> &Sprite {
        self.own_back().unwrap_or_else(|| &self["back"])
    }

    pub(crate) fn own_back(&self) -> Option<&Sprite> {
        self.0.back.map(|index| &self.0.list[index].1)
    }

    /// Every name and sprite.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Sprite)> {
        self.0
            .list
            .iter()
            .map(|(name, sprite)| (name.as_str(), sprite))
    }

    /// The size that most sprites have, the larger one in a tie; 47x73 if there are none.
    pub fn card_size(&self) -> Size {
        let mut counts = HashMap::<Size, usize>::new();
        self.iter()
            .for_each(|(_, sprite)| *counts.entry(sprite.size()).or_default() += 1);
        let commonest = counts
            .into_iter()
            .max_by_key(|&(size, count)| (count, size.area(), size.w));
        commonest.map_or(Size::CARD, |(size, _)| size)
    }

    /// The size for its cards on a 320x200 table: [`card_size`](Self::card_size), or the same shape
    /// 47 wide if that is more than half the table's width or height.
    pub fn table_size(&self) -> Size {
        let Size { w, h } = self.card_size();
        if w <= Size::CARD.w || (w <= Size::SCREEN.w / 2 && h <= Size::SCREEN.h / 2) {
            return Size::new(w, h);
        }
        Size::new(Size::CARD.w, ((h * Size::CARD.w + w / 2) / w).max(1))
    }
}

impl std::ops::Index<&str> for Atlas {
    type Output = Sprite;
    fn index(&self, name: &str) -> &Sprite {
        static MISSING: LazyLock<Sprite> = LazyLock::new(|| {
            Sprite::from_fn((8, 8), |at| {
                if (at.x / 2 + at.y / 2) % 2 == 0 {
                    Color::hex(0xff00ff)
                } else {
                    Color::INK
                }
            })
        });
        self.get(name).unwrap_or_else(|| &MISSING)
    }
}

impl<N: Into<String>> FromIterator<(N, Sprite)> for Atlas {
    fn from_iter<I: IntoIterator<Item = (N, Sprite)>>(sprites: I) -> Self {
        let mut atlas = Self::new();
        sprites
            .into_iter()
            .for_each(|(name, sprite)| atlas.insert(name, sprite));
        atlas
    }
}
