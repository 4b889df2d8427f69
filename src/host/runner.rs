//! Running an [`App`] frame by frame, which every host does the same way.

use crate::{
    App, Canvas, Color, Frame, Input, Pace,
    app::{Context, Request},
    effects::Clock,
    gfx::Tag,
    input::InputEvent,
};
use std::{collections::VecDeque, task::Waker, time::Duration};

/// An [`App`] with its canvas and input, for a loop of your own: push events, step, show the canvas.
pub struct Runner<A> {
    app: A,
    canvas: Canvas<'static>,
    input: Input,
    pending: VecDeque<InputEvent>,
    typing: bool,
    clock: Clock,
    pub(super) context: Context,
    /// Whether the host looks at `alarm` before it sleeps.
    keeps_alarms: bool,
    is_see_through: bool,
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
            typing: false,
            clock: Clock::new(),
            context: Context::new(),
            keeps_alarms: false,
            is_see_through: false,
        }
    }

    /// For a host that sleeps. It promises to wake in time for the [`alarm`](Self::alarm), and when
    /// `waker` is woken, and to say how long it [slept](Self::slept). Without this, an app that is
    /// waiting for a time counts as busy.
    pub fn with_sleep(mut self, waker: Waker) -> Self {
        self.context.waker = waker;
        self.keeps_alarms = true;
        self
    }

    /// Begins each picture on a clear canvas, for an app that paints no background because it is
    /// [laid over](crate::gfx::Compositor::copy) the host's own.
    pub fn see_through(self) -> Self {
        Self {
            is_see_through: true,
            ..self
        }
    }

    /// For a host that ignores requests for full screen and scaling, so that [`Options`](crate::app::Options)
    /// does not offer them.
    pub fn without_window(mut self) -> Self {
        self.context.has_window = false;
        self
    }

    #[cfg(feature = "hosting")]
    pub(crate) fn context_mut(&mut self) -> &mut Context {
        &mut self.context
    }

    /// How soon after the last step the app wants another, even if it is idle.
    pub fn alarm(&self) -> Option<Duration> {
        Some(self.context.alarm?.saturating_sub(self.context.time))
    }

    /// Lets time pass that moves timers on, and nothing else.
    pub fn slept(&mut self, time: Duration) {
        self.context.time = self.context.time.saturating_add(time);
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
        self.slept(dt);
        self.frame(dt.min(Self::LONGEST_STEP), picture)
    }

    fn frame(&mut self, dt: Duration, picture: Picture<'_>) -> Pace {
        if self.app.size() != self.canvas.size() {
            self.canvas = Canvas::new(self.app.size());
        }
        self.canvas.blind = matches!(picture, Picture::Skipped);
        if self.is_see_through {
            self.canvas.clear(Color::CLEAR);
        }
        let tags = match picture {
            Picture::Tagged(tags) => Some(tags),
            Picture::Drawn | Picture::Skipped => None,
        };
        self.typing = false;
        self.context.alarm = None;
        let preferences = self.context.preferences;
        self.clock.set_speed(preferences.speed.factor());
        self.clock.set_reduced_motion(preferences.reduced_motion);
        self.clock.advance(dt);
        let pace = self.app.frame(&mut Frame {
            canvas: self.canvas.reporting(tags, &mut self.typing),
            input: &self.input,
            dt,
            clock: &self.clock,
            context: &mut self.context,
            is_covered: false,
        });
        self.input.end_frame();
        let is_resized = self.app.size() != self.canvas.size();
        let is_waiting = self.context.alarm.is_some() && !self.keeps_alarms;
        pace | self.clock.pace() | self.answer_close() | Pace::busy_if(is_resized || is_waiting)
    }

    fn answer_close(&mut self) -> Pace {
        let requests = &mut self.context.requests;
        let closes = requests.extract_if(.., |request| matches!(request, Request::Close));
        if closes.count() == 0 {
            Pace::Idle
        } else if self.app.may_close() {
            Pace::Quit
        } else {
            Pace::Busy
        }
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
        std::mem::take(&mut self.context.requests)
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
