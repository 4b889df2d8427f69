//! The mixer's samples, and sounds from files.

use crate::{Sandbox, effort, fixture};
use felt320::{
    Rng,
    app::Request,
    game_prelude::*,
    host::Tester,
    sound::{Mixer, Tune, Wave},
};
use std::{f32::consts::TAU, time::Duration};

const RATE: u32 = 8000;

fn steady(level: f32, frames: usize) -> Sound {
    Sound::from_interleaved(vec![level; frames], 1, RATE).unwrap()
}

fn sine(hertz: f32, rate: u32, frames: usize) -> Vec<f32> {
    let at = |i| 0.5 * (TAU * hertz * i as f32 / rate as f32).sin();
    (0..frames).map(at).collect()
}

/// The left and the right of the next `frames`.
fn pull(mixer: &mut Mixer, frames: usize) -> [Vec<f32>; 2] {
    let mut samples = vec![9.0; 2 * frames];
    mixer.fill(&mut samples);
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect())
}

fn rises(samples: &[f32]) -> usize {
    let rising = |pair: &&[f32]| pair[0] < 0.0 && pair[1] >= 0.0;
    samples.windows(2).filter(rising).count()
}

#[track_caller]
fn assert_near(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 0.01, "{found} is not {wanted}");
}

/// A WAV file. `format` is 1 for integers and 3 for floats.
fn wav(format: u16, bits: u16, channels: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let block = channels * bits / 8;
    [
        &b"RIFF"[..],
        &(36 + data.len() as u32).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &(data.len() as u32).to_le_bytes(),
        data,
    ]
    .concat()
}

#[test]
fn volumes_multiply_and_effects_and_music_add() {
    let mut mixer = Mixer::new(RATE);
    mixer.set_effects_volume(0.5);
    mixer.set_music_volume(0.25);
    mixer.play(&steady(0.8, 100).with_volume(0.5));
    mixer.play_music(&steady(0.8, 10), Duration::ZERO);
    let [left, right] = pull(&mut mixer, 200);
    assert_near(left[50], 0.8 * 0.5 * 0.5 + 0.8 * 0.25);
    assert_near(left[150], 0.8 * 0.25);
    assert_eq!(left, right);
}

#[test]
fn a_loud_mix_is_clipped_and_never_wraps() {
    let mut mixer = Mixer::new(RATE);
    (0..5).for_each(|_| mixer.play(&steady(0.9, 100)));
    let mut samples = [0; 100];
    mixer.fill_i16(&mut samples);
    assert_eq!(samples[50], i16::MAX);
}

#[test]
fn music_loops_with_no_seam_at_any_rate() {
    let music = Sound::from_interleaved(sine(100.0, RATE, 80), 1, RATE).unwrap();
    for rate in [RATE, 44_100, 48_000] {
        let mut mixer = Mixer::new(rate);
        mixer.play_music(&music, Duration::ZERO);
        // Buffers that end anywhere in the loop.
        let heard: Vec<f32> = (0..40)
            .flat_map(|_| pull(&mut mixer, 97)[0].clone())
            .collect();
        for (found, wanted) in heard.iter().zip(sine(100.0, rate, heard.len())) {
            assert_near(*found, wanted);
        }
    }
}

#[test]
fn music_fades_over_and_out() {
    let second = Duration::from_secs(1);
    let mut mixer = Mixer::new(RATE);
    mixer.play_music(&steady(0.8, 10), Duration::ZERO);
    mixer.play_music(&steady(0.4, 10), second);
    let [over, _] = pull(&mut mixer, 8001);
    assert_near(over[4000], 0.6);
    assert_near(over[8000], 0.4);
    mixer.stop_music(second);
    let [out, _] = pull(&mut mixer, 8002);
    assert_near(out[2000], 0.3);
    assert_eq!(out[8001], 0.0);
    assert!(mixer.is_silent());
}

#[test]
fn twice_the_pitch_is_an_octave_up_and_half_as_long() {
    let tone = Sound::from_interleaved(sine(200.0, RATE, 8000), 1, RATE).unwrap();
    let mut mixer = Mixer::new(RATE);
    mixer.play(&tone.with_pitch(2.0));
    assert!((199..=200).contains(&rises(&pull(&mut mixer, 4000)[0])));
    assert!(mixer.is_silent());
}

#[test]
fn wav_reads_at_every_depth_and_keeps_its_sides() {
    let half_and_minus_a_quarter: [(u16, u16, Vec<u8>); 4] = [
        (1, 8, vec![192, 96]),
        (1, 16, vec![0, 0x40, 0, 0xe0]),
        (1, 24, vec![0, 0, 0x40, 0, 0, 0xe0]),
        (3, 32, [0.5_f32, -0.25].map(f32::to_le_bytes).concat()),
    ];
    for (format, bits, frame) in half_and_minus_a_quarter {
        let sound =
            Sound::from_bytes(&wav(format, bits, 2, 11_025, &frame.repeat(11_025))).unwrap();
        assert_eq!(sound.length(), Duration::from_secs(1));
        let mut mixer = Mixer::new(48_000);
        mixer.play(&sound);
        let [left, right] = pull(&mut mixer, 1000);
        assert_near(left[500], 0.5);
        assert_near(right[500], -0.25);
    }
}

