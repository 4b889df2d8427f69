//! The audio device on Linux, macOS and the BSDs. miniaudio finds the system's libraries as it runs.

use super::Fill;
use maudio::{
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::{
        Device,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};

pub(super) struct Stream(Device<f32>);

impl Drop for Stream {
    /// Closing a device that has not been stopped waits for ever if its sound server has gone.
    fn drop(&mut self) {
        let _ = self.0.device_stop();
    }
}

pub(super) fn start(mut fill: Fill) -> Option<Stream> {
    let context = ContextBuilder::new()
        .preferred_backends(Backend::all_supported_on_this_platform().filter(is_worth_asking))
        .build()
        .ok()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, samples| fill(samples))
        .ok()?;
    device.device_start().ok()?;
    Some(Stream(device))
}

/// ALSA and JACK complain on standard error when they find nothing, so they are not asked in vain.
fn is_worth_asking(backend: &Backend) -> bool {
    match backend {
        Backend::Alsa => has_sound_card(),
        Backend::Jack | Backend::Null | Backend::Custom => false,
        _ => true,
    }
}

fn has_sound_card() -> bool {
    let Ok(files) = std::fs::read_dir("/dev/snd") else {
        return false;
    };
    files
        .flatten()
        .any(|file| file.file_name().to_string_lossy().starts_with("pcm"))
}
