//! The colours of what the table draws around the cards.

use crate::Color;

/// The colours of a [`Table`](super::Table)'s own marks. The default suits the built-in art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Colors {
    /// The cursor, selected cards, and the zone that a drop would go to.
    pub accent: Color,
    /// The other zones that would take the carried cards.
    pub allowed: Color,
    /// A card that is shaking.
    pub refused: Color,
    /// A card that is [popping](super::Table::pop).
    pub popped: Color,
    /// A card's shadow.
    pub shadow: Color,
    /// What a [dimmed](super::Look::DIMMED) card is multiplied by.
    pub dimmed: Color,
    /// The inside of a slot.
    pub slot: Color,
    /// Its outline.
    pub slot_edge: Color,
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            accent: Color::GOLD,
            allowed: Color::LIME,
            refused: Color::ROSE,
            popped: Color::WHITE,
            shadow: Color::INK.with_alpha(90),
            dimmed: Color::rgb(178, 174, 196),
            slot: Color::INK.with_alpha(45),
            slot_edge: Color::CREAM.with_alpha(60),
        }
    }
}