/// The file is 5,512 frames at 22,050 Hz: 440 Hz on the left and 880 Hz on the right.
#[test]
fn ogg_reads_to_its_exact_length() {
    let sound = Sound::load(fixture("tone.ogg")).unwrap();
    assert_eq!((sound.length().as_secs_f64() * 22_050.0).round(), 5512.0);
    let mut mixer = Mixer::new(44_100);
    mixer.play(&sound);
    let [left, right] = pull(&mut mixer, 11_025);
    assert!((109..=111).contains(&rises(&left)), "{}", rises(&left));
    assert!((219..=221).contains(&rises(&right)), "{}", rises(&right));
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    for (bytes, cause) in [
        (b"ID3\x03 an MP3".to_vec(), "not a whole WAV or Ogg Vorbis"),
        (Vec::new(), "not a whole WAV or Ogg Vorbis"),
        (wav(1, 16, 6, 44_100, &[0; 120]), "6 channels"),
        (wav(1, 16, 1, 44_100, &[]), "no sound in it"),
    ] {
        std::fs::write(sandbox.path("bad.wav"), bytes).unwrap();
        let error = Sound::load(sandbox.path("bad.wav"))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("bad.wav") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_file_with_sound_missing_is_refused() {
    let ogg = std::fs::read(fixture("tone.ogg")).unwrap();
    for place in (0..ogg.len()).step_by(7) {
        let mut damaged = ogg.clone();
        damaged[place] ^= 0x55;
        assert!(Sound::from_bytes(&damaged).is_err(), "byte {place}");
    }
    let mut piped = wav(1, 16, 1, 8000, &[7; 40_000]);
    for whole in [&ogg, &piped] {
        let pages = (1..whole.len()).filter(|&at| whole[at..].starts_with(b"OggS"));
        for length in pages.chain([whole.len() / 2, whole.len() - 2]) {
            assert!(
                Sound::from_bytes(&whole[..length]).is_err(),
                "{length} bytes"
            );
        }
    }
    // A program that writes to a pipe cannot go back to put the lengths in.
    piped[4..8].fill(255);
    piped[40..44].fill(255);
    assert_eq!(
        Sound::from_bytes(&piped).unwrap().length(),
        Duration::from_millis(2500)
    );
}

#[test]
fn a_damaged_file_never_panics() {
    let files = [
        wav(1, 16, 2, 22_050, &[7; 64]),
        wav(2, 4, 1, 8000, &[7; 64]),
        std::fs::read(fixture("tone.ogg")).unwrap(),
    ];
    let mut rng = Rng::new(320);
    let mut refused = 0;
    for _ in 0..3000 * effort() {
        let mut bytes = rng.pick(&files).unwrap().clone();
        for _ in 0..=rng.below(3) {
            let reach = if rng.chance(70) { 44 } else { bytes.len() };
            let at = rng.below(reach);
            bytes[at] = [0, 255, rng.below(256) as u8][rng.below(3)];
        }
        if rng.chance(10) {
            bytes.truncate(rng.below(bytes.len()));
        }
        refused += usize::from(Sound::from_bytes(&bytes).is_err());
    }
    assert!(refused > 1000);
}

#[test]
fn a_tune_has_its_pitch_and_names_a_wrong_note() {
    let tune = |notes| Tune::new(60).voice(Wave::Triangle, 0.5, notes).to_sound();
    let samples: Vec<f32> = tune("a4 -").unwrap().samples().collect();
    assert!((439..=441).contains(&rises(&samples[..44_100])));
    assert!(tune("a4 h9").unwrap_err().to_string().contains("h9"));
}

#[test]
fn a_game_asks_for_its_music_once_and_sleeps_while_it_plays() {
    let scene = |frame: &mut Frame, stage: &mut Stage| {
        frame.play_music(&Sound::lounge());
        if stage
            .ui
            .button(&mut frame.canvas, Rect::new(0, 0, 40, 13), "Ring")
        {
            let mut preferences = frame.preferences();
            preferences.volume = 5;
            frame.set_preferences(preferences);
            frame.play(steady(0.8, 10).with_volume(0.5));
        }
    };
    let mut game = Tester::new(Scenes::new((), scene));
    let requests = game.click("Ring").settle().take_requests();
    assert_eq!(game.pace(), Pace::Idle);
    let [
        Request::MusicVolume(_),
        Request::PlayMusic { .. },
        Request::Play(ring),
    ] = &requests[..]
    else {
        panic!("{requests:?}");
    };
    assert_near(ring.volume(), 0.5 * 0.25);
}
