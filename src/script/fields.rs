//! Reading what a script has given, with a plain word for whatever is wrong in it.
//!
//! Lua's values come as JSON. An empty table is an empty list, and a card, a pile or a function is an
//! object with one key that begins with `#`.

use super::{error::Mistake, words::suggestion};
use crate::{Color, Point, Rect, Size, load::excerpt, rules::Seat};
use serde_json::{Map, Value};

/// How far from the screen's corner a place may be.
const FARTHEST: i32 = 1000;
const COLORS: [(&str, Color); 16] = [
    ("ink", Color::INK),
    ("night", Color::NIGHT),
    ("dusk", Color::DUSK),
    ("slate", Color::SLATE),
    ("mist", Color::MIST),
    ("cream", Color::CREAM),
    ("white", Color::WHITE),
    ("gold", Color::GOLD),
    ("red", Color::RED),
    ("rose", Color::ROSE),
    ("yellow", Color::YELLOW),
    ("green", Color::GREEN),
    ("lime", Color::LIME),
    ("blue", Color::BLUE),
    ("sky", Color::SKY),
    ("tan", super::pictures::TAN),
];

pub(super) type Read<T> = Result<T, Mistake>;

/// Something that can be read from a script's value, which is at `place` in it.
pub(super) trait Shape: Sized {
    fn read(value: &Value, place: &str) -> Read<Self>;
}

/// Says that `value` should be something else.
pub(super) fn wrong<T>(value: &Value, place: &str, wanted: &str) -> Read<T> {
    let tag = value.as_object().and_then(|map| map.keys().next());
    let given = match (value, tag.map(String::as_str)) {
        (Value::Null, _) => "nil".into(),
        (Value::String(text), _) => format!("\"{}\"", excerpt(text)),
        (Value::Array(items), _) => format!("a list of {}", items.len()),
        (_, Some("#function")) => "a function".into(),
        (_, Some("#key")) => "a card".into(),
        (Value::Object(_), _) => "a table".into(),
        (other, _) => other.to_string(),
    };
    Err(Mistake::at(
        place,
        format_args!("is {given}, but should be {wanted}"),
    ))
}

/// The meaning of whichever of the words in `meanings` `value` is.
pub(super) fn one_of<T: Copy>(value: &Value, place: &str, meanings: &[(&str, T)]) -> Read<T> {
    if let Some(&(_, meaning)) = meanings.iter().find(|(word, _)| value == word) {
        return Ok(meaning);
    }
    let words: Vec<String> = meanings
        .iter()
        .map(|(word, _)| format!("\"{word}\""))
        .collect();
    wrong(value, place, &format!("one of {}", words.join(", ")))
}

/// A table whose fields are taken by name.
pub(super) struct Fields<'a> {
    place: &'a str,
    map: Option<&'a Map<String, Value>>,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    /// The fields of `value`, which should be a table like the `example`.
    pub fn of(value: &'a Value, place: &'a str, example: &str) -> Read<Self> {
        let map = value
            .as_object()
            .filter(|map| !map.keys().any(|key| key.starts_with('#')));
        if map.is_none() && value.as_array().is_none_or(|items| !items.is_empty()) {
            return wrong(
                value,
                place,
                &format!("a table with names in it, such as {example}"),
            );
        }
        Ok(Self {
            place,
            map,
            known: Vec::new(),
        })
    }

    pub fn get<T: Shape>(&mut self, key: &'static str) -> Read<Option<T>> {
        self.known.push(key);
        let value = self.map.and_then(|map| map.get(key));
        value
            .map(|value| T::read(value, &format!("{}.{key}", self.place)))
            .transpose()
    }

    pub fn or_default<T: Shape + Default>(&mut self, key: &'static str) -> Read<T> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    /// A whole number, which must be within `range`.
    pub fn within(
        &mut self,
        key: &'static str,
        range: std::ops::RangeInclusive<i32>,
    ) -> Read<Option<i32>> {
        match self.get::<i32>(key)? {
            Some(number) if !range.contains(&number) => {
                let wanted = format!("from {} to {}", range.start(), range.end());
                wrong(&number.into(), &format!("{}.{key}", self.place), &wanted)
            }
            number => Ok(number),
        }
    }

    /// Refuses any field that has not been asked for, since that is likely to be a slip.
    pub fn finish(&self) -> Read<()> {
        let mut keys = self.map.into_iter().flat_map(Map::keys);
        let Some(key) = keys.find(|key| !self.known.contains(&key.as_str())) else {
            return Ok(());
        };
        let advice = suggestion(key, self.known.iter().copied());
        Err(Mistake::at(
            &format!("{}.{}", self.place, excerpt(key)),
            format_args!("means nothing to felt320{advice}"),
        ))
    }

    /// The value of a field that cannot be left out. Call this after [`finish`](Self::finish).
    pub fn needed<T>(&self, value: Option<T>, example: &str) -> Read<T> {
        value.ok_or_else(|| Mistake::at(self.place, format_args!("needs {example}")))
    }
}

impl Shape for Value {
    fn read(value: &Value, _place: &str) -> Read<Self> {
        Ok(value.clone())
    }
}

