//! The centred-spread formula.

use super::error::raise;
use crate::{
    ffi::common::Mistake,
    layout::{self, SpreadParams},
};
use pyo3::prelude::*;

/// A hand, laid out.
#[pyclass(module = "felt320", frozen, eq, hash, get_all)]
#[derive(PartialEq, Eq, Hash)]
pub struct Spread {
    gap: i32,
    width: i32,
    x: i32,
    y: i32,
    visible: usize,
}

#[pymethods]
impl Spread {
    /// The top left corner of each card that fits.
    #[getter]
    fn positions(&self) -> Vec<(i32, i32)> {
        let corner = |index: usize| (self.x + self.gap * index as i32, self.y);
        (0..self.visible).map(corner).collect()
    }

    fn __repr__(&self) -> String {
        let Self {
            gap,
            width,
            x,
            y,
            visible,
        } = self;
        format!("Spread(gap={gap}, width={width}, x={x}, y={y}, visible={visible})")
    }
}

/// Lays out a hand of `count` cards by the centred-spread formula.
#[pyfunction]
#[pyo3(signature = (count, *, max_width=275, min_gap=12, max_gap=20, card_width=47, y=172))]
pub fn spread(
    count: i64,
    max_width: i32,
    min_gap: i32,
    max_gap: i32,
    card_width: i32,
    y: i32,
) -> PyResult<Spread> {
    let negative = |_| {
        raise(Mistake::Invalid(format!(
            "a hand cannot have {count} cards"
        )))
    };
    let count = usize::try_from(count).map_err(negative)?;
    let params = SpreadParams {
        max_width,
        min_gap,
        max_gap,
        card_width,
        y,
    };
    let hand = layout::Spread::new(params).map_err(raise)?.measure(count);
    Ok(Spread {
        gap: hand.gap,
        width: hand.width,
        x: hand.x,
        y: hand.y,
        visible: hand.visible,
    })
}
