//! Sound, pulled into the caller's buffer.

use super::{
    buffer::{Buffer, bytes_in},
    error::raise,
};
use crate::{
    ffi::common::{Mistake, mixer_at, seconds, stock_sound},
    sound,
};
use pyo3::{buffer::ElementType, exceptions::PyValueError, prelude::*};
use std::path::PathBuf;

/// A built-in sound or piece of music, by name.
#[pyclass(module = "felt320", frozen)]
pub struct Sound(sound::Sound);

#[pymethods]
impl Sound {
    #[new]
    fn new(built_in: &str) -> PyResult<Self> {
        Ok(Self(stock_sound(built_in)?))
    }

    /// Reads a WAV or Ogg Vorbis file.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        sound::Sound::load(path).map(Self).map_err(raise)
    }

    /// Decodes the bytes of such a file.
    #[staticmethod]
    fn decode(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        sound::Sound::from_bytes(&bytes_in(data)?)
            .map(Self)
            .map_err(raise)
    }
}

/// Mixes sounds, in stereo, into a buffer.
#[pyclass(module = "felt320")]
pub struct Mixer(pub sound::Mixer);

#[pymethods]
impl Mixer {
    #[new]
    #[pyo3(signature = (rate=44100))]
    fn new(rate: u32) -> PyResult<Self> {
        Ok(Self(mixer_at(rate)?))
    }

    /// Plays a sound once.
    #[pyo3(signature = (sound, volume=1.0))]
    fn play(&mut self, sound: &Sound, volume: f32) {
        self.0.play(&sound.0.clone().with_volume(volume));
    }

    /// Loops music, fading over from any other. None fades the music out.
    #[pyo3(signature = (music, volume=1.0, fade=0.6))]
    fn play_music(&mut self, music: Option<&Sound>, volume: f32, fade: f64) -> PyResult<()> {
        let fade = seconds(fade)?;
        match music {
            Some(music) => self
                .0
                .play_music(&music.0.clone().with_volume(volume), fade),
            None => self.0.stop_music(fade),
        }
        Ok(())
    }

    /// Whether a buffer would be filled with silence.
    #[getter]
    fn is_silent(&self) -> bool {
        self.0.is_silent()
    }

    /// Overwrites a buffer with what comes next: left, right, left, right.
    #[pyo3(signature = (buffer, format=None))]
    fn fill(&mut self, buffer: &Bound<'_, PyAny>, format: Option<&str>) -> PyResult<()> {
        let buffer = Buffer::of(buffer)?;
        let own_format = match buffer.item() {
            ElementType::SignedInteger { bytes: 2 } => Some("s16"),
            ElementType::Float { bytes: 4 } => Some("f32"),
            _ if buffer.holds_bytes() => None,
            _ => return Err(buffer.wrong_items("int16, float32 or bytes")),
        };
        if let (Some(_), [_, channels @ ..]) = (own_format, buffer.shape())
            && !matches!(channels, [] | [2])
        {
            let cause = format!(
                "the buffer's shape is {:?}; expected a row for each frame, of left and right",
                buffer.shape()
            );
            return Err(PyValueError::new_err(cause));
        }
        match (format.or(own_format).unwrap_or("s16"), own_format) {
            ("s16", Some("f32")) => Err(buffer.wrong_items("int16 or bytes, for s16")),
            ("f32", Some("s16")) => Err(buffer.wrong_items("float32 or bytes, for f32")),
            ("s16", _) => buffer.write(|bytes| fill_as(bytes, |samples| self.0.fill_i16(samples))),
            ("f32", _) => buffer.write(|bytes| fill_as(bytes, |samples| self.0.fill(samples))),
            (other, _) => Err(Mistake::unknown("format", other, "s16 and f32").into()),
        }
    }
}

/// Fills bytes, which need not be aligned, with samples of type `T`.
fn fill_as<T: bytemuck::Pod>(bytes: &mut [u8], fill: impl FnOnce(&mut [T])) -> PyResult<()> {
    let frame = 2 * size_of::<T>();
    if !bytes.len().is_multiple_of(frame) {
        let cause = format!(
            "{} bytes are not whole stereo frames of {frame}",
            bytes.len()
        );
        return Err(PyValueError::new_err(cause));
    }
    let mut samples = vec![T::zeroed(); bytes.len() / size_of::<T>()];
    fill(&mut samples);
    bytes.copy_from_slice(bytemuck::cast_slice(&samples));
    Ok(())
}
