//! How Last Card's pieces look: cards, badges and the direction of play.

use super::{
    Shown,
    places::{DISCARDS, PILE},
};
use crate::{
    games::uno::{Direction, Suit},
    gfx::{Effects, Filter},
    kit::Chair,
    layout::{Contents, Layout, Place},
    prelude::*,
    table::Art,
    text::escape,
};
use std::{cell::RefCell, rc::Rc};

/// The faces and the back, which a host may replace while the game runs. Clones share them.
#[derive(Clone)]
pub struct CardArt(Rc<RefCell<Rc<Atlas>>>);

impl Default for CardArt {
    fn default() -> Self {
        Self(Rc::new(Rc::new(art::last_card().clone()).into()))
    }
}

impl CardArt {
    pub fn atlas(&self) -> Rc<Atlas> {
        self.0.borrow().clone()
    }

    /// Replaces the cards that `art` has, and returns how many.
    pub fn replace(&self, art: &Atlas) -> usize {
        let cards = art::as_last_card(art);
        let mut atlas = Atlas::clone(&self.atlas());
        for (name, card) in cards.iter() {
            atlas.insert(name, card.clone());
        }
        self.0.replace(Rc::new(atlas));
        cards.iter().len()
    }
}

/// The cards, and each face's corner for a small card.
pub struct Cards {
    art: Atlas,
    corners: Atlas,
    small_back: Sprite,
}

impl Cards {
    pub fn new(art: &Atlas) -> Self {
        let corner = |face: &Sprite| {
            let mut canvas = Canvas::new(Chair::SMALL_CARD);
            canvas.draw(face, (-1, -1));
            canvas.outline(canvas.rect(), Color::INK);
            canvas.to_sprite()
        };
        Self {
            small_back: if art.back() == art::last_card().back() {
                art::cast()["back-small"].clone()
            } else {
                art.back().scaled(Chair::SMALL_CARD, Filter::Area)
            },
            corners: art
                .iter()
                .map(|(name, face)| (name, corner(face)))
                .collect(),
            art: art.clone(),
        }
    }
}

impl Art<Shown> for Cards {
    fn card_size(&self) -> Size {
        Size::CARD
    }

    fn face(&self, card: &Shown, size: Size) -> Sprite {
        let art = if size == Chair::SMALL_CARD {
            &self.corners
        } else {
            &self.art
        };
        art[card.name()].clone()
    }

    fn back(&self, _card: &Shown, size: Size) -> Sprite {
        if size == Chair::SMALL_CARD {
            self.small_back.clone()
        } else {
            self.art.back().clone()
        }
    }
}

/// Discards, each a little off the one beneath.
pub struct Heap;

impl Layout for Heap {
    fn place(&self, index: usize, _contents: &Contents) -> Place {
        Place::new(DISCARDS.offset([(0, 0), (2, -2), (-2, 1), (1, 2), (-1, -1)][index % 5]))
    }
}

pub fn badge(suit: Suit) -> &'static Sprite {
    &art::cast()[["badge-red", "badge-yellow", "badge-green", "badge-blue"][suit as usize]]
}

/// A plain sentence as markup, with its shape and colour on each colour's name.
pub fn with_icons(sentence: &str) -> String {
    let word = |word: &str| match word.trim_end_matches([',', '.', '?']).parse::<Suit>() {
        // A name such as Red is a player, and not a colour.
        Ok(suit) if word.starts_with(char::is_lowercase) => format!(
            "{{:suit-{}}}{{{}}}{word}{{/}}",
            suit.name(),
            ["rose", "yellow", "lime", "sky"][suit as usize]
        ),
        _ => escape(word),
    };
    sentence.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// Chevrons that run round the piles the way that play goes.
pub fn draw_direction(canvas: &mut Canvas<'_>, direction: Direction) {
    let piles = PILE.union(DISCARDS);
    let back = if direction == Direction::Clockwise {
        0
    } else {
        180
    };
    let chevron = &art::cast()["chevron"];
    for (center, angle) in [
        (Point::new(piles.x - 10, piles.center().y), 270),
        (Point::new(piles.right() + 10, piles.center().y), 90),
    ] {
        let ahead = if (angle + back) % 360 == 90 { 1 } else { -1 };
        for (step, alpha) in [(-2, 60), (-1, 100), (0, 150), (1, 200), (2, 255)] {
            let corner = Rect::around(center + (0, 7 * step * ahead), chevron.size()).corner();
            canvas.draw_with(
                chevron,
                corner,
                Effects::NONE.turn(Degrees(angle + back)).alpha(alpha),
            );
        }
    }
}
