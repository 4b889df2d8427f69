//! The browser host. `page.js` holds the other half.
//!
//! The two talk through one imported and two exported functions, so that building for the web
//! needs no tool beside Cargo.

pub(super) mod bridge;
mod events;
mod storage;

pub(crate) use bridge::call;
pub(crate) use storage::{BrowserStore, unix_time};

use super::Runner;
use crate::{
    App, Pace, Sprite,
    app::{Request, Scaling},
    sound::Sound,
};
use events::Events;
use std::{cell::RefCell, sync::Arc, task::Wake, time::Duration};

thread_local! {
    static RUNNER: RefCell<Option<Runner<Box<dyn App>>>> = const { RefCell::new(None) };
    static EVENTS: RefCell<Events> = RefCell::default();
}

struct Bell;

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        call("wake", "", &[]);
    }
}

pub(super) fn start(title: &str, scaling: Scaling, icon: Option<&Sprite>, app: impl App + 'static) {
    call("title", title, &[]);
    if let Some(icon) = icon {
        call("icon", &icon.size().to_string(), &icon.to_rgba());
    }
    grant(Request::Scaling(scaling));
    let runner = Runner::new(Box::new(app) as Box<dyn App>);
    RUNNER.set(Some(runner.with_sleep(Arc::new(Bell).into())));
}

pub(super) fn random_seed() -> u64 {
    call("seed", "", &[])
        .and_then(|seed| seed.parse().ok())
        .unwrap_or(0)
}

/// Runs one frame, and returns whether another is wanted.
fn frame(dt: Duration, slept: Duration) -> bool {
    RUNNER.with_borrow_mut(|runner| {
        let Some(runner) = runner else { return false };
        while let Some(line) = call("event", "", &[]) {
            EVENTS.with_borrow_mut(|events| events.read(&line, |event| runner.push(event)));
        }
        runner.slept(slept);
        let pace = runner.step(dt);
        runner.take_requests().into_iter().for_each(grant);
        call(
            "present",
            &runner.canvas().size().to_string(),
            runner.canvas().bytes(),
        );
        call("typing", &runner.is_typing().to_string(), &[]);
        let alarm = runner
            .alarm()
            .map(|delay| (delay.as_millis() + 1).to_string());
        call("alarm", &alarm.unwrap_or_default(), &[]);
        pace == Pace::Busy
    })
}

fn may_close() -> bool {
    RUNNER.with_borrow_mut(|runner| {
        runner
            .as_mut()
            .is_none_or(|runner| runner.app_mut().may_close())
    })
}

fn grant(request: Request) {
    match request {
        Request::Play(sound) => send_sound("play", &sound, Duration::ZERO),
        Request::PlayMusic { music, fade } => send_sound("music", &music, fade),
        Request::StopMusic(fade) => call("stopMusic", &fade.as_millis().to_string(), &[]),
        Request::MusicVolume(level) => {
            call("musicVolume", &thousandths(level.into()).to_string(), &[])
        }
        Request::Copy(text) => call("copy", &text, &[]),
        Request::Paste => call("paste", "", &[]),
        Request::Scaling(scaling) => {
            call("scaling", ["integer", "4:3", "fit"][scaling as usize], &[])
        }
        Request::ToggleFullscreen => call("fullscreen", "", &[]),
        Request::Close => None,
        Request::OpenFile => call("open", "", &[]),
        Request::Export { name, bytes } => call("export", &name, &bytes),
    };
}

/// Sends `CHANNELS RATE VOLUME FADE` with the samples. The rate has the pitch in it.
fn send_sound(service: &str, sound: &Sound, fade: Duration) -> Option<String> {
    let (samples, channels) = sound.stored();
    let rate = sound.step(1).round() as u64;
    let volume = thousandths(sound.volume().into());
    let details = format!("{channels} {rate} {volume} {}", fade.as_millis());
    call(service, &details, bytemuck::cast_slice(samples))
}

fn thousandths(level: f64) -> u32 {
    (level.clamp(0.0, 1.0) * 1000.0).round() as u32
}
