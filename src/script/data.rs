//! A script's state outside the interpreter: its piles, and the rest of it as JSON.
//!
//! In the rest a pile is `{"#pile": P}`, and a card is `{"#card": [P, I]}`: the place that it lies in, so
//! that it is hidden and guessed along with its pile. A table that is neither a list nor has only
//! words for keys is `{"#pairs": [[KEY, VALUE], …]}`.

use super::{cards::Deck, fields::Shape, piles::PileFields, words::kept};
use crate::{
    kit::SetCard,
    rules::{Hideable, Name},
    table::Card,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Data {
    /// In the order of their names in the state.
    pub piles: Vec<Pile>,
    pub rest: Arc<Value>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Pile {
    pub info: Arc<PileInfo>,
    pub cards: Vec<SetCard>,
}

pub(super) struct PileInfo {
    pub name: Name,
    /// Its fields as the script wrote them, and as they were read.
    pub written: Value,
    pub fields: PileFields,
}

impl PartialEq for PileInfo {
    fn eq(&self, other: &Self) -> bool {
        (self.name, &self.written) == (other.name, &other.written)
    }
}

/// A pile as it is sent. A card is its name, a list of that and the number of its copy, or null if it is hidden.
#[derive(Serialize, Deserialize)]
pub(super) struct SentPile {
    name: String,
    number: Option<usize>,
    fields: Value,
    cards: Vec<Value>,
}

impl Data {
    pub fn cards(&self) -> impl Iterator<Item = SetCard> {
        self.piles
            .iter()
            .flat_map(|pile| pile.cards.iter().copied())
    }

    /// Whether the rest of the state says anything of `card`.
    pub fn mentions(&self, card: SetCard) -> bool {
        let mut piles = self.piles.iter().enumerate();
        let place = piles
            .find_map(|(at, pile)| Some((at, pile.cards.iter().position(|&own| own == card)?)));
        place.is_some_and(|(pile, index)| contains(&self.rest, &json!({"#card": [pile, index]})))
    }
}

fn contains(value: &Value, wanted: &Value) -> bool {
    match value {
        _ if value == wanted => true,
        Value::Array(items) => items.iter().any(|item| contains(item, wanted)),
        Value::Object(map) => map.values().any(|item| contains(item, wanted)),
        _ => false,
    }
}

impl Pile {
    pub fn to_sent(&self) -> SentPile {
        let name = self.info.name;
        let sent = |card: &SetCard| match card.place() {
            None => Value::Null,
            Some((_, 0)) => card.name().into(),
            Some((_, copy)) => json!([card.name(), copy]),
        };
        SentPile {
            name: name.kind.into(),
            number: (name != name.kind.into()).then(|| name.number()),
            fields: self.info.written.clone(),
            cards: self.cards.iter().map(sent).collect(),
        }
    }

    pub fn from_sent(sent: SentPile, deck: &Deck) -> Result<Self, String> {
        let card = |value: &Value| match value {
            Value::Null => Some(SetCard::HIDDEN),
            Value::String(name) => deck.find(name),
            _ => Some(
                deck.find(value[0].as_str()?)?
                    .copy(value[1].as_u64()?.try_into().ok()?),
            ),
        };
        let cards = sent.cards.iter().map(card).collect::<Option<_>>();
        let kind = kept(&sent.name)?;
        let info = PileInfo {
            name: sent
                .number
                .map_or(kind.into(), |number| (kind, number).into()),
            fields: PileFields::read(&sent.fields, kind).map_err(|mistake| mistake.cause)?,
            written: sent.fields,
        };
        Ok(Self {
            info: info.into(),
            cards: cards.ok_or("the other side has different cards")?,
        })
    }
}
