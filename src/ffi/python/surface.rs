//! The caller's picture, and what is drawn straight on it.

use super::{art::Art, buffer::with_bytes, error::raise};
use crate::{
    Canvas, Color,
    ffi::common::{Lettering, Mistake, colors_of, point, sprite_in, with_compositor},
    gfx::{Compositor, Framebuffer, PixelFormat},
    text::Align,
};
use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::PyValueError,
    prelude::*,
    types::{PyByteArray, PyRange, PyRangeMethods},
};
use std::{ops::RangeInclusive, path::PathBuf};

/// A colour as `0xRRGGBB`, or as red, green and blue with anything after them.
fn color_of(color: &Bound<'_, PyAny>) -> PyResult<u32> {
    if let Ok(word) = color.extract() {
        return Ok(word);
    }
    let level = |index: usize| color.get_item(index)?.extract::<u8>();
    Ok(u32::from_be_bytes([0, level(0)?, level(1)?, level(2)?]))
}

fn places(range: &Bound<'_, PyRange>) -> PyResult<RangeInclusive<u8>> {
    let first = u8::try_from(range.start()?);
    let last = u8::try_from(range.stop()?.saturating_sub(1));
    match (first, last, range.step()?) {
        (Ok(first), Ok(last), 1) => Ok(first..=last),
        _ => Err(PyValueError::new_err(
            "`usable` is a range within 0 to 256, in steps of 1",
        )),
    }
}

/// A picture to draw on: any writable buffer, or with none, one of its own.
#[pyclass(module = "felt320", frozen)]
pub struct Surface {
    #[pyo3(get)]
    buffer: Py<PyAny>,
    #[pyo3(get)]
    size: (i32, i32),
    stride: Option<usize>,
    /// Unless it is indexed, when `palette` and `usable` make it up.
    direct: Option<PixelFormat<'static>>,
    palette: Vec<Color>,
    usable: RangeInclusive<u8>,
}

impl Surface {
    fn format(&self) -> PixelFormat<'_> {
        self.direct.clone().unwrap_or(PixelFormat::Indexed {
            palette: &self.palette,
            usable: self.usable.clone(),
        })
    }

    /// Lets `draw` at the picture. It must not run Python code.
    pub fn with<T>(
        &self,
        py: Python<'_>,
        draw: impl FnOnce(&mut Compositor, &mut Framebuffer<'_>) -> T,
    ) -> PyResult<T> {
        with_bytes(self.buffer.bind(py), |bytes| {
            let target = match self.stride {
                None => Framebuffer::new(bytes, self.size, self.format()),
                Some(stride) => Framebuffer::with_stride(bytes, self.size, stride, self.format()),
            };
            let mut target = target.map_err(raise)?;
            Ok(with_compositor(|compositor| draw(compositor, &mut target)))
        })
    }

    pub fn paint<T>(
        &self,
        py: Python<'_>,
        paint: impl FnOnce(&mut Canvas<'_>) -> T,
    ) -> PyResult<T> {
        self.with(py, |compositor, target| compositor.draw(target, paint))
    }
}

#[pymethods]
impl Surface {
    #[new]
    #[pyo3(signature = (buffer=None, size=(320, 200), format=None, *, stride=None, palette=None, usable=None))]
    fn new(
        py: Python<'_>,
        buffer: Option<Py<PyAny>>,
        size: (i32, i32),
        format: Option<&str>,
        stride: Option<usize>,
        palette: Option<Bound<'_, PyAny>>,
        usable: Option<Bound<'_, PyRange>>,
    ) -> PyResult<Self> {
        let usual = if palette.is_some() { "indexed" } else { "rgba" };
        let direct = match format.unwrap_or(usual) {
            "rgba" => Some(PixelFormat::Rgba),
            "bgra" => Some(PixelFormat::Bgra),
            "rgb565" => Some(PixelFormat::Rgb565),
            "indexed" => None,
            other => {
                return Err(
                    Mistake::unknown("format", other, "rgba, bgra, rgb565 and indexed").into(),
                );
            }
        };
        let mut words = Vec::new();
        if let Some(palette) = palette {
            // One too many is enough to be refused.
            for color in palette.try_iter()?.take(257) {
                words.push(color_of(&color?)?);
            }
        }
        let whole = 0..=(words.len().clamp(1, 256) - 1) as u8;
        let own_buffer = || {
            let side = |pixels: i32| pixels.clamp(0, Canvas::MAX_SIDE) as usize;
            let row = side(size.0) * direct.as_ref().map_or(1, PixelFormat::bytes_per_pixel);
            PyByteArray::new(py, &vec![0; row * side(size.1)])
                .into_any()
                .unbind()
        };
        let surface = Self {
            buffer: buffer.unwrap_or_else(own_buffer),
            size,
            stride,
            direct,
            palette: colors_of(&words),
            usable: usable.as_ref().map_or(Ok(whole), places)?,
        };
        surface.with(py, |_, _| ())?;
        Ok(surface)
    }

    /// Draws one picture of `art` with its top left corner at `at`.
    #[pyo3(signature = (art, name, at=(0, 0)))]
    fn draw(&self, py: Python<'_>, art: &Art, name: &str, at: (i32, i32)) -> PyResult<()> {
        let sprite = sprite_in(&art.0, name)?;
        self.paint(py, |canvas| canvas.draw(sprite, point(at.0, at.1)))
    }

    /// Draws a line of text with the top of its capitals at `at`, and returns its width.
    #[pyo3(signature = (text, at, color=None, *, large=false, shadow=false, align="left"))]
    fn text(
        this: &Bound<'_, Self>,
        text: &str,
        at: (i32, i32),
        color: Option<Bound<'_, PyAny>>,
        large: bool,
        shadow: bool,
        align: &str,
    ) -> PyResult<i32> {
        let align = match align {
            "left" => Align::Left,
            "center" => Align::Center,
            "right" => Align::Right,
            other => {
                return Err(Mistake::unknown("alignment", other, "left, center and right").into());
            }
        };
        let color = color.as_ref().map(color_of).transpose()?;
        let lettering = Lettering {
            color: color.map_or(Color::CREAM, Color::hex),
            is_large: large,
            has_shadow: shadow,
            align,
        };
        let write =
            |canvas: &mut Canvas<'_>| canvas.text(text, point(at.0, at.1), lettering.style());
        this.get().paint(this.py(), write)
    }

    /// Writes the picture as a PNG file.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        Ok(self.with(py, |_, target| target.to_sprite())?.save(path)?)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.buffer)
    }
}

/// The width of a line of text.
#[pyfunction]
#[pyo3(signature = (text, *, large=false))]
pub fn text_width(text: &str, large: bool) -> i32 {
    let lettering = Lettering {
        color: Color::CREAM,
        is_large: large,
        has_shadow: false,
        align: Align::Left,
    };
    lettering.style().width(text)
}
