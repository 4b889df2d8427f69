//! Font files, and the rasterising of one glyph from them.
//!
//! The built-in faces go through `fontdue`, and a test renders their every glyph at every size.
//! Users' faces do not: `fontdue` walks an edge in `f32` and writes without a bounds check, so an
//! outline that rounds onto the far side of its box corrupts memory, and no caller can foresee
//! which will. Their outlines are filled by `tiny-skia`, which clips.

use super::Font;
use crate::{Color, LoadError, Point, Rect, Size, Sprite, gfx::Edges, load};
use std::{
    path::Path,
    sync::{Arc, LazyLock},
};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use ttf_parser::Face;

const MAX_FILE: usize = 64 << 20;
/// The size at which the built-in pixel faces are drawn one pixel to a pixel.
const NATIVE: i32 = 8;
const MAX_SIZE: i32 = 256;

/// The files of the body font and of the title font.
pub(crate) const BUILT_IN_FONTS: [&[u8]; 2] = [
    include_bytes!("../../sprites/fonts/Tiny5.ttf"),
    include_bytes!("../../sprites/fonts/PressStart2P.ttf"),
];

enum Source {
    BuiltIn(fontdue::Font),
    /// It brings its own filler, so that a program which loads no font links none. That is a tenth of a page.
    User(Vec<u8>, Filler),
}

/// Gives a character's place, its advance and its coverage, from a font file, at a size.
type Filler = fn(&[u8], char, i32) -> Option<(Rect, f32, Vec<u8>)>;

/// A font file, from which a [`Font`] of any size is made. Clones are cheap.
#[derive(Clone)]
pub struct Typeface {
    source: Arc<Source>,
    /// Sizes are multiples of this.
    step: i32,
    square_digits: bool,
}

/// A white picture of one character.
#[derive(Clone)]
pub(super) struct Glyph {
    pub sprite: Sprite,
    /// From the pen, on the baseline, to the picture's top left corner.
    pub offset: Point,
    pub advance: i32,
}

impl Typeface {
    /// Tiny5, for body text: Latin with accents, Greek and Cyrillic, in multiples of 8 pixels.
    pub fn body() -> Self {
        static FACE: LazyLock<Typeface> = LazyLock::new(|| Typeface {
            square_digits: true,
            ..Typeface::built_in(BUILT_IN_FONTS[0])
        });
        FACE.clone()
    }

    /// Press Start 2P, for titles: the same scripts and sizes.
    pub fn title() -> Self {
        static FACE: LazyLock<Typeface> = LazyLock::new(|| Typeface::built_in(BUILT_IN_FONTS[1]));
        FACE.clone()
    }

    fn built_in(bytes: &[u8]) -> Self {
        let settings = fontdue::FontSettings {
            load_substitutions: false,
            ..Default::default()
        };
        let font = fontdue::Font::from_bytes(bytes, settings).expect("the embedded font is sound");
        Self {
            source: Arc::new(Source::BuiltIn(font)),
            step: NATIVE,
            square_digits: false,
        }
    }

