//! Cards in Lua. Each is an empty table, which gets its fields from its kind's metatable and cannot be changed.

use crate::{kit::SetCard, rules::Hideable, table::Card};
use omnilua::{Lua, Result, Table, Value};
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct CardTables {
    /// By kind, and last the one for hidden cards.
    metatables: Vec<Table>,
    by_key: HashMap<u64, Table>,
    /// Each hidden card of a state has its own, so that they can be keys.
    hidden: Vec<Table>,
    by_address: HashMap<usize, SetCard>,
}

impl CardTables {
    pub fn new(metatables: Vec<Table>) -> Self {
        Self {
            metatables,
            ..Self::default()
        }
    }

    /// The table for `card`. `hidden_before` tells one hidden card from another.
    pub fn table_of(&mut self, lua: &Lua, card: SetCard, hidden_before: usize) -> Result<&Table> {
        let Some((kind, _)) = card.place() else {
            while self.hidden.len() <= hidden_before {
                let table = self.make(
                    lua,
                    SetCard::HIDDEN,
                    self.metatables.len().saturating_sub(1),
                )?;
                self.hidden.push(table);
            }
            return Ok(&self.hidden[hidden_before]);
        };
        if !self.by_key.contains_key(&card.key()) {
            let table = self.make(lua, card, kind)?;
            self.by_key.insert(card.key(), table);
        }
        Ok(&self.by_key[&card.key()])
    }

    pub fn value_of(&mut self, lua: &Lua, card: SetCard) -> Result<Value> {
        Ok(Value::Table(self.table_of(lua, card, 0)?.clone()))
    }

    fn make(&mut self, lua: &Lua, card: SetCard, kind: usize) -> Result<Table> {
        let table = lua.create_table()?;
        table.set_metatable(self.metatables.get(kind))?;
        self.by_address.insert(table.to_pointer()?, card);
        Ok(table)
    }

    /// The card whose table is at `address`, if a card's is.
    pub fn at(&self, address: usize) -> Option<SetCard> {
        self.by_address.get(&address).copied()
    }

    /// The card that `value` is, if it is one.
    pub fn card_in(&self, value: &Value) -> Option<SetCard> {
        match value {
            Value::Table(table) => self.at(table.to_pointer().ok()?),
            _ => None,
        }
    }
}
