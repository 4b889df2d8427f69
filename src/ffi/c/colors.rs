//! Colours by name, and palettes.

use super::{
    error::Failure,
    pointers::{array, cleared_array, text},
};
use crate::{Color, ffi::common::word_of};
use std::ffi::c_char;

/// One of your own colours, as 0xRRGGBB. A table has "accent", for the cursor, the selection and the zone that a
/// drop would go to; "allowed"; "refused"; "dimmed", which such a card is multiplied by; "shadow"; "slot" and
/// "slot_edge". A game also has "panel", "button" and "text".
#[repr(C)]
pub struct FeltColor {
    pub name: *const c_char,
    pub color: u32,
}

/// # Safety
/// `colors` is null, or points to `count` of them as the header describes.
pub unsafe fn named_colors(
    colors: *const FeltColor,
    count: usize,
) -> Result<Vec<(String, Color)>, Failure> {
    // SAFETY: as promised.
    let read = |one: &FeltColor| {
        Ok((
            unsafe { text(one.name, "a colour's name") }?.into(),
            Color::hex(one.color),
        ))
    };
    // SAFETY: likewise.
    unsafe { array(colors, count, "colors") }?
        .iter()
        .map(read)
        .collect()
}

/// Fills the caller's palette with `fitted`, and then with black.
///
/// # Safety
/// `colors` is null, or has room for `count`.
pub unsafe fn write_palette(
    fitted: &[Color],
    colors: *mut u32,
    count: usize,
) -> Result<(), Failure> {
    // SAFETY: as promised.
    for (word, &color) in unsafe { cleared_array(colors, count, "colors") }?
        .iter_mut()
        .zip(fitted)
    {
        *word = word_of(color);
    }
    Ok(())
}
