//! Aseprite's own files. Each frame is drawn from its visible layers, and named by its tags and slices.

mod frames;
mod survey;

use super::{Contents, Part, Wanted, raster::sprite_of};
use crate::{LoadError, Rect, gfx::cutter::Tally};
use ah_asefile::{AsepriteFile, Slice};
use frames::FrameNames;

/// Reads the file whose name without its ending is `stem`.
pub(super) fn read(
    mut bytes: Vec<u8>,
    stem: &str,
    wanted: Wanted,
    deck: &[String],
) -> Result<Contents, LoadError> {
    let mut notes = survey::prepare(&mut bytes)?;
    let file = AsepriteFile::read(&bytes[..]).map_err(LoadError::invalid)?;
    let is_among_files = wanted == Wanted::PartsAmongFiles;
    let slices = match (wanted, file.slices()) {
        (Wanted::One | Wanted::Sheets, _) => &[],
        // A lone slice marks a pivot or a hit box, unless it has a name and the file is all the art.
        (_, [only]) if is_among_files || only.name.starts_with("Slice ") => &[],
        (_, slices) => slices,
    };
    let mut names = FrameNames::new(&file, stem, deck);
    if is_among_files {
        names.drop_tags_over_all();
    }
    let frames = match wanted {
        Wanted::One => 1,
        _ => file.num_frames(),
    };
    check_total(&file, frames, slices)?;
    let mut parts = Vec::new();
    for frame in 0..frames {
        let sprite = sprite_of(&file.frame(frame).image())?;
        let labels = names.labels_of(frame);
        for slice in slices {
            let rect = slice_on(slice, frame).intersection(sprite.size().into());
            parts.push(Part {
                labels: [&labels[..], std::slice::from_ref(&slice.name)].concat(),
                sprite: sprite.cropped(rect),
            });
        }
        if slices.is_empty() {
            parts.push(Part { labels, sprite });
        }
    }
    parts.retain(|part| wanted == Wanted::One || !part.sprite.content().is_empty());
    notes.extend(names.guesses.into_iter().map(String::from));
    Ok(Contents { parts, notes })
}

/// Refuses more pictures than an atlas may hold, before any is drawn.
fn check_total(file: &AsepriteFile, frames: u32, slices: &[Slice]) -> Result<(), LoadError> {
    let canvas = Rect::new(0, 0, file.width() as i32, file.height() as i32);
    let mut tally = Tally::default();
    for frame in 0..frames {
        let sliced = slices.iter().map(|slice| slice_on(slice, frame));
        let sliced = sliced.map(|rect| rect.intersection(canvas).size().area());
        tally.add(slices.len().max(1), canvas.size().area().max(sliced.sum()))?;
    }
    Ok(())
}

/// Where `slice` is on `frame`. Each of its keys holds until the next, and an empty one hides it.
fn slice_on(slice: &Slice, frame: u32) -> Rect {
    let key = slice.keys.iter().rfind(|key| key.from_frame <= frame);
    let side = |length: u32| length.min(u16::MAX.into()) as i32;
    key.map_or(Rect::default(), |key| {
        Rect::at(key.origin, (side(key.size.0), side(key.size.1)))
    })
}
