//! What a deck's corner indices need of a spread, for `spreads --measure`.

mod index;
mod marks;

use super::Outcome;
use crate::{Atlas, Size, Sprite, gfx::Filter, printable};
use index::corner_index;
use std::cmp::Reverse;

/// Faces are measured as they were drawn, where an index is still clear of the pip beside it, but
/// at no more than this width.
const WIDEST: i32 = 300;
/// Fewer faces than one suit are few.
const FEW: usize = 13;
/// A wide rank, such as the ten, comes on this many faces. A width that fewer have may be a picture's.
const SUITS: usize = 4;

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
        let widths = Vec::from_iter(reaches.iter().map(|(_, reach)| reach.w));
        let is_a_rank = |w: i32| widths.iter().filter(|&&other| other == w).count() >= SUITS;
        reaches.retain(|(_, reach)| reach.w < 2 * usual.w || is_a_rank(reach.w));
        let (found, all) = (reaches.len(), faces.iter().len());
        if found * 3 < all * 2 {
            return Err(format!("an index was found on only {found} of {all} faces, which is too few to give a figure for the deck").into());
        }
        let (widest, Size { w: strip, .. }) = reaches[0];
        if let Some((_, fourth)) = reaches
            .get(SUITS - 1)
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
