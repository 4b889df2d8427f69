//! What a script's functions give back.

use super::{
    error::Mistake,
    fields::{Fields, Read, Shape, one_of, wrong},
};
use crate::{
    Color, Point, Rect,
    rules::{Ending, Outcome, Seat},
    table::{Badge, Corner},
};
use serde_json::Value;
use std::time::Duration;

/// What `game.outcome` gives for a round that is over, at a table of `seats`.
pub(super) fn read_outcome(value: &Value, place: &str, seats: usize) -> Read<Outcome> {
    let mut fields = Fields::of(
        value,
        place,
        "{ winner = 1, points = 10 } or { scores = { 3, 0 } }",
    )?;
    let (scores, points) = (
        fields.get::<Vec<i32>>("scores")?,
        fields.get::<i32>("points")?,
    );
    let winners = read_winners(&mut fields, place, seats)?;
    let is_low_good = fields.or_default("low")?;
    fields.finish()?;
    let has_scores = scores.is_some();
    let scores = scores.unwrap_or_else(|| {
        let is_paid = |seat| {
            winners
                .as_ref()
                .is_some_and(|winners| winners.contains(&seat))
        };
        let score = |seat| {
            if is_paid(seat) {
                points.unwrap_or(1)
            } else {
                points.filter(|_| seats == 1).unwrap_or(0)
            }
        };
        Seat::all(seats).map(score).collect()
    });
    if scores.len() != seats {
        let cause = format!(
            "has {} scores, and needs one for each of the {seats} seats",
            scores.len()
        );
        return Err(Mistake::at(place, cause));
    }
    let mut outcome = if is_low_good {
        Outcome::lowest(scores)
    } else {
        Outcome::highest(scores)
    };
    match winners {
        Some(winners) => outcome.winners = winners,
        None if !has_scores || (seats == 1 && (outcome.scores[0] > 0) == is_low_good) => {
            outcome.winners.clear()
        }
        None => {}
    }
    Ok(outcome)
}

fn read_winners(fields: &mut Fields<'_>, place: &str, seats: usize) -> Read<Option<Vec<Seat>>> {
    let only = fields.get::<Option<Seat>>("winner")?.map(Vec::from_iter);
    let winners = fields.get::<Vec<Seat>>("winners")?.or(only);
    match winners.iter().flatten().find(|seat| seat.index() >= seats) {
        Some(seat) => Err(Mistake::at(
            place,
            format_args!(
                "names seat {}, but there are only {seats}",
                seat.index() + 1
            ),
        )),
        None => Ok(winners),
    }
}

/// What `game.ending` gives for a match that is over.
pub(super) fn read_ending(value: &Value, place: &str, seats: usize) -> Read<Ending> {
    if value == true {
        return Ok(Ending::by_totals());
    }
    let mut fields = Fields::of(value, place, "{ winner = 1 }, or else true")?;
    let winners = read_winners(&mut fields, place, seats)?;
    let bonuses: Vec<Bonus> = fields.or_default("bonuses")?;
    fields.finish()?;
    if let Some(bonus) = bonuses.iter().find(|bonus| bonus.points.len() != seats) {
        return Err(Mistake::at(
            place,
            format_args!(
                "needs a number for each of the {seats} seats in its bonus {}",
                bonus.name
            ),
        ));
    }
    let ending = winners.map_or_else(Ending::by_totals, Ending::won_by);
    Ok(bonuses.into_iter().fold(ending, |ending, bonus| {
        ending.with_bonus(bonus.name, bonus.points)
    }))
}

struct Bonus {
    name: String,
    points: Vec<i32>,
}

impl Shape for Bonus {
    fn read(value: &Value, place: &str) -> Read<Self> {
        match value.as_array().map(Vec::as_slice) {
            Some([name, points]) => Ok(Self {
                name: String::read(name, place)?,
                points: Vec::read(points, place)?,
            }),
            _ => wrong(
                value,
                place,
                "a name and each seat's points, as in { \"Most books\", { 10, 0 } }",
            ),
        }
    }
}

/// What `game.race` gives while the seats are racing.
pub(super) struct RaceTerms {
    /// The verb that lets the moment go by.
    pub pass: String,
    pub length: Duration,
    pub is_secret: bool,
}

