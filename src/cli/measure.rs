//! Finding a card's corner index in its picture, for `spreads --measure`.

use felt320::{Color, Point, Rect, Sprite};
use std::collections::{HashMap, HashSet};

/// The box of the marks in the top left corner, if there are any.
///
/// The commonest colour in the corner is the field. A mark is a connected shape in any other that
/// starts in the corner and keeps to the card's top left quarter, which rules out frame and picture.
pub fn corner_index(face: &Sprite) -> Option<Rect> {
    let size = face.size();
    let (corner, quarter) = (
        Rect::new(0, 0, size.w / 4, size.h * 2 / 5),
        Rect::new(1, 1, size.w / 2, size.h / 2),
    );
    let mut counts = HashMap::<Color, usize>::new();
    corner
        .points()
        .map(|at| face.get(at))
        .filter(|color| color.a > 0)
        .for_each(|color| *counts.entry(color).or_default() += 1);
    let (field, _) = counts
        .into_iter()
        .max_by_key(|&(Color { r, g, b, .. }, count)| (count, r, g, b))?;
    // Painted and scanned art has no flat colour, so a faint difference is still the field.
    let is_ink = |c: Color| {
        c.a < 128
            || [(c.r, field.r), (c.g, field.g), (c.b, field.b)]
                .iter()
                .any(|(a, b)| a.abs_diff(*b) > 24)
    };

    let (mut seen, mut marks) = (HashSet::new(), Vec::new());
    for start in quarter.points() {
        let (mut open, mut bounds) = (vec![start], Rect::default());
        while let Some(at) = open.pop() {
            if quarter.inset(-1).contains(at) && is_ink(face.get(at)) && seen.insert(at) {
                bounds = bounds.union(Rect::at(at, (1, 1)));
                open.extend(Rect::at(at - Point::new(1, 1), (3, 3)).points());
            }
        }
        if !bounds.is_empty() && bounds.intersection(quarter) == bounds {
            marks.push(bounds);
        }
    }
    let first = marks
        .iter()
        .copied()
        .filter(|mark| corner.contains(mark.corner()))
        .min_by_key(|mark| mark.x + mark.y)?;
    // The index is that mark, the rest of its line, as in "10", and what stands squarely beneath.
    let gap = (size.w / 40).max(1);
    let beside = |index: Rect, mark: Rect| {
        mark.x <= index.right() + gap && (mark.y - first.y).abs() <= gap && mark.h <= first.h + gap
    };
    marks.sort_by_key(|mark| mark.x);
    let line = marks.iter().fold(first, |index, &mark| {
        if beside(index, mark) {
            index.union(mark)
        } else {
            index
        }
    });
    let beneath = marks
        .iter()
        .filter(|mark| corner.contains(mark.corner()) && mark.center().x < line.right());
    Some(beneath.fold(line, |index, &mark| index.union(mark)))
}
