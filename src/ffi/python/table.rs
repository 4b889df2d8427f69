//! The table, on which any hashable object is a card.

use super::{art::Art, input::Input, surface::Surface, zone::Zone};
use crate::{
    ffi::common::{Hands, KeyedCard, KeyedTable, Mistake, seconds},
    table::{self, Card, Look, Move, ZoneId},
};
use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::{PyKeyError, PyRuntimeError, PyValueError},
    prelude::*,
    types::{PyDict, PySet},
};
use std::{
    cell::{Ref, RefCell},
    collections::BTreeMap,
};

/// What the player asked for.
#[pyclass(module = "felt320", frozen, generic, get_all)]
pub struct Event {
    kind: &'static str,
    card: Option<Py<PyAny>>,
    zone: usize,
    index: usize,
    count: usize,
    to: Option<usize>,
    to_index: Option<usize>,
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
struct Objects {
    keys: Py<PyDict>,
    by_key: BTreeMap<u64, Py<PyAny>>,
    last_key: u64,
}

impl Objects {
    fn key_of(&self, card: &Bound<'_, PyAny>) -> PyResult<Option<u64>> {
        let key = self.keys.bind(card.py()).get_item(card)?;
        key.map(|key| key.extract()).transpose()
    }

    fn known_key(&self, card: &Bound<'_, PyAny>) -> PyResult<u64> {
        match self.key_of(card)? {
            Some(key) => Ok(key),
            None => Err(PyKeyError::new_err(format!(
                "{} is not on the table",
                card.repr()?
            ))),
        }
    }

    fn add(&mut self, card: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.last_key += 1;
        self.keys.bind(card.py()).set_item(card, self.last_key)?;
        self.by_key.insert(self.last_key, card.clone().unbind());
        Ok(self.last_key)
    }

