//! Palette files.

use crate::{
    Color, LoadError, Rect,
    gfx::{Palette, formats},
    load,
};
use std::{collections::HashSet, path::Path};

const FORMATS: &str = "a palette is a GIMP .gpl, a JASC or raw .pal, an .act, a .hex list or a PNG";

impl Palette {
    /// Reads a GIMP `.gpl`, a JASC `.pal`, a `.hex` list or a PNG, telling which by its contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        load::check_length(bytes, super::MAX_TEXT)?;
        let colors = if bytes.starts_with(b"\x89PNG") {
            let (picture, mut seen) = (formats::decode(bytes)?, HashSet::new());
            let opaque = Rect::from(picture.size())
                .points()
                .map(|at| picture.get(at))
                .filter(|color| color.a > 0);
            opaque
                .filter(|color| seen.insert(color.with_alpha(255)))
                .take(Self::MAX_COLORS + 1)
                .collect()
        } else {
            let binary = |_| LoadError::invalid(format!("it is neither text nor a PNG; {FORMATS}"));
            from_text(&load::decode_text(bytes).map_err(binary)?)?
        };
        Self::of_file(colors)
    }

    fn of_file(colors: Vec<Color>) -> Result<Self, LoadError> {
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

    /// Reads a palette file of up to 16 MiB. One that ends in `.pal` or `.act` may also be raw: a
    /// byte each of red, green and blue for up to 256 colours.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let may_be_raw = ["pal", "act"].contains(&formats::ending(path).as_str());
        load::from_file(path, super::MAX_TEXT, |bytes| {
            Self::from_bytes(bytes).or_else(|error| match from_raw(bytes).filter(|_| may_be_raw) {
                Some(colors) => Self::of_file(colors),
                None => Err(error),
            })
        })
    }
}

fn from_raw(bytes: &[u8]) -> Option<Vec<Color>> {
    const FULL: usize = 3 * 256;
    let is_text = bytes
        .iter()
        .all(|b| b.is_ascii_graphic() || b.is_ascii_whitespace());
    let is_other = [&b"RIFF"[..], b"\x89PNG", b"\xef\xbb\xbf", b"JASC"]
        .iter()
        .any(|start| bytes.starts_with(start));
    // Photoshop adds how many of the colours are used.
    let used = match *bytes.get(FULL..).unwrap_or_default() {
        [] => bytes.len(),
        [high, low, _, _] => 3 * usize::from(u16::from_be_bytes([high, low])),
        _ => return None,
    };
    let (triples, []) = bytes.get(..used)?.as_chunks::<3>() else {
        return None;
    };
    // VGA had six bits for each.
    let is_vga = bytes.len() == FULL && bytes.iter().all(|&level| level < 64);
    let level = |level: u8| {
        if is_vga {
            level << 2 | level >> 4
        } else {
            level
        }
    };
    let colors = triples
        .iter()
        .map(|&[r, g, b]| Color::rgb(level(r), level(g), level(b)));
    (!is_text && !is_other).then(|| colors.collect())
}

/// The digits at the start of a line of a `.hex` list.
fn digits(line: &str) -> &str {
    let word = line.split([' ', '\t', ',']).next().unwrap_or(line);
    word.trim_start_matches("0x").trim_start_matches('#')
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
        _ => {
            // Paint.NET writes alpha first and the web writes it last. Most colours are opaque.
            let long = || {
                lines
                    .iter()
                    .map(|(line, _)| digits(line).to_lowercase())
                    .filter(|word| word.len() == 8)
            };
            let is_alpha_last = long().filter(|word| word.ends_with("ff")).count()
                > long().filter(|word| word.starts_with("ff")).count();
            each(
                &lines,
                "a colour such as ff8800",
                &|line| match digits(line) {
                    word if word.len() != 8 => Color::from_hex(word),
                    word if is_alpha_last => Color::from_hex(word.get(..6)?),
                    word => Color::from_hex(word.get(2..)?),
                },
            )
        }
    }
}
