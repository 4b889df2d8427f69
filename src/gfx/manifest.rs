//! The art manifest: a TOML file that names the sprites in PNG sheets.

use super::{Atlas, Grid, Sprite};
use crate::{
    LoadError, Rect, Size,
    load::{self, Entries, LineIndex},
};
use serde::Deserialize;
use toml::Spanned;

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct Manifest {
    #[serde(rename = "version")]
    _version: Option<u16>,
    sheet: Vec<Sheet>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[sheet]] table")]
struct Sheet {
    image: Spanned<String>,
    cell: Option<Spanned<Vec<i32>>>,
    #[serde(default)]
    gap: u16,
    #[serde(default)]
    margin: u16,
    names: Option<Vec<Spanned<String>>>,
    #[serde(default)]
    sprites: Entries<Spanned<Vec<i32>>>,
}

/// A sprite that a sheet declares.
struct Cell {
    name: String,
    rect: Rect,
    line: usize,
}

/// Collects sprites cut from sheets, holding them to the limits on count and memory.
#[derive(Default)]
pub(crate) struct Cutter {
    pub atlas: Atlas,
    pixels: usize,
}

impl Cutter {
    pub const MAX_SPRITES: usize = 50_000;
    pub const MAX_PIXELS: usize = 1 << 28;

    pub fn add(&mut self, name: &str, sprite: Sprite) -> Result<(), LoadError> {
        self.pixels += sprite.size().area();
        if self.pixels > Self::MAX_PIXELS || self.atlas.iter().len() == Self::MAX_SPRITES {
            return Err(Self::too_much());
        }
        if self.atlas.get(name).is_some() {
            return Err(LoadError::invalid(format!(
                "two sprites are named `{name}`"
            )));
        }
        self.atlas.insert(name, sprite);
        Ok(())
    }

    pub fn too_much() -> LoadError {
        LoadError::too_large(format!(
            "too much art; the limit is {} sprites and {} pixels",
            Self::MAX_SPRITES,
            Self::MAX_PIXELS
        ))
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
        let lines = LineIndex::new(manifest);
        let mut cutter = Cutter::default();
        for sheet in load::from_toml::<Manifest>(manifest, VERSION)?.sheet {
            let picture = image(sheet.image.get_ref())
                .map_err(|error| error.on_line(lines.line_at(sheet.image.span().start)))?;
            for Cell { name, rect, line } in sheet.cells(picture.size(), &lines)? {
                let added =
                    Cutter::cut(&picture, &name, rect).and_then(|sprite| cutter.add(&name, sprite));
                added.map_err(|error| error.on_line(line))?;
            }
        }
        Ok(cutter.atlas)
    }
}

impl Sheet {
    /// The sprites in a picture of `size`: the free rectangles, and then the cells of the grid.
    fn cells(&self, size: Size, lines: &LineIndex) -> Result<Vec<Cell>, LoadError> {
        let mut cells = Vec::new();
        for (name, numbers) in &self.sprites.0 {
            let line = lines.line_at(numbers.span().start);
            let malformed = || {
                LoadError::invalid("a sprite is given as name = [x, y, width, height]")
                    .on_line(line)
            };
            let &[x, y, w, h] = &numbers.get_ref()[..] else {
                return Err(malformed());
            };
            if name.is_empty() {
                return Err(malformed());
            }
            let (name, rect) = (name.clone(), Rect::new(x, y, w, h));
            cells.push(Cell { name, rect, line });
        }
        let cell_size = self.cell_size(lines)?.unwrap_or(size);
        let grid = Grid::within(size, cell_size, self.gap.into(), self.margin.into());
        let cell = |name: String, index: i32, offset: usize| Cell {
            name,
            rect: grid.rect(index),
            line: lines.line_at(offset),
        };
        if let Some(names) = &self.names {
            for (name, index) in names.iter().zip(0..) {
                if !name.get_ref().is_empty() {
                    cells.push(cell(name.get_ref().clone(), index, name.span().start));
                }
            }
        } else if cells.is_empty() {
            let file = self.image.get_ref().as_str();
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            let count = (grid.columns * grid.rows).min(Cutter::MAX_SPRITES as i32 + 1);
            for index in 0..count {
                let name = match count {
                    1 => stem.to_owned(),
                    _ => format!("{stem}-{index}"),
                };
                cells.push(cell(name, index, self.image.span().start));
            }
        }
        Ok(cells)
    }

    fn cell_size(&self, lines: &LineIndex) -> Result<Option<Size>, LoadError> {
        let Some(cell) = &self.cell else {
            return Ok(None);
        };
        match cell.get_ref()[..] {
            [w @ 1..=0xffff, h @ 1..=0xffff] => Ok(Some(Size::new(w, h))),
            _ => Err(LoadError::invalid(
                "`cell` must be a width and a height, each from 1 to 65535",
            )
            .on_line(lines.line_at(cell.span().start))),
        }
    }
}
