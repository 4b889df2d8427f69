//! A table that its own drop rule can still ask about.

use super::{Hands, KeyedCard, KeyedTable, Mistake};
use crate::prelude::*;
use std::{
    cell::{RefCell, RefMut},
    time::Duration,
};

pub struct SharedTable {
    table: RefCell<KeyedTable>,
    /// Each zone's keys and the selected ones, as they were when the latest frame began.
    zones: RefCell<Vec<Vec<u64>>>,
    selected: RefCell<Vec<u64>>,
}

impl SharedTable {
    pub fn new(atlas: &Atlas) -> Self {
        Self {
            table: KeyedTable::new(atlas).into(),
            zones: RefCell::default(),
            selected: RefCell::default(),
        }
    }

    /// The table, unless a call further up the stack has it.
    pub fn unlock(&self) -> Result<RefMut<'_, KeyedTable>, Mistake> {
        self.table.try_borrow_mut().map_err(|_| Mistake::Busy)
    }

    pub fn keys(&self, zone: usize) -> Result<Vec<u64>, Mistake> {
        let keys = match self.table.try_borrow() {
            Ok(table) => table.zones().get(zone).cloned(),
            Err(_) => self.zones.borrow().get(zone).cloned(),
        };
        keys.ok_or(Mistake::NoZone(zone))
    }

    pub fn selected(&self) -> Vec<u64> {
        match self.table.try_borrow() {
            Ok(table) => table.selected(),
            Err(_) => self.selected.borrow().clone(),
        }
    }

    pub fn update(
        &self,
        hands: &Hands,
        dt: Duration,
        may_drop: impl Fn(&Move<KeyedCard>) -> bool,
    ) -> Result<Option<Event<KeyedCard>>, Mistake> {
        let mut table = self.unlock()?;
        table.zones().clone_into(&mut self.zones.borrow_mut());
        self.selected.replace(table.selected());
        Ok(table.update(hands, dt, may_drop))
    }
}
