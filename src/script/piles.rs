//! What a script says of a pile besides its cards.

use super::{
    error::Mistake,
    fields::{Fields, Read, Shape, one_of, wrong},
};
use crate::{Point, Size, rules::Sight};
use serde_json::Value;

pub(super) const MOST_PACKS: usize = 16;

#[derive(Clone, Default, PartialEq)]
pub(super) enum Place {
    /// Wherever such a pile usually lies.
    #[default]
    Usual,
    /// Off the screen.
    Nowhere,
    /// In front of the seat that has its number.
    Front,
    /// At a corner for each seat, from the one at the bottom; or at the only one.
    Corners(Vec<Point>),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Layout {
    #[default]
    Stack,
    Row,
    Column,
    Fan,
    Grid,
}

pub(super) struct PileFields {
    pub seen_by: Sight,
    pub name: Option<String>,
    pub pack: usize,
    pub at: Place,
    pub layout: Layout,
    pub width: Option<i32>,
    pub height: Option<i32>,
    pub card_size: Option<Size>,
    pub drag: Option<bool>,
    pub is_face_down: bool,
}

impl Shape for PileFields {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let mut fields = Fields::of(value, place, "{ seen_by = \"everyone\" }")?;
        let pile = Self {
            seen_by: fields.get("seen_by")?.unwrap_or(Sight::Nobody),
            name: fields.get("name")?,
            pack: fields.within("pack", 0..=MOST_PACKS as i32)?.unwrap_or(0) as usize,
            at: fields.or_default("at")?,
            layout: fields.or_default("layout")?,
            width: fields.within("width", 8..=320)?,
            height: fields.within("height", 8..=200)?,
            card_size: fields.get("card_size")?,
            drag: fields.get("drag")?,
            is_face_down: fields.or_default("face_down")?,
        };
        if fields.get::<Value>("cards")?.is_some() {
            return Err(Mistake::at(
                place,
                "is itself the list of its cards, and has no field `cards` once it is made",
            ));
        }
        fields.finish().map(|()| pile)
    }
}

impl Shape for Sight {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let sights = [
            ("everyone", Self::Everyone),
            ("nobody", Self::Nobody),
            ("owner", Self::Owner),
        ];
        match value.as_u64() {
            Some(count) => Ok(Self::Top(count.min(u32::MAX.into()) as usize)),
            None => one_of(value, place, &sights),
        }
    }
}

impl Shape for Place {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match value {
            Value::Bool(false) => Ok(Self::Nowhere),
            Value::String(word) if word == "front" => Ok(Self::Front),
            Value::Array(_) if value[0].is_array() => Vec::read(value, place).map(Self::Corners),
            Value::Array(_) => Ok(Self::Corners(vec![Point::read(value, place)?])),
            _ => wrong(value, place, "{ x, y }, \"front\" or false"),
        }
    }
}

impl Shape for Layout {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let layouts = [
            ("stack", Self::Stack),
            ("row", Self::Row),
            ("column", Self::Column),
            ("fan", Self::Fan),
            ("grid", Self::Grid),
        ];
        one_of(value, place, &layouts)
    }
}
