//! Which of a face's marks make its corner index.

use super::marks::marks_on;
use crate::{Color, Rect, Size, Sprite};
use std::{cmp::Reverse, collections::HashMap};

/// The most that an index has side by side, as in "10" and its suit. More are a word, such as "Joker".
const MOST_CHARACTERS: usize = 3;

/// The box of the index in the top left corner, if there is one.
pub(super) fn corner_index(face: &Sprite) -> Option<Rect> {
    let size = face.size();
    let corner = Rect::new(0, 0, size.w / 4, size.h * 2 / 5);
    let mut fields = field_colors(face, corner).into_iter();
    fields.find_map(|field| index_among(marks_on(face, field, corner)?, corner, size))
}

/// The colours that the index may be printed on: the commonest in the `corner`, and for a card with a wide
/// frame the next. Like colours count together, since a painted field has many.
fn field_colors(face: &Sprite, corner: Rect) -> Vec<Color> {
    let mut alike = HashMap::<[u8; 3], Vec<[u8; 3]>>::new();
    let colors = corner.points().map(|at| face.get(at));
    for Color { r, g, b, .. } in colors.filter(|color| color.a >= 128) {
        alike
            .entry([r, g, b].map(|channel| channel / 32))
            .or_default()
            .push([r, g, b]);
    }
    let mut groups = Vec::from_iter(alike.into_values());
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups.sort_by_key(|group| Reverse((group.len(), group[0])));
    let next = groups
        .get(1)
        .filter(|group| group.len() * 4 > corner.size().area());
    let middles = groups
        .first()
        .into_iter()
        .chain(next)
        .map(|group| group[group.len() / 2]);
    middles.map(|[r, g, b]| Color::rgb(r, g, b)).collect()
}

/// The index on a face of `size`: the first of `marks`, which is the nearest to the `corner`, the characters
/// beside that, and what stands just beneath them.
fn index_among(mut marks: Vec<Rect>, corner: Rect, size: Size) -> Option<Rect> {
    // A mark further in is a pip, on a card whose index is elsewhere.
    let first = *marks
        .first()
        .filter(|first| first.x <= size.w / 6 && first.y <= size.h / 5)?;
    marks.sort_by_key(|mark| mark.x);
    let line = line_from(first, &marks, size)?;
    marks.sort_by_key(|mark| mark.y);
    let mut index = line;
    for mark in marks {
        let is_beneath = corner.contains(mark.corner()) && mark.center().x < line.right();
        if is_beneath && mark.y < index.bottom() + line.h * 3 / 4 {
            index = index.union(mark);
        }
    }
    // A suit that reaches far past its rank has run into a pip.
    (index.right() <= line.right() + size.w / 8).then_some(index)
}

/// The box of `first` and of the characters beside it, as in "10" or "+4". The `marks` are from left to right.
fn line_from(first: Rect, marks: &[Rect], size: Size) -> Option<Rect> {
    let slack = (size.w / 40).max(1);
    let is_plus_by = |sign: Rect, digit: Rect| {
        let is_centred = (sign.center().y - digit.center().y).abs() <= digit.h / 5;
        let is_square = (sign.w - sign.h).abs() <= slack && sign.w <= size.w / 6;
        is_centred && is_square && digit.w < digit.h && (sign.h + 1..3 * sign.h).contains(&digit.h)
    };
    // A mark that is wider than it is high is two characters that touch.
    let (mut line, mut characters) = (first, 1 + usize::from(first.w > first.h + slack));
    for &mark in marks {
        // A pip is wider than a character, and often stands lower.
        let is_level = (mark.y - first.y).abs() <= slack && mark.bottom() <= first.bottom() + slack;
        let is_character = is_level && mark.w <= size.w / 6;
        let is_digit = is_character && mark.w < mark.h && mark.h + slack >= first.h;
        let widest_space = if is_digit || is_plus_by(first, mark) {
            mark.h / 2
        } else if is_character || is_plus_by(mark, first) {
            first.h / 4
        } else {
            continue;
        };
        if mark.x <= line.right() + widest_space.max(slack) {
            characters += usize::from(mark.x >= line.right());
            line = line.union(mark);
        }
    }
    (characters <= MOST_CHARACTERS).then_some(line)
}
