//! The sounds that come with the engine.

use super::{Note, Sound, Tune, Wave};
use std::{sync::LazyLock, time::Duration};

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
        /// A chime, for points or money. Raise its [pitch](Self::with_pitch) as a score climbs.
        coin = tune(Wave::Square, 45, &[988.0, 1319.0]);
        /// A soft blip, for a button or a turn.
        tick = [Note::new(Wave::Triangle, 880.0, ms(60)).gain(0.2)];
    }

    /// Forty seconds of easy music that loops.
    pub fn lounge() -> Self {
        static MUSIC: LazyLock<Sound> = LazyLock::new(|| {
            Tune::new(192)
                .voice(Wave::Triangle, 0.26, LOUNGE_BASS)
                .voice(Wave::Triangle, 0.07, LOUNGE_THIRDS)
                .voice(Wave::Triangle, 0.06, LOUNGE_SEVENTHS)
                .voice(Wave::Square, 0.035, LOUNGE_LEAD)
                .voice(Wave::Noise, 0.025, ". . c8 . . . c8 c9")
                .to_sound()
                .expect("its notes are well formed")
        });
        MUSIC.clone()
    }
}

// Eight bars round the circle of fifths in A minor. The lead takes them twice, and differently.
const LOUNGE_BASS: &str = "a2 - - e3 a2 - c3 - | d3 - - a2 d3 - f2 - | g2 - - d3 g2 - b2 - |
    c3 - - g2 c3 - e3 - | f2 - - c3 f2 - a2 - | b2 - - f2 b2 - d3 - | e2 - - b2 e3 - g#2 - |
    a2 - - e3 a2 - e2 -";
const LOUNGE_THIRDS: &str = ". c4 - . . c4 - - | . c4 - . . c4 - - | . b3 - . . b3 - - |
    . b3 - . . b3 - - | . a3 - . . a3 - - | . a3 - . . a3 - - | . g#3 - . . g#3 - - |
    . a3 - . . c4 - -";
const LOUNGE_SEVENTHS: &str = ". g4 - . . g4 - - | . f4 - . . f4 - - | . f4 - . . f4 - - |
    . e4 - . . e4 - - | . e4 - . . e4 - - | . d4 - . . d4 - - | . d4 - . . d4 - - |
    . e4 - . . e4 - -";
const LOUNGE_LEAD: &str = "e5 - - c5 . a4 b4 c5 | a4 - - - . . f5 e5 | d5 - - b4 . g4 a4 b4 |
    g4 - - - . . . . | a4 - c5 - e5 - - d5 | - - b4 - a4 - f4 - | g#4 - b4 - d5 - c5 b4 |
    a4 - - - . . . . | . . a5 g5 e5 - c5 - | d5 - f5 - - e5 d5 . | . . g5 f5 d5 - b4 - |
    c5 - e5 - - - . . | . c5 a4 c5 f5 - e5 - | d5 - - f5 - d5 b4 a4 | b4 - - - g#4 - e4 - |
    a4 - - - - - . .";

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
