//! Where a set's colours and pictures come from when it does not say: the reader and the faces
//! must agree on both.

use crate::{Color, gfx::formats};
use std::path::{Path, PathBuf};

/// A colour for a faction that was given none: the one that it is named after, or the next in turn.
pub(super) fn unnamed_color(name: &str, index: usize) -> Color {
    const COLORS: [(&str, Color); 9] = [
        ("blue", Color::BLUE),
        ("red", Color::RED),
        ("green", Color::GREEN),
        ("yellow", Color::YELLOW),
        ("purple", Color::hex(0x8a4fb0)),
        ("orange", Color::hex(0xc8792e)),
        ("white", Color::CREAM),
        ("pink", Color::ROSE),
        ("black", Color::SLATE),
    ];
    COLORS
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(name))
        .unwrap_or(&COLORS[index % COLORS.len()])
        .1
}

/// The file in `folder` that a card's `picture` names, with or without its ending.
pub(super) fn picture_file(folder: &Path, picture: &str) -> Option<PathBuf> {
    let endings = formats::endings().map(|ending| format!("{picture}.{ending}"));
    std::iter::once(picture.to_owned())
        .chain(endings)
        .map(|name| folder.join(name))
        .find(|file| file.is_file())
}
