//! From Lua into data. A state is refused if a copy of it would not behave as it does, or would give a
//! hidden card away.

use super::world::{NamedPile, World, text_in};
use crate::{
    kit::{SetCard, card_words},
    rules::{Name, Sight},
    script::{
        data::{Data, Pile, PileInfo},
        fields::Shape,
        piles::PileFields,
        words::kept,
    },
    sort::sort_by_key,
    table::Card,
};
use omnilua::{Function, Table, Value};
use serde_json::{Value as Json, json};
use std::collections::HashMap;

const DEEPEST: usize = 24;
/// The limit on what is copied at once. Each value counts as one, and so does each 16 bytes of text.
const MOST_VALUES: usize = 50_000;
const MOST_PILES: usize = 200;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Number(i64),
    Word(String),
    Truth(bool),
    /// By the address of its table.
    Card(usize),
}

/// What a function in the script becomes, where one is allowed.
type FunctionSaver<'a> = &'a mut dyn FnMut(&Function) -> Json;

struct Saver<'a> {
    world: &'a World,
    /// What the value that is being copied is called, and the keys that have led down from it.
    root: &'a str,
    path: Vec<Key>,
    values_left: usize,
    functions: Option<FunctionSaver<'a>>,
    /// For a state: what has been found in it.
    found: Option<Found<'a>>,
}

#[derive(Default)]
struct Found<'a> {
    piles: Vec<Pile>,
    named: Vec<NamedPile>,
    /// The path of each table, and the pile and the place of each card, by their addresses.
    paths: HashMap<usize, String>,
    places: HashMap<usize, (usize, usize)>,
    /// The cards that the move has shuffled.
    shuffled: &'a [SetCard],
}

impl World {
    /// The state as data. `shuffled` has the cards that nobody may be able to follow.
    pub fn save(&mut self, shuffled: &[SetCard]) -> Result<Data, String> {
        let state = self.state.clone().ok_or("there is no state yet")?;
        let mut saver = Saver::new(self, "state");
        let mut found = Found {
            shuffled,
            ..Found::default()
        };
        saver.find_piles(&state, &mut found)?;
        saver.found = Some(found);
        let rest = saver.copy(&Value::Table(state))?.into();
        let Found { piles, named, .. } = saver.found.unwrap_or_default();
        self.piles = named;
        Ok(Data { piles, rest })
    }

    /// Anything else as JSON, where it is called `name`. A card is its key, and a pile is a list of those.
    pub fn copy(&self, value: &Value, name: &str) -> Result<Json, String> {
        Saver::new(self, name).copy(value)
    }

    /// The table that describes the game, which has functions in it.
    pub fn copy_description(
        &self,
        game: &Value,
        functions: FunctionSaver<'_>,
    ) -> Result<Json, String> {
        let mut saver = Saver::new(self, "game");
        saver.functions = Some(functions);
        saver.copy(game)
    }
}

impl<'a> Saver<'a> {
    fn new(world: &'a World, root: &'a str) -> Self {
        Self {
            world,
            root,
            path: Vec::new(),
            values_left: MOST_VALUES,
            functions: None,
            found: None,
        }
    }

    /// Where it has got to, as the script would write it.
    fn place(&self) -> String {
        let step = |key: &Key| match key {
            Key::Number(number) => format!("[{number}]"),
            Key::Word(word) => format!(".{}", crate::load::excerpt(word)),
            Key::Truth(truth) => format!("[{truth}]"),
            Key::Card(_) => "[card]".into(),
        };
        [self.root.to_owned()]
            .into_iter()
            .chain(self.path.iter().map(step))
            .collect()
    }

    fn spend(&mut self, values: usize) -> Result<(), String> {
        let left = self.values_left.checked_sub(values);
        self.values_left = left.ok_or_else(|| {
            format!(
                "{} holds more than {MOST_VALUES} values, which is the limit",
                self.root
            )
        })?;
        Ok(())
    }

    /// A table's entries, in the order of their keys.
    fn entries(&mut self, table: &Table) -> Result<Vec<(Key, Value)>, String> {
        if self.path.len() > DEEPEST {
            return Err(format!(
                "{} has tables inside tables more than {DEEPEST} deep",
                self.root
            ));
        }
        let pairs = table.raw_pairs().map_err(|error| error.to_string())?;
        self.spend(pairs.len() + 1)?;
        let mut entries = Vec::with_capacity(pairs.len());
        for (key, value) in pairs {
            let key = match &key {
                Value::Integer(number) => Key::Number(*number),
                Value::Boolean(truth) => Key::Truth(*truth),
                Value::String(_) => Key::Word(self.text_of(&key)?),
                Value::Table(table) if self.world.cards.card_in(&key).is_some() => {
                    Key::Card(address_of(table))
                }
                _ => {
                    let key = self.world.describe(&key);
                    return Err(format!(
                        "{} has {key} as a key. A key is a whole number, a word or a card",
                        self.place()
                    ));
                }
            };
            entries.push((key, value));
        }
        entries.sort_by(|one, other| one.0.cmp(&other.0));
        Ok(entries)
    }

