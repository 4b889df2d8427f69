//! Making an atlas from users' files, within the limits on count and memory.

use super::{Atlas, Sprite};
use crate::{LoadError, Rect};

/// How much art there is so far.
#[derive(Default)]
pub(crate) struct Tally {
    sprites: usize,
    pixels: usize,
}

impl Tally {
    pub const MAX_SPRITES: usize = 50_000;
    const MAX_PIXELS: usize = 1 << 28;

    /// Counts `sprites` more, which have `pixels` in all.
    pub fn add(&mut self, sprites: usize, pixels: usize) -> Result<(), LoadError> {
        self.sprites += sprites;
        self.pixels += pixels;
        if self.sprites > Self::MAX_SPRITES || self.pixels > Self::MAX_PIXELS {
            return Err(LoadError::too_large(format!(
                "too much art; the limit is {} sprites and {} pixels",
                Self::MAX_SPRITES,
                Self::MAX_PIXELS
            )));
        }
        Ok(())
    }
}

/// Collects sprites that are cut from sheets.
#[derive(Default)]
pub(crate) struct Cutter {
    pub atlas: Atlas,
    tally: Tally,
}

impl Cutter {
    pub fn add(&mut self, name: &str, sprite: Sprite) -> Result<(), LoadError> {
        self.tally.add(1, sprite.size().area())?;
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
