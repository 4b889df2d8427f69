//! A sound: its samples, and how they are read at any rate.

use super::{held, volume};
use crate::LoadError;
use std::{fmt, ops::RangeInclusive, sync::Arc, time::Duration};

#[derive(PartialEq)]
struct Clip {
    /// Interleaved, with one or two channels.
    samples: Vec<f32>,
    channels: usize,
    rate: u32,
}

/// An effect or a piece of music, in mono or stereo. Clones are cheap.
#[derive(Clone)]
pub struct Sound {
    clip: Arc<Clip>,
    volume: f32,
    pitch: f32,
}

/// What lies beyond a sound's ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ends {
    Silent,
    Joined,
}

impl Sound {
    /// Samples a second, of a synthesised sound and of [`samples`](Self::samples).
    pub const RATE: u32 = 44_100;
    /// The rates that a sound may have.
    pub const RATES: RangeInclusive<u32> = 1_000..=768_000;

    /// A sound from the caller's own mono samples, from -1 to 1, at [`RATE`](Self::RATE).
    pub fn from_samples(samples: impl IntoIterator<Item = f32>) -> Self {
        Self::new(samples.into_iter().collect(), 1, Self::RATE)
    }

    /// A sound from samples at any of the [`RATES`](Self::RATES): mono, or left and right in turn.
    pub fn from_interleaved(
        samples: Vec<f32>,
        channels: usize,
        rate: u32,
    ) -> Result<Self, LoadError> {
        Self::check_format(channels, rate)?;
        Ok(Self::new(samples, channels, rate))
    }

    pub(super) fn check_format(channels: usize, rate: u32) -> Result<(), LoadError> {
        if !(1..=2).contains(&channels) {
            return Err(LoadError::invalid(format!(
                "it has {channels} channels; save it as mono or stereo"
            )));
        }
        if !Self::RATES.contains(&rate) {
            return Err(LoadError::invalid(format!(
                "its rate of {rate} samples a second is not between 1,000 and 768,000"
            )));
        }
        Ok(())
    }

    fn new(mut samples: Vec<f32>, channels: usize, rate: u32) -> Self {
        for sample in &mut samples {
            *sample = held(*sample, -1.0, 1.0, 0.0);
        }
        samples.shrink_to_fit();
        Self {
            clip: Arc::new(Clip {
                samples,
                channels,
                rate,
            }),
            volume: 1.0,
            pitch: 1.0,
        }
    }

    /// The same sound at `volume`, from 0 to 1. The player's volume multiplies this.
    pub fn with_volume(self, level: f32) -> Self {
        Self {
            volume: volume(level),
            ..self
        }
    }

    /// The same sound, higher and quicker or lower and slower: 2 is an octave up. It is held
    /// between 1/16 and 16.
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self {
            pitch: held(pitch, 1.0 / 16.0, 16.0, 1.0),
            ..self
        }
    }

    /// Its own volume.
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// How long it lasts, at its pitch.
    pub fn length(&self) -> Duration {
        Duration::from_secs_f64(self.frames() as f64 / self.step(1))
    }

    /// Mono samples at [`RATE`](Self::RATE), with its volume and pitch. A [`Mixer`](super::Mixer)
    /// gives stereo.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = f32> + Send + use<> {
        let sound = self.clone();
        let step = self.step(Self::RATE);
        let count = (self.frames() as f64 / step).ceil() as usize;
        (0..count).map(move |i| {
            let [left, right] = sound.frame_at(i as f64 * step, Ends::Silent);
            (left + right) / 2.0
        })
    }

    /// Whether the two are made of the very same samples, whatever their volume and pitch.
    pub(crate) fn shares_samples(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.clip, &other.clip)
    }

    /// Its samples as they are stored, and how many channels they have.
    #[cfg(all(feature = "window", target_family = "wasm"))]
    pub(crate) fn stored(&self) -> (&[f32], usize) {
        (&self.clip.samples, self.clip.channels)
    }

    pub(super) fn frames(&self) -> usize {
        self.clip.samples.len() / self.clip.channels
    }

    /// How many of its frames pass in one frame of output at `rate`.
    pub(crate) fn step(&self, rate: u32) -> f64 {
        f64::from(self.clip.rate) * f64::from(self.pitch) / f64::from(rate)
    }

    /// Left and right at `position`, in frames, on a Catmull-Rom curve through its neighbours.
    pub(super) fn frame_at(&self, position: f64, ends: Ends) -> [f32; 2] {
        let index = position as isize;
        let t = position.fract() as f32;
        let [a, b, c, d] = [-1, 0, 1, 2].map(|by| self.frame(index + by, ends));
        [0, 1].map(|side| {
            let [a, b, c, d] = [a[side], b[side], c[side], d[side]];
            let cubic = 3.0 * (b - c) + d - a;
            let square = 2.0 * a - 5.0 * b + 4.0 * c - d;
            let value = b + 0.5 * t * (c - a + t * (square + t * cubic));
            value.clamp(-1.0, 1.0) * self.volume
        })
    }

    fn frame(&self, mut index: isize, ends: Ends) -> [f32; 2] {
        let frames = self.frames() as isize;
        if !(0..frames).contains(&index) {
            if ends == Ends::Silent || frames == 0 {
                return [0.0; 2];
            }
            index = index.rem_euclid(frames);
        }
        let Clip {
            samples, channels, ..
        } = &*self.clip;
        let first = index as usize * channels;
        [samples[first], samples[first + channels - 1]]
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        self.volume == other.volume
            && self.pitch == other.pitch
            && (self.shares_samples(other) || self.clip == other.clip)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Sound")
            .field("frames", &self.frames())
            .field("channels", &self.clip.channels)
            .field("rate", &self.clip.rate)
            .field("volume", &self.volume)
            .field("pitch", &self.pitch)
            .finish()
    }
}
