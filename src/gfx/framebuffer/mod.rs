//! Drawing over a picture that is not RGBA: palette indices, BGRA or RGB565, with any row stride.

mod compositor;
mod indexed;
mod target;

pub use compositor::Compositor;
pub use target::{Framebuffer, FramebufferError, PixelFormat};
