//! The mouse and the keys, as the caller polls them.

use crate::{
    ffi::common::{Hands, point},
    input::Key,
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};

/// More than anyone has fingers.
const MOST_KEYS: usize = 64;

/// The mouse and the keys as they are now.
#[pyclass(module = "felt320", frozen)]
pub struct Input(pub Hands);

#[pymethods]
impl Input {
    #[new]
    #[pyo3(signature = (pointer=None, left=false, right=false, *, wheel=0, keys=None, finger=false))]
    fn new(
        pointer: Option<(f64, f64)>,
        left: bool,
        right: bool,
        wheel: i32,
        keys: Option<Bound<'_, PyAny>>,
        finger: bool,
    ) -> PyResult<Self> {
        let mut held = Vec::new();
        if let Some(keys) = keys {
            if keys.is_instance_of::<PyString>() {
                return Err(PyTypeError::new_err(
                    "`keys` is a list of names, not one name",
                ));
            }
            for name in keys.try_iter()?.take(MOST_KEYS) {
                held.extend(key(&name?.extract::<String>()?));
            }
        }
        Ok(Self(Hands {
            pointer: pointer.map(|(x, y)| point(x.floor() as i32, y.floor() as i32)),
            is_left_down: left,
            is_right_down: right,
            is_finger: finger,
            wheel,
            keys: held,
        }))
    }
}

/// A key by the name that pygame, Pyxel or a person gives it. Those that mean nothing to a table,
/// such as Shift, are none, so that a host can pass all that are held.
fn key(name: &str) -> Option<Key> {
    let name = name.to_lowercase();
    Some(match name.replace(['_', '-', ' '], "").as_str() {
        "left" => Key::Left,
        "right" => Key::Right,
        "up" => Key::Up,
        "down" => Key::Down,
        "enter" | "return" => Key::Enter,
        "space" => Key::Space,
        "escape" => Key::Escape,
        "tab" => Key::Tab,
        "backspace" => Key::Backspace,
        "delete" => Key::Delete,
        "home" => Key::Home,
        "end" => Key::End,
        "pageup" => Key::PageUp,
        "pagedown" => Key::PageDown,
        _ if name == " " => Key::Space,
        _ => Key::Char(name.parse().ok()?),
    })
}
