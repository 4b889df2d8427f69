//! Small labels on a card: counters, damage, what a foe means to do.

use crate::{Canvas, Color, Rect, text::Style};

const HEIGHT: i32 = 11;
/// How far a badge sticks out past its card's edge.
const OVERHANG: i32 = 2;

/// Where on its card a [`Badge`] goes. Several in one place lie in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the places")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    /// Over the middle of the card's top edge.
    Above,
}

/// A label that goes where its card goes, and stays upright.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Badge {
    pub(crate) text: String,
    color: Color,
    corner: Corner,
    pub(crate) meaning: Option<String>,
}

impl Badge {
    /// A red one at the top right. `text` is a number, or a little markup: `{:heart}12`.
    pub fn new(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            color: Color::RED,
            corner: Corner::TopRight,
            meaning: None,
        }
    }

    /// Gives it another ground, which should be dark enough for light text.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Puts it in another place.
    pub fn at(self, corner: Corner) -> Self {
        Self { corner, ..self }
    }

    /// Says it in words, for text play and for when the card is inspected: "12 life".
    pub fn meaning(self, words: impl Into<String>) -> Self {
        Self {
            meaning: Some(words.into()),
            ..self
        }
    }
}

/// Draws the badges of a card that covers `card`.
pub(crate) fn draw_badges(canvas: &mut Canvas<'_>, card: Rect, badges: &[Badge]) {
    let style = Style::body()
        .rich()
        .color(Color::WHITE)
        .shadow(Color::INK)
        .centered();
    let frame = card.inset(-OVERHANG);
    for (place, badge) in badges.iter().enumerate() {
        let earlier = badges[..place]
            .iter()
            .filter(|one| one.corner == badge.corner);
        let shift = earlier.count() as i32 * (HEIGHT - 1);
        let width = (style.width(&badge.text) + 6).max(HEIGHT);
        let (right, bottom) = (frame.right() - width, frame.bottom() - HEIGHT - shift);
        let corner = match badge.corner {
            Corner::TopLeft => (frame.x, frame.y + shift),
            Corner::TopRight => (right, frame.y + shift),
            Corner::BottomLeft => (frame.x, bottom),
            Corner::BottomRight => (right, bottom),
            Corner::Above => (card.center().x - width / 2, card.y - HEIGHT - 1 - shift),
        };
        let rect = Rect::at(corner, (width, HEIGHT));
        canvas.fill(rect.inset(1), badge.color);
        canvas.rounded_outline(rect, Color::INK);
        canvas.text_in(&badge.text, rect, style);
    }
}
