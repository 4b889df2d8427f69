//! Finding a card's corner index in its picture, for `spreads --measure`.

use super::Outcome;
use crate::{Atlas, Color, Point, Rect, Size, Sprite, gfx::Filter, printable};
use std::{cmp::Reverse, collections::HashMap};

/// Faces are measured as they were drawn, where an index is still clear of the pip beside it, but
/// at no more than this width.
const WIDEST: i32 = 300;
/// Fewer faces than one suit are few.
const FEW: usize = 13;

/// Strong ink is looked for first, since blur and shadows join an index to the pip beside it; then faint ink.
const TOLERANCES: [u8; 2] = [96, 24];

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

/// What a deck's corner indices need, in the table's pixels.
pub struct Measure<'a> {
    pub strip: i32,
    pub rows: i32,
    /// The face whose index reaches furthest right.
    pub widest: &'a str,
    /// On how many faces an index was found, and the faces on which none was.
    pub found: usize,
    pub missed: Vec<&'a str>,
}

impl<'a> Measure<'a> {
    /// Measures `faces` for showing at `size`.
    pub fn of(faces: &'a Atlas, size: Size) -> Outcome<Self> {
        let mut reaches: Vec<(&str, Size)> = faces
            .iter()
            .filter_map(|(name, face)| Some((name, reach(face, size)?)))
            .collect();
        reaches.sort_by_key(|(_, reach)| Reverse(reach.w));
        let &(_, usual) = (reaches.get(reaches.len().saturating_sub(1) / 2))
            .ok_or("no face has an index that stands clear in its top left corner")?;
        // On a face with no index, such as a joker, a part of the picture is found in its place.
        reaches.retain(|(_, reach)| reach.w < 2 * usual.w);
        let (found, all) = (reaches.len(), faces.iter().len());
        if found * 3 < all * 2 {
            return Err(format!("an index was found on only {found} of {all} faces, which is too few to give a figure for the deck").into());
        }
        let (widest, Size { w: strip, .. }) = reaches[0];
        // A wide rank, such as the ten, comes in four suits.
        if let Some((_, fourth)) = reaches
            .get(3)
            .filter(|(_, fourth)| 2 * strip > 3 * fourth.w)
        {
            return Err(format!(
                "the index of {} reaches {strip} px, and nearly all others {} at most; it may have run into the picture, so there is no figure for the deck",
                printable(widest), fourth.w
            ).into());
        }
        let is_missed = |name: &&str| reaches.iter().all(|(found, _)| found != name);
        Ok(Self {
            strip,
            rows: reaches.iter().map(|(_, reach)| reach.h).max().unwrap_or(0),
            widest,
            found,
            missed: faces
                .iter()
                .map(|(name, _)| name)
                .filter(is_missed)
                .collect(),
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
    // A small patch is a pip.
    let field = field.filter(|field| field.bounds.w > face.size().w / 3)?;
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

/// The box of the marks in the top left corner, if there are any.
fn corner_index(face: &Sprite) -> Option<Rect> {
    let corner = Rect::new(0, 0, face.size().w / 4, face.size().h * 2 / 5);
    let mut counts = HashMap::<Color, usize>::new();
    corner
        .points()
        .map(|at| face.get(at))
        .filter(|color| color.a > 0)
        .for_each(|color| *counts.entry(color).or_default() += 1);
    let mut colors = Vec::from_iter(counts);
    colors.sort_by_key(|&(Color { r, g, b, a }, count)| Reverse((count, r, g, b, a)));
    // The field is the commonest colour, or inside a wide frame the next.
    let next = colors
        .get(1)
        .filter(|(_, count)| count * 4 > corner.size().area());
    let colors = colors.first().into_iter().chain(next);
    let mut fields =
        colors.flat_map(|&(color, _)| TOLERANCES.map(|tolerance| Field { color, tolerance }));
    fields.find_map(|field| index_on(face, field, corner))
}

/// The box of the marks in the `corner`, on `field`. A mark keeps to the card's top left
/// quarter, which rules out the picture.
fn index_on(face: &Sprite, field: Field, corner: Rect) -> Option<Rect> {
    let size = face.size();
    let quarter = Rect::new(0, 0, size.w / 2, size.h / 2);
    let mut shapes = shapes_on_field(face, field, corner, quarter)?;
    shapes.retain(|shape| shape.bounds.w.max(shape.bounds.h) > size.w / 50);
    let is_mark = |shape: &&Shape| shape.bounds.intersection(quarter) == shape.bounds;
    // If the nearest shape is no mark, the index has run into the picture, and a pip would be found instead.
    let nearest = shapes.iter().min_by_key(|shape| shape.distance());
    let first = nearest.filter(is_mark)?.bounds;
    // A mark further in is a pip, on a card whose index is elsewhere.
    if first.x > size.w / 6 || first.y > size.h / 5 {
        return None;
    }
    let mut marks: Vec<Rect> = shapes
        .iter()
        .filter(is_mark)
        .map(|mark| mark.bounds)
        .collect();
    // The index is that mark, a second character beside it, as in "10" or "+4", and what stands squarely beneath.
    let gap = (size.w / 40).max(1);
    let is_plus_by = |sign: Rect, digit: Rect| {
        let is_centred = (sign.center().y - digit.center().y).abs() <= digit.h / 5;
        let is_square = (sign.w - sign.h).abs() <= gap && sign.w <= size.w / 7;
        is_centred && is_square && digit.w < digit.h && (sign.h + 1..3 * sign.h).contains(&digit.h)
    };
    let beside = |index: Rect, mark: Rect| {
        // A pip is wider than a digit, and often stands lower.
        let is_level = (mark.y - first.y).abs() <= gap && mark.bottom() <= first.bottom() + gap;
        let is_digit = is_level && mark.w <= size.w / 6;
        let is_close = mark.x <= index.right() + gap.max(first.h.max(mark.h) / 4);
        is_close && (is_digit || is_plus_by(first, mark) || is_plus_by(mark, first))
    };
    marks.sort_by_key(|mark| mark.x);
    // A mark that is wider than it is high is two characters that touch.
    let (mut line, mut characters) = (first, if first.w > first.h + gap { 2 } else { 1 });
    for &mark in &marks {
        let is_next = mark.x >= line.right();
        if beside(line, mark) && !(is_next && characters == 2) {
            line = line.union(mark);
            characters += usize::from(is_next);
        }
    }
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
