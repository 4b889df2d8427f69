//! A font of the caller's own, for a game.

use super::{
    error::{FeltStatus, guard},
    pointers::{Out, array, free},
};
use crate::{
    ffi::common::font_from,
    text::{Font, Typeface},
};

/// A font at one size. A game takes its own copy.
pub struct FeltFont(pub(super) Font);

/// Makes a font of `size` pixels, from 4 to 16, from the bytes of a TrueType or OpenType file. A game's rows
/// are laid out for capitals of 5 to 7 pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_font_decode(
    bytes: *const u8,
    length: usize,
    size: i32,
    font: *mut *mut FeltFont,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (bytes, out) = unsafe { (array(bytes, length, "bytes")?, Out::new(font, "font")?) };
        out.give(FeltFont(font_from(&Typeface::from_bytes(bytes)?, size)?));
        Ok(())
    })
}

/// Frees a font.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_font_free(font: *mut FeltFont) {
    // SAFETY: it is one of our handles, and the caller is done with it.
    unsafe { free(font) }
}
