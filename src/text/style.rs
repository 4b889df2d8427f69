//! How text looks, and how much room it then takes.

use super::{
    Font,
    markup::{Token, tokens},
};
use crate::{Atlas, Color, Point, Rect, Sprite, art};

/// Where text lies against its anchor, or within its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the sides")]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

impl Align {
    /// How much of `spare` goes to the left.
    pub(super) fn share(self, spare: i32) -> i32 {
        [0, spare / 2, spare][self as usize]
    }
}

/// A font, a colour and the trimmings. Cheap to copy.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub(super) font: &'a Font,
    small_caps: Option<&'a Font>,
    icons: Option<&'a Atlas>,
    pub(super) color: Color,
    /// What `{gold}` means in markup.
    pub(super) gold: Color,
    pub(super) align: Align,
    pub(super) shadow: Option<Color>,
    pub(super) outline: Option<Color>,
}

/// A glyph or an icon, placed against the pen.
pub(super) struct Mark {
    pub sprite: Sprite,
    pub rect: Rect,
    pub advance: i32,
}

impl Style<'static> {
    /// Cream text in [`Font::body`].
    pub fn body() -> Self {
        Self::new(Font::body())
    }

    /// Cream text in [`Font::title`].
    pub fn title() -> Self {
        Self::new(Font::title())
    }
}

impl<'a> Style<'a> {
    /// Plain cream text in `font`, aligned left.
    pub fn new(font: &'a Font) -> Self {
        Self {
            font,
            small_caps: None,
            icons: None,
            color: Color::CREAM,
            gold: Color::GOLD,
            align: Align::Left,
            shadow: None,
            outline: None,
        }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(crate) fn with_gold(self, gold: Color) -> Self {
        Self { gold, ..self }
    }

    /// Sets the alignment.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Aligns to the centre.
    pub fn centered(self) -> Self {
        self.align(Align::Center)
    }

    /// Adds a shadow beneath.
    pub fn shadow(self, color: Color) -> Self {
        Self {
            shadow: Some(color),
            ..self
        }
    }

    /// Adds an outline all round.
    pub fn outline(self, color: Color) -> Self {
        Self {
            outline: Some(color),
            ..self
        }
    }

    /// Draws lower case as the capitals of `smaller`, on the same baseline, so nothing descends.
    pub fn small_caps(self, smaller: &'a Font) -> Self {
        Self {
            small_caps: Some(smaller),
            ..self
        }
    }

    /// Reads markup: `{gold}` or `{#ff8800}` starts a colour, `{/}` ends it, `{:heart}` is an icon
    /// from [`art::ui`], and `{{` is a brace. Pass users' text through [`escape`](super::escape).
    pub fn rich(self) -> Self {
        self.rich_with(art::ui())
    }

    /// Reads markup, taking the icons from `icons`.
    pub fn rich_with(self, icons: &'a Atlas) -> Self {
        Self {
            icons: Some(icons),
            ..self
        }
    }

    /// The font.
    pub fn font(&self) -> &'a Font {
        self.font
    }

    /// The width of `text` on one line, to the end of its ink.
    pub fn width(&self, text: &str) -> i32 {
        self.extents(text).last().map_or(0, |(_, _, ink)| ink)
    }

    /// The height of `text` wrapped to `width`, from the first capitals to the last baseline.
    pub fn height(&self, text: &str, width: i32) -> i32 {
        let more =
            i32::try_from(self.wrap(text, width).count().saturating_sub(1)).unwrap_or(i32::MAX);
        more.saturating_mul(self.font.line_height())
            .saturating_add(self.font.cap_height())
    }

    /// The lines of `text` at `width`. It breaks at line feeds and spaces, and inside a word only
    /// if that is too long for a line.
    pub fn wrap<'t>(
        self,
        text: &'t str,
        width: i32,
    ) -> impl Iterator<Item = &'t str> + use<'a, 't> {
        text.lines().flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let text = rest.take()?;
                let mut end = self.fitting(text, width);
                if end == 0 {
                    end = self.tokens(text).nth(1).map_or(text.len(), |(at, _)| at);
                }
                if end < text.len() && !text[end..].starts_with(' ') {
                    end = text[..end]
                        .rfind(' ')
                        .filter(|&space| space > 0)
                        .unwrap_or(end);
                }
                rest = Some(text[end..].trim_start_matches(' ')).filter(|rest| !rest.is_empty());
                Some(text[..end].trim_end_matches(' '))
            })
        })
    }

    /// This style if `text` fits `width` in it, or else `smaller`. Chain it to try several.
    pub fn or_smaller(self, smaller: Self, text: &str, width: i32) -> Self {
        if self.fitting(text, width) == text.len() {
            self
        } else {
            smaller
        }
    }

    /// How many bytes of `text` fit `width`.
    pub(crate) fn fitting(&self, text: &str, width: i32) -> usize {
        self.extents(text)
            .find(|&(_, _, ink)| ink > width)
            .map_or(text.len(), |(at, ..)| at)
    }

    /// How far the pen moves over `text`.
    pub(crate) fn advance(&self, text: &str) -> i32 {
        self.extents(text).last().map_or(0, |(_, pen, _)| pen)
    }

    /// For each token: where it starts in `text`, then the pen and the end of the ink after it.
    fn extents<'t>(&'t self, text: &'t str) -> impl Iterator<Item = (usize, i32, i32)> + 't {
        self.tokens(text)
            .scan((0_i32, 0), |(pen, ink), (at, token)| {
                self.marks(token, |mark| {
                    if !mark.rect.is_empty() {
                        *ink = pen.saturating_add(mark.rect.right());
                    }
                    *pen = pen.saturating_add(mark.advance);
                });
                Some((at, *pen, *ink))
            })
    }

    pub(super) fn tokens<'t>(
        &self,
        text: &'t str,
    ) -> impl Iterator<Item = (usize, Token<'t>)> + Clone + use<'t> {
        tokens(text, self.icons.is_some())
    }

    /// The thickness of a stroke, which shadows, outlines and icons follow.
    pub(super) fn stroke(&self) -> i32 {
        (self.font.size() / 8).max(1)
    }

    pub(super) fn marks(&self, token: Token<'_>, mut each: impl FnMut(Mark)) {
        let mut glyph = |font: &Font, character: char| {
            let glyph = font.glyph(character);
            let corner = glyph.offset + (0, self.font.cap_height() - font.cap_height());
            each(Mark {
                rect: Rect::at(corner, glyph.sprite.size()),
                sprite: glyph.sprite,
                advance: glyph.advance,
            });
        };
        match (token, self.small_caps, self.icons) {
            (Token::Char(c), Some(small), _) if c.is_lowercase() => {
                c.to_uppercase().for_each(|c| glyph(small, c))
            }
            (Token::Char(c), ..) => glyph(self.font, c),
            (Token::Icon(name), _, Some(icons)) => {
                let sprite = icons[name].clone();
                let zoom = (self.font.cap_height() * 8 / 5 / sprite.size().h.max(1)).max(1);
                let size = Point::new(sprite.size().w, sprite.size().h) * zoom;
                let rect = Rect::new(
                    0,
                    (self.font.cap_height() - size.y).div_euclid(2),
                    size.x,
                    size.y,
                );
                each(Mark {
                    sprite,
                    rect,
                    advance: size.x + self.stroke(),
                });
            }
            _ => {}
        }
    }
}
