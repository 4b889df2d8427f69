//! Sound, pulled into the caller's buffer.

use super::{
    buffer::{copy_of, with_bytes},
    error::raise,
};
use crate::{
    ffi::common::{Mistake, mixer_at, seconds, stock_sound},
    sound,
};
use pyo3::{exceptions::PyValueError, prelude::*};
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
        sound::Sound::from_bytes(&copy_of(data)?)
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
    #[pyo3(signature = (buffer, format="s16"))]
    fn fill(&mut self, buffer: &Bound<'_, PyAny>, format: &str) -> PyResult<()> {
        with_bytes(buffer, |bytes| match format {
            "s16" => fill_as(bytes, |samples| self.0.fill_i16(samples)),
            "f32" => fill_as(bytes, |samples| self.0.fill(samples)),
            _ => Err(Mistake::unknown("format", format, "s16 and f32").into()),
        })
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
