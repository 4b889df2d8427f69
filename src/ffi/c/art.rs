//! Pictures by name.

use super::{
    colors::write_palette,
    error::{Failure, FeltStatus, guard},
    pointers::{Out, array, free, shared, text, unlock},
    surface::{FeltSurface, on_surface},
};
use crate::{
    Atlas, Canvas, Sprite,
    ffi::common::{Mistake, built_in_art, palette_for, point, sprite_in},
    gfx::{Compositor, Framebuffer},
    table::Colors,
};
use std::{cell::RefCell, ffi::c_char};

/// Pictures by name. A table or a game takes its own copy, so art may be freed straight after.
pub struct FeltArt(pub(super) RefCell<Atlas>);

/// Makes art from a built-in set, or with NULL, empty art.
///
///   "last-card"  47x73: "red-0" to "blue-9", "red-skip", "red-reverse", "red-draw-two", "wild",
///                "wild-four" and "back"
///   "standard"   41x55: "clubs-2" to "spades-ace", "hearts-queen", "joker-red" and "back"
///   "narrow"     the same at 35x47
///   "cast"       24x24 portraits, such as "fox-calm"
///   "ui"         "felt" at 320x200, frames and icons
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_art_new(
    built_in: *const c_char,
    art: *mut *mut FeltArt,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let out = unsafe { Out::new(art, "art") }?;
        let atlas = if built_in.is_null() {
            Atlas::new()
        } else {
            // SAFETY: likewise.
            built_in_art(unsafe { text(built_in, "built_in") }?)?
        };
        out.give(FeltArt(atlas.into()));
        Ok(())
    })
}

/// Reads art from a folder of pictures, a manifest, a sheet's JSON or XML, or one picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_art_load(path: *const c_char, art: *mut *mut FeltArt) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (path, out) = unsafe { (text(path, "path")?, Out::new(art, "art")?) };
        out.give(FeltArt(Atlas::load(path)?.into()));
        Ok(())
    })
}

/// Adds a picture, or replaces the one of that name. `rgba` has straight alpha, and is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_art_add(
    art: *mut FeltArt,
    name: *const c_char,
    rgba: *const u8,
    length: usize,
    width: i32,
    height: i32,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (art, name, rgba) = unsafe {
            (
                shared(art, "art")?,
                text(name, "name")?,
                array(rgba, length, "rgba")?,
            )
        };
        let sides = 1..=Canvas::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(Failure::invalid(format!(
                "a picture cannot be {width}x{height}"
            )));
        }
        let needed = width as usize * height as usize * 4;
        let sprite = Sprite::from_rgba(&rgba[..needed.min(length)], (width, height));
        let sprite = sprite.map_err(|error| Mistake::ShortBuffer(error.to_string()))?;
        unlock(&art.0)?.insert(name, sprite);
        Ok(())
    })
}

/// Fills `colors` with `count` colours, as 0xRRGGBB, that suit a table with this art: for the part
/// of your palette that you keep for the cards. 64 are enough for the built-in decks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_art_palette(
    art: *const FeltArt,
    colors: *mut u32,
    count: usize,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let art = unlock(&unsafe { shared(art, "art") }?.0)?;
        let fitted = palette_for(
            art.iter().map(|(_, sprite)| sprite),
            Colors::default(),
            count,
        );
        // SAFETY: likewise.
        unsafe { write_palette(&fitted, colors, count) }
    })
}

/// Draws one picture with its top left corner at (x, y).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_art_draw(
    art: *const FeltArt,
    name: *const c_char,
    surface: *const FeltSurface,
    x: i32,
    y: i32,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (art, name) = unsafe { (shared(art, "art")?, text(name, "name")?) };
        let sprite = sprite_in(&*unlock(&art.0)?, name)?.clone();
        let draw = |compositor: &mut Compositor, target: &mut Framebuffer<'_>| {
            compositor.draw(target, |canvas| canvas.draw(&sprite, point(x, y)));
        };
        // SAFETY: likewise.
        unsafe { on_surface(surface, draw) }
    })
}

/// Frees art. Like every function that frees, it ignores NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_art_free(art: *mut FeltArt) {
    // SAFETY: it is one of our handles, and the caller is done with it.
    unsafe { free(art) }
}
