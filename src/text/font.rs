//! A typeface at one size, with its glyphs cached.

use super::typeface::{Glyph, Typeface};
use crate::{Canvas, Color, Point, gfx::Edges};
use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError},
};

struct Master {
    typeface: Typeface,
    size: i32,
    edges: Edges,
    /// The top of an H from the baseline, and its height.
    cap_top: i32,
    cap_height: i32,
    ascii: [OnceLock<Glyph>; 128],
    others: Mutex<BTreeMap<char, Glyph>>,
}

/// A [`Typeface`] at one size. Clones share their glyphs.
#[derive(Clone)]
pub struct Font(Arc<Master>);

impl Font {
    pub(super) fn new(typeface: Typeface, size: i32, edges: Edges) -> Self {
        let guess = (size * 7 / 10).max(1);
        let capital = typeface
            .glyph('H', size, Edges::Crisp)
            .filter(|h| h.sprite.size().h > 0);
        let (cap_top, cap_height) =
            capital.map_or((-guess, guess), |h| (h.offset.y, h.sprite.size().h));
        let ascii = [const { OnceLock::new() }; 128];
        Self(Arc::new(Master {
            typeface,
            size,
            edges,
            cap_top,
            cap_height,
            ascii,
            others: Mutex::default(),
        }))
    }

    /// The body face at 8 pixels, whose capitals are 5 high.
    pub fn body() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| Typeface::body().at(8, Edges::Crisp));
        &FONT
    }

    /// The title face at 8 pixels, whose capitals are 7 high.
    pub fn title() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| Typeface::title().at(8, Edges::Crisp));
        &FONT
    }

    /// Pixels to the em, after any snapping.
    pub fn size(&self) -> i32 {
        self.0.size
    }

    /// The height of a capital. Text is positioned by the top of its capitals.
    pub fn cap_height(&self) -> i32 {
        self.0.cap_height
    }

    /// The step from one line to the next.
    pub fn line_height(&self) -> i32 {
        self.0.cap_height + (self.0.size + 1) / 2
    }

    /// Whether it can show `character`. One that it cannot is drawn as a box.
    pub fn has(&self, character: char) -> bool {
        let Master {
            typeface,
            size,
            edges,
            ..
        } = &*self.0;
        character.is_whitespace() || typeface.glyph(character, *size, *edges).is_some()
    }

    /// The glyph, with its offset counted from the top of the capitals.
    pub(super) fn glyph(&self, character: char) -> Glyph {
        match self.0.ascii.get(character as usize) {
            Some(slot) => slot.get_or_init(|| self.render(character)).clone(),
            None => {
                let mut others = self.0.others.lock().unwrap_or_else(PoisonError::into_inner);
                others
                    .entry(character)
                    .or_insert_with(|| self.render(character))
                    .clone()
            }
        }
    }

    fn render(&self, character: char) -> Glyph {
        let Master {
            typeface,
            size,
            edges,
            cap_top,
            cap_height,
            ..
        } = &*self.0;
        let character = if character.is_whitespace() {
            ' '
        } else {
            character
        };
        if let Some(glyph) = typeface
            .glyph(character, *size, *edges)
            .filter(|_| !character.is_control())
        {
            return Glyph {
                offset: glyph.offset - (0, *cap_top),
                ..glyph
            };
        }
        let stroke = (size / 8).max(1);
        let mut missing = Canvas::new(((cap_height * 4 / 5).max(3), *cap_height));
        for inset in (0..stroke).filter(|_| character != ' ') {
            missing.outline(missing.rect().inset(inset), Color::WHITE);
        }
        Glyph {
            sprite: missing.to_sprite(),
            offset: Point::ZERO,
            advance: missing.size().w + stroke,
        }
    }
}
