//! The art manifest: a TOML file that names the sprites in PNG sheets.

use super::{Atlas, Sprite};
use crate::{
    LoadError, Rect,
    load::{Document, Node},
};

const VERSION: u32 = 1;

/// Collects sprites cut from sheets, holding them to the limits on count and memory.
#[derive(Default)]
pub(crate) struct Cutter {
    pub atlas: Atlas,
    pixels: usize,
}

impl Cutter {
    const MAX_SPRITES: usize = 50_000;
    const MAX_PIXELS: usize = 1 << 28;

    pub fn add(&mut self, name: &str, sprite: Sprite) -> Result<(), LoadError> {
        self.pixels += sprite.size().area();
        if self.pixels > Self::MAX_PIXELS || self.atlas.iter().len() == Self::MAX_SPRITES {
            let limit = format!(
                "{} sprites and {} pixels",
                Self::MAX_SPRITES,
                Self::MAX_PIXELS
            );
            return Err(LoadError::too_large(format!(
                "too much art; the limit is {limit}"
            )));
        }
        if self.atlas.get(name).is_some() {
            return Err(LoadError::invalid(format!(
                "two sprites are named `{name}`"
            )));
        }
        self.atlas.insert(name, sprite);
        Ok(())
    }

    pub fn cut(sheet: &Sprite, name: &str, rect: Rect) -> Result<Sprite, LoadError> {
        let size = sheet.size();
        if rect.is_empty() || rect.intersection(size.into()) != rect {
            let place = format!("{} at {},{}", rect.size(), rect.x, rect.y);
            return Err(LoadError::invalid(format!(
                "`{name}` ({place}) does not lie within the {size} image"
            )));
        }
        Ok(if rect.size() == size {
            sheet.clone()
        } else {
            sheet.cropped(rect)
        })
    }
}

impl Atlas {
    /// Builds an atlas from a manifest's text, calling `image` for each sheet that it names. This
    /// suits art that is embedded with `include_bytes!`. The format is in `docs/art.md`.
    pub fn from_manifest(
        manifest: &str,
        mut image: impl FnMut(&str) -> Result<Sprite, LoadError>,
    ) -> Result<Self, LoadError> {
        let document = Document::parse(manifest, VERSION)?;
        let mut cutter = Cutter::default();
        for sheet in document
            .root()
            .only(&["version", "sheet"])?
            .require("sheet")?
            .items()?
        {
            sheet.only(&["image", "cell", "gap", "margin", "names", "sprites"])?;
            let file = sheet.require("image")?;
            let picture = image(file.string()?).map_err(|error| error.on_line(file.line()))?;
            for (name, rect, node) in cells(sheet, file.string()?, &picture)? {
                let added =
                    Cutter::cut(&picture, &name, rect).and_then(|sprite| cutter.add(&name, sprite));
                added.map_err(|error| error.on_line(node.line()))?;
            }
        }
        Ok(cutter.atlas)
    }
}

/// Each sprite's name and rectangle, and the value that declared it.
fn cells<'a>(
    sheet: Node<'a>,
    file: &str,
    picture: &Sprite,
) -> Result<Vec<(String, Rect, Node<'a>)>, LoadError> {
    let mut cells = Vec::new();
    if let Some(sprites) = sheet.get("sprites") {
        for sprite in sprites.entries()? {
            let [x, y, w, h] = sprite.integers()?;
            cells.push((sprite.key.to_owned(), Rect::new(x, y, w, h), sprite));
        }
    }
    let spacing = |key| {
        sheet
            .get(key)
            .map_or(Ok(0), Node::integer::<u16>)
            .map(i32::from)
    };
    let (gap, margin, size) = (spacing("gap")?, spacing("margin")?, picture.size());
    let [w, h] = match sheet.get("cell") {
        Some(cell) => cell.integers::<u16, 2>()?.map(i32::from),
        None => [size.w, size.h],
    };
    if w == 0 || h == 0 {
        return Err(sheet.error("`cell` must be at least 1 by 1"));
    }
    let fit = |length: i32, cell: i32| ((length - margin + gap) / (cell + gap)).max(1);
    let (columns, rows) = (fit(size.w, w), fit(size.h, h));
    let cell = |i: i32| {
        Rect::new(
            margin + i % columns * (w + gap),
            (i / columns).saturating_mul(h + gap).saturating_add(margin),
            w,
            h,
        )
    };
    match sheet.get("names") {
        Some(names) => {
            for (name, i) in names.items()?.zip(0..) {
                cells.push((name.string()?.to_owned(), cell(i), name));
            }
            cells.retain(|(name, ..)| !name.is_empty());
        }
        None if cells.is_empty() => {
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            let count = (columns * rows).min(Cutter::MAX_SPRITES as i32 + 1);
            let name = |i: i32| {
                if count == 1 {
                    stem.to_owned()
                } else {
                    format!("{stem}-{i}")
                }
            };
            cells.extend((0..count).map(|i| (name(i), cell(i), sheet)));
        }
        None => {}
    }
    Ok(cells)
}
