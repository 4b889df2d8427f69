//! A script's pictures: files in its folder, or pixels that are written out in it.

use super::{
    error::Mistake,
    fields::{Read, Shape, wrong},
    files::Assets,
};
use crate::{Canvas, Color, Rect, Size, Sprite};
use serde_json::Value;

pub(super) const TAN: Color = Color::hex(0xa8683a);
const LARGEST: usize = 64;
/// The colour of each letter.
const LETTERS: [(char, Color); 17] = [
    ('.', Color::CLEAR),
    ('k', Color::INK),
    ('n', Color::NIGHT),
    ('d', Color::DUSK),
    ('s', Color::SLATE),
    ('m', Color::MIST),
    ('c', Color::CREAM),
    ('w', Color::WHITE),
    ('o', Color::GOLD),
    ('y', Color::YELLOW),
    ('r', Color::RED),
    ('p', Color::ROSE),
    ('g', Color::GREEN),
    ('l', Color::LIME),
    ('b', Color::BLUE),
    ('a', Color::SKY),
    ('t', TAN),
];

pub(super) enum Picture {
    /// A file's name, and the place in the script that gives it.
    File {
        name: String,
        place: String,
    },
    Pixels(Sprite),
}

impl Shape for Picture {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match (value.as_str(), value["pixels"].as_str()) {
            (Some(name), _) => Ok(Self::File {
                name: name.into(),
                place: place.into(),
            }),
            (_, Some(rows)) => read_pixels(rows)
                .map(Self::Pixels)
                .map_err(|why| Mistake::at(place, why)),
            _ => wrong(value, place, "a file's name, or felt.pixels \"…\""),
        }
    }
}

impl Picture {
    /// The picture as it is.
    pub fn load(&self, assets: &mut Assets<'_>) -> Read<Sprite> {
        match self {
            Self::File { name, place } => assets.picture(name, place),
            Self::Pixels(sprite) => Ok(sprite.clone()),
        }
    }

    /// The picture for a place of `size`. Pixels are enlarged a whole number of times, on a `ground`.
    pub fn load_for(&self, size: Size, ground: Color, assets: &mut Assets<'_>) -> Read<Sprite> {
        let Self::Pixels(sprite) = self else {
            return self.load(assets);
        };
        let times = (size.w / sprite.size().w)
            .min(size.h / sprite.size().h)
            .max(1);
        let (mut canvas, sprite) = (Canvas::new(size), sprite.enlarged(times));
        canvas.clear(ground);
        canvas.draw(
            &sprite,
            Rect::around(canvas.rect().center(), sprite.size()).corner(),
        );
        Ok(canvas.to_sprite())
    }
}

/// Rows of letters, with spaces or line ends between them.
fn read_pixels(text: &str) -> Result<Sprite, String> {
    let color_of = |letter| match LETTERS.iter().find(|(own, _)| *own == letter) {
        Some(&(_, color)) => Ok(color),
        None => Err(format!(
            "has the letter {letter}, which is no colour. Use {}",
            String::from_iter(LETTERS.map(|(own, _)| own))
        )),
    };
    let read_row = |row: &str| row.chars().map(color_of).collect();
    let rows: Vec<Vec<Color>> = text
        .split_whitespace()
        .map(read_row)
        .collect::<Result<_, _>>()?;
    let width = rows.first().map_or(0, Vec::len);
    if let Some(place) = rows.iter().position(|row| row.len() != width) {
        return Err(format!(
            "has {} pixels in row {}, and {width} in its first",
            rows[place].len(),
            place + 1
        ));
    }
    if !(1..=LARGEST).contains(&width.max(rows.len())) {
        return Err(format!("should be from 1 to {LARGEST} pixels each way"));
    }
    Ok(Sprite::from_fn((width as i32, rows.len() as i32), |at| {
        rows[at.y as usize][at.x as usize]
    }))
}
