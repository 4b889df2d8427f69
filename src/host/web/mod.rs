//! The browser host. `page.js` holds the other half.
//!
//! The two talk through one imported and two exported functions, so that building for the web
//! needs no tool beside Cargo.

mod bridge;
mod events;
mod storage;

pub(crate) use storage::{BrowserStore, unix_time};

use super::Runner;
use crate::{
    App, Frame, Pace, Size,
    app::{Request, Scaling},
};
use bridge::call;
use events::Events;
use std::{cell::RefCell, time::Duration};

struct Boxed(Box<dyn App>);

impl App for Boxed {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        self.0.frame(frame)
    }

    fn size(&self) -> Size {
        self.0.size()
    }

    fn may_close(&mut self) -> bool {
        self.0.may_close()
    }
}

thread_local! {
    static RUNNER: RefCell<Option<Runner<Boxed>>> = const { RefCell::new(None) };
    static EVENTS: RefCell<Events> = RefCell::default();
}

pub(super) fn start(title: &str, scaling: Scaling, app: impl App + 'static) {
    call("title", title, &[]);
    grant(Request::Scaling(scaling));
    RUNNER.set(Some(Runner::new(Boxed(Box::new(app)))));
}

pub(super) fn random_seed() -> u64 {
    call("seed", "", &[])
        .and_then(|seed| seed.parse().ok())
        .unwrap_or(0)
}

/// Runs one frame, and returns whether another is wanted.
fn frame(dt: Duration) -> bool {
    RUNNER.with_borrow_mut(|runner| {
        let Some(runner) = runner else { return false };
        while let Some(line) = call("event", "", &[]) {
            EVENTS.with_borrow_mut(|events| events.read(&line, |event| runner.push(event)));
        }
        let pace = runner.step(dt);
        runner.take_requests().into_iter().for_each(grant);
        call(
            "present",
            &runner.canvas().size().to_string(),
            runner.canvas().bytes(),
        );
        call("typing", &runner.is_typing().to_string(), &[]);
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
        Request::Play(sound) => call(
            "play",
            "",
            bytemuck::cast_slice(&sound.samples().collect::<Vec<f32>>()),
        ),
        Request::Copy(text) => call("copy", &text, &[]),
        Request::Paste => call("paste", "", &[]),
        Request::Scaling(scaling) => {
            call("scaling", ["integer", "4:3", "fit"][scaling as usize], &[])
        }
        Request::ToggleFullscreen => call("fullscreen", "", &[]),
        Request::OpenFile => call("open", "", &[]),
        Request::Export { name, bytes } => call("export", &name, &bytes),
    };
}
