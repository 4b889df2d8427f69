//! A card that is a number and a name, and its picture.

use crate::{
    gfx::SpriteCache,
    prelude::*,
    table::{Art, Badge},
};
use std::{cell::RefCell, rc::Rc};

const PLAIN_FACE_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub struct KeyedCard {
    pub key: u64,
    pub name: Rc<str>,
    pub stance: Stance,
    pub badges: Rc<[Badge]>,
}

/// How a card lies, and stands out.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    pub is_face_down: bool,
    pub is_raised: bool,
    pub is_dimmed: bool,
    pub is_glowing: bool,
    pub is_sideways: bool,
}

impl Stance {
    pub(super) fn look(self, glow: Color) -> Look {
        let look = match (self.is_dimmed, self.is_raised) {
            (true, _) => Look::DIMMED,
            (false, true) => Look::RAISED,
            (false, false) => Look::PLAIN,
        };
        let look = if self.is_glowing {
            look.glowing(glow)
        } else {
            look
        };
        if self.is_sideways {
            look.sideways()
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
        !self.stance.is_face_down
    }
}

/// An atlas, and for a card that it lacks, a plain face with its name.
pub(super) struct Faces {
    atlas: Atlas,
    plain: RefCell<SpriteCache<Rc<str>>>,
}

impl Faces {
    pub fn new(atlas: &Atlas) -> Self {
        Self {
            atlas: atlas.clone(),
            plain: RefCell::new(SpriteCache::new(PLAIN_FACE_BYTES)),
        }
    }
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
