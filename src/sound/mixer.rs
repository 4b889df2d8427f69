//! Adding up the effects and the music that are playing. It knows nothing of devices.

use super::{Sound, clip::Ends, volume};
use std::time::Duration;

/// Past this many effects at once, the oldest gives way.
const MOST_EFFECTS: usize = 24;
/// The music that is playing, and pieces that are still fading out.
const MOST_PIECES: usize = 4;
/// A change of level takes at least this long, since a jump would click.
const SHORTEST_FADE: Duration = Duration::from_millis(5);

/// A level that moves in a straight line.
#[derive(Clone, Copy)]
struct Fade {
    level: f64,
    target: f64,
    /// How far it moves in a frame.
    step: f64,
}

impl Fade {
    fn steady(level: f32) -> Self {
        Self {
            level: level.into(),
            target: level.into(),
            step: 0.0,
        }
    }

    fn go_to(&mut self, target: f32, time: Duration, rate: u32) {
        let frames = time.max(SHORTEST_FADE).as_secs_f64() * f64::from(rate);
        self.target = target.into();
        self.step = (self.target - self.level).abs() / frames;
    }

    /// The level for this frame.
    fn next(&mut self) -> f32 {
        let level = self.level;
        self.level = self.target.clamp(level - self.step, level + self.step);
        level as f32
    }

    fn is_off(self) -> bool {
        self.level == 0.0 && self.target == 0.0
    }
}

struct Voice {
    sound: Sound,
    ends: Ends,
    position: f64,
    step: f64,
    fade: Fade,
}

impl Voice {
    fn new(sound: &Sound, ends: Ends, rate: u32) -> Self {
        Self {
            sound: sound.clone(),
            ends,
            position: 0.0,
            step: sound.step(rate),
            fade: Fade::steady(1.0),
        }
    }

    fn is_over(&self) -> bool {
        self.fade.is_off() || self.position >= self.sound.frames() as f64
    }

    fn next(&mut self) -> [f32; 2] {
        if self.is_over() {
            return [0.0; 2];
        }
        let level = self.fade.next();
        let frame = self.sound.frame_at(self.position, self.ends);
        self.position += self.step;
        let length = self.sound.frames() as f64;
        if self.ends == Ends::Joined && self.position >= length {
            self.position %= length;
        }
        frame.map(|sample| sample * level)
    }
}

/// Voices that share a volume.
struct Bus {
    voices: Vec<Voice>,
    volume: Fade,
}

impl Bus {
    fn new() -> Self {
        Self {
            voices: Vec::new(),
            volume: Fade::steady(1.0),
        }
    }

    fn add(&mut self, voice: Voice, most: usize) {
        if self.voices.len() >= most {
            self.voices.remove(0);
        }
        self.voices.push(voice);
    }

    fn set_volume(&mut self, level: f32, rate: u32) {
        if self.voices.is_empty() {
            self.volume = Fade::steady(volume(level));
        } else {
            self.volume.go_to(volume(level), Duration::ZERO, rate);
        }
    }

    fn is_silent(&self) -> bool {
        self.voices.is_empty() || self.volume.is_off()
    }

    fn next(&mut self) -> [f32; 2] {
        let level = self.volume.next();
        let frames = self.voices.iter_mut().map(Voice::next);
        let sum = frames.fold([0.0; 2], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
        sum.map(|sample| sample * level)
    }
}

/// Mixes effects and looping music into the caller's buffer, in stereo at the caller's rate. It
/// can be sent to an audio thread, and filling a buffer allocates nothing.
pub struct Mixer {
    rate: u32,
    effects: Bus,
    music: Bus,
}

impl Mixer {
    /// A silent mixer that gives `rate` frames a second, with both volumes at 1.
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate.max(1),
            effects: Bus::new(),
            music: Bus::new(),
        }
    }

    /// Starts an effect, over any that are playing.
    pub fn play(&mut self, sound: &Sound) {
        let voice = Voice::new(sound, Ends::Silent, self.rate);
        self.effects.add(voice, MOST_EFFECTS);
    }

    /// Loops `music` from its start. It fades in over `fade`, while any other fades out.
    pub fn play_music(&mut self, music: &Sound, fade: Duration) {
        self.stop_music(fade);
        let mut voice = Voice::new(music, Ends::Joined, self.rate);
        if !fade.is_zero() {
            voice.fade = Fade::steady(0.0);
            voice.fade.go_to(1.0, fade, self.rate);
        }
        self.music.add(voice, MOST_PIECES);
    }

    /// Fades the music out over `fade`.
    pub fn stop_music(&mut self, fade: Duration) {
        for voice in &mut self.music.voices {
            voice.fade.go_to(0.0, fade, self.rate);
        }
    }

    /// Cuts off the effects that are playing.
    pub fn stop_effects(&mut self) {
        self.effects.voices.clear();
    }

    /// Sets what every effect's own volume is multiplied by, from 0 to 1.
    pub fn set_effects_volume(&mut self, level: f32) {
        self.effects.set_volume(level, self.rate);
    }

    /// The same, for music.
    pub fn set_music_volume(&mut self, level: f32) {
        self.music.set_volume(level, self.rate);
    }

    /// Whether filling a buffer would give only silence.
    pub fn is_silent(&self) -> bool {
        self.effects.is_silent() && self.music.is_silent()
    }

    /// Overwrites `samples` with what comes next, from -1 to 1: left, right, left, right.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.fill_with(samples, |sample| sample);
    }

    /// The same, in 16 bits.
    pub fn fill_i16(&mut self, samples: &mut [i16]) {
        self.fill_with(samples, |sample| (sample * 32_767.0).round() as i16);
    }

    fn fill_with<T>(&mut self, samples: &mut [T], convert: impl Fn(f32) -> T) {
        for pair in samples.chunks_mut(2) {
            let effects = self.effects.next();
            let music = self.music.next();
            for (side, sample) in pair.iter_mut().enumerate() {
                *sample = convert((effects[side] + music[side]).clamp(-1.0, 1.0));
            }
        }
        self.effects.voices.retain(|voice| !voice.is_over());
        self.music.voices.retain(|voice| !voice.is_over());
    }
}
