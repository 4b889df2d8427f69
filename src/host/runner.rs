//! Running an [`App`] frame by frame, which every host does the same way.

use crate::{
    App, Canvas, Frame, Input, Pace,
    app::{Platform, Request},
    gfx::Tag,
    input::InputEvent,
};
use std::{collections::VecDeque, time::Duration};

/// An [`App`] with its canvas and input, for a loop of your own: push events, step, show the canvas.
pub struct Runner<A> {
    app: A,
    canvas: Canvas<'static>,
    input: Input,
    pending: VecDeque<InputEvent>,
    requests: Vec<Request>,
    typing: bool,
    pub(super) platform: Platform,
}

/// What becomes of a frame's picture.
pub(super) enum Picture<'a> {
    Drawn,
    Skipped,
    Tagged(&'a mut Vec<Tag>),
}

impl<A: App> Runner<A> {
    /// The most time that one step counts, so that a stall does not make the game jump.
    pub const LONGEST_STEP: Duration = Duration::from_millis(100);

    /// A runner that has not yet drawn.
    pub fn new(app: A) -> Self {
        Self {
            canvas: Canvas::new(app.size()),
            app,
            input: Input::new(),
            pending: VecDeque::new(),
            requests: Vec::new(),
            typing: false,
            platform: if cfg!(target_family = "wasm") {
                Platform::Browser
            } else {
                Platform::Desktop
            },
        }
    }

    /// Queues an event for the next step.
    pub fn push(&mut self, event: InputEvent) {
        self.pending.push_back(event);
    }

    /// Gives the app the queued events, then draws a frame `dt` later.
    pub fn step(&mut self, dt: Duration) -> Pace {
        self.step_with(dt, Picture::Drawn)
    }

    pub(super) fn step_with(&mut self, dt: Duration, picture: Picture<'_>) -> Pace {
        while let Some(event) = self.pending.pop_front() {
            let discrete = !matches!(
                event,
                InputEvent::PointerMoved(_)
                    | InputEvent::PointerLeft
                    | InputEvent::KeyUp(_)
                    | InputEvent::Clock(_)
                    | InputEvent::Again
                    | InputEvent::Held
                    | InputEvent::Using(_)
            );
            self.input.push(event);
            // The second frame lets the app lay out whatever the event led to.
            for _ in (0..2).filter(|_| discrete) {
                if self.frame(Duration::ZERO, Picture::Skipped) == Pace::Quit {
                    return Pace::Quit;
                }
            }
        }
        self.frame(dt.min(Self::LONGEST_STEP), picture)
    }

    fn frame(&mut self, dt: Duration, picture: Picture<'_>) -> Pace {
        if self.app.size() != self.canvas.size() {
            self.canvas = Canvas::new(self.app.size());
        }
        self.canvas.blind = matches!(picture, Picture::Skipped);
        let tags = match picture {
            Picture::Tagged(tags) => Some(tags),
            Picture::Drawn | Picture::Skipped => None,
        };
        self.typing = false;
        let pace = self.app.frame(&mut Frame {
            canvas: self.canvas.reporting(tags, &mut self.typing),
            input: &self.input,
            dt,
            requests: &mut self.requests,
            platform: self.platform,
        });
        self.input.end_frame();
        pace | Pace::busy_if(self.app.size() != self.canvas.size())
    }

    /// The last frame drawn.
    pub fn canvas(&self) -> &Canvas<'static> {
        &self.canvas
    }

    /// Whether a text field has the focus, so that the host should take text as the system composes
    /// it, or show a keyboard.
    pub fn is_typing(&self) -> bool {
        self.typing
    }

    /// Takes what the app has asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// The app.
    pub fn app(&self) -> &A {
        &self.app
    }

    /// The app, to change.
    pub fn app_mut(&mut self) -> &mut A {
        &mut self.app
    }
}
