//! The built-in art, embedded from `sprites/` and decoded on first use.

use crate::{Atlas, LoadError, Sprite};
use std::sync::LazyLock;

macro_rules! embedded {
    ($folder:literal: $($image:literal),+) => {{
        static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
            let manifest = include_str!(concat!("../sprites/", $folder, "/manifest.toml"));
            let atlas = Atlas::from_manifest(manifest, |name| match name {
                $($image => Sprite::from_png(include_bytes!(concat!("../sprites/", $folder, "/", $image))),)+
                _ => Err(LoadError::invalid(format!("`{name}` is not embedded by src/art.rs"))),
            });
            atlas.unwrap_or_else(|error| panic!("sprites/{}/manifest.toml: {error}", $folder))
        });
        &ATLAS
    }};
}

/// The 320x200 felt.
pub fn felt() -> &'static Sprite {
    &ui()["felt"]
}

/// The felt, the frames that theme the UI, and the icons that text can show inline.
pub fn ui() -> &'static Atlas {
    embedded!("ui": "felt.png", "ui.png")
}

/// Last Card's 54 faces and `back`, at 47x73: `red-0` to `blue-9`, `red-skip`, `red-reverse`,
/// `red-draw-two` and so on for yellow, green and blue, `wild` and `wild-four`.
pub fn last_card() -> &'static Atlas {
    embedded!("last-card": "cards.png")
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
    embedded!("cast": "portraits.png", "props.png")
}

/// The [standard deck](crate::standard) and its `back`, at 41x55, so that seven columns fit.
pub fn standard() -> &'static Atlas {
    embedded!("standard": "cards.png")
}

/// The same deck at 35x47, so that eight columns fit. Its index is along the top, for cascades.
pub fn narrow() -> &'static Atlas {
    embedded!("narrow": "cards.png")
}

/// The Frontier set's pictures at 70x70, its energies' icons, a `back`, and a 320x200 `space`.
pub fn frontier() -> &'static Atlas {
    embedded!("frontier": "pictures.png")
}