    fn get(&self, py: Python<'_>, key: u64) -> Option<Py<PyAny>> {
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

    fn moving(&self, py: Python<'_>, kind: &'static str, drop: &Move<KeyedCard>) -> Event {
        Event {
            count: drop.count,
            to: Some(drop.to.index()),
            to_index: Some(drop.to_index),
            ..self.at(py, kind, drop.card.key, drop.from, drop.from_index)
        }
    }

    fn event(&self, py: Python<'_>, event: table::Event<KeyedCard>) -> Event {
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

/// Zones of cards, with their motion and the player's handling of them.
///
/// Its parts are borrowed apart, so that a drop rule can still ask what is in a zone.
#[pyclass(module = "felt320", frozen, generic, unsendable)]
pub struct Table {
    table: RefCell<KeyedTable>,
    objects: RefCell<Objects>,
    /// A copy of each zone's keys.
    zones: RefCell<Vec<Vec<u64>>>,
    name: Option<Py<PyAny>>,
}

fn busy<E>(_: E) -> PyErr {
    PyRuntimeError::new_err("the table cannot be changed from inside its own call")
}

impl Table {
    /// Changes the table, and then the copy of its zones.
    fn change<T>(&self, change: impl FnOnce(&mut KeyedTable) -> PyResult<T>) -> PyResult<T> {
        let mut table = self.table.try_borrow_mut().map_err(busy)?;
        let result = change(&mut table);
        let mut zones = self.zones.borrow_mut();
        zones.clear();
        zones.extend((0..).map_while(|zone| table.keys(zone).ok().map(<[u64]>::to_vec)));
        result
    }

    fn objects(&self) -> PyResult<Ref<'_, Objects>> {
        self.objects.try_borrow().map_err(busy)
    }

    /// The key of `card`, which is made known to the table under the name that it has now.
    fn introduce(&self, table: &mut KeyedTable, card: &Bound<'_, PyAny>) -> PyResult<u64> {
        let name = match &self.name {
            Some(name) => name.bind(card.py()).call1((card,))?.str()?,
            None => card.str()?,
        };
        let name = name.to_cow()?;
        let known = self.objects()?.key_of(card)?;
        let key = match known {
            Some(key) => key,
            None => self.objects.try_borrow_mut().map_err(busy)?.add(card)?,
        };
        let old = table.card(key).ok();
        if old.is_none_or(|old| *old.name != *name) {
            table.set_card(KeyedCard {
                key,
                name: name.into(),
                is_face_down: old.is_some_and(|old| old.is_face_down),
                look: old.map_or(Look::PLAIN, |old| old.look),
            })?;
        }
        Ok(key)
    }

    /// Lets go of the objects that no zone shows any more.
    fn forget_unshown(&self, py: Python<'_>, table: &mut KeyedTable) -> PyResult<()> {
        let mut shown = self.zones.borrow().concat();
        let mut objects = self.objects.try_borrow_mut().map_err(busy)?;
        if shown.len() == objects.by_key.len() {
            return Ok(());
        }
        shown.sort_unstable();
        let is_gone = |key: &u64, _: &mut Py<PyAny>| shown.binary_search(key).is_err();
        let gone: Vec<_> = objects.by_key.extract_if(.., is_gone).collect();
        for (key, card) in gone {
            table.remove_card(key);
            objects.keys.bind(py).del_item(card)?;
        }
        Ok(())
    }

    fn cards_of(
        &self,
        py: Python<'_>,
        keys: impl IntoIterator<Item = u64>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let objects = self.objects()?;
        Ok(keys
            .into_iter()
            .filter_map(|key| objects.get(py, key))
            .collect())
    }
}

#[pymethods]
impl Table {
    #[new]
    #[pyo3(signature = (art=None, *, name=None))]
    fn new(py: Python<'_>, art: Option<&Art>, name: Option<Py<PyAny>>) -> Self {
        let objects = Objects {
            keys: PyDict::new(py).unbind(),
            by_key: BTreeMap::new(),
            last_key: 0,
        };
        Self {
            table: KeyedTable::new(art.map_or(crate::art::last_card(), |art| &art.0)).into(),
            objects: objects.into(),
            zones: RefCell::default(),
            name,
        }
    }

    /// Adds a zone, and returns its number.
    fn add(&self, zone: &Zone) -> PyResult<usize> {
        self.change(|table| Ok(table.add(zone.0.build()?)?))
    }

    /// Says which cards are in a zone, bottom first.
    fn show(&self, zone: usize, cards: &Bound<'_, PyAny>) -> PyResult<()> {
        self.change(|table| {
            table.id(zone)?;
            let mut keys = Vec::new();
            let seen = PySet::empty(cards.py())?;
            for card in cards.try_iter()? {
                let card = card?;
                if seen.contains(&card)? {
                    let card = card.repr()?;
                    let cause = format!("{card} is in the list twice; twins must differ, as ({card}, 1) and ({card}, 2) do");
                    return Err(PyValueError::new_err(cause));
                }
                keys.push(self.introduce(table, &card)?);
                seen.add(card)?;
            }
            Ok(table.show(zone, &keys)?)
        })
    }

    /// The cards that a zone shows.
    fn cards(&self, py: Python<'_>, zone: usize) -> PyResult<Vec<Py<PyAny>>> {
        let keys = self.zones.borrow().get(zone).cloned();
        self.cards_of(py, keys.ok_or(Mistake::NoZone(zone))?)
    }

    /// Sets how a card that is on the table looks.
    #[pyo3(signature = (card, *, face_down=false, raised=false, dimmed=false, glowing=false))]
    fn set_look(
        &self,
        card: &Bound<'_, PyAny>,
        face_down: bool,
        raised: bool,
        dimmed: bool,
        glowing: bool,
    ) -> PyResult<()> {
        let key = self.objects()?.known_key(card)?;
        let mut table = self.table.try_borrow_mut().map_err(busy)?;
        let card = KeyedCard {
            is_face_down: face_down,
            look: KeyedCard::look_of(raised, dimmed, glowing),
            ..table.card(key)?.clone()
        };
        Ok(table.set_card(card)?)
    }

    /// Handles one frame's input, `dt` seconds after the last, and returns what came of it.
    #[pyo3(signature = (input, dt, may_drop=None))]
    fn update(
        &self,
        py: Python<'_>,
        input: Option<&Input>,
        dt: f64,
        may_drop: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Option<Event>> {
        let dt = seconds(dt)?;
        let mut table = self.table.try_borrow_mut().map_err(busy)?;
        self.forget_unshown(py, &mut table)?;
        let objects = self.objects()?;
        let failure = RefCell::new(None);
        let ask = |drop: &Move<KeyedCard>| {
            let Some(rule) = &may_drop else { return true };
            let answer = rule.call1((objects.moving(py, "dropped", drop),));
            answer
                .and_then(|answer| answer.is_truthy())
                .unwrap_or_else(|error| {
                    failure.borrow_mut().get_or_insert(error);
                    false
                })
        };
        let nothing = Hands::default();
        let event = table.update(input.map_or(&nothing, |input| &input.0), dt, ask);
        match failure.take() {
            Some(error) => Err(error),
            None => Ok(event.map(|event| objects.event(py, event))),
        }
    }

    /// Makes the move of a "dropped" event. Any other, or None, changes nothing.
    fn apply(&self, py: Python<'_>, event: Option<&Event>) -> PyResult<()> {
        let Some(Event {
            kind: "dropped",
            card: Some(card),
            count,
            to: Some(to),
            to_index: Some(to_index),
            ..
        }) = event
        else {
            return Ok(());
        };
        let key = self.objects()?.known_key(card.bind(py))?;
        self.change(|table| Ok(table.move_cards(key, *count, *to, *to_index)?))
    }

    /// Makes each card that is outside `pile` by the next frame fly out from it in its turn.
    fn deal(&self, pile: usize) -> PyResult<()> {
        self.change(|table| Ok(table.deal_from(pile)?))
    }

    /// Shakes a card, to say no.
    fn shake(&self, card: &Bound<'_, PyAny>) -> PyResult<()> {
        let key = self.objects()?.known_key(card)?;
        let mut table = self.table.try_borrow_mut().map_err(busy)?;
        let card = table.card(key)?.clone();
        table.table.shake(&card);
        Ok(())
    }

    /// The selected cards.
    #[getter]
    fn selected(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let table = self.table.try_borrow().map_err(busy)?;
        self.cards_of(py, table.table.selected().map(Card::key))
    }

    /// Whether cards are still on their way.
    #[getter]
    fn is_moving(&self) -> PyResult<bool> {
        Ok(self.table.try_borrow().map_err(busy)?.table.is_moving())
    }

    /// Draws the zones and cards over a picture.
    fn draw(&self, py: Python<'_>, surface: &Surface) -> PyResult<()> {
        let mut table = self.table.try_borrow_mut().map_err(busy)?;
        surface.paint(py, |canvas| table.draw(canvas))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.name)?;
        let Ok(objects) = self.objects.try_borrow() else {
            return Ok(());
        };
        visit.call(&objects.keys)?;
        objects
            .by_key
            .values()
            .try_for_each(|card| visit.call(card))
    }
}
