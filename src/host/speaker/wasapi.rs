//! The audio device on Windows, through `cpal`. Windows converts the samples to the device's format.

use super::Fill;
use crate::sound::Sound;
use cpal::{
    BufferSize, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

pub(super) fn start(mut fill: Fill) -> Option<Stream> {
    let config = StreamConfig {
        channels: 2,
        sample_rate: Sound::RATE,
        buffer_size: BufferSize::Default,
    };
    let device = cpal::default_host().default_output_device()?;
    let on_data = move |samples: &mut [f32], _: &_| fill(samples);
    // A stream that fails takes no more samples, which the speaker notices.
    let on_error = |_| {};
    let stream = device
        .build_output_stream(config, on_data, on_error, None)
        .ok()?;
    stream.play().ok()?;
    Some(stream)
}
