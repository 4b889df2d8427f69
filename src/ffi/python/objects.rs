//! The objects that are a table's cards, and the events that give them back.

use crate::{
    ffi::common::{KeyedCard, KeyedTable},
    table::{self, Move, ZoneId},
};
use pyo3::{PyTraverseError, PyVisit, exceptions::PyKeyError, prelude::*, types::PyDict};
use std::collections::BTreeMap;

/// What the player asked for.
#[pyclass(module = "felt320", frozen, generic, get_all)]
pub struct Event {
    pub kind: &'static str,
    pub card: Option<Py<PyAny>>,
    zone: usize,
    index: usize,
    pub count: usize,
    pub to: Option<usize>,
    pub to_index: Option<usize>,
}

#[pymethods]
impl Event {
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let card = self.card.as_ref().into_pyobject(py)?.repr()?;
        let to = self.to.map_or("None".into(), |to| to.to_string());
        Ok(format!(
            "Event(kind='{}', card={card}, zone={}, to={to})",
            self.kind, self.zone
        ))
    }
}

/// The caller's objects, and the key that stands for each.
pub struct Objects {
    keys: Py<PyDict>,
    by_key: BTreeMap<u64, Py<PyAny>>,
    last_key: u64,
}

impl Objects {
    pub fn new(py: Python<'_>) -> Self {
        Self {
            keys: PyDict::new(py).unbind(),
            by_key: BTreeMap::new(),
            last_key: 0,
        }
    }

    /// Lets go of the objects that no zone of `table` shows any more.
    pub fn forget_unshown(&mut self, py: Python<'_>, table: &mut KeyedTable) -> PyResult<()> {
        let mut shown = table.zones().concat();
        if shown.len() == self.by_key.len() {
            return Ok(());
        }
        shown.sort_unstable();
        let is_gone = |key: &u64, _: &mut Py<PyAny>| shown.binary_search(key).is_err();
        let gone: Vec<_> = self.by_key.extract_if(.., is_gone).collect();
        for (key, card) in gone {
            table.remove_card(key);
            self.keys.bind(py).del_item(card)?;
        }
        Ok(())
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.keys)?;
        self.by_key.values().try_for_each(|card| visit.call(card))
    }

    pub fn key_of(&self, card: &Bound<'_, PyAny>) -> PyResult<Option<u64>> {
        let key = self.keys.bind(card.py()).get_item(card)?;
        key.map(|key| key.extract()).transpose()
    }

    pub fn known_key(&self, card: &Bound<'_, PyAny>) -> PyResult<u64> {
        match self.key_of(card)? {
            Some(key) => Ok(key),
            None => Err(PyKeyError::new_err(format!(
                "{} is not on the table",
                card.repr()?
            ))),
        }
    }

    pub fn add(&mut self, card: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.last_key += 1;
        self.keys.bind(card.py()).set_item(card, self.last_key)?;
        self.by_key.insert(self.last_key, card.clone().unbind());
        Ok(self.last_key)
    }

    pub fn get(&self, py: Python<'_>, key: u64) -> Option<Py<PyAny>> {
        self.by_key.get(&key).map(|card| card.clone_ref(py))
    }

    fn at(
        &self,
        py: Python<'_>,
        kind: &'static str,
        key: u64,
        zone: ZoneId,
        index: usize,
    ) -> Event {
        Event {
            kind,
            card: self.get(py, key),
            zone: zone.index(),
            index,
            count: 1,
            to: None,
            to_index: None,
        }
    }

    pub fn moving(&self, py: Python<'_>, kind: &'static str, drop: &Move<KeyedCard>) -> Event {
        Event {
            count: drop.count,
            to: Some(drop.to.index()),
            to_index: Some(drop.to_index),
            ..self.at(py, kind, drop.card.key, drop.from, drop.from_index)
        }
    }

    pub fn event(&self, py: Python<'_>, event: table::Event<KeyedCard>) -> Event {
        use table::Event::*;
        match event {
            Clicked { card, zone, index } => self.at(py, "clicked", card.key, zone, index),
            Inspected { card, zone, index } => self.at(py, "inspected", card.key, zone, index),
            SlotClicked { zone } => self.at(py, "slot_clicked", 0, zone, 0),
            Dropped(drop) => self.moving(py, "dropped", &drop),
            Refused(drop) => self.moving(py, "refused", &drop),
        }
    }
}
