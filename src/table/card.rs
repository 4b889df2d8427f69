//! What the table needs to know about a game's cards.

use crate::{Atlas, Canvas, Color, Rect, Size, Sprite};
use std::rc::Rc;

/// A physical card of the game's own type.
pub trait Card: Clone {
    /// Tells this card from every other on the table, even from its twin.
    fn key(&self) -> u64;

    /// Its sprite's name in an [`Atlas`], and its name in tests and in [`Event`](super::Event)s' words.
    fn name(&self) -> &str;

    /// Whether its face shows. A [face-down zone](super::Zone::face_down) overrides this.
    fn face_up(&self) -> bool {
        true
    }
}

/// Pictures for cards. An [`Atlas`] is one: faces go by [`Card::name`], and the back is `back`.
///
/// The table asks for each card's picture in every frame, so keep those that you compose in a
/// [`SpriteCache`](crate::gfx::SpriteCache). To reach the art afterwards, give the table an [`Rc`] of it.
pub trait Art<C> {
    /// The size of a card in a zone that sets none.
    fn card_size(&self) -> Size;

    /// The face of `card` for a zone whose cards have `size`. Any other size is stretched to it.
    fn face(&self, card: &C, size: Size) -> Sprite;

    /// Its back, likewise.
    fn back(&self, card: &C, size: Size) -> Sprite;

    /// Draws within `rect` over a card's face, and moves and turns with it: counters, say, or damage.
    fn decorate(&self, _card: &C, _canvas: &mut Canvas<'_>, _rect: Rect) {}
}

impl<C: Card> Art<C> for Atlas {
    fn card_size(&self) -> Size {
        Atlas::card_size(self)
    }

    fn face(&self, card: &C, _size: Size) -> Sprite {
        self[card.name()].clone()
    }

    fn back(&self, _card: &C, _size: Size) -> Sprite {
        Atlas::back(self).clone()
    }
}

macro_rules! art_behind {
    ($pointer:ty) => {
        impl<C, A: Art<C> + ?Sized> Art<C> for $pointer {
            fn card_size(&self) -> Size {
                (**self).card_size()
            }

            fn face(&self, card: &C, size: Size) -> Sprite {
                (**self).face(card, size)
            }

            fn back(&self, card: &C, size: Size) -> Sprite {
                (**self).back(card, size)
            }

            fn decorate(&self, card: &C, canvas: &mut Canvas<'_>, rect: Rect) {
                (**self).decorate(card, canvas, rect);
            }
        }
    };
}

art_behind!(&A);
art_behind!(Rc<A>);

/// How a card stands out from the others, or stands back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub(super) raised: bool,
    pub(super) dimmed: bool,
    pub(super) glow: Option<Color>,
    pub(super) sideways: bool,
}

impl Look {
    /// Like any other card.
    pub const PLAIN: Self = Self {
        raised: false,
        dimmed: false,
        glow: None,
        sideways: false,
    };
    /// A little out of the row, as a card that can be played.
    pub const RAISED: Self = Self {
        raised: true,
        ..Self::PLAIN
    };
    /// In shade, as one that cannot.
    pub const DIMMED: Self = Self {
        dimmed: true,
        ..Self::PLAIN
    };

    /// Turns the card a quarter clockwise, as one that has been used.
    pub fn sideways(self) -> Self {
        Self {
            sideways: true,
            ..self
        }
    }

    /// The same, with an outline in `color`.
    pub fn glowing(self, color: Color) -> Self {
        Self {
            glow: Some(color),
            ..self
        }
    }
}
