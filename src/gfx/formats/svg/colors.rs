//! Colours that the drawing crate cannot read, and would paint black.

use std::collections::BTreeSet;

const UNREAD: [&str; 9] = [
    "color(",
    "color-mix(",
    "light-dark(",
    "oklch(",
    "oklab(",
    "lch(",
    "lab(",
    "hwb(",
    "var(",
];
const PAINTS: [&str; 3] = ["fill", "stroke", "color"];
/// What ends a style, or the value of an attribute.
const ENDS: [char; 5] = [';', '"', '\'', '{', '}'];

/// `text` with spaces in the place of each such style, so that the plain colour holds which Figma, draw.io
/// and Inkscape write beside it.
pub(super) fn with_plain_colors(text: &str, notes: &mut Vec<String>) -> String {
    let (mut plain, mut unread) = (String::with_capacity(text.len()), BTreeSet::new());
    let is_paint = |name: &str| PAINTS.iter().any(|paint| name.trim_end().ends_with(paint));
    let mut is_in_paint = false;
    for piece in text.split_inclusive(ENDS) {
        let style = piece
            .split_once(':')
            .filter(|(name, _)| is_paint(name) && !name.contains('>'));
        let end = piece.trim_end_matches(ENDS).len();
        let mut blank = 0..0;
        if style.is_some() || is_in_paint {
            if let Some(profile) = piece.find(" icc-color(") {
                blank = profile..end;
            } else if let Some(function) = UNREAD.into_iter().find(|one| piece.contains(one)) {
                unread.insert(function);
                blank.end = end + usize::from(piece.ends_with(';'));
            }
        }
        plain += &piece[..blank.start];
        plain.extend(
            piece[blank.clone()]
                .chars()
                .map(|c| if c == '\n' { c } else { ' ' }),
        );
        plain += &piece[blank.end..];
        is_in_paint = piece[..end].strip_suffix('=').is_some_and(is_paint);
    }
    notes.extend(unread.iter().map(|function| {
        format!("colours that are given as `{function})` are not followed; where no plain colour stands beside one, write it as #rrggbb")
    }));
    plain
}
