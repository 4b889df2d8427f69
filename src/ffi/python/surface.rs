//! The caller's picture, and what is drawn straight on it.

use super::{
    art::Art,
    buffer::Buffer,
    error::raise,
    values::{color_of, own, point_of},
};
use crate::{
    Canvas, Color, Point, Size,
    ffi::common::{Lettering, Mistake, sprite_in, with_compositor},
    gfx::{Compositor, Framebuffer, PixelFormat},
    text::Align,
};
use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::PyValueError,
    prelude::*,
    types::{PyByteArray, PyBytes, PyRange, PyRangeMethods},
};
use std::{ops::RangeInclusive, path::PathBuf};

pub fn surface_of<'py>(object: &Bound<'py, PyAny>) -> PyResult<PyRef<'py, Surface>> {
    own(
        object,
        "a felt320.Surface is expected (felt320.pygame and felt320.pyxel draw on those libraries' own)",
    )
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
        Buffer::of(self.buffer.bind(py))?.write(|bytes| {
            let target = match self.stride {
                None => Framebuffer::new(bytes, self.size, self.format()),
                Some(stride) => Framebuffer::with_stride(bytes, self.size, stride, self.format()),
            };
            let mut target = target.map_err(raise)?;
            Ok(with_compositor(|compositor| draw(compositor, &mut target)))
        })
    }

    /// Refuses a buffer that is not of this picture. One whose size `is_given` may be longer than it needs to be.
    fn check_buffer(&self, py: Python<'_>, is_given: bool) -> PyResult<()> {
        let (buffer, size) = (Buffer::of(self.buffer.bind(py))?, Size::from(self.size));
        let pixel = self.format().bytes_per_pixel();
        buffer.check_picture(size, pixel, self.stride)?;
        self.with(py, |_, _| ())?;
        let needed = self.stride.unwrap_or(size.w as usize * pixel) * size.h as usize;
        if !is_given && buffer.len() > needed {
            let cause = format!(
                "the buffer holds {} bytes; expected {needed}, for 320x200 in this format. Give its `size`",
                buffer.len()
            );
            return Err(PyValueError::new_err(cause));
        }
        Ok(())
    }

    fn paint<T>(&self, py: Python<'_>, paint: impl FnOnce(&mut Canvas<'_>) -> T) -> PyResult<T> {
        self.with(py, |compositor, target| compositor.draw(target, paint))
    }
}

#[pymethods]
impl Surface {
    #[new]
    #[pyo3(signature = (buffer=None, size=None, format=None, *, stride=None, palette=None, usable=None))]
    fn new(
        py: Python<'_>,
        buffer: Option<Py<PyAny>>,
        size: Option<Bound<'_, PyAny>>,
        format: Option<&str>,
        stride: Option<usize>,
        palette: Option<Bound<'_, PyAny>>,
        usable: Option<Bound<'_, PyRange>>,
    ) -> PyResult<Self> {
        let given = size.as_ref().map(point_of).transpose()?;
        let size = given.map_or((Size::SCREEN.w, Size::SCREEN.h), |size| (size.x, size.y));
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
        let mut colors = Vec::new();
        if let Some(palette) = palette {
            // One too many is enough to be refused.
            for color in palette.try_iter()?.take(257) {
                colors.push(color_of(&color?)?);
            }
        }
        let whole = 0..=(colors.len().clamp(1, 256) - 1) as u8;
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
            palette: colors,
            usable: usable.as_ref().map_or(Ok(whole), places)?,
        };
        surface.check_buffer(py, given.is_some())?;
        Ok(surface)
    }

    /// Draws one picture of `art` with its top left corner at `at`.
    #[pyo3(signature = (art, name, at=Point::ZERO))]
    fn draw(
        &self,
        py: Python<'_>,
        art: &Art,
        name: &str,
        #[pyo3(from_py_with = point_of)] at: Point,
    ) -> PyResult<()> {
        let sprite = sprite_in(&art.0, name)?;
        self.paint(py, |canvas| canvas.draw(sprite, at))
    }

    /// Draws a line of text with the top of its capitals at `at`, and returns its width.
    #[pyo3(signature = (text, at, color=None, *, large=false, shadow=false, align="left"))]
    fn text(
        this: &Bound<'_, Self>,
        text: &str,
        #[pyo3(from_py_with = point_of)] at: Point,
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
            color: color.unwrap_or(Color::CREAM),
            is_large: large,
            has_shadow: shadow,
            align,
        };
        let write = |canvas: &mut Canvas<'_>| canvas.text(text, at, lettering.style());
        this.get().paint(this.py(), write)
    }

    /// The picture as RGBA bytes with straight alpha. Only an `rgba` surface has any but opaque pixels.
    fn to_rgba<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let rgba = self.with(py, |_, target| target.to_straight_rgba())?;
        Ok(PyBytes::new(py, &rgba))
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
