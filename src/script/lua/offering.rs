//! Moves between Lua and the engine: what `offer` is given, and what `game.on` gets back.

use super::world::{World, seat_value, text_in, whole_number};
use crate::{
    kit::SetCard,
    rules::{Act, Name},
    script::words::{kept, suggestion},
};
use omnilua::{Lua, Table, Value};

const MOST_OFFERS: usize = 2000;
const ORDER: &str = "After its verb an offer may have, in this order: a card; a card to aim at; a pile, a felt.seat, a word or a number; and a felt.between";

/// What may follow the verb.
enum Part {
    Card(SetCard),
    Target(Name),
    Amounts { least: i32, most: i32, step: u32 },
}

impl World {
    pub fn offer(&mut self, arguments: &[Value]) -> Result<(), String> {
        let mut act = self.act_of(arguments.first().unwrap_or(&Value::Nil))?;
        for value in &arguments[1..] {
            let is_open = act.target.is_none() && act.amounts.is_none();
            act = match self.part_in(value)? {
                Part::Card(card) if is_open && act.card.is_none() => Act {
                    card: Some(card),
                    ..act
                },
                Part::Card(card) if is_open && act.target_card.is_none() => act.at(card),
                Part::Target(target) if is_open => act.to(target),
                Part::Amounts { least, most, step } if act.amounts.is_none() => {
                    act.in_steps(least..=most, step)
                }
                _ => {
                    return Err(format!(
                        "offer cannot take {} there. {ORDER}",
                        self.describe(value)
                    ));
                }
            };
        }
        match &mut self.offers {
            Some(offers) if offers.len() < MOST_OFFERS => offers.push(act),
            Some(_) => {
                return Err(format!(
                    "more than {MOST_OFFERS} moves are offered at once, which is the limit"
                ));
            }
            None => return Err("offer works only while game.moves runs".into()),
        }
        Ok(())
    }

    fn act_of(&self, verb: &Value) -> Result<Act<SetCard>, String> {
        let Value::String(word) = verb else {
            return Err(format!(
                "offer needs a verb first, as in offer(\"play\", card), and was given {}",
                self.describe(verb)
            ));
        };
        let word = word.as_bytes().unwrap_or_default();
        let verbs = &self.known.verbs;
        match verbs.iter().find(|(own, _)| own.as_bytes() == word) {
            Some(&(verb, manner)) => Ok(Act {
                manner,
                ..Act::new(verb)
            }),
            None => {
                let word = crate::load::excerpt(&String::from_utf8_lossy(&word));
                let advice = suggestion(&word, verbs.iter().map(|(own, _)| *own));
                Err(format!(
                    "\"{word}\" is offered, but there is no function game.on.{word} to carry it out{advice}"
                ))
            }
        }
    }

    fn part_in(&mut self, value: &Value) -> Result<Part, String> {
        match (value, whole_number(value)) {
            (Value::Table(table), _) => self.part_in_table(table),
            (Value::String(word), _) => self
                .choice_of(word.as_bytes().unwrap_or_default(), value)
                .map(Part::Target),
            (_, Some(number @ 0..=1_000_000_000)) => Ok(Part::Target((number as usize).into())),
            _ => Err(format!(
                "offer cannot take {}. {ORDER}",
                self.describe(value)
            )),
        }
    }

    fn choice_of(&mut self, bytes: Vec<u8>, value: &Value) -> Result<Name, String> {
        let word = match self.choices.get(&bytes) {
            Some(&word) => word,
            None => kept(&text_in(value).unwrap_or_default())?,
        };
        self.choices.insert(bytes, word);
        match self.piles.iter().any(|pile| pile.name == word.into()) {
            true => Err(format!(
                "\"{word}\" is the name of a pile. Offer the pile itself, as in state.{word}"
            )),
            false => Ok(word.into()),
        }
    }

    fn part_in_table(&mut self, table: &Table) -> Result<Part, String> {
        let address = table.to_pointer().unwrap_or(0);
        match self.cards.at(address) {
            Some(card) if card.place().is_some() => return Ok(Part::Card(card)),
            Some(_) => return Err("a card is offered that the seat cannot see. If it should, give its pile seen_by = \"everyone\"; or to draw one unseen, offer its pile, as in offer(\"draw\", state.stock)".into()),
            None if self.is_pile(table) => return self.name_of_pile(address).map(Part::Target),
            None => {}
        }
        let field = |key: &str| table.raw_get::<_, Value>(key).unwrap_or(Value::Nil);
        let amount = |key: &str| {
            let amount = whole_number(&field(key)).filter(|amount| amount.abs() <= 1_000_000_000);
            amount.ok_or_else(|| {
                format!(
                    "felt.between needs whole numbers of up to 1,000,000,000, and was given {}",
                    self.describe(&field(key))
                )
            })
        };
        match (field("seat"), field("least")) {
            (Value::Nil, Value::Nil) => Err(format!("offer cannot take a plain table. {ORDER}")),
            (Value::Nil, _) => Ok(Part::Amounts {
                least: amount("least")? as i32,
                most: amount("most")? as i32,
                step: amount("step")?.max(1) as u32,
            }),
            (seat, _) => match self.seat_in(&seat) {
                Some(seat) => Ok(Part::Target(seat.into())),
                None => Err(format!(
                    "felt.seat needs a number from 1 to {}, and was given {}",
                    self.seats,
                    self.describe(&seat)
                )),
            },
        }
    }

    /// Adds all of `act` but its verb to `arguments`, as it was offered. A seat and an amount are plain numbers.
    pub fn push_parts(
        &mut self,
        lua: &Lua,
        act: &Act<SetCard>,
        arguments: &mut Vec<Value>,
    ) -> omnilua::Result<()> {
        for card in act.card.into_iter().chain(act.target_card) {
            arguments.push(self.cards.value_of(lua, card)?);
        }
        if let Some(target) = act.target {
            let pile = self.piles.iter().find(|pile| pile.name == target);
            arguments.push(match (pile, target.kind, target.seat()) {
                (Some(pile), ..) => Value::Table(pile.table.clone()),
                (_, "", _) => Value::Integer(target.number() as i64),
                (_, "seat", Some(seat)) => seat_value(seat),
                (_, word, _) => Value::String(lua.create_string(word)?),
            });
        }
        arguments.extend(act.amounts.map(|_| Value::Integer(act.amount().into())));
        Ok(())
    }
}
