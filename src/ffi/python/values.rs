//! Points, rectangles and colours, from tuples or from any host's own types.

use crate::{Color, Point, Rect, ffi::common::point};
use pyo3::{
    PyClass,
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyMapping,
};

/// Up to five numbers, each rounded down.
pub fn numbers_in(object: &Bound<'_, PyAny>) -> Option<Vec<i32>> {
    let number = |item: PyResult<Bound<'_, PyAny>>| {
        let number = item.ok()?.extract::<f64>().ok()?;
        number.is_finite().then(|| number.floor() as i32)
    };
    object.try_iter().ok()?.take(5).map(number).collect()
}

fn wrong(expected: &str, object: &Bound<'_, PyAny>) -> String {
    let given = object.repr().map_or(String::new(), |text| text.to_string());
    format!("{expected}, not {}", crate::load::excerpt(&given))
}

/// `object` as one of our classes. Other libraries have classes of the same names, so the error says what is `expected`.
pub fn own<'py, T: PyClass>(object: &Bound<'py, PyAny>, expected: &str) -> PyResult<PyRef<'py, T>> {
    let own = object.cast::<T>();
    Ok(own
        .map_err(|_| PyTypeError::new_err(wrong(expected, object)))?
        .try_borrow()?)
}

/// A list of names. One text alone is not taken for its letters.
pub fn names_of(object: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let names = object.extract();
    names.map_err(|_| PyTypeError::new_err(wrong("a list of names is expected", object)))
}

pub fn point_of(object: &Bound<'_, PyAny>) -> PyResult<Point> {
    match numbers_in(object).as_deref() {
        Some(&[x, y]) => Ok(point(x, y)),
        _ => Err(PyTypeError::new_err(wrong("a point is (x, y)", object))),
    }
}

pub fn rect_of(object: &Bound<'_, PyAny>) -> PyResult<Rect> {
    match numbers_in(object).as_deref() {
        Some(&[x, y, width, height]) => Ok(Rect::new(x, y, width, height)),
        _ => Err(PyTypeError::new_err(wrong(
            "a rectangle is (x, y, width, height)",
            object,
        ))),
    }
}

pub fn tuple_of(Rect { x, y, w, h }: Rect) -> (i32, i32, i32, i32) {
    (x, y, w, h)
}

/// A sequence comes first, since pygame's colours are also numbers, which end in their alpha.
pub fn color_of(object: &Bound<'_, PyAny>) -> PyResult<Color> {
    let level = |item: PyResult<Bound<'_, PyAny>>| item.ok()?.extract::<u8>().ok();
    let color = if let Ok(text) = object.extract::<String>() {
        Color::from_hex(&text)
    } else if let Ok(levels) = object.try_iter() {
        match levels
            .take(5)
            .map(level)
            .collect::<Option<Vec<u8>>>()
            .as_deref()
        {
            Some(&[r, g, b] | &[r, g, b, _]) => Some(Color::rgb(r, g, b)),
            _ => None,
        }
    } else {
        object.extract().ok().map(Color::hex)
    };
    let expected = "a colour is 0xRRGGBB, \"#rrggbb\", or red, green and blue from 0 to 255";
    color.ok_or_else(|| PyValueError::new_err(wrong(expected, object)))
}

pub fn named_colors(colors: &Bound<'_, PyMapping>) -> PyResult<Vec<(String, Color)>> {
    let items: Vec<(String, Bound<'_, PyAny>)> = colors.items()?.extract()?;
    items
        .into_iter()
        .map(|(name, color)| Ok((name, color_of(&color)?)))
        .collect()
}
