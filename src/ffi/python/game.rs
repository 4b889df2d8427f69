//! Last Card as a mini-game.

use super::{art::Art, input::Input, sound::Mixer, surface::Surface};
use crate::{
    ffi::common::{Hands, MiniGame, MiniGameSetup, point, seconds},
    games::uno::{HouseRule, UnknownName},
    host::random_seed,
};
use pyo3::{exceptions::PyValueError, prelude::*};

/// The end of a match.
#[pyclass(module = "felt320", frozen, get_all)]
pub struct Outcome {
    won: bool,
    winner: u8,
    points: u32,
    scores: Vec<u32>,
}

#[pymethods]
impl Outcome {
    fn __repr__(&self) -> String {
        let won = if self.won { "True" } else { "False" };
        let Self {
            winner,
            points,
            scores,
            ..
        } = self;
        format!("Outcome(won={won}, winner={winner}, points={points}, scores={scores:?})")
    }
}

/// A match of Last Card, at 320x200, inside your loop.
#[pyclass(module = "felt320", unsendable)]
pub struct LastCard(MiniGame);

#[pymethods]
impl LastCard {
    #[new]
    #[pyo3(signature = (
        seats=4, *, seed=None, level="normal", target=0, rules=None, names=None, art=None,
        hint=true, see_through=false,
    ))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn new(
        seats: usize,
        seed: Option<u64>,
        level: &str,
        target: u32,
        rules: Option<Vec<String>>,
        names: Option<Vec<String>>,
        art: Option<&Art>,
        hint: bool,
        see_through: bool,
    ) -> PyResult<Self> {
        let unknown = |error: UnknownName| PyValueError::new_err(error.to_string());
        let rules = rules.iter().flatten().map(|rule| rule.parse::<HouseRule>());
        Ok(Self(MiniGame::new(&MiniGameSetup {
            seed: seed.unwrap_or_else(random_seed),
            seats,
            level: level.parse().map_err(unknown)?,
            target,
            rules: rules.collect::<Result<_, _>>().map_err(unknown)?,
            names: names.unwrap_or_default(),
            art: art.map(|art| art.0.clone()).unwrap_or_default(),
            has_hint: hint,
            is_see_through: see_through,
        })?))
    }

    /// Plays one frame, `dt` seconds after the last. Its sounds go to `mixer`.
    #[pyo3(signature = (input, dt, mixer=None))]
    fn update(
        &mut self,
        input: Option<&Input>,
        dt: f64,
        mixer: Option<PyRefMut<'_, Mixer>>,
    ) -> PyResult<()> {
        let nothing = Hands::default();
        self.0
            .update(input.map_or(&nothing, |input| &input.0), seconds(dt)?);
        if let Some(mut mixer) = mixer {
            self.0.send_sounds(&mut mixer.0);
        }
        Ok(())
    }

    /// Draws the latest frame with its top left corner at `at`.
    #[pyo3(signature = (surface, at=(0, 0)))]
    fn draw(&self, py: Python<'_>, surface: &Surface, at: (i32, i32)) -> PyResult<()> {
        surface.with(py, |compositor, target| {
            compositor.copy(target, self.0.canvas(), point(at.0, at.1));
        })
    }

    /// Whether the player has left the table.
    #[getter]
    fn closed(&self) -> bool {
        self.0.has_closed()
    }

    /// How the match ended, once its last card has landed.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|end| Outcome {
            won: end.won,
            winner: end.winner.0,
            points: end.points,
            scores: end.scores.clone(),
        })
    }
}