impl Shape for RaceTerms {
    fn read(value: &Value, place: &str) -> Read<Self> {
        const EXAMPLE: &str = "{ pass = \"wait\", seconds = 2 }";
        let mut fields = Fields::of(value, place, EXAMPLE)?;
        let (pass, seconds, is_secret) = (
            fields.get("pass")?,
            fields.get::<f64>("seconds")?,
            fields.or_default("secret")?,
        );
        fields.finish()?;
        Ok(Self {
            pass: fields.needed(
                pass,
                &format!("the verb for doing nothing, as in {EXAMPLE}"),
            )?,
            length: Duration::from_secs_f64(seconds.unwrap_or(2.0).clamp(0.0, 30.0)),
            is_secret,
        })
    }
}

impl Shape for Badge {
    fn read(value: &Value, place: &str) -> Read<Self> {
        if !value.is_object() {
            return String::read(value, place).map(Self::new);
        }
        let mut fields = Fields::of(value, place, "{ text = \"3\", color = \"blue\" }")?;
        let mut badge = Self::new(fields.or_default::<String>("text")?);
        badge = fields
            .get::<Color>("color")?
            .into_iter()
            .fold(badge, Self::color);
        badge = fields
            .get::<Corner>("at")?
            .into_iter()
            .fold(badge, Self::at);
        badge = fields
            .get::<String>("meaning")?
            .into_iter()
            .fold(badge, Self::meaning);
        fields.finish().map(|()| badge)
    }
}

impl Shape for Corner {
    fn read(value: &Value, place: &str) -> Read<Self> {
        let corners = [
            ("top_left", Self::TopLeft),
            ("top_right", Self::TopRight),
            ("bottom_left", Self::BottomLeft),
            ("bottom_right", Self::BottomRight),
            ("above", Self::Above),
        ];
        one_of(value, place, &corners)
    }
}

/// A heap of chips.
pub(super) enum Heap {
    Before(Seat, i32),
    At {
        name: String,
        center: Point,
        amount: i32,
    },
}

impl Shape for Heap {
    fn read(value: &Value, place: &str) -> Read<Self> {
        const EXAMPLE: &str =
            "{ seat = 1, amount = 10 } or { name = \"Pot\", at = { 160, 90 }, amount = 30 }";
        let mut fields = Fields::of(value, place, EXAMPLE)?;
        let (seat, center) = (fields.get("seat")?, fields.get("at")?);
        let (name, amount) = (fields.or_default("name")?, fields.or_default("amount")?);
        fields.finish()?;
        let heap = seat.map(|seat| Self::Before(seat, amount));
        fields.needed(
            heap.or(center.map(|center| Self::At {
                name,
                center,
                amount,
            })),
            &format!("a seat or a place, as in {EXAMPLE}"),
        )
    }
}

/// Something that `game.draw` puts on the table.
pub(super) enum Drawn {
    Text {
        text: String,
        at: Point,
        color: Color,
        is_centered: bool,
        is_large: bool,
    },
    Rect(Rect, Color),
    /// One of `game.pictures`, by its name there.
    Picture(String, Point),
}

impl Shape for Drawn {
    fn read(value: &Value, place: &str) -> Read<Self> {
        const EXAMPLE: &str = "{ text = \"Dealer\", at = { 160, 10 } }";
        let mut fields = Fields::of(value, place, EXAMPLE)?;
        let (at, color) = (
            fields.get("at")?.unwrap_or(Point::ZERO),
            fields.get("color")?.unwrap_or(Color::CREAM),
        );
        let (is_centered, is_large) = (fields.or_default("centered")?, fields.or_default("large")?);
        let text = fields.get("text")?.map(|text| Self::Text {
            text,
            at,
            color,
            is_centered,
            is_large,
        });
        let rect = fields.get("rect")?.map(|rect| Self::Rect(rect, color));
        let picture = fields.get("picture")?.map(|name| Self::Picture(name, at));
        fields.finish()?;
        fields.needed(
            text.or(rect).or(picture),
            &format!("a text, a rect or a picture, as in {EXAMPLE}"),
        )
    }
}

/// A card that a function has given back, by its key.
pub(super) struct CardKey(pub u64);

impl Shape for CardKey {
    fn read(value: &Value, place: &str) -> Read<Self> {
        value["#key"]
            .as_u64()
            .map_or_else(|| wrong(value, place, "a card"), |key| Ok(Self(key)))
    }
}
