//! Tests of `gfx`.

pub mod art_files;
mod art_formats;
pub mod art_packs;
pub mod aseprite;
pub mod canvas;
pub mod framebuffers;
mod svg;
