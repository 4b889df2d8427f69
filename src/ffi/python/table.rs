//! The table, on which any hashable object is a card.

use super::{
    art::Art,
    input::Input,
    look::badge_of,
    objects::{Event, Objects},
    surface::{Surface, surface_of},
    thread::OnItsThread,
    values::{named_colors, rect_of, tuple_of},
    zone::Zone,
};
use crate::{
    ffi::common::{Hands, KeyedCard, KeyedTable, Mistake, SharedTable, Stance, seconds},
    table::Move,
};
use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::PyValueError,
    prelude::*,
    types::{PyMapping, PySet},
};
use std::cell::{Ref, RefCell, RefMut};

/// Zones of cards, with their motion and the player's handling of them.
#[pyclass(module = "felt320", frozen, generic, subclass)]
pub struct Table {
    parts: OnItsThread<Parts>,
    name: Option<Py<PyAny>>,
}

/// They are borrowed apart, so that a drop rule can still ask what is in a zone.
struct Parts {
    table: SharedTable,
    objects: RefCell<Objects>,
}

impl Table {
    fn unlock(&self) -> PyResult<RefMut<'_, KeyedTable>> {
        Ok(self.parts.get()?.table.unlock()?)
    }

    fn objects(&self) -> PyResult<Ref<'_, Objects>> {
        Ok(self
            .parts
            .get()?
            .objects
            .try_borrow()
            .map_err(|_| Mistake::Busy)?)
    }

    fn objects_mut(&self) -> PyResult<RefMut<'_, Objects>> {
        Ok(self
            .parts
            .get()?
            .objects
            .try_borrow_mut()
            .map_err(|_| Mistake::Busy)?)
    }

    fn key_of(&self, card: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.objects()?.known_key(card)
    }

    /// The key of `card`, which is made known to the table under the name that it has now.
    fn introduce(&self, card: &Bound<'_, PyAny>) -> PyResult<u64> {
        let name = match &self.name {
            Some(name) => name.bind(card.py()).call1((card,))?.str()?,
            None => card.str()?,
        };
        let name = name.to_cow()?;
        let known = self.objects()?.key_of(card)?;
        let mut table = self.unlock()?;
        let key = match known {
            Some(key) => key,
            None => self.objects_mut()?.add(card)?,
        };
        let old = table.card(key).ok();
        if old.is_none_or(|old| *old.name != *name) {
            let stance = old.map(|old| old.stance).unwrap_or_default();
            table.set_card(key, &name, stance)?;
        }
        Ok(key)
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
    #[pyo3(signature = (art=None, *, name=None, area=None))]
    fn new(
        py: Python<'_>,
        art: Option<&Art>,
        name: Option<Py<PyAny>>,
        area: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let parts = Parts {
            table: SharedTable::new(art.map_or(crate::art::last_card(), |art| &art.0)),
            objects: Objects::new(py).into(),
        };
        let table = Self {
            parts: OnItsThread::new(parts),
            name,
        };
        table.set_area(area)?;
        Ok(table)
    }

    /// The part of the picture that it keeps to, if it does.
    #[getter]
    fn area(&self) -> PyResult<Option<(i32, i32, i32, i32)>> {
        Ok(self.unlock()?.area().map(tuple_of))
    }

    #[setter]
    fn set_area(&self, area: Option<Bound<'_, PyAny>>) -> PyResult<()> {
        let area = area.as_ref().map(rect_of).transpose()?;
        Ok(self.unlock()?.set_area(area)?)
    }

    /// Changes some of the colours of its own marks.
    fn set_colors(&self, colors: &Bound<'_, PyMapping>) -> PyResult<()> {
        let colors = named_colors(colors)?;
        Ok(self.unlock()?.set_colors(&colors)?)
    }

    /// Sets the speed of all motion; 1 is normal.
    fn set_speed(&self, speed: f32) -> PyResult<()> {
        Ok(self.unlock()?.set_speed(speed)?)
    }

    /// Adds a zone, and returns its number.
    fn add(&self, zone: &Zone) -> PyResult<usize> {
        Ok(self.unlock()?.add(&zone.0)?)
    }

    /// Changes a zone. Its cards move to their new places.
    fn set_zone(&self, number: usize, zone: &Zone) -> PyResult<()> {
        Ok(self.unlock()?.set_zone(number, &zone.0)?)
    }

    /// Says which cards are in a zone, bottom first.
    fn show(&self, zone: usize, cards: &Bound<'_, PyAny>) -> PyResult<()> {
        self.unlock()?.id(zone)?;
        let mut keys = Vec::new();
        let seen = PySet::empty(cards.py())?;
        for card in cards.try_iter()? {
            let card = card?;
            if seen.contains(&card)? {
                let card = card.repr()?;
                let cause = format!(
                    "{card} is in the list twice; twins must differ, as ({card}, 1) and ({card}, 2) do"
                );
                return Err(PyValueError::new_err(cause));
            }
            keys.push(self.introduce(&card)?);
            seen.add(card)?;
        }
        Ok(self.unlock()?.show(zone, &keys)?)
    }

    /// The cards that a zone shows.
    fn cards(&self, py: Python<'_>, zone: usize) -> PyResult<Vec<Py<PyAny>>> {
        self.cards_of(py, self.parts.get()?.table.keys(zone)?)
    }

    /// Sets how a card that is on the table looks.
    #[pyo3(signature = (card, *, face_down=false, raised=false, dimmed=false, glowing=false, sideways=false, badges=None))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn set_look(
        &self,
        card: &Bound<'_, PyAny>,
        face_down: bool,
        raised: bool,
        dimmed: bool,
        glowing: bool,
        sideways: bool,
        badges: Option<Vec<Bound<'_, PyAny>>>,
    ) -> PyResult<()> {
        let stance = Stance {
            is_face_down: face_down,
            is_raised: raised,
            is_dimmed: dimmed,
            is_glowing: glowing,
            is_sideways: sideways,
        };
        let badges = badges
            .iter()
            .flatten()
            .map(badge_of)
            .collect::<PyResult<_>>()?;
        let (key, mut table) = (self.key_of(card)?, self.unlock()?);
        table.set_badges(key, badges)?;
        let name = table.card(key)?.name.clone();
        Ok(table.set_card(key, &name, stance)?)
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
        self.objects_mut()?
            .forget_unshown(py, &mut *self.unlock()?)?;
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
        let event =
            self.parts
                .get()?
                .table
                .update(input.map_or(&nothing, |input| &input.0), dt, ask)?;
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
        let key = self.key_of(card.bind(py))?;
        Ok(self.unlock()?.move_cards(key, *count, *to, *to_index)?)
    }

    /// Makes each card that is outside `pile` by the next frame fly out from it in its turn.
    fn deal(&self, pile: usize) -> PyResult<()> {
        Ok(self.unlock()?.deal_from(pile)?)
    }

    /// Shakes a card, to say no.
    fn shake(&self, card: &Bound<'_, PyAny>) -> PyResult<()> {
        let key = self.key_of(card)?;
        Ok(self.unlock()?.shake(key)?)
    }

    /// What a card covers of the picture now, if it is in sight.
    fn rect_of(&self, card: &Bound<'_, PyAny>) -> PyResult<Option<(i32, i32, i32, i32)>> {
        let key = self.key_of(card)?;
        Ok(self.unlock()?.rect_of(key)?.map(tuple_of))
    }

    /// The card under the pointer or the keyboard's cursor.
    #[getter]
    fn hovered(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let key = self.unlock()?.hovered();
        Ok(self.cards_of(py, key)?.pop())
    }

    /// The selected cards.
    #[getter]
    fn selected(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.cards_of(py, self.parts.get()?.table.selected())
    }

    #[setter]
    fn set_selected(&self, cards: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        let keys: Vec<u64> = cards
            .iter()
            .map(|card| self.key_of(card))
            .collect::<PyResult<_>>()?;
        Ok(self.unlock()?.select(&keys)?)
    }

    /// Whether cards are still on their way.
    #[getter]
    fn is_moving(&self) -> PyResult<bool> {
        Ok(self.unlock()?.table.is_moving())
    }

    /// Draws the zones and cards over a picture.
    fn draw(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = surface_of)] surface: PyRef<'_, Surface>,
    ) -> PyResult<()> {
        let mut table = self.unlock()?;
        surface.with(py, |compositor, target| table.draw(compositor, target))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.name)?;
        let objects = self
            .parts
            .if_here()
            .and_then(|parts| parts.objects.try_borrow().ok());
        objects.map_or(Ok(()), |objects| objects.traverse(&visit))
    }
}
