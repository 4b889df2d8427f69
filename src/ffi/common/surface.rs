//! Drawing for callers who keep no compositor of their own.

use crate::{gfx::Compositor, prelude::*, text::Align};
use std::cell::Cell;

thread_local! {
    static COMPOSITOR: Cell<Compositor> = Cell::default();
}

/// Lends out this thread's compositor.
pub fn with_compositor<T>(draw: impl FnOnce(&mut Compositor) -> T) -> T {
    let mut compositor = COMPOSITOR.take();
    let result = draw(&mut compositor);
    COMPOSITOR.set(compositor);
    result
}

/// A colour as `0xRRGGBB`.
pub fn word_of(color: Color) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}

/// How a line of text looks.
pub struct Lettering {
    pub color: Color,
    pub is_large: bool,
    pub has_shadow: bool,
    pub align: Align,
}

impl Lettering {
    pub fn style(&self) -> Style<'static> {
        let style = if self.is_large {
            Style::title()
        } else {
            Style::body()
        };
        let style = style.color(self.color).align(self.align);
        if self.has_shadow {
            style.shadow(Color::INK)
        } else {
            style
        }
    }
}
