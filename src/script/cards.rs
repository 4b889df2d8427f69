//! A script's cards: the standard deck, a list of its own, or a spreadsheet.

use super::{
    description::Description,
    error::Mistake,
    fields::{Fields, Read, Shape, wrong},
    files::Assets,
    pictures::Picture,
};
use crate::{
    Atlas, Color, Size, art,
    deck::{CardDef, CardId, CardSet, Stat},
    gfx::Filter,
    kit::{Cards, SetCard},
    printable,
    standard::PlayingCard,
    table::{Art, Card},
};
use serde_json::{Value, json};
use std::{collections::HashMap, rc::Rc};

const PLACE: &str = "game.cards";
const MOST_KINDS: usize = 2000;
const MOST_COPIES: i32 = 500;
const LONGEST_NAME: usize = 40;

pub(super) struct Deck {
    pub cards: Cards,
    /// Each card's fields, unless the script lists its cards and so has them already.
    pub rows: Option<Value>,
    by_name: HashMap<String, SetCard>,
    /// Whole faces for the standard deck, and otherwise the pictures that faces are made around.
    pictures: Atlas,
    pub is_standard: bool,
    pub card_size: Size,
}

impl Deck {
    pub fn read(description: &Description, assets: &mut Assets<'_>) -> Read<Self> {
        let is_standard = description.cards.is_none();
        let rows = match &description.cards {
            None => Some(standard_rows()),
            Some(Value::String(file)) => Some(assets.rows(file, PLACE)?),
            Some(_) => None,
        };
        let pack = match description.art.as_deref() {
            None if !is_standard => Atlas::new(),
            None | Some("standard") => art::standard().clone(),
            Some("narrow") => art::narrow().clone(),
            Some(name) => assets.pack(name, is_standard, "game.art")?,
        };
        let usual_size = if is_standard { &pack } else { art::standard() }.table_size();
        let card_size = description.card_size.unwrap_or(usual_size);
        let mut pictures = if is_standard {
            whole_faces(&pack, card_size)?
        } else {
            pack
        };
        if let Some(back) = &description.back {
            pictures.insert(
                "back",
                back.load_for(card_size, Color::DUSK, assets)?
                    .scaled(card_size, Filter::Area),
            );
        }

        let list = rows
            .as_ref()
            .or(description.cards.as_ref())
            .unwrap_or(&Value::Null);
        let Some(list) = list
            .as_array()
            .filter(|list| (1..=MOST_KINDS).contains(&list.len()))
        else {
            return wrong(
                list,
                PLACE,
                &format!("a spreadsheet's name, or a list of 1 to {MOST_KINDS} cards"),
            );
        };
        let mut defs: Vec<CardDef> = Vec::new();
        for (row, number) in list.iter().zip(1..) {
            let (def, picture) = read_card(row, number, &pictures, card_size, assets)?;
            if defs.iter().any(|other| other.name == def.name) {
                return Err(Mistake::at(
                    PLACE,
                    format_args!("has two cards named {}. Give it `copies` instead", def.name),
                ));
            }
            picture
                .into_iter()
                .for_each(|picture| pictures.insert(&def.name, picture));
            defs.push(def);
        }
        let set = CardSet::of_cards(defs);
        #[cfg(not(target_family = "wasm"))]
        if description.art.is_some() && !is_standard {
            let faces = crate::deck::Faces::with_art(&set, pictures.clone(), Filter::Area, 0);
            if let Some(words) = faces.note_on_missing() {
                assets.note(words);
            }
        }
        let cards = Cards::new(set);
        Ok(Self {
            by_name: cards
                .each()
                .map(|card| (card.name().to_owned(), card))
                .collect(),
            cards,
            rows,
            pictures,
            is_standard,
            card_size,
        })
    }

    /// The first copy of the card that has exactly this name.
    pub fn find(&self, name: &str) -> Option<SetCard> {
        self.by_name.get(name).copied()
    }

