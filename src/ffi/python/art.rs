//! Pictures by name.

use super::{buffer::Buffer, error::raise};
use crate::{
    Atlas, Sprite,
    ffi::common::{built_in_art, palette_for, sprite_in, word_of},
    table::Colors,
};
use pyo3::{exceptions::PyValueError, prelude::*};
use std::path::PathBuf;

/// Pictures by name: a built-in set, or with no name, none yet.
#[pyclass(module = "felt320")]
pub struct Art(pub Atlas);

#[pymethods]
impl Art {
    #[new]
    #[pyo3(signature = (built_in=None))]
    fn new(built_in: Option<&str>) -> PyResult<Self> {
        let atlas = built_in.map(built_in_art).transpose()?;
        Ok(Self(atlas.unwrap_or_default()))
    }

    /// Reads a folder of pictures, a manifest, a sheet's JSON or XML, or one picture.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        Atlas::load(path).map(Self).map_err(raise)
    }

    /// Adds a picture from RGBA bytes with straight alpha.
    fn add(&mut self, name: &str, rgba: &Bound<'_, PyAny>, size: (i32, i32)) -> PyResult<()> {
        let buffer = Buffer::of(rgba)?;
        buffer.check_picture(size.into(), 4, None)?;
        let sprite = Sprite::from_rgba(&buffer.to_vec(), size);
        let sprite = sprite.map_err(|error| PyValueError::new_err(error.to_string()))?;
        self.0.insert(name, sprite);
        Ok(())
    }

    /// The names of its pictures, in order.
    #[getter]
    fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| name).collect()
    }

    /// The width and height of a picture.
    fn size(&self, name: &str) -> PyResult<(i32, i32)> {
        let size = sprite_in(&self.0, name)?.size();
        Ok((size.w, size.h))
    }

    /// At most `count` colours that suit a table with this art.
    fn palette(&self, count: usize) -> Vec<u32> {
        let pictures = self.0.iter().map(|(_, sprite)| sprite);
        palette_for(pictures, Colors::default(), count)
            .into_iter()
            .map(word_of)
            .collect()
    }
}
