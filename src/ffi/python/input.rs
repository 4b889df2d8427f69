//! The mouse and the keys, as the caller has them.

use super::values::point_of;
use crate::{
    ffi::common::{Hands, Press},
    input::{Button, Key},
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};

/// More keys than anyone holds, and more presses than they make in a frame.
const MOST: usize = 1000;

/// The mouse and the keys as they are now, and what has been pressed since the last frame.
#[pyclass(module = "felt320", frozen)]
pub struct Input(pub Hands);

#[pymethods]
impl Input {
    #[new]
    #[pyo3(signature = (pointer=None, left=false, right=false, *, wheel=0, keys=None, finger=false, presses=None))]
    fn new(
        pointer: Option<Bound<'_, PyAny>>,
        left: bool,
        right: bool,
        wheel: i32,
        keys: Option<Bound<'_, PyAny>>,
        finger: bool,
        presses: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        Ok(Self(Hands {
            pointer: pointer.as_ref().map(point_of).transpose()?,
            is_left_down: left,
            is_right_down: right,
            is_finger: finger,
            wheel,
            keys: list_of(keys, "keys", |name| Ok(key(&name.extract::<String>()?)))?,
            presses: list_of(presses, "presses", press)?,
        }))
    }
}

fn list_of<T>(
    list: Option<Bound<'_, PyAny>>,
    what: &str,
    read: impl Fn(&Bound<'_, PyAny>) -> PyResult<Option<T>>,
) -> PyResult<Vec<T>> {
    let Some(list) = list else {
        return Ok(Vec::new());
    };
    if list.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(format!(
            "`{what}` is a list of names, not one name"
        )));
    }
    let items = list.try_iter()?.take(MOST);
    items
        .filter_map(|item| item.and_then(|item| read(&item)).transpose())
        .collect()
}

/// A name, or a name and where the pointer was.
fn press(item: &Bound<'_, PyAny>) -> PyResult<Option<Press>> {
    let (name, at) = match item.extract::<String>() {
        Ok(name) => (name, None),
        Err(_) => {
            let (name, at): (String, Bound<'_, PyAny>) = item.extract()?;
            (name, Some(point_of(&at)?))
        }
    };
    let (button, is_down) = match plain(&name).as_str() {
        "leftbutton" => (Button::Primary, true),
        "rightbutton" => (Button::Secondary, true),
        "leftbuttonup" => (Button::Primary, false),
        "rightbuttonup" => (Button::Secondary, false),
        _ => return Ok(key(&name).map(Press::Key)),
    };
    Ok(Some(Press::Button {
        button,
        is_down,
        at,
    }))
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "")
}

/// A key by the name that pygame, Pyxel or a person gives it. Those that mean nothing to a table,
/// such as Shift, are none, so that a host can pass all that are held.
fn key(name: &str) -> Option<Key> {
    Some(match plain(name).as_str() {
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
        _ => Key::Char(name.to_lowercase().parse().ok()?),
    })
}
