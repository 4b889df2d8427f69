//! A game's art, for cards that may be hidden or small.

use crate::{
    gfx::Filter,
    kit::Chair,
    prelude::*,
    rules::{Hideable, Seen},
    table::Art,
};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

#[derive(Clone)]
pub(super) struct Pictures<C> {
    art: Rc<dyn Art<C>>,
    /// By the card's key; the back has none.
    small: Rc<RefCell<HashMap<Option<u64>, Sprite>>>,
}

impl<C> Pictures<C> {
    pub fn new(art: impl Art<C> + 'static) -> Self {
        Self {
            art: Rc::new(art),
            small: Rc::default(),
        }
    }
}

impl<C: Hideable> Pictures<C> {
    pub fn size(&self) -> Size {
        self.art.card_size()
    }

    pub fn icon(&self) -> Sprite {
        self.picture(None, self.size())
    }

    fn picture(&self, card: Option<C>, size: Size) -> Sprite {
        let whole = |size| match &card {
            Some(card) => self.art.face(card, size),
            None => self.art.back(&C::HIDDEN, size),
        };
        if size != Chair::SMALL_CARD {
            return whole(size);
        }
        let shrink = || {
            let mut small = Canvas::new(size);
            match card {
                Some(_) => small.draw(&whole(self.size()), Point::ZERO),
                None => small.draw(&whole(self.size()).scaled(size, Filter::Area), Point::ZERO),
            }
            small.outline(small.rect(), Color::INK);
            small.to_sprite()
        };
        let mut small = self.small.borrow_mut();
        small
            .entry(card.map(|card| card.key()))
            .or_insert_with(shrink)
            .clone()
    }
}

impl<C: Hideable> Art<Seen<C>> for Pictures<C> {
    fn card_size(&self) -> Size {
        self.size()
    }

    fn face(&self, seen: &Seen<C>, size: Size) -> Sprite {
        self.picture(seen.card, size)
    }

    fn back(&self, _seen: &Seen<C>, size: Size) -> Sprite {
        self.picture(None, size)
    }

    fn decorate(&self, seen: &Seen<C>, canvas: &mut Canvas<'_>, rect: Rect) {
        if let Some(card) = &seen.card {
            self.art.decorate(card, canvas, rect);
        }
    }
}
