//! The built-in art, embedded from `sprites/` and decoded on first use.

use crate::{Atlas, Rect, Size, Sprite, gfx::Grid};
use std::sync::LazyLock;

/// A sheet of a built-in manifest, as `sprites/embed.rs` writes it.
struct Sheet {
    png: &'static [u8],
    cell: Option<[i32; 2]>,
    gap: i32,
    margin: i32,
    names: &'static [&'static str],
    sprites: &'static [(&'static str, [i32; 4])],
}

fn atlas_of(sheets: &[Sheet]) -> Atlas {
    let mut atlas = Atlas::new();
    for sheet in sheets {
        let picture = Sprite::from_png(sheet.png).expect("the built-in art is sound");
        for &(name, [x, y, w, h]) in sheet.sprites {
            atlas.insert(name, picture.cropped(Rect::new(x, y, w, h)));
        }
        let cell = sheet.cell.map_or(picture.size(), |[w, h]| Size::new(w, h));
        let grid = Grid::within(picture.size(), cell, sheet.gap, sheet.margin);
        for (&name, rect) in grid.named(sheet.names, |name| name) {
            atlas.insert(name, picture.cropped(rect));
        }
    }
    atlas
}

macro_rules! embedded {
    ($folder:literal) => {{
        static ATLAS: LazyLock<Atlas> =
            LazyLock::new(|| atlas_of(include!(concat!(env!("OUT_DIR"), "/", $folder, ".rs"))));
        &ATLAS
    }};
}

/// The 320x200 felt.
pub fn felt() -> &'static Sprite {
    &ui()["felt"]
}

/// The felt, the frames that theme the UI, and the icons that text can show inline.
pub fn ui() -> &'static Atlas {
    embedded!("ui")
}

/// Last Card's 54 faces and `back`, at 47x73: `red-0` to `blue-9`, `red-skip`, `red-reverse`,
/// `red-draw-two` and so on for yellow, green and blue, `wild` and `wild-four`.
pub fn last_card() -> &'static Atlas {
    embedded!("last-card")
}

/// The cards of Last Card among `pictures`, under the names and at the size of [`last_card`]. They
/// may be named as packs name them: `Red_Draw`, `5G`, `Wild_Draw_Four`, `card-back`.
#[cfg(feature = "uno")]
pub fn as_last_card(pictures: &Atlas) -> Atlas {
    use crate::gfx::{Filter, card_names::CardNames};
    let names = CardNames::last_card();
    let found = names.find_in(pictures);
    let fitted = |name: &str| pictures[name].scaled_as_card(crate::Size::CARD, Filter::Area);
    names
        .needed
        .iter()
        .filter_map(|card| Some((card, fitted(found.get(card.as_str())?))))
        .collect()
}

/// Ten 24x24 portraits in four moods, such as `fox-calm`, and Last Card's props.
pub fn cast() -> &'static Atlas {
    embedded!("cast")
}

/// The [standard deck](crate::standard) and its `back`, at 41x55, so that seven columns fit.
pub fn standard() -> &'static Atlas {
    embedded!("standard")
}

/// The same deck at 35x47, so that eight columns fit. Its index is along the top, for cascades.
pub fn narrow() -> &'static Atlas {
    embedded!("narrow")
}

/// The Frontier set's pictures at 70x70, its energies' icons, a `back`, and a 320x200 `space`.
pub fn frontier() -> &'static Atlas {
    embedded!("frontier")
}
