//! libGDX's `.atlas` text, in its older form (`xy`, `size`) and its newer (`bounds`, `offsets`).

use super::sheets::Packed;
use crate::{Atlas, Degrees, LoadError, Point, Rect, Size, Sprite, gfx::cutter::Cutter};

/// A page or a region: a line with its name, and then lines of `key: values`.
struct Entry<'a> {
    line: usize,
    name: &'a str,
    is_page: bool,
    values: Vec<(&'a str, &'a str)>,
}

pub(super) fn read(
    text: &str,
    mut image: impl FnMut(&str) -> Result<Sprite, LoadError>,
) -> Result<Atlas, LoadError> {
    if text.trim_start().starts_with("images {") {
        return Err(LoadError::invalid(
            "this is Defold's atlas, and not libGDX's; give the folder that has its pictures",
        ));
    }
    let (mut page, mut cutter) = (None, Cutter::default());
    for entry in entries(text) {
        let read = match &page {
            Some(page) if !entry.is_page => entry.unpack(page, &mut cutter),
            _ => image(entry.name).map(|picture| page = Some(picture)),
        };
        read.map_err(|error| error.on_line(entry.line))?;
    }
    Ok(cutter.atlas)
}

/// A page comes first, and after each blank line.
fn entries(text: &str) -> Vec<Entry<'_>> {
    let (mut entries, mut is_page) = (Vec::<Entry<'_>>::new(), true);
    for (words, line) in text.lines().map(str::trim).zip(1..) {
        if words.is_empty() {
            is_page = true;
        } else if let Some((key, value)) = words.split_once(':') {
            if let Some(entry) = entries.last_mut() {
                entry.values.push((key.trim(), value.trim()));
            }
        } else {
            entries.push(Entry {
                line,
                name: words,
                is_page: std::mem::take(&mut is_page),
                values: Vec::new(),
            });
        }
    }
    entries
}

impl Entry<'_> {
    fn unpack(&self, page: &Sprite, cutter: &mut Cutter) -> Result<(), LoadError> {
        let Some([x, y, w, h]) = self.four("bounds", ["xy", "size"])? else {
            return Err(LoadError::invalid(format!(
                "`{}` needs `bounds`, or `xy` and `size`",
                self.name
            )));
        };
        // The page holds it turned anticlockwise.
        let turn = match self.value("rotate") {
            None | Some("false" | "0") => 0,
            Some("true" | "90") => -90,
            Some("180") => 180,
            Some("270") => 90,
            Some(_) => return Err(LoadError::invalid("`rotate` must be a quarter turn")),
        };
        // An offset is measured from the bottom.
        let within = self.four("offsets", ["offset", "orig"])?;
        let within = within.map(|[left, bottom, whole_w, whole_h]| {
            let top = whole_h - h - bottom;
            (Point::new(left, top), Size::new(whole_w, whole_h))
        });
        // The packer takes the number off a name such as `hearts_2`.
        let name = match self.numbers("index")? {
            Some([index]) if index >= 0 => format!("{}_{index}", self.name),
            _ => self.name.to_owned(),
        };
        let packed = Packed {
            name: &name,
            rect: Rect::at((x, y), if turn % 180 == 0 { (w, h) } else { (h, w) }),
            turn: Degrees(turn),
            within,
        };
        packed.unpack(page, cutter)
    }

    fn value(&self, key: &str) -> Option<&str> {
        let found = self.values.iter().find(|(other, _)| *other == key);
        found.map(|&(_, value)| value)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>, LoadError> {
        let parse = |value: &str| {
            let numbers = value.split(',').map(|one| one.trim().parse::<i16>().ok());
            let numbers: Vec<i32> = numbers
                .map(|one| one.map(i32::from))
                .collect::<Option<_>>()?;
            numbers.try_into().ok()
        };
        let wrong = || {
            LoadError::invalid(format!(
                "`{key}` of `{}` must be {N} whole numbers",
                self.name
            ))
        };
        let value = self.value(key);
        value
            .map(|value| parse(value).ok_or_else(wrong))
            .transpose()
    }

    /// Four numbers, under the `newer` key or as pairs under the two `older` ones.
    fn four(&self, newer: &str, older: [&str; 2]) -> Result<Option<[i32; 4]>, LoadError> {
        let pairs = self.numbers(older[0])?.zip(self.numbers(older[1])?);
        let joined = pairs.map(|([a, b], [c, d])| [a, b, c, d]);
        Ok(self.numbers(newer)?.or(joined))
    }
}
