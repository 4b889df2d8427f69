//! The browser host. `page.js` holds the other half.
//!
//! The two talk through one imported and two exported functions, so that building for the web
//! needs no tool beside Cargo.

mod bridge;
mod storage;

pub(crate) use storage::BrowserStore;

use super::Runner;
use crate::{
    App, Frame, Pace, Point, Size,
    app::{Request, Scaling},
    input::{Button, InputEvent, Key},
};
use bridge::call;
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
            event(&line)
                .into_iter()
                .for_each(|event| runner.push(event));
        }
        let pace = runner.step(dt);
        runner.take_requests().into_iter().for_each(grant);
        call(
            "present",
            &runner.canvas().size().to_string(),
            runner.canvas().bytes(),
        );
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

/// An event from the page: its name, a space, and its details.
fn event(line: &str) -> Option<InputEvent> {
    let (name, details) = line.split_once(' ').unwrap_or((line, ""));
    let button = || {
        if details == "0" {
            Button::Primary
        } else {
            Button::Secondary
        }
    };
    Some(match name {
        "move" => InputEvent::PointerMoved(
            details
                .split_once(' ')
                .and_then(|(x, y)| Some(Point::new(x.parse().ok()?, y.parse().ok()?)))?,
        ),
        "leave" => InputEvent::PointerLeft,
        "press" => InputEvent::Pressed(button()),
        "release" => InputEvent::Released(button()),
        "wheel" => InputEvent::Wheel(details.parse().ok()?),
        "down" => InputEvent::KeyDown(key(details)?),
        "up" => InputEvent::KeyUp(key(details)?),
        "text" => InputEvent::Text(details.into()),
        "paste" => InputEvent::Paste(details.into()),
        "blur" => InputEvent::FocusLost,
        _ => return None,
    })
}

fn key(name: &str) -> Option<Key> {
    let only = |text: &str| {
        text.parse::<char>()
            .ok()
            .and_then(|character| character.to_lowercase().next())
    };
    Some(match name {
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Enter" => Key::Enter,
        " " => Key::Space,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "BackTab" => Key::BackTab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        _ => {
            let function = || Some(Key::F(name.strip_prefix('F')?.parse().ok()?));
            only(name)
                .map(Key::Char)
                .or_else(|| only(name.strip_prefix("Ctrl+")?).map(Key::Ctrl))
                .or_else(function)?
        }
    })
}
