//! Making sounds out of notes.

use super::Sound;
use crate::Rng;
use std::time::Duration;

/// Fading in over this long keeps a note's start from clicking.
const ATTACK: Duration = Duration::from_millis(2);
/// The longest that a note lasts, and the latest that it starts.
const LONGEST: Duration = Duration::from_secs(60);

/// The shape of a [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Bright and hollow.
    Square,
    /// Soft.
    Triangle,
    /// Hiss, whose pitch is how bright it is.
    Noise,
}

/// One tone that starts at once and dies away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    wave: Wave,
    pitch: (f32, f32),
    start: Duration,
    length: Duration,
    gain: f32,
}

impl Note {
    /// A tone of `hertz` that lasts `length`, up to a minute.
    pub fn new(wave: Wave, hertz: f32, length: Duration) -> Self {
        Self {
            wave,
            pitch: (hertz, hertz),
            start: Duration::ZERO,
            length: length.min(LONGEST),
            gain: 0.25,
        }
    }

    /// Slides to `hertz` as it sounds.
    pub fn slide_to(self, hertz: f32) -> Self {
        Self {
            pitch: (self.pitch.0, hertz),
            ..self
        }
    }

    /// Starts `delay` into the sound, up to a minute.
    pub fn after(self, delay: Duration) -> Self {
        Self {
            start: delay.min(LONGEST),
            ..self
        }
    }

    /// Sets the loudness, from 0 to 1; the default is 0.25.
    pub fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }
}

impl Sound {
    /// Mixes notes into a sound.
    pub fn synthesize(notes: impl IntoIterator<Item = Note>) -> Self {
        let count =
            |time: Duration| (time.as_micros() * u128::from(Self::RATE) / 1_000_000) as usize;
        let (mut samples, mut rng) = (Vec::<f32>::new(), Rng::new(0));
        for note in notes {
            let (start, length) = (count(note.start), count(note.length));
            samples.resize(samples.len().max(start + length), 0.0);
            let (mut phase, mut hiss) = (0.0_f32, 0.0);
            for (i, sample) in samples[start..start + length].iter_mut().enumerate() {
                let t = i as f32 / length as f32;
                let step = (note.pitch.0 + (note.pitch.1 - note.pitch.0) * t) / Self::RATE as f32;
                phase = (phase + step).rem_euclid(1.0);
                hiss +=
                    (rng.below(2001) as f32 / 1000.0 - 1.0 - hiss) * (step * 4.0).clamp(0.0, 1.0);
                let value = match note.wave {
                    Wave::Square => (0.5 - phase).signum(),
                    Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                    Wave::Noise => hiss,
                };
                *sample +=
                    value * note.gain * (i as f32 / count(ATTACK) as f32).min(1.0) * (1.0 - t);
            }
        }
        Self::from_samples(samples)
    }
}
