//! What a game tells its host.

use crate::kit::hosted::{EventKind, MatchEvent};
use pyo3::prelude::*;

/// Something that has happened in a game, as the player saw it.
#[pyclass(module = "felt320", frozen, get_all)]
pub struct GameEvent {
    kind: &'static str,
    name: String,
    seat: Option<u8>,
    card: Option<String>,
    amount: i32,
    words: String,
}

impl From<MatchEvent> for GameEvent {
    fn from(event: MatchEvent) -> Self {
        Self {
            kind: match event.kind {
                EventKind::Deal => "deal",
                EventKind::Move => "move",
                EventKind::Card => "card",
                EventKind::News => "news",
                EventKind::Cue => "cue",
                EventKind::RoundOver => "round_over",
                EventKind::MatchOver => "match_over",
            },
            name: event.name,
            seat: event.seat.map(|seat| seat.0),
            card: event.card,
            amount: event.amount,
            words: event.words,
        }
    }
}

#[pymethods]
impl GameEvent {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(
            this,
            "GameEvent",
            &["kind", "name", "seat", "card", "amount", "words"],
        )
    }
}

/// The end of a match.
#[pyclass(module = "felt320", frozen, get_all)]
pub struct Outcome {
    pub won: bool,
    pub winner: Option<u8>,
    pub points: i32,
    pub scores: Vec<i32>,
}

#[pymethods]
impl Outcome {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(this, "Outcome", &["won", "winner", "points", "scores"])
    }
}

fn repr_of(object: &Bound<'_, PyAny>, class: &str, fields: &[&str]) -> PyResult<String> {
    let field = |&name: &&str| Ok(format!("{name}={}", object.getattr(name)?.repr()?));
    let fields: Vec<String> = fields.iter().map(field).collect::<PyResult<_>>()?;
    Ok(format!("{class}({})", fields.join(", ")))
}
