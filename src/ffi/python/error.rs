//! Mistakes as exceptions.

use crate::ffi::common::Mistake;
use pyo3::{
    exceptions::{PyIndexError, PyKeyError, PyOSError, PyRuntimeError, PyValueError},
    prelude::*,
};

pyo3::create_exception!(
    felt320,
    LoadError,
    PyOSError,
    "A file, or a saved game, cannot be read."
);
pyo3::create_exception!(
    felt320,
    ScriptError,
    LoadError,
    "A game in Lua has a mistake."
);

impl From<Mistake> for PyErr {
    fn from(mistake: Mistake) -> Self {
        let message = mistake.to_string();
        match mistake {
            Mistake::Invalid(_) | Mistake::ShortBuffer(_) => PyValueError::new_err(message),
            Mistake::NoZone(_) => PyIndexError::new_err(message),
            Mistake::NotFound(_) => PyKeyError::new_err(message),
            Mistake::Busy => PyRuntimeError::new_err(message),
            Mistake::Script(_) => ScriptError::new_err(message),
            Mistake::File(_) => LoadError::new_err(message),
        }
    }
}

pub fn raise(error: impl Into<Mistake>) -> PyErr {
    error.into().into()
}
