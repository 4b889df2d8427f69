//! Stacks of chips.

use super::board::MIDDLE;
use crate::{kit::Chair, prelude::*, rules::Seat, ui::Theme};

/// Each chip's worth and colour, the dearest first.
const KINDS: [(i32, Color); 5] = [
    (500, Color::YELLOW),
    (100, Color::SLATE),
    (25, Color::GREEN),
    (5, Color::RED),
    (1, Color::BLUE),
];
const CHIP: Size = Size::new(9, 5);
const TALLEST: i32 = 5;
const MOST_STACKS: usize = 3;

/// What a game [lists its chips](crate::kit::Game::with_chips) to. An amount of 0 shows nothing.
#[derive(Default)]
pub struct Chips {
    pub(super) before_seats: Vec<(Seat, i32)>,
    pub(super) named: Vec<(String, Point, i32)>,
}

impl Chips {
    /// Puts chips before a seat: its bet.
    pub fn before(&mut self, seat: Seat, amount: i32) {
        self.before_seats
            .extend((amount != 0).then_some((seat, amount)));
    }

    /// Puts chips with their middle at `center`, under a `name` such as "Pot".
    pub fn at(&mut self, name: impl Into<String>, center: impl Into<Point>, amount: i32) {
        self.named
            .extend((amount != 0).then(|| (name.into(), center.into(), amount)));
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        theme: &Theme,
        chair_of: impl Fn(Seat) -> Option<Chair>,
    ) {
        for &(seat, amount) in &self.before_seats {
            if let Some(chair) = chair_of(seat) {
                draw_heap(
                    canvas,
                    theme,
                    place_before(chair),
                    amount,
                    &amount.to_string(),
                );
            }
        }
        for (name, center, amount) in &self.named {
            draw_heap(
                canvas,
                theme,
                *center,
                *amount,
                format!("{name} {amount}").trim(),
            );
        }
    }
}

fn place_before(chair: Chair) -> Point {
    let plate = chair.plate;
    let is_at_side = !(60..260).contains(&plate.center().x) && plate.y > 10;
    match chair.edge {
        Some(Edge::Bottom) => Point::new(plate.center().x, plate.y - 7),
        Some(Edge::Top) => Point::new(plate.right() + 38, plate.center().y + 4),
        Some(_) => Point::new(plate.center().x, plate.bottom() + 14),
        None if is_at_side => plate.center() + ((MIDDLE.x - plate.x).signum() * 56, 0),
        None => Point::new(plate.center().x, plate.bottom() + 16),
    }
}

/// Draws a few stacks that suggest `amount`, with a label beside them.
fn draw_heap(canvas: &mut Canvas<'_>, theme: &Theme, center: Point, amount: i32, label: &str) {
    let mut rest = amount.max(0);
    let counts = KINDS.map(|(worth, color)| {
        let count = rest / worth;
        rest %= worth;
        (count.min(TALLEST), color)
    });
    let stacks: Vec<_> = counts
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .take(MOST_STACKS)
        .collect();
    let style = Style::new(&theme.font)
        .color(Color::CREAM)
        .outline(Color::INK);
    let width = stacks.len() as i32 * (CHIP.w - 1) + 3 + style.width(label);
    let mut at = center - (width / 2, 2);
    for (count, color) in stacks {
        for level in 0..count {
            let chip = Rect::at(at - (0, 2 * level), CHIP);
            canvas.fill(chip.inset(1), color);
            canvas.rounded_outline(chip, Color::INK);
            for x in [2, 6] {
                canvas.pixel(chip.corner() + (x, 3), Color::CREAM);
            }
            canvas.fill(Rect::new(chip.x + 3, chip.y + 1, 3, 1), Color::CREAM);
        }
        at.x += CHIP.w - 1;
    }
    canvas.text_in(
        label,
        Rect::new(at.x + 3, at.y - 1, style.width(label) + 2, 7),
        style,
    );
}
