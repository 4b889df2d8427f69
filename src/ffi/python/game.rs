//! Any game, inside the caller's loop.

use super::{
    buffer::bytes_in,
    following::{GameEvent, Outcome},
    input::Input,
    look::Look,
    sound::Mixer,
    surface::{Surface, surface_of},
    thread::OnItsThread,
    values::{names_of, point_of},
};
use crate::{
    Point,
    ffi::common::{Hands, HostGame, Wanted, seconds, word_of},
    host::random_seed,
    kit::hosted::Plan,
};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{IntoPyDict, PyBytes, PyMapping, PyType},
};
use std::path::PathBuf;

/// A match against bots, at 320x200, inside your loop.
#[pyclass(module = "felt320", subclass)]
pub struct Game(OnItsThread<HostGame>);

/// The player's own chips, or each seat's.
#[derive(FromPyObject)]
enum Chips {
    #[pyo3(annotation = "int")]
    Own(i32),
    #[pyo3(annotation = "Sequence[int]")]
    BySeat(Vec<i32>),
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        game=None, *, script=None, seed=None, seats=None, level="normal", target=None, options=None,
        chips=None, deal=None, names=None, look=None, saved=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn new(
        game: Option<PathBuf>,
        script: Option<String>,
        seed: Option<u64>,
        seats: Option<usize>,
        level: &str,
        target: Option<i32>,
        options: Option<Bound<'_, PyMapping>>,
        chips: Option<Chips>,
        deal: Option<Bound<'_, PyMapping>>,
        names: Option<Bound<'_, PyAny>>,
        look: Option<&Look>,
        saved: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let wanted = match (game, script) {
            (Some(_), Some(_)) => {
                return Err(PyValueError::new_err(
                    "give a `game` or a `script`, and not both",
                ));
            }
            (Some(name), None) => Some(Wanted::Named(name)),
            (None, text) => text.map(Wanted::Text),
        };
        let dress = look.map(|look| look.0.clone()).unwrap_or_default();
        if let Some(saved) = saved {
            return Ok(Self(OnItsThread::new(HostGame::load(
                &bytes_in(&saved)?,
                wanted.as_ref(),
                dress,
            )?)));
        }
        let plan = Plan {
            seed: seed.unwrap_or_else(random_seed),
            seats,
            level: Some(level.into()),
            target,
            options: options.as_ref().map(json_of).transpose()?,
            chips: match chips {
                None => Vec::new(),
                Some(Chips::Own(chips)) => vec![chips],
                Some(Chips::BySeat(chips)) => chips,
            },
            names: names
                .as_ref()
                .map(names_of)
                .transpose()?
                .unwrap_or_default(),
            deal: deal.as_ref().map(piles_of).transpose()?.unwrap_or_default(),
        };
        let wanted = wanted.unwrap_or(Wanted::Named("last-card".into()));
        Ok(Self(OnItsThread::new(HostGame::new(
            &wanted, &plan, dress,
        )?)))
    }

    /// Goes on with a saved match.
    #[classmethod]
    #[pyo3(signature = (data, game=None, *, script=None, look=None))]
    fn load<'py>(
        cls: &Bound<'py, PyType>,
        data: Bound<'py, PyAny>,
        game: Option<Bound<'py, PyAny>>,
        script: Option<Bound<'py, PyAny>>,
        look: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = cls.py();
        // To the constructor, None would mean a new match.
        bytes_in(&data)?;
        let keywords =
            [("saved", Some(data)), ("script", script), ("look", look)].into_py_dict(py)?;
        py.get_type::<Self>()
            .call_method("__new__", (cls, game), Some(&keywords))
    }

    /// The match as it stands, in a few kilobytes.
    fn save<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.0.get()?.save()))
    }

    /// Plays one frame, `dt` seconds after the last, and returns what has happened since. Its sounds go to `mixer`.
    #[pyo3(signature = (input, dt, mixer=None))]
    fn update(
        &mut self,
        input: Option<&Input>,
        dt: f64,
        mixer: Option<PyRefMut<'_, Mixer>>,
    ) -> PyResult<Vec<GameEvent>> {
        let (game, nothing) = (self.0.get_mut()?, Hands::default());
        let sounds = game.update(
            input.map_or(&nothing, |input| &input.0),
            seconds(dt)?,
            mixer.is_some(),
        )?;
        if let Some(mut mixer) = mixer {
            sounds.send_to(&mut mixer.0);
        }
        Ok(std::iter::from_fn(|| game.table.next_event())
            .map(GameEvent::from)
            .collect())
    }

    /// Draws the latest frame with its top left corner at `at`.
    #[pyo3(signature = (surface, at=Point::ZERO))]
    fn draw(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = surface_of)] surface: PyRef<'_, Surface>,
        #[pyo3(from_py_with = point_of)] at: Point,
    ) -> PyResult<()> {
        let picture = self.0.get()?.table.picture();
        surface.with(py, |compositor, target| {
            compositor.copy(target, picture, at)
        })
    }

    /// At most `count` colours that suit the game as it is dressed.
    fn palette(&self, count: usize) -> PyResult<Vec<u32>> {
        Ok(self
            .0
            .get()?
            .palette(count)
            .into_iter()
            .map(word_of)
            .collect())
    }

    /// The player's moves now, as text.
    #[getter]
    fn legal(&self) -> PyResult<Vec<String>> {
        Ok(self.0.get()?.table.legal())
    }

    /// Makes one of those moves.
    fn act(&mut self, r#move: &str) -> PyResult<()> {
        Ok(self.0.get_mut()?.act(r#move)?)
    }

    /// Whose turn it is, if anyone's.
    #[getter]
    fn turn(&self) -> PyResult<Option<u8>> {
        Ok(self.0.get()?.table.standing().turn.map(|seat| seat.0))
    }

    /// The round's number, from 1.
    #[getter]
    fn round(&self) -> PyResult<usize> {
        Ok(self.0.get()?.table.standing().round)
    }

    /// Each seat's total or chips, over the rounds that have ended.
    #[getter]
    fn scores(&self) -> PyResult<Vec<i32>> {
        Ok(self.0.get()?.table.standing().scores)
    }

    /// How many cards each seat holds.
    #[getter]
    fn hand_sizes(&self) -> PyResult<Vec<usize>> {
        Ok(self.0.get()?.table.standing().hand_sizes)
    }

    /// Whether the player has left the table.
    #[getter]
    fn closed(&self) -> PyResult<bool> {
        Ok(self.0.get()?.table.has_closed())
    }

    /// How the match ended, once its last card has landed.
    #[getter]
    fn outcome(&self) -> PyResult<Option<Outcome>> {
        Ok(self.0.get()?.table.ending().map(|end| Outcome {
            won: end.won,
            winner: end.winner.map(|seat| seat.0),
            points: end.points,
            scores: end.scores,
        }))
    }
}

fn piles_of(deal: &Bound<'_, PyMapping>) -> PyResult<Vec<(String, Vec<String>)>> {
    let piles: Vec<(String, Bound<'_, PyAny>)> = deal.items()?.extract()?;
    let named = piles
        .into_iter()
        .map(|(pile, cards)| Ok((pile, names_of(&cards)?)));
    named.collect()
}

fn json_of(options: &Bound<'_, PyMapping>) -> PyResult<serde_json::Value> {
    let py = options.py();
    let plain = py.get_type::<pyo3::types::PyDict>().call1((options,))?;
    let json: String = py
        .import("json")?
        .call_method1("dumps", (plain,))?
        .extract()?;
    serde_json::from_str(&json)
        .map_err(|why| PyValueError::new_err(format!("The options are wrong: {why}")))
}
