//! Small synthesised sound effects. This only makes samples; a host plays them.

use crate::Rng;
use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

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

/// Mono samples from -1 to 1 at [`Sound::RATE`]. Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    samples: Arc<[f32]>,
    volume: f32,
}

macro_rules! effects {
    ($($(#[$doc:meta])* $name:ident = $notes:expr;)+) => {$(
        $(#[$doc])*
        pub fn $name() -> Self {
            static SOUND: LazyLock<Sound> = LazyLock::new(|| Sound::synthesize($notes));
            SOUND.clone()
        }
    )+};
}

fn ms(milliseconds: u16) -> Duration {
    Duration::from_millis(milliseconds.into())
}

fn flick(hertz: f32, at: u16) -> Note {
    Note::new(Wave::Noise, hertz, ms(45))
        .slide_to(hertz / 3.0)
        .after(ms(at))
        .gain(0.3)
}

fn tune(wave: Wave, step: u16, pitches: &[f32]) -> Vec<Note> {
    let length = |i: usize| {
        if i + 1 == pitches.len() {
            step * 4
        } else {
            step * 3 / 2
        }
    };
    let gain = if wave == Wave::Square { 0.11 } else { 0.3 };
    pitches
        .iter()
        .enumerate()
        .map(|(i, &hertz)| {
            Note::new(wave, hertz, ms(length(i)))
                .after(ms(step * i as u16))
                .gain(gain)
        })
        .collect()
}

impl Sound {
    /// Samples a second.
    pub const RATE: u32 = 44_100;

    effects! {
        /// Cards flicked out one after another.
        deal = (0..12).map(|i| flick(5000.0 + f32::from(i % 3) * 900.0, i * 95));
        /// A card laid down.
        play = [flick(4200.0, 0), Note::new(Wave::Triangle, 210.0, ms(90)).slide_to(80.0).after(ms(15)).gain(0.45)];
        /// A card slid off a pile.
        draw = [Note::new(Wave::Noise, 1200.0, ms(130)).slide_to(7000.0).gain(0.28)];
        /// A riffle.
        shuffle = (0..18).map(|i| flick(3000.0 + f32::from(i) * 250.0, i * 27).gain(0.2));
        /// Two bright notes, for a call.
        call = tune(Wave::Square, 80, &[784.0, 1175.0]);
        /// A fanfare.
        win = [tune(Wave::Square, 110, &[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0]), tune(Wave::Triangle, 220, &[131.0, 196.0, 262.0])].concat();
        /// A falling phrase, for a loss or a penalty.
        lose = tune(Wave::Triangle, 110, &[392.0, 311.0, 233.0]);
        /// A low buzz, for a refusal.
        refuse = [0, 90].map(|at| Note::new(Wave::Square, 140.0, ms(70)).after(ms(at)).gain(0.1));
        /// A soft blip, for a button or a turn.
        tick = [Note::new(Wave::Triangle, 880.0, ms(60)).gain(0.2)];
    }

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
                // Fading in over two milliseconds keeps the start from clicking.
                *sample +=
                    value * note.gain * (i as f32 / count(ms(2)) as f32).min(1.0) * (1.0 - t);
            }
        }
        Self::from_samples(samples)
    }

    /// A sound from the caller's own samples.
    pub fn from_samples(samples: impl IntoIterator<Item = f32>) -> Self {
        let held = |sample: f32| {
            if sample.is_nan() {
                0.0
            } else {
                sample.clamp(-1.0, 1.0)
            }
        };
        Self {
            samples: samples.into_iter().map(held).collect(),
            volume: 1.0,
        }
    }

    /// The same sound at `volume`, from 0 to 1.
    pub fn with_volume(self, volume: f32) -> Self {
        Self {
            volume: if volume.is_nan() {
                0.0
            } else {
                volume.clamp(0.0, 1.0)
            },
            ..self
        }
    }

    /// The samples, at the sound's volume.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = f32> + Send + use<> {
        let (samples, volume) = (self.samples.clone(), self.volume);
        (0..samples.len()).map(move |i| samples[i] * volume)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_short_audible_unclipped_and_ends_in_silence() {
        for sound in [
            Sound::deal,
            Sound::play,
            Sound::draw,
            Sound::shuffle,
            Sound::call,
            Sound::win,
            Sound::lose,
            Sound::refuse,
            Sound::tick,
        ] {
            let samples: Vec<f32> = sound().samples().collect();
            let peak = samples.iter().fold(0.0_f32, |peak, s| peak.max(s.abs()));
            assert!((0.05..0.9).contains(&peak), "{peak}");
            assert!(samples.len() < 2 * Sound::RATE as usize);
            assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01);
        }
    }

    #[test]
    fn a_note_has_its_pitch() {
        let samples: Vec<f32> = Sound::synthesize([Note::new(Wave::Triangle, 440.0, ms(1000))])
            .samples()
            .collect();
        assert_eq!(
            samples
                .windows(2)
                .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0)
                .count(),
            440
        );
    }
}
