//! Telling the marks in a face's top left quarter from the field that they are printed on.

use crate::{Color, Point, Rect, Sprite};
use std::collections::HashMap;

/// By how much strong ink differs from the field in some channel, and faint ink.
const STRONG: u8 = 96;
const FAINT: u8 = 48;

/// The steps to a pixel's neighbours: those beside it, and then those at its corners.
const SIDES: [(i32, i32); 8] = [
    (1, 0),
    (0, 1),
    (-1, 0),
    (0, -1),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];

/// The boxes of the marks on a field of `color`, the nearest to the `corner` first. A mark keeps to the
/// card's top left quarter, which rules out the picture. There are none if the nearest shape is no mark,
/// since the index has then run into the picture, and a pip would be taken for it.
pub(super) fn marks_on(face: &Sprite, color: Color, corner: Rect) -> Option<Vec<Rect>> {
    let size = face.size();
    let quarter = Rect::new(0, 0, size.w / 2, size.h / 2);
    let is_mark = |shape: &Shape| shape.bounds.intersection(quarter) == shape.bounds;
    let speck = size.w / 50;
    let inked = |tolerance| shapes_on_field(face, Field { color, tolerance }, corner, quarter);
    let mut shapes = inked(STRONG)?;
    shapes.retain(
        |&Shape {
             bounds: Rect { w, h, .. },
             ..
         }| {
            let is_sliver_of_frame = 2 * w.min(h) <= speck && w.max(h) > size.w / 4;
            w.max(h) > speck && !is_sliver_of_frame
        },
    );
    // Blur and shadows would join an index to the pip beside it, so faint ink counts only where it is alone.
    let is_alone = |faint: &Shape| {
        let is_apart = |strong: &Shape| !faint.bounds.contains(strong.pixels[0]);
        is_mark(faint) && faint.bounds.w.min(faint.bounds.h) > speck && shapes.iter().all(is_apart)
    };
    let faint = Vec::from_iter(inked(FAINT).into_iter().flatten().filter(is_alone));
    shapes.extend(faint);
    shapes.sort_by_cached_key(Shape::distance);
    shapes.first().filter(|nearest| is_mark(nearest))?;
    Some(
        shapes
            .into_iter()
            .filter(is_mark)
            .map(|mark| mark.bounds)
            .collect(),
    )
}

/// The colour that an index is printed on. Painted and scanned art has no flat colour, so any that is
/// within `tolerance` in each channel counts as it.
#[derive(Clone, Copy)]
struct Field {
    color: Color,
    tolerance: u8,
}

impl Field {
    fn has(self, Color { r, g, b, a }: Color) -> bool {
        let channels = [(r, self.color.r), (g, self.color.g), (b, self.color.b)];
        a >= 128
            && channels
                .iter()
                .all(|(a, b)| a.abs_diff(*b) <= self.tolerance)
    }
}

/// A connected shape.
struct Shape {
    pixels: Vec<Point>,
    bounds: Rect,
}

impl Shape {
    /// How far it keeps from the card's top left corner.
    fn distance(&self) -> i32 {
        self.pixels.iter().map(|at| at.x + at.y).min().unwrap_or(0)
    }
}

/// The shapes that the pixels of `area` which pass `test` make, where a pixel joins those `steps` from it.
fn shapes(area: Rect, steps: &[(i32, i32)], test: impl Fn(Point) -> bool) -> Vec<Shape> {
    let (mut seen, mut shapes) = (vec![false; area.size().area()], Vec::new());
    let mut is_new = |at: Point| {
        let index = (at.y - area.y) * area.w + at.x - area.x;
        !std::mem::replace(&mut seen[index as usize], true)
    };
    for start in area.points() {
        let (mut open, mut pixels, mut bounds) = (vec![start], Vec::new(), Rect::default());
        while let Some(at) = open.pop() {
            if area.contains(at) && is_new(at) && test(at) {
                pixels.push(at);
                bounds = bounds.union(Rect::at(at, (1, 1)));
                open.extend(steps.iter().map(|&step| at + Point::from(step)));
            }
        }
        if !pixels.is_empty() {
            shapes.push(Shape { pixels, bounds });
        }
    }
    shapes
}

/// The marks on the field in a face's top left `quarter`, and the shapes that run out of it.
///
/// The field is the largest patch of its colour in the `corner`. What has the field on both sides,
/// or above and below, is on it. The frame is not, so an index that touches the frame comes away from it.
fn shapes_on_field(face: &Sprite, field: Field, corner: Rect, quarter: Rect) -> Option<Vec<Shape>> {
    let is_ink = |at: Point| !field.has(face.get(at));
    let patches = shapes(face.size().into(), &SIDES[..4], |at| !is_ink(at));
    let in_corner = |patch: &Shape| {
        patch
            .pixels
            .iter()
            .filter(|&&at| corner.contains(at))
            .count()
    };
    let field = patches.into_iter().max_by_key(in_corner);
    // A small patch is a pip, and one that starts far down lies under a band, which has the index.
    let is_field = |Rect { x, y, w, .. }: Rect| w > face.size().w / 3 && y < x + face.size().h / 10;
    let field = field.filter(|field| is_field(field.bounds))?;
    let (mut rows, mut columns) = (HashMap::<i32, Rect>::new(), HashMap::<i32, Rect>::new());
    for &at in &field.pixels {
        for span in [
            rows.entry(at.y).or_default(),
            columns.entry(at.x).or_default(),
        ] {
            *span = span.union(Rect::at(at, (1, 1)));
        }
    }
    let is_between = |at: Point| {
        let spans = [rows.get(&at.y), columns.get(&at.x)];
        spans.into_iter().flatten().any(|span| span.contains(at))
    };
    // An index that fills the very corner is where the field reaches in the two neighbouring corners.
    let (bounds, margin) = (field.bounds, (face.size().w / 50).max(1));
    let is_on_field = |at: Point| {
        let (x, y) = (at.x - margin, at.y - margin);
        let across = Point::new(bounds.x + bounds.right() - 1 - x, y);
        let down = Point::new(x, bounds.y + bounds.bottom() - 1 - y);
        is_between(at) || (is_between(across) && is_between(down))
    };
    Some(shapes(quarter.inset(-1), &SIDES, |at| {
        is_on_field(at) && is_ink(at)
    }))
}
