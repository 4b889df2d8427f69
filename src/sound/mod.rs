//! Sounds and music: synthesised or read from files, and mixed. This only makes samples; a host
//! plays them.
//!
//! ```
//! use felt320::sound::{Mixer, Sound};
//! use std::time::Duration;
//!
//! let mut mixer = Mixer::new(48_000);
//! mixer.play_music(&Sound::lounge(), Duration::from_secs(1));
//! mixer.play(&Sound::coin().with_pitch(1.5));
//! let mut buffer = [0.0; 1024]; // left, right, left, right
//! mixer.fill(&mut buffer);
//! ```

mod clip;
#[cfg(feature = "sound-files")]
mod decode;
mod mixer;
mod stock;
mod synth;
mod tune;

pub use clip::Sound;
pub use mixer::Mixer;
pub use synth::{Note, Wave};
pub use tune::Tune;

/// `value` held to `low..=high`, where a NaN counts as `fallback`.
fn held(value: f32, low: f32, high: f32, fallback: f32) -> f32 {
    if value.is_nan() {
        fallback
    } else {
        value.clamp(low, high)
    }
}

fn volume(value: f32) -> f32 {
    held(value, 0.0, 1.0, 0.0)
}
