//! Naming the pictures of several files, so that no two have one name.

use super::listed;
use crate::{
    Atlas, LoadError, Sprite,
    gfx::{cutter::Tally, formats::Part},
};
use std::collections::HashMap;

/// Pictures that are yet to be named.
#[derive(Default)]
pub(super) struct Gathered {
    pictures: Vec<Picture>,
    tally: Tally,
}

struct Picture {
    /// Its file's name, and then its labels in that file.
    path: Vec<String>,
    /// How many of the last of those make its name.
    used: usize,
    sprite: Sprite,
}

impl Picture {
    fn name(&self) -> String {
        self.path[self.path.len() - self.used..].join("/")
    }
}

impl Gathered {
    pub fn add(&mut self, file: &str, Part { labels, sprite }: Part) -> Result<(), LoadError> {
        self.tally.add(1, sprite.size().area())?;
        self.pictures.push(Picture {
            path: [vec![file.to_owned()], labels].concat(),
            used: 1,
            sprite,
        });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.pictures.is_empty()
    }

    /// Each picture goes by its last label, with as many before it as tell it from the others: `ace`,
    /// or `hearts/ace` if there are two aces.
    pub fn named(mut self, notes: &mut Vec<String>) -> Atlas {
        while self.lengthen_shared_names() {}
        let (mut atlas, mut left_out) = (Atlas::new(), Vec::new());
        for picture in self.pictures {
            match picture.name() {
                name if atlas.get(&name).is_some() => left_out.push(name),
                name => atlas.insert(name, picture.sprite),
            }
        }
        if !left_out.is_empty() {
            notes.push(format!(
                "left out, since an earlier picture has the name: {}",
                listed(&left_out)
            ));
        }
        atlas
    }

    /// Returns whether any name could be made longer.
    fn lengthen_shared_names(&mut self) -> bool {
        let mut counts = HashMap::<String, usize>::new();
        for picture in &self.pictures {
            *counts.entry(picture.name()).or_default() += 1;
        }
        let mut has_changed = false;
        for picture in &mut self.pictures {
            if picture.used < picture.path.len() && counts[&picture.name()] > 1 {
                picture.used += 1;
                has_changed = true;
            }
        }
        has_changed
    }
}
