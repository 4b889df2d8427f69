//! Sound, pulled into the caller's buffer.

use super::{
    error::{Failure, FeltStatus, guard},
    pointers::{Out, array, cleared_array, free, shared, text},
};
use crate::{
    ffi::common::{mixer_at, stock_sound},
    sound::{Mixer, Sound},
};
use std::{
    ffi::c_char,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

const MUSIC_FADE: Duration = Duration::from_millis(600);

/// A sound or a piece of music. It may be freed while it plays.
pub struct FeltSound(Sound);

/// Mixes sounds into your buffer. Any thread may use it, so your audio callback can.
pub struct FeltMixer(Mutex<Mixer>);

impl FeltMixer {
    pub(super) fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Makes a built-in sound: "deal", "play", "draw", "shuffle", "call", "win", "lose", "refuse", "coin",
/// "tick", or the music "lounge".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_sound_new(
    built_in: *const c_char,
    sound: *mut *mut FeltSound,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (name, out) = unsafe { (text(built_in, "built_in")?, Out::new(sound, "sound")?) };
        out.give(FeltSound(stock_sound(name)?));
        Ok(())
    })
}

/// Makes a sound from the bytes of a WAV or Ogg Vorbis file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_sound_decode(
    bytes: *const u8,
    length: usize,
    sound: *mut *mut FeltSound,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (bytes, out) = unsafe { (array(bytes, length, "bytes")?, Out::new(sound, "sound")?) };
        out.give(FeltSound(Sound::from_bytes(bytes)?));
        Ok(())
    })
}

/// Frees a sound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_sound_free(sound: *mut FeltSound) {
    // SAFETY: it is one of our handles, and the caller is done with it.
    unsafe { free(sound) }
}

/// Makes a stereo mixer for `rate` frames a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_mixer_new(rate: u32, mixer: *mut *mut FeltMixer) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let out = unsafe { Out::new(mixer, "mixer") }?;
        out.give(FeltMixer(mixer_at(rate)?.into()));
        Ok(())
    })
}

/// Plays a sound once, at a volume from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_mixer_play(
    mixer: *mut FeltMixer,
    sound: *const FeltSound,
    volume: f32,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (mixer, sound) = unsafe { (shared(mixer, "mixer")?, shared(sound, "sound")?) };
        mixer.lock().play(&sound.0.clone().with_volume(volume));
        Ok(())
    })
}

/// Loops music, fading over from any other. NULL fades the music out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_mixer_play_music(
    mixer: *mut FeltMixer,
    music: *const FeltSound,
    volume: f32,
) -> FeltStatus {
    guard(|| {
        // SAFETY: the pointers are as the header asks.
        let (mixer, music) = unsafe { (shared(mixer, "mixer")?, music.as_ref()) };
        match music {
            Some(music) => mixer
                .lock()
                .play_music(&music.0.clone().with_volume(volume), MUSIC_FADE),
            None => mixer.lock().stop_music(MUSIC_FADE),
        }
        Ok(())
    })
}

fn check_even(count: usize) -> Result<(), Failure> {
    if count.is_multiple_of(2) {
        return Ok(());
    }
    Err(Failure::invalid(format!(
        "stereo has an even number of samples, not {count}"
    )))
}

/// Overwrites `count` samples with what comes next: left, right, left, right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_mixer_fill_s16(
    mixer: *mut FeltMixer,
    samples: *mut i16,
    count: usize,
) -> FeltStatus {
    guard(|| {
        check_even(count)?;
        // SAFETY: the pointers are as the header asks.
        let (mixer, samples) = unsafe {
            (
                shared(mixer, "mixer")?,
                cleared_array(samples, count, "samples")?,
            )
        };
        mixer.lock().fill_i16(samples);
        Ok(())
    })
}

/// The same, from -1 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_mixer_fill_f32(
    mixer: *mut FeltMixer,
    samples: *mut f32,
    count: usize,
) -> FeltStatus {
    guard(|| {
        check_even(count)?;
        // SAFETY: the pointers are as the header asks.
        let (mixer, samples) = unsafe {
            (
                shared(mixer, "mixer")?,
                cleared_array(samples, count, "samples")?,
            )
        };
        mixer.lock().fill(samples);
        Ok(())
    })
}

/// Frees a mixer. Stop your audio callback first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn felt_mixer_free(mixer: *mut FeltMixer) {
    // SAFETY: it is one of our handles, and the caller is done with it.
    unsafe { free(mixer) }
}
