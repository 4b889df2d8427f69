//! Playing sounds on the default audio device.

use crate::sound::Sound;
use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};
use std::{
    sync::{Arc, Mutex, PoisonError, mpsc},
    time::Duration,
};

const MAX_VOICES: usize = 12;
/// After this much silence the device is stopped, so that an idle game costs nothing.
const LINGER: Duration = Duration::from_secs(3);

type Voices = Vec<Box<dyn ExactSizeIterator<Item = f32> + Send>>;

/// Plays [`Sound`]s without blocking. With no audio device it is silent, and says nothing.
#[derive(Default)]
pub struct Speaker {
    sender: Option<mpsc::Sender<Sound>>,
}

impl Speaker {
    /// A speaker, which opens the device when it first plays.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a sound, over any that are playing.
    pub fn play(&mut self, sound: Sound) {
        let sender = self.sender.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let _ = std::thread::Builder::new()
                .name("speaker".into())
                .spawn(move || serve(&receiver));
            sender
        });
        let _ = sender.send(sound);
    }
}

fn serve(sounds: &mpsc::Receiver<Sound>) -> MaResult<()> {
    // ALSA and JACK complain on standard error when they find nothing, so they are not asked in vain.
    let has_card = std::fs::read_dir("/dev/snd").is_ok_and(|files| {
        files
            .flatten()
            .any(|f| f.file_name().to_string_lossy().starts_with("pcm"))
    });
    let quiet = |backend: &Backend| match backend {
        Backend::Alsa => has_card,
        other => !matches!(other, Backend::Jack | Backend::Null | Backend::Custom),
    };
    let context = ContextBuilder::new()
        .preferred_backends(Backend::all_supported_on_this_platform().filter(quiet))
        .build()?;
    let voices = Arc::new(Mutex::new(Voices::new()));
    let mixing = voices.clone();
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out| {
            mix(
                &mut mixing.lock().unwrap_or_else(PoisonError::into_inner),
                out,
            )
        })?;
    let playing = || voices.lock().unwrap_or_else(PoisonError::into_inner);
    while let Ok(first) = sounds.recv() {
        playing().push(Box::new(first.samples()));
        device.device_start()?;
        loop {
            match sounds.recv_timeout(LINGER) {
                Ok(sound) if playing().len() < MAX_VOICES => {
                    playing().push(Box::new(sound.samples()))
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
                Err(_) if playing().is_empty() => break,
                _ => {}
            }
        }
        device.device_stop()?;
    }
    Ok(())
}

fn mix(voices: &mut Voices, out: &mut [f32]) {
    for sample in out {
        *sample = voices
            .iter_mut()
            .filter_map(Iterator::next)
            .sum::<f32>()
            .clamp(-1.0, 1.0);
    }
    voices.retain(|voice| voice.len() > 0);
}
