//! From data into Lua.

use super::world::{NamedPile, World};
use crate::{script::data::Data, table::Card};
use omnilua::{Lua, Result, Table, Value};
use serde_json::Value as Json;

impl World {
    /// Makes a state's tables, and takes note of its piles and its cards.
    pub fn load(&mut self, lua: &Lua, data: &Data) -> Result<Table> {
        self.piles.clear();
        self.keys_in_use.clear();
        let mut hidden = 0;
        for pile in &data.piles {
            let table = table_in(lua, to_lua(lua, &pile.info.written, &[])?)?;
            for (&card, place) in pile.cards.iter().zip(1_i64..) {
                table.raw_set(place, self.cards.table_of(lua, card, hidden)?)?;
                hidden += usize::from(card.place().is_none());
                self.keys_in_use.insert(card.key());
            }
            table.set_metatable(self.known.pile_metatable.as_ref())?;
            self.piles.push(NamedPile {
                name: pile.info.name,
                address: table.to_pointer()?,
                table,
            });
        }
        table_in(lua, to_lua(lua, &data.rest, &self.piles)?)
    }
}

/// `value` if it is a table, and otherwise an empty one.
fn table_in(lua: &Lua, value: Value) -> Result<Table> {
    match value {
        Value::Table(table) => Ok(table),
        _ => lua.create_table(),
    }
}

/// A value in Lua, whose piles and cards are found among `piles`.
pub(super) fn to_lua(lua: &Lua, json: &Json, piles: &[NamedPile]) -> Result<Value> {
    let pile = |number: &Json| piles.get(number.as_u64()? as usize).map(|pile| &pile.table);
    let map = match json {
        Json::Null => return Ok(Value::Nil),
        Json::Bool(truth) => return Ok(Value::Boolean(*truth)),
        Json::Number(number) => {
            return Ok(number.as_i64().map_or(
                Value::Number(number.as_f64().unwrap_or(0.0)),
                Value::Integer,
            ));
        }
        Json::String(text) => return lua.create_string(text).map(Value::String),
        Json::Array(items) => {
            let table = lua.create_table()?;
            for (item, place) in items.iter().zip(1_i64..) {
                table.raw_set(place, to_lua(lua, item, piles)?)?;
            }
            return Ok(Value::Table(table));
        }
        Json::Object(map) => map,
    };
    let table = match map.iter().next().map(|(key, value)| (key.as_str(), value)) {
        Some(("#pile", number)) => {
            return Ok(pile(number).cloned().map_or(Value::Nil, Value::Table));
        }
        Some(("#card", place)) => {
            let index = place[1].as_i64().unwrap_or(0).saturating_add(1);
            return pile(&place[0]).map_or(Ok(Value::Nil), |pile| pile.raw_get(index));
        }
        Some(("#pairs", pairs)) => {
            let table = lua.create_table()?;
            for pair in pairs.as_array().into_iter().flatten() {
                table.raw_set(to_lua(lua, &pair[0], piles)?, to_lua(lua, &pair[1], piles)?)?;
            }
            table
        }
        _ => {
            let table = lua.create_table()?;
            for (key, value) in map {
                table.raw_set(key.as_str(), to_lua(lua, value, piles)?)?;
            }
            table
        }
    };
    Ok(Value::Table(table))
}