/// Nil and false are nothing.
impl<T: Shape> Shape for Option<T> {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match value {
            Value::Null | Value::Bool(false) => Ok(None),
            _ => T::read(value, place).map(Some),
        }
    }
}

impl Shape for bool {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match value {
            Value::Null => Ok(false),
            Value::Bool(truth) => Ok(*truth),
            _ => wrong(value, place, "true or false"),
        }
    }
}

impl Shape for f64 {
    fn read(value: &Value, place: &str) -> Read<Self> {
        value
            .as_f64()
            .map_or_else(|| wrong(value, place, "a number"), Ok)
    }
}

impl Shape for i32 {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match value.as_f64() {
            Some(number) if number.abs() > 1e9 => wrong(value, place, "at most a thousand million"),
            Some(number) if number.fract() == 0.0 => Ok(number as i32),
            Some(_) => wrong(
                value,
                place,
                "a whole number. Divide with //, which rounds down",
            ),
            None => wrong(value, place, "a whole number"),
        }
    }
}

/// A number will do for text.
impl Shape for String {
    fn read(value: &Value, place: &str) -> Read<Self> {
        const LONGEST: usize = 4000;
        match value {
            Value::String(text) if text.len() <= LONGEST => Ok(text.clone()),
            Value::String(_) => Err(Mistake::at(
                place,
                format_args!("is longer than {LONGEST} bytes"),
            )),
            Value::Number(number) => Ok(number.to_string().trim_end_matches(".0").into()),
            _ => wrong(value, place, "text in quotes"),
        }
    }
}

impl<T: Shape> Shape for Vec<T> {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let Some(items) = value.as_array() else {
            return wrong(value, place, "a list with no gaps, between { and }");
        };
        let item = |(item, number): (&Value, usize)| T::read(item, &format!("{place}[{number}]"));
        items.iter().zip(1..).map(item).collect()
    }
}

/// One thing alone, or a list of them.
pub(super) struct OneOrMore<T>(pub Vec<T>);

impl<T: Shape> Shape for OneOrMore<T> {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match value {
            Value::Null | Value::Bool(false) => Ok(Self(Vec::new())),
            Value::Array(_) => Vec::read(value, place).map(Self),
            _ => Ok(Self(vec![T::read(value, place)?])),
        }
    }
}

/// A table whose keys are the script's own words, in their order by the alphabet.
pub(super) struct Named<T>(pub Vec<(String, T)>);

impl<T: Shape> Shape for Named<T> {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let entries = Fields::of(value, place, "{ name = … }")?
            .map
            .into_iter()
            .flatten();
        let entry = |(key, value): (&String, &Value)| {
            Ok((key.clone(), T::read(value, &format!("{place}.{key}"))?))
        };
        entries.map(entry).collect::<Read<_>>().map(Self)
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl Shape for Seat {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match i32::read(value, place) {
            Ok(number @ 1..=10) => Ok(Self(number as u8 - 1)),
            _ => wrong(value, place, "a seat's number, from 1"),
        }
    }
}

fn figures<const N: usize>(value: &Value, place: &str, wanted: &str) -> Read<[i32; N]> {
    let figure = |item: &Value| {
        item.as_f64()
            .map(|number| (number.floor() as i32).clamp(-FARTHEST, FARTHEST))
    };
    let figures = value
        .as_array()
        .and_then(|items| items.iter().map(figure).collect::<Option<Vec<_>>>());
    figures
        .and_then(|figures| figures.try_into().ok())
        .map_or_else(|| wrong(value, place, wanted), Ok)
}

impl Shape for Point {
    fn read(value: &Value, place: &str) -> Read<Self> {
        figures(value, place, "{ x, y }, such as { 140, 68 }").map(|[x, y]| Self::new(x, y))
    }
}

/// The size of a card.
impl Shape for Size {
    fn read(value: &Value, place: &str) -> Read<Self> {
        const WANTED: &str = "{ width, height }, each from 8 to 160";
        match figures(value, place, WANTED)? {
            [width @ 8..=160, height @ 8..=160] => Ok(Self::new(width, height)),
            _ => wrong(value, place, WANTED),
        }
    }
}

impl Shape for Rect {
    fn read(value: &Value, place: &str) -> Read<Self> {
        figures(value, place, "{ x, y, width, height }")
            .map(|[x, y, w, h]| Self::new(x, y, w.max(0), h.max(0)))
    }
}

impl Shape for Color {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let by_digits = value.as_str().and_then(Self::from_hex);
        by_digits.map_or_else(|| one_of(value, place, &COLORS), Ok)
    }
}

/// One of the script's functions.
#[derive(Clone)]
pub(super) struct Hook {
    /// Its place among them, which is the same each time that the script is run.
    pub index: usize,
    /// The line that it begins on.
    pub line: usize,
    /// As the script calls it: `game.on.play`.
    pub name: String,
}

impl Shape for Hook {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let figure = |at: usize| Some(value.get("#function")?.get(at)?.as_u64()? as usize);
        match figure(0).zip(figure(1)) {
            Some((index, line)) => Ok(Self {
                index,
                line,
                name: place.into(),
            }),
            None => wrong(value, place, "a function"),
        }
    }
}
