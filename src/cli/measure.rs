//! Finding a card's corner index in its picture, for `spreads --measure`.

use super::Outcome;
use crate::{Atlas, Color, Point, Rect, Size, Sprite, gfx::Filter};
use std::collections::{HashMap, HashSet};

/// Faces are measured as they were drawn, where an index is still clear of the pip beside it, but
/// at no more than this width.
const WIDEST: i32 = 300;
/// Fewer faces than one suit are few.
const FEW: usize = 13;

/// What a deck's corner indices need, in the table's pixels.
pub struct Measure<'a> {
    pub strip: i32,
    pub rows: i32,
    /// The face whose index reaches furthest right.
    pub widest: &'a str,
    /// On how many faces an index was found, and how many there are.
    pub found: usize,
    pub all: usize,
}

impl<'a> Measure<'a> {
    /// Measures `faces` for showing at `size`.
    pub fn of(faces: &'a Atlas, size: Size) -> Outcome<Self> {
        let mut reaches: Vec<(&str, Size)> = faces
            .iter()
            .filter_map(|(name, face)| Some((name, reach(face, size)?)))
            .collect();
        // Where an index touches the frame, a pip or a part of the picture is found in its place.
        let mut widths: Vec<i32> = reaches.iter().map(|(_, reach)| reach.w).collect();
        widths.sort_unstable();
        reaches.retain(|(_, reach)| reach.w < 2 * widths[widths.len() / 2]);
        let (found, all) = (reaches.len(), faces.iter().len());
        let widest = reaches.iter().rev().max_by_key(|(_, reach)| reach.w);
        let &(widest, Size { w: strip, .. }) =
            widest.ok_or("no face has marks in its top left corner")?;
        if found * 2 < all {
            return Err(format!("an index was found on only {found} of {all} faces, which is too few to give a figure for the deck").into());
        }
        let rows = reaches.iter().map(|(_, reach)| reach.h).max().unwrap_or(0);
        Ok(Self {
            strip,
            rows,
            widest,
            found,
            all,
        })
    }

    pub fn is_of_few(&self) -> bool {
        self.found < FEW
    }
}

/// How far right and down the index of `face` reaches when that is shown at `size`.
fn reach(face: &Sprite, size: Size) -> Option<Size> {
    let Size { w, h } = face.size();
    let measured = Size::new(w.min(WIDEST), (h * w.min(WIDEST) / w).max(1));
    let index = corner_index(&face.scaled(measured, Filter::Area))?;
    let shown = |length: i32, side: i32, whole: i32| (length * side + whole - 1) / whole;
    Some(Size::new(
        shown(index.right(), size.w, measured.w),
        shown(index.bottom(), size.h, measured.h),
    ))
}

/// The box of the marks in the top left corner, if there are any.
///
/// The commonest colour in the corner is the field. A mark is a connected shape in any other that
/// starts in the corner and keeps to the card's top left quarter, which rules out frame and picture.
fn corner_index(face: &Sprite) -> Option<Rect> {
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
        let is_speck = bounds.w.max(bounds.h) <= size.w / 50;
        if !bounds.is_empty() && !is_speck && bounds.intersection(quarter) == bounds {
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
        let is_level = (mark.y - first.y).abs() <= gap && mark.h <= first.h + gap;
        // A pip is wider than a digit, and often stands lower.
        let is_digit = mark.w <= size.w / 6 && mark.bottom() <= first.bottom() + gap;
        mark.x <= index.right() + gap && is_level && is_digit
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
