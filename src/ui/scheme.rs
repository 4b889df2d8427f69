//! Four colours, from which all of a theme's shades follow.

use crate::{Color, Sprite};

/// The colours of a [`Theme`](super::Theme). The default has the built-in ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scheme {
    /// Panels, plates and popups.
    pub panel: Color,
    /// Buttons.
    pub button: Color,
    /// Text, on both of those.
    pub text: Color,
    /// Titles, values, and the rims of popups.
    pub accent: Color,
}

impl Default for Scheme {
    fn default() -> Self {
        Self {
            panel: Color::NIGHT,
            button: Color::hex(0x244eb0),
            text: Color::CREAM,
            accent: Color::GOLD,
        }
    }
}

impl Scheme {
    /// What stands for a colour of the built-in theme. Any other colour stays as it is.
    pub(super) fn shade(self, color: Color) -> Color {
        let Self {
            panel,
            button,
            text,
            accent,
        } = self;
        let (black, white) = (Color::hex(0), Color::WHITE);
        let (base, toward, percent) = match u32::from_be_bytes([0, color.r, color.g, color.b]) {
            0x241d3a => (panel, text, 0),
            0x3b3160 => (panel, text, 12),
            0x645a8c => (panel, text, 32),
            0x837ca8 => (panel, text, 46),
            0xa79fc4 => (panel, text, 64),
            0xd6d0e3 => (panel, text, 85),
            0xfbf3df => (panel, text, 100),

            0x1d2a6b => (button, black, 40),
            0x244eb0 => (button, white, 0),
            0x2d6fdb => (button, white, 12),
            0x4f98f0 => (button, white, 28),
            0x7cc0ff => (button, white, 50),

            0xa84a24 => (accent, black, 50),
            0xdb8a1f => (accent, black, 28),
            0xf5b425 => (accent, black, 12),
            0xffd45e => (accent, white, 0),
            0xffeea3 => (accent, white, 45),
            _ => return color,
        };
        base.mixed(toward, percent).with_alpha(color.a)
    }

    /// A built-in frame or icon in these colours.
    pub(super) fn recolored(self, sprite: &Sprite) -> Sprite {
        Sprite::from_fn(sprite.size(), |at| self.shade(sprite.get(at)))
    }

    /// The frame of tooltips, whose words are always dark, in the lighter of the text's and the panel's colours.
    pub(super) fn paper(self, sprite: &Sprite) -> Sprite {
        let lightness =
            |color: Color| 3 * u32::from(color.r) + 6 * u32::from(color.g) + u32::from(color.b);
        let paper = std::cmp::max_by_key(self.text, self.panel, |&color| lightness(color));
        Sprite::from_fn(sprite.size(), |at| match sprite.get(at) {
            Color::WHITE => paper.mixed(Color::WHITE, 40),
            Color::CREAM => paper,
            rim if rim == Color::INK || rim.a == 0 => rim,
            _ => paper.mixed(Color::INK, 18),
        })
    }
}