    /// Reads a TTF or OTF font with outlines.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        load::check_length(bytes, MAX_FILE)?;
        if bytes.starts_with(b"wOF") {
            return Err(LoadError::invalid(
                "this is a WOFF web font; convert it to TTF or OTF",
            ));
        }
        let face = Face::parse(bytes, 0)
            .map_err(|error| LoadError::invalid(format!("not a TTF or OTF font: {error}")))?;
        let drawn = |id| {
            face.outline_glyph(ttf_parser::GlyphId(id), &mut Outline::default())
                .is_some()
        };
        if !(1..face.number_of_glyphs()).any(drawn) {
            return Err(LoadError::invalid(
                "the font holds only bitmaps; one with outlines is needed",
            ));
        }
        Ok(Self {
            source: Arc::new(Source::User(bytes.to_vec(), fill_outline)),
            step: 1,
            square_digits: false,
        })
    }

    /// Reads a font file of up to 64 MiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load::from_file(path.as_ref(), MAX_FILE, Self::from_bytes)
    }

    /// Declares a user's face a pixel font, crisp only at multiples of `native` pixels, so that
    /// sizes snap to those.
    pub fn pixel_size(self, native: i32) -> Self {
        match *self.source {
            Source::BuiltIn(_) => self,
            Source::User(..) => Self {
                step: native.clamp(1, MAX_SIZE),
                ..self
            },
        }
    }

    /// The font of `size` pixels to the em, at most 256. A pixel font snaps down to a crisp size.
    pub fn at(&self, size: i32, edges: Edges) -> Font {
        Font::new(
            self.clone(),
            size.clamp(self.step, MAX_SIZE) / self.step * self.step,
            edges,
        )
    }

    pub(super) fn glyph(&self, character: char, size: i32, edges: Edges) -> Option<Glyph> {
        if let Some(digit) = character.to_digit(10).filter(|_| self.square_digits) {
            return Some(square_digit(digit as usize, size / NATIVE));
        }
        let (rect, advance, coverage) = match &*self.source {
            Source::BuiltIn(font) => {
                let (m, coverage) = font
                    .has_glyph(character)
                    .then(|| font.rasterize(character, size as f32))?;
                let (w, h) = (m.width as i32, m.height as i32);
                (
                    Rect::new(m.xmin, -m.ymin - h, w, h),
                    m.advance_width,
                    coverage,
                )
            }
            Source::User(bytes, fill) => fill(bytes, character, size)?,
        };
        let sprite = Sprite::from_fn(rect.size(), |at| {
            match (coverage[(at.y * rect.w + at.x) as usize], edges) {
                (cover, Edges::Smooth) => Color::WHITE.with_alpha(cover),
                (128.., Edges::Crisp) => Color::WHITE,
                _ => Color::CLEAR,
            }
        });
        let ink = sprite.content();
        let advance = (advance.round() as i32).clamp(0, 8 * size);
        Some(Glyph {
            sprite: sprite.cropped(ink),
            offset: rect.corner() + ink.corner(),
            advance,
        })
    }
}

/// The body face's own 3, 8 and 9 are too alike for scores, so its digits are these, row by row.
fn square_digit(digit: usize, zoom: i32) -> Glyph {
    const ROWS: [u16; 10] = [
        0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757, 0o75717,
    ];
    let inked = |at: Point| ROWS[digit] >> (14 - at.y * 3 - at.x) & 1 == 1;
    let sprite = Sprite::from_fn((3, 5), |at| {
        if inked(at) {
            Color::WHITE
        } else {
            Color::CLEAR
        }
    });
    Glyph {
        sprite: sprite.enlarged(zoom),
        offset: Point::new(0, -5 * zoom),
        advance: 4 * zoom,
    }
}

/// A glyph's box about the pen, its advance, and its coverage.
fn fill_outline(file: &[u8], character: char, size: i32) -> Option<(Rect, f32, Vec<u8>)> {
    let face = Face::parse(file, 0).ok()?;
    let id = face.glyph_index(character).filter(|id| id.0 != 0)?;
    let scale = size as f32 / f32::from(face.units_per_em());
    let advance = f32::from(face.glyph_hor_advance(id).unwrap_or(0)) * scale;
    let mut outline = Outline::default();
    face.outline_glyph(id, &mut outline);
    let Some(path) = outline
        .0
        .finish()
        .and_then(|path| path.transform(Transform::from_scale(scale, -scale)))
    else {
        return Some((Rect::default(), advance, Vec::new()));
    };
    let bounds = path.bounds().round_out()?;
    let rect = Rect::new(
        bounds.x(),
        bounds.y(),
        bounds.width() as i32,
        bounds.height() as i32,
    );
    if rect.intersection(Rect::around(Point::ZERO, Size::new(16 * size, 16 * size))) != rect {
        return None;
    }
    let mut mask = Mask::new(bounds.width(), bounds.height())?;
    mask.fill_path(
        &path,
        FillRule::Winding,
        true,
        Transform::from_translate(-rect.x as f32, -rect.y as f32),
    );
    Some((rect, advance, mask.data().to_vec()))
}

#[derive(Default)]
struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }
    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With debug assertions, a stray write in `fontdue` aborts this test.
    #[test]
    fn every_built_in_glyph_stays_in_its_box_at_every_size() {
        for face in [Typeface::body(), Typeface::title()] {
            let Source::BuiltIn(font) = &*face.source else {
                unreachable!()
            };
            for size in (NATIVE..=MAX_SIZE).step_by(NATIVE as usize) {
                for &character in font.chars().keys() {
                    let (metrics, coverage) = font.rasterize(character, size as f32);
                    assert_eq!(coverage.len(), metrics.width * metrics.height);
                }
            }
        }
    }
}
