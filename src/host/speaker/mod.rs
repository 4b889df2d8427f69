//! Playing sounds on the default audio device.

// Each has `start`, which calls a function for pairs of samples, left then right, at `Sound::RATE`
// until the stream that it returns is dropped. Cargo.toml chooses a library by the same conditions.
cfg_select! {
    windows => {
        mod wasapi;
        use wasapi as device;
    }
    all(
        unix,
        any(
            target_arch = "aarch64",
            all(any(target_arch = "x86_64", target_arch = "x86"), not(target_env = "musl")),
        ),
    ) => {
        mod miniaudio;
        use miniaudio as device;
    }
    _ => {
        mod silent;
        use silent as device;
    }
}

use crate::{
    app::Request,
    sound::{Mixer, Sound},
};
use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

/// After this much silence the device is closed, so that an idle game costs nothing. A device that
/// would not start is left alone for as long.
const LINGER: Duration = Duration::from_secs(3);

/// What a device calls for its next samples.
type Fill = Box<dyn FnMut(&mut [f32]) + Send>;

/// Plays [`Sound`]s without blocking. With no audio device it is silent, says nothing, and tries
/// again for later sounds.
#[derive(Default)]
pub struct Speaker {
    sender: Option<mpsc::Sender<Request>>,
}

impl Speaker {
    /// A speaker, which opens the device when it first plays.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a sound, over any that are playing.
    pub fn play(&mut self, sound: Sound) {
        self.grant(Request::Play(sound));
    }

    /// Does what a request asks, if it [is sound](Request::is_sound): effects, or music.
    pub fn grant(&mut self, request: Request) {
        if !request.is_sound() {
            return;
        }
        let sender = self.sender.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let _ = std::thread::Builder::new()
                .name("speaker".into())
                .spawn(move || serve(&receiver, &mut Output::new(device::start)));
            sender
        });
        let _ = sender.send(request);
    }
}

fn serve<S>(requests: &Receiver<Request>, output: &mut Output<S, impl FnMut(Fill) -> Option<S>>) {
    loop {
        let next = if output.stream.is_some() {
            requests.recv_timeout(LINGER)
        } else {
            requests.recv().map_err(RecvTimeoutError::from)
        };
        match next {
            Ok(request) => output.grant(&request, Instant::now()),
            Err(RecvTimeoutError::Timeout) => output.keep_up(Instant::now()),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Opens the device for sounds, and closes it after them.
struct Output<S, F> {
    start: F,
    stream: Option<S>,
    failed_at: Option<Instant>,
    playing: Arc<Mutex<Playing>>,
}

/// What the device's thread shares with the speaker's.
struct Playing {
    mixer: Mixer,
    /// When the device last took part of a sound. One that has been unplugged takes none, so it is
    /// closed like an idle one, and the next sound opens whatever is the default by then.
    heard_at: Instant,
}

impl<S, F: FnMut(Fill) -> Option<S>> Output<S, F> {
    fn new(start: F) -> Self {
        let playing = Playing {
            mixer: Mixer::new(Sound::RATE),
            heard_at: Instant::now(),
        };
        Self {
            start,
            stream: None,
            failed_at: None,
            playing: Arc::new(Mutex::new(playing)),
        }
    }

    fn grant(&mut self, request: &Request, now: Instant) {
        self.close_if_silent(now);
        request.send_to(&mut lock(&self.playing).mixer);
        self.open_if_needed(now);
    }

    /// Closes an idle device, and moves music on from one that has gone.
    fn keep_up(&mut self, now: Instant) {
        self.close_if_silent(now);
        self.open_if_needed(now);
    }

    fn open_if_needed(&mut self, now: Instant) {
        let may_try = self.failed_at.is_none_or(|failed| now - failed > LINGER);
        if self.stream.is_none() && may_try && !lock(&self.playing).mixer.is_silent() {
            self.open(now);
        }
    }

    fn open(&mut self, now: Instant) {
        lock(&self.playing).heard_at = now;
        let playing = self.playing.clone();
        self.stream = (self.start)(Box::new(move |samples| {
            let mut playing = lock(&playing);
            if !playing.mixer.is_silent() {
                playing.heard_at = Instant::now();
            }
            playing.mixer.fill(samples);
        }));
        self.failed_at = self.stream.is_none().then(Instant::now);
    }

    fn close_if_silent(&mut self, now: Instant) {
        let heard_at = lock(&self.playing).heard_at;
        if now - heard_at > LINGER {
            self.stream = None;
        }
        if self.stream.is_none() {
            lock(&self.playing).mixer.stop_effects();
        }
    }
}

fn lock(playing: &Mutex<Playing>) -> MutexGuard<'_, Playing> {
    playing.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    fn first_samples(fill: &mut Fill) -> Vec<f32> {
        let mut samples = [0.0; 200];
        fill(&mut samples);
        samples.into_iter().step_by(2).collect()
    }

    #[test]
    fn a_device_that_would_not_start_is_tried_again_later() {
        let tries = Cell::new(0);
        let mut output = Output::new(|fill| {
            tries.set(tries.get() + 1);
            (tries.get() > 1).then_some(fill)
        });
        let now = Instant::now();
        output.grant(&Request::Play(Sound::win()), now);
        output.grant(&Request::Play(Sound::win()), now);
        assert_eq!(tries.get(), 1);

        output.grant(&Request::Play(Sound::tick()), now + 100 * LINGER);
        let expected: Vec<f32> = Sound::tick().samples().take(100).collect();
        assert_eq!(first_samples(output.stream.as_mut().unwrap()), expected);
    }

    #[test]
    fn a_device_that_takes_no_samples_is_replaced_and_its_sounds_are_dropped() {
        let mut output = Output::new(Some);
        let now = Instant::now();
        output.grant(&Request::Play(Sound::win()), now);
        output.grant(&Request::Play(Sound::tick()), now + 2 * LINGER);
        let expected: Vec<f32> = Sound::tick().samples().take(100).collect();
        assert_eq!(first_samples(output.stream.as_mut().unwrap()), expected);
    }

    #[test]
    fn music_moves_to_the_next_device_when_one_takes_no_samples() {
        let starts = Cell::new(0);
        let mut output = Output::new(|fill| {
            starts.set(starts.get() + 1);
            Some(fill)
        });
        let (now, fade) = (Instant::now(), Duration::ZERO);
        let music = Sound::from_samples([0.5; 9]);
        output.grant(&Request::PlayMusic { music, fade }, now);
        output.keep_up(now + 2 * LINGER);
        assert_eq!(starts.get(), 2);
        assert_eq!(first_samples(output.stream.as_mut().unwrap()), [0.5; 100]);
    }
}
