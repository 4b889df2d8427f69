//! The caller's picture, and text on it.

use super::{
    error::{Failure, FeltStatus, guard},
    pointers::{self, Out, array, array_mut, growable, read},
};
use crate::{
    Color,
    ffi::common::{Lettering, point, with_compositor},
    gfx::{Compositor, Framebuffer, PixelFormat},
    text::Align,
};
use std::ffi::{c_char, c_void};

/// The bytes red, green, blue and alpha. Alpha is premultiplied, or may be unused.
pub const FELT_RGBA: u32 = 0;
/// The bytes blue, green, red and alpha: 0xAARRGGBB on a little-endian machine.
pub const FELT_BGRA: u32 = 1;
/// A uint16_t with five bits of red, six of green and five of blue.
pub const FELT_RGB565: u32 = 2;
/// A byte that is a place in a palette.
pub const FELT_INDEXED: u32 = 3;

/// Text in the title font.
pub const FELT_TEXT_LARGE: u32 = 1;
/// Text with a shadow.
pub const FELT_TEXT_SHADOW: u32 = 2;
/// Text with its middle at x.
pub const FELT_TEXT_CENTER: u32 = 4;
/// Text that ends at x.
pub const FELT_TEXT_RIGHT: u32 = 8;

/// Your own picture, all of which must have been painted or cleared. Pixels that nothing is drawn on keep
/// their exact value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FeltSurface {
    pub size: usize,
    pub pixels: *mut c_void,
    /// How many bytes there are at `pixels`.
    pub length: usize,
    /// The bytes from one row to the next; 0 if there are none between.
    pub stride: usize,
    pub width: i32,
    pub height: i32,
    /// For FELT_INDEXED, `palette_count` colours as 0xRRGGBB. They may change in any frame.
    pub palette: *const u32,
    pub palette_count: u32,
    /// The places that may be drawn with: `usable_count` from `first_usable`, or with 0, all from there.
    pub first_usable: u32,
    pub usable_count: u32,
    /// FELT_RGBA, FELT_BGRA, FELT_RGB565 or FELT_INDEXED.
    pub format: u32,
}

growable!(FeltSurface, format);

impl FeltSurface {
    fn pixel_format<'a>(&self, palette: &'a [Color]) -> Result<PixelFormat<'a>, Failure> {
        match self.format {
            FELT_RGBA => Ok(PixelFormat::Rgba),
            FELT_BGRA => Ok(PixelFormat::Bgra),
            FELT_RGB565 => Ok(PixelFormat::Rgb565),
            FELT_INDEXED => {
                let end = match self.usable_count {
                    0 => self.palette_count,
                    count => self.first_usable.saturating_add(count),
                };
                let first = u8::try_from(self.first_usable);
                let last = u8::try_from(end.wrapping_sub(1));
                let (Ok(first), Ok(last)) = (first, last) else {
                    return Err(Failure::invalid("the usable places must be from 0 to 255"));
                };
                let usable = first..=last;
                Ok(PixelFormat::Indexed { palette, usable })
            }
            other => Err(Failure::invalid(format!(
                "there is no pixel format {other}"
            ))),
        }
    }
}

/// Checks a surface, and lets `draw` at it.
///
/// # Safety
/// `surface` is null or as the header describes it, and nothing else touches its pixels meanwhile.
pub unsafe fn on_surface(
    surface: *const FeltSurface,
    draw: impl FnOnce(&mut Compositor, &mut Framebuffer<'_>),
) -> Result<(), Failure> {
    // SAFETY: as promised.
    let surface = unsafe { read(surface, "surface") }?;
    let mut palette = Vec::new();
    if surface.format == FELT_INDEXED {
        let count = surface.palette_count as usize;
        if !(1..=256).contains(&count) {
            let cause = format!("a palette has 1 to 256 colours, not {count}");
            return Err(Failure::invalid(cause));
        }
        // SAFETY: as promised. It is copied before the pixels are borrowed, in case they overlap.
        let words = unsafe { array(surface.palette, count, "surface.palette") }?;
        palette = words.iter().map(|&word| Color::hex(word)).collect();
    }
    let format = surface.pixel_format(&palette)?;
    // SAFETY: as promised.
    let bytes = unsafe { array_mut(surface.pixels.cast(), surface.length, "surface.pixels") }?;
    let size = (surface.width, surface.height);
    let mut target = match surface.stride {
        0 => Framebuffer::new(bytes, size, format),
        stride => Framebuffer::with_stride(bytes, size, stride, format),
    }?;
    with_compositor(|compositor| draw(compositor, &mut target));
    Ok(())
}

fn lettering(color: u32, flags: u32) -> Lettering {
    let align = if flags & FELT_TEXT_CENTER != 0 {
        Align::Center
    } else if flags & FELT_TEXT_RIGHT != 0 {
        Align::Right
    } else {
        Align::Left
    };
    Lettering {
        color: Color::hex(color),
        is_large: flags & FELT_TEXT_LARGE != 0,
        has_shadow: flags & FELT_TEXT_SHADOW != 0,
        align,
    }
}

/// Draws a line of text with the top of its capitals at y. `color` is 0xRRGGBB, and `flags` are
/// any of FELT_TEXT_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_text_draw(
    text: *const c_char,
    surface: *const FeltSurface,
    x: i32,
    y: i32,
    color: u32,
    flags: u32,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let text = unsafe { pointers::text(text, "text") }?;
        let style = lettering(color, flags).style();
        let draw = |compositor: &mut Compositor, target: &mut Framebuffer<'_>| {
            compositor.draw(target, |canvas| canvas.text(text, point(x, y), style));
        };
        // SAFETY: likewise.
        unsafe { on_surface(surface, draw) }
    })
}

/// Measures a line of text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_text_width(
    text: *const c_char,
    flags: u32,
    width: *mut i32,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (text, out) = unsafe { (pointers::text(text, "text")?, Out::new(width, "width")?) };
        out.set(lettering(0, flags).style().width(text));
        Ok(())
    })
}
