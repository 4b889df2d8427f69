//! Pictures, fonts and sounds.

use super::Mistake;
use crate::{
    gfx::{Edges, Palette},
    prelude::*,
    printable,
    sound::Mixer,
    table::Colors,
    text::{Font, Typeface},
};

pub fn built_in_art(name: &str) -> Result<Atlas, Mistake> {
    let atlas = match name {
        "last-card" => art::last_card(),
        "standard" => art::standard(),
        "narrow" => art::narrow(),
        "cast" => art::cast(),
        "ui" => art::ui(),
        _ => {
            let known = "last-card, standard, narrow, cast and ui";
            return Err(Mistake::unknown("built-in art", name, known));
        }
    };
    Ok(atlas.clone())
}

pub fn sprite_in<'a>(atlas: &'a Atlas, name: &str) -> Result<&'a Sprite, Mistake> {
    let missing = || Mistake::NotFound(format!("the art has no picture `{}`", printable(name)));
    atlas.get(name).ok_or_else(missing)
}

/// At most `count` colours for a table with these `pictures`, bright and dimmed, and these marks.
pub fn palette_for<'a>(
    pictures: impl Iterator<Item = &'a Sprite>,
    marks: Colors,
    count: usize,
) -> Vec<Color> {
    let stripes = [marks.accent, marks.allowed, marks.refused, Color::INK];
    let swatch = Sprite::from_fn((4, 256), |at| stripes[at.x as usize]);
    let pictures = Vec::from_iter(pictures.cloned().chain([swatch]));
    let palette = Palette::fitted(&pictures, &[marks.dimmed], count);
    palette.map_or(Vec::new(), |palette| palette.colors().to_vec())
}

/// A font of `size` pixels. A game's rows have no room for a large one.
pub fn font_from(typeface: &Typeface, size: i32) -> Result<Font, Mistake> {
    if !(4..=16).contains(&size) {
        return Err(Mistake::Invalid(format!(
            "a font's size is from 4 to 16, not {size}"
        )));
    }
    Ok(typeface.at(size, Edges::Crisp))
}

pub fn stock_sound(name: &str) -> Result<Sound, Mistake> {
    Ok(match name {
        "deal" => Sound::deal(),
        "play" => Sound::play(),
        "draw" => Sound::draw(),
        "shuffle" => Sound::shuffle(),
        "call" => Sound::call(),
        "win" => Sound::win(),
        "lose" => Sound::lose(),
        "refuse" => Sound::refuse(),
        "coin" => Sound::coin(),
        "tick" => Sound::tick(),
        "lounge" => Sound::lounge(),
        _ => {
            let known = "deal, play, draw, shuffle, call, win, lose, refuse, coin, tick and lounge";
            return Err(Mistake::unknown("sound", name, known));
        }
    })
}

pub fn mixer_at(rate: u32) -> Result<Mixer, Mistake> {
    if !Sound::RATES.contains(&rate) {
        let (least, most) = Sound::RATES.into_inner();
        let cause = format!("a rate is from {least} to {most}, not {rate}");
        return Err(Mistake::Invalid(cause));
    }
    Ok(Mixer::new(rate))
}
