//! Tests of `gfx`.

pub mod art_files;
pub mod art_packs;
pub mod canvas;
pub mod framebuffers;