    fn text_of(&mut self, value: &Value) -> Result<String, String> {
        let text = text_in(value).unwrap_or_default();
        if self.found.is_some() && text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(format!(
                "{} is text with a letter cut in half. Lua counts bytes; the utf8 functions count letters",
                self.place()
            ));
        }
        self.spend(text.len() / 16).map(|()| text)
    }

    fn inside<T>(
        &mut self,
        key: Key,
        work: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        self.path.push(key);
        let result = work(self)?;
        self.path.pop();
        Ok(result)
    }

    /// Looks through one of a state's tables, and all that it holds.
    fn find_piles(&mut self, table: &Table, found: &mut Found<'_>) -> Result<(), String> {
        let (address, place) = (address_of(table), self.place());
        if let Some(first) = found.paths.insert(address, place.clone()) {
            return Err(format!(
                "{first} and {place} are one table, which a copy of the state would make two. Keep its number or its name in one of them"
            ));
        }
        if self.world.known.constants.contains(&address) {
            return Err(format!(
                "{place} is a table that was made outside the game's functions. Keep its number or its name, or make a new one"
            ));
        }
        if self.world.is_pile(table) {
            return self.take_pile(table, found);
        }
        if matches!(table.get_metatable(), Ok(Some(_))) {
            return Err(format!(
                "{place} has a metatable, which a copy of the state would lose"
            ));
        }
        for (key, value) in self.entries(table)? {
            if let Value::Table(inner) = &value
                && self.world.cards.card_in(&value).is_none()
            {
                self.inside(key, |saver| saver.find_piles(inner, found))?;
            }
        }
        Ok(())
    }

    fn take_pile(&mut self, table: &Table, found: &mut Found<'_>) -> Result<(), String> {
        let (place, number) = (self.place(), found.piles.len());
        let (mut cards, mut written) = (Vec::new(), serde_json::Map::new());
        for (key, value) in self.entries(table)? {
            let card = self.world.cards.card_in(&value);
            match (key, card, &value) {
                (Key::Word(word), ..) => {
                    let field = self.inside(Key::Word(word.clone()), |saver| saver.copy(&value))?;
                    written.insert(word, field);
                }
                (Key::Number(at), Some(card), Value::Table(own))
                    if at == cards.len() as i64 + 1 =>
                {
                    if let Some((other, _)) =
                        found.places.insert(address_of(own), (number, cards.len()))
                    {
                        let other = found
                            .named
                            .get(other)
                            .map_or(&place, |pile| &found.paths[&pile.address]);
                        let card = card_words(card.name());
                        return Err(format!(
                            "{card} is in {other} and again in {place}. Take a card out of its pile as you put it in another, as pile:move(card, to) does"
                        ));
                    }
                    cards.push(card);
                }
                (_, Some(_), _) => {
                    return Err(format!(
                        "{place} has a gap among its cards. Take one out with pile:remove(card)"
                    ));
                }
                _ => {
                    return Err(format!(
                        "{place} is a pile, but holds {}",
                        self.world.describe(&value)
                    ));
                }
            }
        }
        let written = Json::Object(written);
        let fields = PileFields::read(&written, &place).map_err(|mistake| mistake.cause)?;
        let name = self.name_pile(&fields, found)?;
        found.named.push(NamedPile {
            name,
            table: table.clone(),
            address: address_of(table),
        });
        found.piles.push(Pile {
            info: PileInfo {
                name,
                written,
                fields,
            }
            .into(),
            cards,
        });
        Ok(())
    }

    /// A pile is named by the last word and the last number on its path: `state.hands[2]` is the second `hand`.
    fn name_pile(&self, fields: &PileFields, found: &Found<'_>) -> Result<Name, String> {
        let (mut word, mut number) = ("", None);
        for key in &self.path {
            match key {
                Key::Word(own) => word = own,
                Key::Number(own @ 1..=1000) => number = Some(*own as usize - 1),
                _ => {
                    return Err(format!(
                        "{} is a pile, so it must be kept under a word, or under a number from 1",
                        self.place()
                    ));
                }
            }
        }
        let is_in_list = matches!(self.path.last(), Some(Key::Number(_)));
        let singular = word
            .strip_suffix('s')
            .filter(|rest| is_in_list && rest.len() > 1 && !rest.ends_with('s'));
        let kind = kept(fields.name.as_deref().or(singular).unwrap_or(word))?;
        // A game for one may call its only hand `hand`.
        let number = number.or((kind == "hand" && self.world.seats == 1).then_some(0));
        let name: Name = number.map_or(kind.into(), |number| (kind, number).into());
        if let Some(other) = found.named.iter().find(|other| other.name == name) {
            return Err(format!(
                "{} and {} would have one name. Give one of them `name = \"…\"`",
                found.paths[&other.address],
                self.place()
            ));
        }
        if fields.seen_by == Sight::Owner && number.is_none_or(|number| number >= self.world.seats)
        {
            return Err(format!(
                "{} is seen by its owner, so it must be kept under a seat's number, as state.hands[seat] is",
                self.place()
            ));
        }
        match found.piles.len() {
            MOST_PILES.. => Err(format!(
                "the state has more than {MOST_PILES} piles, which is the limit"
            )),
            _ => Ok(name),
        }
    }

    fn copy(&mut self, value: &Value) -> Result<Json, String> {
        let table = match (value, &mut self.functions) {
            (Value::Nil, _) => return Ok(Json::Null),
            (Value::Boolean(truth), _) => return Ok((*truth).into()),
            (Value::Integer(number), _) => return Ok((*number).into()),
            (Value::Number(number), _) if number.is_finite() => return Ok((*number).into()),
            (Value::Number(number), _) => {
                return Err(format!(
                    "{} is {number}, which cannot be kept. Was something divided by 0?",
                    self.place()
                ));
            }
            (Value::String(_), _) => return self.text_of(value).map(Json::from),
            (Value::Function(function), Some(save)) => return Ok(save(function)),
            (Value::Table(table), _) => table,
            _ => {
                return Err(format!(
                    "{} is a function, where only numbers, text, cards and tables can be",
                    self.place()
                ));
            }
        };
        let address = address_of(table);
        if self.world.cards.at(address).is_some() {
            return self.copy_card(address);
        }
        let mut named = self.found.iter().flat_map(|found| &found.named);
        if let Some(number) = named.position(|pile| pile.address == address) {
            return Ok(json!({"#pile": number}));
        }
        let mut entries = self.entries(table)?;
        if self.world.is_pile(table) {
            entries.retain(|(key, _)| matches!(key, Key::Number(_)));
        }
        let is_list = entries
            .iter()
            .zip(1..)
            .all(|((key, _), place)| *key == Key::Number(place));
        let is_record = entries
            .iter()
            .all(|(key, _)| matches!(key, Key::Word(word) if !word.starts_with('#')));
        let mut pairs = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            let own = match &key {
                Key::Number(number) => (*number).into(),
                Key::Word(word) => word.as_str().into(),
                Key::Truth(truth) => (*truth).into(),
                Key::Card(address) => self.copy_card(*address)?,
            };
            pairs.push((own, self.inside(key, |saver| saver.copy(&value))?));
        }
        Ok(if is_list {
            pairs.into_iter().map(|(_, value)| value).collect()
        } else if is_record {
            let field =
                |(key, value): (Json, Json)| (key.as_str().unwrap_or_default().to_owned(), value);
            Json::Object(pairs.into_iter().map(field).collect())
        } else {
            // Cards go by their places, which tell nothing of their faces.
            sort_by_key(&mut pairs, |(key, _)| key.to_string());
            json!({"#pairs": pairs})
        })
    }

    /// A card that is outside a pile.
    fn copy_card(&self, address: usize) -> Result<Json, String> {
        let card = self.world.cards.at(address).ok_or("that is no card")?;
        let Some(found) = &self.found else {
            return Ok(json!({"#key": card.key()}));
        };
        let words = || (self.place(), card_words(card.name()));
        let Some(&(pile, index)) = found.places.get(&address) else {
            let (place, card) = words();
            return Err(format!(
                "{place} holds {card}, which is in no pile, so nothing says who may see it. Keep cards in a felt.pile; or if this one is gone, set that to nil"
            ));
        };
        if found.shuffled.contains(&card)
            && found.piles[pile].info.fields.seen_by != Sight::Everyone
        {
            let (place, card) = words();
            return Err(format!(
                "{place} still holds {card}, which has been shuffled, and would give away where it is. Set that to nil"
            ));
        }
        Ok(json!({"#card": [pile, index]}))
    }
}

fn address_of(table: &Table) -> usize {
    table.to_pointer().unwrap_or(0)
}
