//! Palette files.

use crate::{Color, LoadError, Rect, Sprite, gfx::Palette, load};
use std::{collections::HashSet, path::Path};

impl Palette {
    /// Reads a GIMP `.gpl`, a JASC `.pal`, a `.hex` list or a PNG, telling which by its contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        load::check_length(bytes, super::MAX_TEXT)?;
        let colors = if bytes.starts_with(b"\x89PNG") {
            let (picture, mut seen) = (Sprite::from_png(bytes)?, HashSet::new());
            let opaque = Rect::from(picture.size())
                .points()
                .map(|at| picture.get(at))
                .filter(|color| color.a > 0);
            opaque
                .filter(|color| seen.insert(color.with_alpha(255)))
                .take(Self::MAX_COLORS + 1)
                .collect()
        } else {
            from_text(&load::decode_text(bytes)?)?
        };
        match colors.len() {
            0 => Err(LoadError::invalid("there are no colours in it")),
            _ => Self::new(colors).ok_or_else(|| {
                LoadError::too_large(format!(
                    "more than the limit of {} colours",
                    Self::MAX_COLORS
                ))
            }),
        }
    }

    /// Reads a palette file of up to 16 MiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load::from_file(path.as_ref(), super::MAX_TEXT, Self::from_bytes)
    }
}

fn from_text(text: &str) -> Result<Vec<Color>, LoadError> {
    let lines: Vec<(&str, usize)> = text
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty())
        .collect();
    let each = |lines: &[(&str, usize)], expected: &str, read: &dyn Fn(&str) -> Option<Color>| {
        let is_note = |line: &str| {
            line.starts_with(';')
                || line.strip_prefix('#').is_some_and(|rest| {
                    rest.len() < 3 || !rest.bytes().all(|b| b.is_ascii_hexdigit())
                })
                || line.starts_with("//")
                || line
                    .split(' ')
                    .next()
                    .is_some_and(|word| word.ends_with(':'))
        };
        let color = |&(line, number): &(&str, usize)| match read(line) {
            None if is_note(line) => None,
            found => Some(found.ok_or_else(|| {
                LoadError::invalid(format!("`{}` is not {expected}", load::excerpt(line)))
                    .on_line(number)
            })),
        };
        lines
            .iter()
            .filter_map(color)
            .collect::<Result<Vec<Color>, _>>()
    };
    let levels = |line: &str| {
        let mut levels = line
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok());
        Some(Color::rgb(
            levels.next()??,
            levels.next()??,
            levels.next()??,
        ))
    };
    const LEVELS: &str = "three numbers from 0 to 255";
    match lines[..] {
        [(first, _), ref rest @ ..] if first.eq_ignore_ascii_case("GIMP Palette") => {
            each(rest, LEVELS, &levels)
        }
        [(first, _), _, (count, line), ref rest @ ..] if first.eq_ignore_ascii_case("JASC-PAL") => {
            let colors = each(rest, LEVELS, &levels)?;
            let wrong = format!(
                "it declares {} colours but has {}",
                load::excerpt(count),
                colors.len()
            );
            if count.parse() == Ok(colors.len()) {
                Ok(colors)
            } else {
                Err(LoadError::invalid(wrong).on_line(line))
            }
        }
        _ => each(&lines, "a colour such as ff8800", &|line| {
            let word = line
                .split([' ', '\t', ','])
                .next()?
                .trim_start_matches("0x");
            // Paint.NET writes alpha first.
            Color::from_hex(word)
                .or_else(|| Color::from_hex(word.get(2..).filter(|_| word.len() == 8)?))
        }),
    }
}
