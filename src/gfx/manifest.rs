//! The art manifest: a TOML file that names the sprites in PNG sheets.

use super::{
    Atlas, Grid, Sprite,
    cutter::{Cutter, Tally},
};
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
            let picture = match sheet.image.get_ref().as_str() {
                "" => Err(LoadError::invalid(
                    "`image` is empty; give a picture's file",
                )),
                file => image(file),
            };
            let picture =
                picture.map_err(|error| error.on_line(lines.line_at(sheet.image.span().start)))?;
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
        let cell = |name: String, rect: Rect, offset: usize| Cell {
            name,
            rect,
            line: lines.line_at(offset),
        };
        if let Some(names) = &self.names {
            for (name, rect) in grid.named(names, |name| name.get_ref()) {
                cells.push(cell(name.get_ref().clone(), rect, name.span().start));
            }
        } else if cells.is_empty() {
            let file = self.image.get_ref().as_str();
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            let count = (grid.columns * grid.rows).min(Tally::MAX_SPRITES as i32 + 1);
            for index in 0..count {
                let name = match count {
                    1 => stem.to_owned(),
                    _ => format!("{stem}-{index}"),
                };
                cells.push(cell(name, grid.rect(index), self.image.span().start));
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
