//! The framebuffer and what is drawn on it. Drawing clips and cannot fail.

mod atlas;
mod batch;
mod blit;
mod block;
mod cache;
mod canvas;
#[cfg(any(feature = "files", feature = "uno"))]
pub(crate) mod card_names;
mod color;
mod cutter;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
pub(crate) mod formats;
mod framebuffer;
mod grid;
mod manifest;
mod palette;
mod path;
mod picture_files;
mod png_io;
mod scale;
mod shapes;
mod sprite;

pub use atlas::Atlas;
pub use blit::Effects;
pub use cache::SpriteCache;
pub use canvas::{BufferSizeError, Canvas};
pub(crate) use canvas::{Tag, TagKind};
pub use color::Color;
#[cfg(all(feature = "script", not(target_family = "wasm")))]
pub(crate) use files::listed;
#[cfg(feature = "files")]
pub use files::{ArtReader, ArtReport, ArtUse, ArtWatcher};
pub use framebuffer::{Compositor, Framebuffer, FramebufferError, PixelFormat};
pub(crate) use grid::Grid;
pub use palette::{Palette, PaletteFilter};
pub use path::{Edges, Path};
pub use scale::Filter;
pub use sprite::Sprite;
