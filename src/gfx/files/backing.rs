//! A white card for faces that were drawn on nothing.

use crate::{Atlas, Canvas, Color, Point, Rect, Size, Sprite};
use std::collections::HashMap;

/// Whether the picture's contents fill their own box, as a card does but for its corners.
fn is_solid(picture: &Sprite) -> bool {
    let opaque = picture
        .pixels()
        .iter()
        .filter(|[.., alpha]| *alpha >= 128)
        .count();
    opaque * 100 >= picture.content().size().area() * 88
}

/// Puts a card behind each clear face. It goes by most of the pictures of a size, so that one card of
/// an odd shape is left as it is.
pub(super) fn back_clear_faces(pictures: &Atlas, notes: &mut Vec<String>) -> Atlas {
    let is_clear: Vec<bool> = pictures
        .iter()
        .map(|(_, picture)| !is_solid(picture))
        .collect();
    let mut votes = HashMap::<Size, i32>::new();
    for ((_, picture), &is_clear) in pictures.iter().zip(&is_clear) {
        *votes.entry(picture.size()).or_default() += if is_clear { 1 } else { -1 };
    }
    let (mut backed, mut count) = (pictures.clone(), 0);
    let size = pictures.card_size();
    for ((name, picture), is_clear) in pictures.iter().zip(is_clear) {
        let is_card_sized = picture.size() == size || votes[&picture.size()] > 10;
        if is_clear && is_card_sized && votes[&picture.size()] >= 0 {
            backed.insert(name, on_card(picture));
            count += 1;
        }
    }
    if count > 0 {
        notes.push(format!(
            "faces that had no background, and now have a white card behind them: {count}"
        ));
    }
    backed
}

fn on_card(face: &Sprite) -> Sprite {
    let whole = Rect::from(face.size());
    let edge = (whole.w / Size::CARD.w).max(1);
    let radius = 3 * edge;
    let core = whole.inset(radius);
    let blank = Sprite::from_fn(face.size(), |at| {
        let dx = (core.x - at.x).max(at.x + 1 - core.right()).max(0);
        let dy = (core.y - at.y).max(at.y + 1 - core.bottom()).max(0);
        let is_within = |reach: i32| dx * dx + dy * dy <= reach * reach + reach;
        match (is_within(radius - edge), is_within(radius)) {
            (true, _) => Color::WHITE,
            (false, true) => Color::SLATE,
            (false, false) => Color::CLEAR,
        }
    });
    let mut card = Canvas::new(face.size());
    card.draw(&blank, Point::ZERO);
    card.draw(face, Point::ZERO);
    card.to_sprite()
}