    pub fn art(&self) -> Rc<dyn Art<SetCard>> {
        match self.is_standard {
            true => Rc::new(self.pictures.clone()),
            false => Rc::new(self.cards.pixel_art(self.pictures.clone(), self.card_size)),
        }
    }
}

fn standard_rows() -> Value {
    let row = |card: PlayingCard| {
        let is_joker = card.rank == PlayingCard::JOKER;
        json!({
            "name": card.name(),
            "suit": if is_joker { "joker" } else { card.suit.name() },
            "rank": card.rank,
            "color": if card.suit.is_red() { "red" } else { "black" },
            "copies": u8::from(!is_joker),
        })
    };
    PlayingCard::deck()
        .into_iter()
        .chain(PlayingCard::jokers())
        .map(row)
        .collect()
}

/// The standard deck from `pack`, at `size`. A card that is yet to be drawn keeps its built-in face.
fn whole_faces(pack: &Atlas, size: Size) -> Read<Atlas> {
    if pack.iter().len() == 0 {
        return Err(Mistake::at(
            "game.art",
            "has no picture that is named after a card, as hearts-queen, QH or back is",
        ));
    }
    let face = |(name, usual)| {
        (
            name,
            pack.get(name)
                .unwrap_or(usual)
                .scaled_as_card(size, Filter::Area),
        )
    };
    Ok(art::standard().iter().map(face).collect())
}

/// A card, with its picture unless that is found by its name in `pack`. Any other field is the script's own.
fn read_card(
    row: &Value,
    number: u64,
    pack: &Atlas,
    size: Size,
    assets: &mut Assets<'_>,
) -> Read<(CardDef, Option<crate::Sprite>)> {
    const EXAMPLE: &str = "{ name = \"Wolf\", copies = 4 }";
    let numbered = format!("{PLACE}[{number}]");
    let mut fields = Fields::of(row, &numbered, EXAMPLE)?;
    let name = fields.get::<String>("name")?;
    let name = fields.needed(name, &format!("a name, as in {EXAMPLE}"))?;
    if !(1..=LONGEST_NAME).contains(&name.trim().chars().count())
        || printable(name.trim()) != name
        || name == "back"
    {
        return wrong(
            &name.into(),
            &format!("{numbered}.name"),
            &format!("1 to {LONGEST_NAME} characters on one line, and not \"back\""),
        );
    }
    let place = format!("{PLACE}[\"{name}\"]");
    let mut fields = Fields::of(row, &place, EXAMPLE)?;
    let mut def = CardDef::new(CardId(number), name);
    def.owned = fields
        .within("copies", 0..=MOST_COPIES)?
        .map(|count| count as u32);
    (def.text, def.kind, def.faction) = (
        fields.or_default("text")?,
        fields.or_default("kind")?,
        fields.or_default("faction")?,
    );
    // An attack may be a function of the script's, which a face does not show.
    let stat = |key: &str| match &row[key] {
        Value::String(text) if !text.is_empty() => Some(Stat::Text(crate::load::excerpt(text))),
        value => i32::read(value, key).ok().map(Stat::Number),
    };
    (def.cost, def.attack, def.defence) = (
        stat("cost"),
        stat("attack"),
        stat("defence").or(stat("defense")),
    );
    let picture = match fields.get("picture")? {
        Some(Picture::File { name, .. }) if name.is_empty() => None,
        Some(Picture::File { name, .. }) if pack.get(&name).is_some() => pack.get(&name).cloned(),
        Some(picture) => {
            // What a face leaves for its picture, inside the frame and under the name.
            let frame = if size.w.min(size.h) >= 44 { 4 } else { 2 };
            let ground = fields.get("ground")?.unwrap_or(Color::NIGHT);
            Some(picture.load_for(
                Size::new(size.w - frame, (size.h - frame - 7).max(1)),
                ground,
                assets,
            )?)
        }
        None => None,
    };
    Ok((def, picture))
}
