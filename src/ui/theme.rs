//! What widgets look like: frames and icons from an atlas, and two fonts.

use super::Scheme;
use crate::{
    Atlas, Canvas, Color, Rect, Sprite, art,
    gfx::Edges,
    text::{Font, Style, Typeface},
};

/// The sprites whose colours mean something, and so follow no scheme.
const EMBLEMS: [&str; 10] = [
    "felt", "suit-", "card", "star", "heart", "crown", "sword", "shield", "bolt", "warning",
];

/// Frames, fonts and colours. To reskin the UI, give it [other colours](Self::with_scheme), or replace sprites
/// in [`sprites`](Self::sprites); their names are in `sprites/ui/manifest.toml`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Theme {
    /// The frames and icons.
    pub sprites: Atlas,
    /// The font of labels.
    pub font: Font,
    /// The font of popups' titles.
    pub title_font: Font,
    /// The colour of text.
    pub text: Color,
    /// The colour of disabled text and of hints.
    pub faint: Color,
    /// The colour of values, titles and the selection.
    pub accent: Color,
    /// The unit of padding, in pixels.
    pub scale: i32,
    scheme: Option<Scheme>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            sprites: art::ui().clone(),
            font: Font::body().clone(),
            title_font: Font::title().clone(),
            text: Color::CREAM,
            faint: Color::MIST,
            accent: Color::GOLD,
            scale: 1,
            scheme: None,
        }
    }
}

impl Theme {
    /// The built-in theme for a larger canvas, with text rendered at `scale` times its size.
    pub fn scaled(scale: i32) -> Self {
        let scale = scale.clamp(1, 16);
        let widgets = art::ui().iter().filter(|(name, _)| *name != "felt");
        Self {
            sprites: widgets
                .map(|(name, sprite)| (name, sprite.enlarged(scale)))
                .collect(),
            font: Typeface::body().at(8 * scale, Edges::Crisp),
            title_font: Typeface::title().at(8 * scale, Edges::Crisp),
            scale,
            ..Self::default()
        }
    }

    /// Turns the built-in colours of its frames, icons and text into those of `scheme`.
    pub fn with_scheme(self, scheme: Scheme) -> Self {
        let recolored = |(name, sprite): (&str, &Sprite)| {
            let sprite = match name {
                "tooltip" => scheme.paper(sprite),
                _ if EMBLEMS.iter().any(|emblem| name.starts_with(emblem)) => sprite.clone(),
                _ => scheme.recolored(sprite),
            };
            (name.to_owned(), sprite)
        };
        Self {
            sprites: self.sprites.iter().map(recolored).collect(),
            text: scheme.text,
            faint: scheme.shade(Color::MIST),
            accent: scheme.accent,
            scheme: Some(scheme),
            ..self
        }
    }

    /// What stands for one of the built-in theme's colours, such as [`Color::DUSK`], in this one.
    pub fn shade(&self, color: Color) -> Color {
        self.scheme.map_or(color, |scheme| scheme.shade(color))
    }

    /// Plain text in this theme.
    pub fn style(&self) -> Style<'_> {
        Style::new(&self.font)
            .color(self.text)
            .with_gold(self.shade(Color::GOLD))
    }

    /// Text with markup in this theme, as labels are.
    pub fn rich(&self) -> Style<'_> {
        self.style().rich_with(&self.sprites)
    }

    /// Draws a message of a few lines at the top of the canvas.
    pub fn draw_notice(&self, canvas: &mut Canvas<'_>, text: &str) {
        let (style, pad) = (self.style().color(Color::INK).centered(), 4 * self.scale);
        let width = style.width(text).min(260 * self.scale);
        let height = style.height(text, width).min(40 * self.scale);
        let corner = ((canvas.size().w - width) / 2, 19 * self.scale);
        let inside = Rect::at(corner, (width, height));
        self.draw_frame(canvas, "tooltip", inside.inset(-pad));
        canvas.paragraph(text, inside, style);
    }

    pub(super) fn list_row(&self) -> i32 {
        self.font.line_height() + 2 * self.scale
    }

    /// Stretches the frame `name` over `rect`: `panel`, `panel-lit`, `field`, `button`, `popup` or `tooltip`.
    pub fn draw_frame(&self, canvas: &mut Canvas<'_>, name: &str, rect: Rect) {
        canvas.draw_frame(&self.sprites[name], rect);
    }

    /// Draws the ring round a widget, if it is `focused`.
    pub fn draw_focus(&self, canvas: &mut Canvas<'_>, rect: Rect, focused: bool) {
        if focused {
            self.draw_frame(canvas, "focus", rect.inset(-self.scale));
        }
    }

    pub(crate) fn popup(&self, canvas: &mut Canvas<'_>, rect: Rect, title: &str) -> Rect {
        canvas.fill(
            rect.inset(self.scale)
                .offset((3 * self.scale, 3 * self.scale)),
            Color::INK.with_alpha(110),
        );
        self.draw_frame(canvas, "popup", rect);
        let mut inside = rect.inset(8 * self.scale);
        if !title.is_empty() {
            let grand = Style::new(&self.title_font)
                .color(self.accent)
                .shadow(Color::INK);
            let style = grand
                .or_smaller(self.style().color(self.accent), title, inside.w)
                .centered();
            canvas.text_in(title, inside.cut_top(9 * self.scale), style);
            inside.cut_top(5 * self.scale);
        }
        inside
    }

    pub(super) fn tooltip(
        &self,
        canvas: &mut Canvas<'_>,
        over: Rect,
        text: &str,
        style: Style<'_>,
    ) {
        let (style, pad) = (style.color(Color::INK), 4 * self.scale);
        let width = style
            .wrap(text, 150 * self.scale)
            .map(|line| style.width(line))
            .max()
            .unwrap_or(0);
        let size = (width + 2 * pad, style.height(text, width) + 2 * pad);
        let above = over.y - size.1 - self.scale;
        let y = if above < 0 {
            over.bottom() + self.scale
        } else {
            above
        };
        let rect = Rect::at((over.center().x - size.0 / 2, y), size).kept_within(canvas.rect());
        self.draw_frame(canvas, "tooltip", rect);
        canvas.paragraph(text, rect.inset(pad), style);
    }
}
