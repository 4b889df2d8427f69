//! Stand-in pictures, so that a set with no art still has cards that can be told apart.

use crate::{Canvas, Color, Rect, Rng, Sprite, gfx::Effects};

/// A mirrored sigil that follows from `name`, on a ground of `color`.
pub(super) fn emblem(name: &str, color: Color) -> Sprite {
    const SIDE: i32 = 35;
    let mut rng = Rng::new(crate::deck::hash_as_spelt(name));
    let mut canvas = Canvas::new((SIDE, SIDE));
    canvas.clear(color);
    canvas.fill(canvas.rect(), Color::INK.with_alpha(170));
    canvas.fill_circle(canvas.rect().center(), 15, color.with_alpha(50));
    canvas.fill_circle(canvas.rect().center(), 11, color.with_alpha(50));

    let accent = [Color::GOLD, Color::ROSE, Color::LIME, Color::SKY][rng.below(4)];
    let mut half = Canvas::new((11, 21));
    for cell in Rect::new(0, 0, 4, 7).points() {
        // Cells are likelier towards the middle, which makes a figure of them and not noise.
        if rng.chance((95 - 14 * (3 - cell.x) - 9 * (cell.y - 3).abs()) as usize) {
            half.fill(
                Rect::at(cell * 3, (3, 3)),
                if rng.chance(30) { accent } else { Color::CREAM },
            );
        }
    }
    let half = half.to_sprite();
    for (drop, effects) in [
        (1, Effects::NONE.silhouette(Color::INK)),
        (0, Effects::NONE),
    ] {
        canvas.draw_with(&half, (7 + drop, 7 + drop), effects);
        canvas.draw_with(&half, (17 + drop, 7 + drop), effects.flip_x());
    }
    canvas.to_sprite()
}

pub(super) fn disc(color: Color) -> Sprite {
    let mut canvas = Canvas::new((7, 7));
    canvas.fill_circle((3, 3), 3, color);
    canvas.fill(Rect::new(2, 1, 2, 1), Color::WHITE.with_alpha(150));
    canvas.to_sprite()
}
