//! SVG: one drawing, or a sheet whose elements are named after cards. It reads no other file.

mod colors;
mod cost;
mod resources;
mod sheet;
mod xml;

use super::{Contents, Part, Wanted};
use crate::{
    LoadError, Size, Sprite,
    gfx::{picture_files::MAX_FILE, png_io::check_size},
    load,
};
use cost::Budget;
use flate2::read::GzDecoder;
use resvg::{
    tiny_skia::{Pixmap, PixmapMut, Transform},
    usvg::Tree,
};

/// The longer side of a drawing that is one of many, if it is larger. That is over three screens.
const LARGEST_OF_MANY: f32 = 640.0;
/// A drawing that is smaller than this is measured in inches or the like, and not in pixels.
const SMALLEST: f32 = 8.0;

pub(super) fn read(bytes: &[u8], wanted: Wanted) -> Result<Contents, LoadError> {
    let text = match bytes {
        [0x1f, 0x8b, ..] => {
            load::decode_text(&load::read_limited(GzDecoder::new(bytes), MAX_FILE)?)
        }
        _ => load::decode_text(bytes),
    }?;
    let mut contents = Contents::default();
    let text = colors::with_plain_colors(&text, &mut contents.notes);
    let document = xml::parse(&text)?;
    match sheet::cards_in(&document) {
        Some(cards) if matches!(wanted, Wanted::Parts | Wanted::PartsAmongFiles) => {
            let text = sheet::with_definitions_shown(&document, &cards);
            let tree = resources::parse(&xml::parse(&text)?, &mut contents.notes)?;
            contents.parts = sheet::draw_cards(&tree, &cards)?;
        }
        _ => {
            let tree = resources::parse(&document, &mut contents.notes)?;
            let (labels, sprite) = (Vec::new(), draw_whole(&tree, wanted)?);
            contents.parts.push(Part { labels, sprite });
        }
    }
    Ok(contents)
}

fn draw_whole(tree: &Tree, wanted: Wanted) -> Result<Sprite, LoadError> {
    let (w, h) = (tree.size().width(), tree.size().height());
    let is_rescaled =
        w.max(h) < SMALLEST || (wanted == Wanted::PartsAmongFiles && w.max(h) > LARGEST_OF_MANY);
    let scale = if is_rescaled {
        LARGEST_OF_MANY / w.max(h)
    } else {
        1.0
    };
    let side = |length: f32| (length * scale).round().max(1.0);
    let size = Size::new(side(w) as i32, side(h) as i32);
    let transform = Transform::from_scale(side(w) / w, side(h) / h);
    check_size(size.w as u32, size.h as u32)?;
    Budget::default().spend_on_group(tree.root(), transform, size)?;
    paint(size, |pixmap| resvg::render(tree, transform, pixmap))
}

fn paint(size: Size, draw: impl FnOnce(&mut PixmapMut<'_>)) -> Result<Sprite, LoadError> {
    let mut pixmap = Pixmap::new(size.w as u32, size.h as u32)
        .ok_or_else(|| LoadError::invalid("the drawing has no size"))?;
    draw(&mut pixmap.as_mut());
    // Both keep their colours multiplied by alpha.
    let (pixels, _) = pixmap.data().as_chunks();
    Ok(Sprite::from_pixels(size, pixels.to_vec()))
}
