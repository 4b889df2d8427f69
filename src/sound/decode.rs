//! Reading WAV and Ogg Vorbis, through `symphonia`.

use super::Sound;
use crate::{LoadError, load};
use std::{collections::BTreeMap, io::Cursor, path::Path};
use symphonia::core::{
    checksum::Crc32,
    errors::Error,
    formats::{FormatReader, TrackType, probe::Hint},
    io::{MediaSourceStream, Monitor},
};

const OGG_PAGE: &[u8] = b"OggS";
const MAX_FILE: usize = 256 << 20;
/// Over eleven minutes of stereo at 48 kHz.
const MAX_SAMPLES: usize = 64 << 20;

impl Sound {
    /// Reads a WAV or Ogg Vorbis file, in mono or stereo at any rate. A browser has no files, so
    /// use [`from_bytes`](Self::from_bytes) with `include_bytes!` there.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load::from_file(path.as_ref(), MAX_FILE, Self::from_bytes)
    }

    /// Decodes such a file's bytes: at most 256 MiB, and eleven minutes of stereo at 48 kHz. The
    /// result takes 21 MB a minute at that rate.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        load::check_length(bytes, MAX_FILE)?;
        // Where overflow is checked, symphonia 0.6.1 panics at a WAV that claims a huge number of
        // channels. A release build gives an error.
        let opened = std::panic::catch_unwind(|| Self::open(bytes));
        opened.unwrap_or_else(|_| Err(LoadError::invalid("the sound's header is damaged")))
    }

    fn open(bytes: &[u8]) -> Result<Self, LoadError> {
        if bytes.starts_with(OGG_PAGE) {
            check_ogg_pages(bytes)?;
        }
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let mut file = probe
            .probe(&Hint::new(), source, Default::default(), Default::default())
            .map_err(|error| match error {
                Error::DecodeError(_) => damaged(&error),
                _ => not_supported(),
            })?;
        decode(&mut *file)
    }
}

fn decode(file: &mut dyn FormatReader) -> Result<Sound, LoadError> {
    let track = file.default_track(TrackType::Audio);
    let track = track.ok_or_else(not_supported)?;
    let id = track.id;
    // A WAV that was written to a pipe claims a length that no sound could have.
    let claims_length = track
        .num_frames
        .is_some_and(|frames| frames <= MAX_SAMPLES as u64);
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let codec = codec.ok_or_else(not_supported)?;
    let channels = codec.channels.as_ref().map_or(0, |all| all.count());
    let rate = codec.sample_rate.unwrap_or(0);
    Sound::check_format(channels, rate)?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(codec, &Default::default())
        .map_err(|error| match error {
            Error::Unsupported(_) => not_supported(),
            _ => damaged(&error),
        })?;

    let mut samples = Vec::new();
    let mut decoded: Vec<f32> = Vec::new();
    loop {
        let packet = match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(Error::IoError(_)) if !samples.is_empty() && !claims_length => break,
            Err(error) => return Err(damaged(&error)),
        };
        let buffer = decoder.decode(&packet).map_err(|error| damaged(&error))?;
        buffer.copy_to_vec_interleaved(&mut decoded);
        if samples.len() + decoded.len() > MAX_SAMPLES {
            return Err(LoadError::too_large(
                "longer than the limit of eleven minutes of stereo at 48 kHz",
            ));
        }
        samples.extend_from_slice(&decoded);
    }
    if samples.is_empty() {
        return Err(LoadError::invalid("there is no sound in it"));
    }
    Sound::from_interleaved(samples, channels, rate)
}

/// Refuses an Ogg file with a page that is damaged or missing, which `symphonia` would skip in silence.
fn check_ogg_pages(mut bytes: &[u8]) -> Result<(), LoadError> {
    const HEADER: usize = 27;
    const LAST_OF_STREAM: u8 = 4;
    let cut_short = || LoadError::invalid("the sound is cut short");
    // The number of the next page of each stream that has yet to end.
    let mut open_streams = BTreeMap::new();
    while bytes.starts_with(OGG_PAGE) {
        let segments = usize::from(*bytes.get(HEADER - 1).ok_or_else(cut_short)?);
        let lengths = bytes.get(HEADER..HEADER + segments).ok_or_else(cut_short)?;
        let body: usize = lengths.iter().copied().map(usize::from).sum();
        let (page, rest) = bytes
            .split_at_checked(HEADER + segments + body)
            .ok_or_else(cut_short)?;
        let [stream, number, checksum] = [14, 18, 22]
            .map(|at| u32::from_le_bytes([page[at], page[at + 1], page[at + 2], page[at + 3]]));
        let mut sum = Crc32::new(0);
        for part in [&page[..22], &[0; 4], &page[26..]] {
            sum.process_buf_bytes(part);
        }
        let expected = open_streams.remove(&stream).unwrap_or(number);
        if sum.crc() != checksum || number != expected {
            return Err(LoadError::invalid(format!(
                "the sound is damaged, in its page {expected}"
            )));
        }
        if page[5] & LAST_OF_STREAM == 0 {
            open_streams.insert(stream, number.wrapping_add(1));
        }
        bytes = rest;
    }
    if open_streams.is_empty() {
        Ok(())
    } else {
        Err(cut_short())
    }
}

fn not_supported() -> LoadError {
    LoadError::invalid("not a whole WAV or Ogg Vorbis file; MP3, FLAC and Opus need converting")
}

fn damaged(error: &Error) -> LoadError {
    match error {
        Error::IoError(_) => LoadError::invalid("the sound is cut short"),
        _ => LoadError::invalid(format!("the sound is damaged: {error}")),
    }
}
