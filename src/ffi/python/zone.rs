//! A zone as the caller describes it.

use super::values::numbers_in;
use crate::{
    ffi::common::{Mistake, ZoneKind, ZonePlan},
    layout::SpreadParams,
    prelude::{Edge, Rect},
};
use pyo3::{exceptions::PyValueError, prelude::*};

/// A place for cards: its layout, and what the player may do there.
#[pyclass(module = "felt320", frozen)]
pub struct Zone(pub ZonePlan);

#[pymethods]
impl Zone {
    #[new]
    #[pyo3(signature = (
        kind="hand", at=None, *, edge=None, spread=None,
        face_down=false, inert=false, reorderable=false, draggable=true, selectable=0,
    ))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn new(
        kind: &str,
        at: Option<Bound<'_, PyAny>>,
        edge: Option<&str>,
        spread: Option<[i32; 5]>,
        face_down: bool,
        inert: bool,
        reorderable: bool,
        draggable: bool,
        selectable: usize,
    ) -> PyResult<Self> {
        let kind = kind_named(kind)?;
        let at = at.map(|at| numbers_in(&at).unwrap_or_default());
        let rect = match at.as_deref() {
            Some(&[x, y]) => Rect::new(x, y, 0, 0),
            Some(&[x, y, width, height]) => Rect::new(x, y, width, height),
            None if matches!(kind, ZoneKind::Hand | ZoneKind::Opponent) => Rect::default(),
            _ => {
                return Err(PyValueError::new_err(
                    "`at` is (x, y) or (x, y, width, height)",
                ));
            }
        };
        let usual_edge = if kind == ZoneKind::Opponent {
            "top"
        } else {
            "bottom"
        };
        let params = |[max_width, min_gap, max_gap, card_width, y]: [i32; 5]| SpreadParams {
            max_width,
            min_gap,
            max_gap,
            card_width,
            y,
        };
        let plan = ZonePlan {
            kind,
            rect,
            edge: edge_named(edge.unwrap_or(usual_edge))?,
            spread: spread.map(params),
            is_face_down: face_down,
            is_inert: inert,
            is_reorderable: reorderable,
            is_fixed: !draggable,
            selectable,
        };
        plan.check()?;
        Ok(Self(plan))
    }
}

fn kind_named(name: &str) -> Result<ZoneKind, Mistake> {
    Ok(match name {
        "hand" => ZoneKind::Hand,
        "opponent" => ZoneKind::Opponent,
        "fan" => ZoneKind::Fan,
        "pile" => ZoneKind::Pile,
        "cascade" => ZoneKind::Cascade,
        "row" => ZoneKind::Row,
        "grid" => ZoneKind::Grid,
        "target" => ZoneKind::Target,
        _ => {
            let known = "hand, opponent, fan, pile, cascade, row, grid and target";
            return Err(Mistake::unknown("kind of zone", name, known));
        }
    })
}

fn edge_named(name: &str) -> Result<Edge, Mistake> {
    Ok(match name {
        "bottom" => Edge::Bottom,
        "top" => Edge::Top,
        "left" => Edge::Left,
        "right" => Edge::Right,
        _ => {
            return Err(Mistake::unknown(
                "edge",
                name,
                "bottom, top, left and right",
            ));
        }
    })
}
