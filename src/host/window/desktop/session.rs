//! An app in its window: input in, frames out, and sleep between.

use super::{
    Window, WindowError,
    clipboard::{self, Clipboard},
    dropped,
    exports::Exports,
    notice::{Notice, report},
    screen::Screen,
};
use crate::{
    App, Pace,
    app::{Request, Scaling},
    host::{Recorder, Runner, winit_030::Adapter},
    input::{InputEvent, Key},
};
use std::{
    task::Waker,
    time::{Duration, Instant},
};
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
};

const FRAME: Duration = Duration::from_micros(16_667);
/// A GIF cannot show 60 frames a second, so every other one is recorded.
const CLIP_FRAME: Duration = Duration::from_millis(30);
const CLIP_LENGTH: Duration = Duration::from_secs(10);
/// How often a hidden window with something to show looks whether it is back, in case no event says so.
const HIDDEN_POLL: Duration = Duration::from_millis(500);

pub(super) struct Session<A> {
    runner: Runner<A>,
    adapter: Adapter,
    screen: Screen,
    last_frame: Instant,
    /// Whether the last frame asked for another.
    animating: bool,
    /// Whether the app has yet to answer some input, or a call to wake.
    input_pending: bool,
    /// Whether the next redraw is one that we asked for, which may skip an unchanged picture.
    redraw_requested: bool,
    function_keys: bool,
    /// What screenshots and clips are called.
    file_name: String,
    recorder: Recorder,
    unrecorded: Duration,
    exports: Exports,
    notice: Notice,
    clipboard: Box<dyn Clipboard>,
    #[cfg(feature = "audio")]
    speaker: crate::host::Speaker,
    #[cfg(feature = "gamepad")]
    gamepads: crate::host::Gamepads,
}

impl<A: App> Session<A> {
    pub fn open(
        events: &ActiveEventLoop,
        options: &Window,
        app: A,
        waker: Waker,
    ) -> Result<Self, WindowError> {
        let runner = Runner::new(app).with_sleep(waker);
        let clipboard = clipboard::connect(events);
        let screen = Screen::open(events, options, runner.canvas().size())?;
        let mut adapter = Adapter::new().with_fingers();
        adapter.set_scale_factor(screen.scale_factor());
        Ok(Self {
            runner,
            adapter,
            screen,
            last_frame: Instant::now(),
            animating: false,
            input_pending: false,
            redraw_requested: false,
            function_keys: options.function_keys,
            file_name: options.file_name.clone().unwrap_or_else(program_name),
            recorder: Recorder::rolling(CLIP_LENGTH),
            unrecorded: Duration::ZERO,
            exports: Exports::default(),
            notice: Notice::new(),
            clipboard,
            #[cfg(feature = "audio")]
            speaker: crate::host::Speaker::new(),
            #[cfg(feature = "gamepad")]
            gamepads: crate::host::Gamepads::new(),
        })
    }

    /// Takes the window down, then lets the app's store and any exports finish writing.
    pub fn close(self) {
        drop(self.screen);
        drop(self.runner);
        self.exports.wait();
    }

    pub fn on_event(
        &mut self,
        events: &ActiveEventLoop,
        event: &WindowEvent,
    ) -> Result<(), WindowError> {
        self.screen.on_event(event);
        match event {
            WindowEvent::RedrawRequested => {
                if !std::mem::take(&mut self.redraw_requested) {
                    self.screen.invalidate();
                }
                return self.redraw(events);
            }
            WindowEvent::CloseRequested => {
                if self.runner.app_mut().may_close() {
                    events.exit();
                } else {
                    // The app has a question, and may have been closed from the task bar.
                    self.screen.bring_forward();
                    self.input_pending = true;
                }
            }
            WindowEvent::DroppedFile(path) => match dropped::read(path) {
                Ok(file) => self.on_input(file),
                Err(error) => self.notice.show(&format!("Could not open {error}")),
            },
            _ => {
                let viewport = self.screen.viewport(self.runner.canvas().size());
                let mut input = Vec::new();
                self.adapter
                    .translate(event, &viewport, |event| input.push(event));
                input.into_iter().for_each(|event| self.on_input(event));
            }
        }
        Ok(())
    }

    /// Asks for the next frame if it is due, and says how long the loop may sleep.
    pub fn schedule(&mut self, events: &ActiveEventLoop) {
        let idle = self.poll_gamepads();
        let due = self.last_frame + FRAME;
        let alarm = self
            .runner
            .alarm()
            .and_then(|delay| self.last_frame.checked_add(delay));
        self.input_pending |= alarm.is_some_and(|time| time <= Instant::now());
        let notice_ends = self.notice.alarm.map(|delay| self.last_frame + delay);
        if notice_ends.is_some_and(|time| time <= Instant::now()) {
            self.screen.invalidate();
        }
        let flow = if !self.wants_frame() {
            let times = [idle, alarm, notice_ends].into_iter().flatten();
            times
                .min()
                .map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
        } else if Instant::now() < due {
            ControlFlow::WaitUntil(due)
        } else if self.screen.is_hidden() {
            if self.input_pending {
                self.step(events);
                self.screen.invalidate();
            }
            ControlFlow::wait_duration(HIDDEN_POLL)
        } else {
            self.redraw_requested = true;
            self.screen.request_redraw();
            ControlFlow::Wait
        };
        events.set_control_flow(flow);
    }

    fn wants_frame(&self) -> bool {
        self.animating || self.input_pending || self.screen.is_stale() || self.exports.are_pending()
    }

    /// Another thread has asked for a frame.
    pub fn wake(&mut self) {
        self.input_pending = true;
    }

    /// Returns when an idle loop must look again, since a gamepad cannot wake it.
    #[cfg(feature = "gamepad")]
    fn poll_gamepads(&mut self) -> Option<Instant> {
        let mut input = Vec::new();
        self.gamepads.poll(|event| input.push(event));
        input.into_iter().for_each(|event| self.on_input(event));
        let pause = if self.gamepads.any_connected() {
            2 * FRAME
        } else {
            Duration::from_secs(1)
        };
        Some(Instant::now() + pause)
    }

    #[cfg(not(feature = "gamepad"))]
    fn poll_gamepads(&mut self) -> Option<Instant> {
        None
    }

    pub fn redraw(&mut self, events: &ActiveEventLoop) -> Result<(), WindowError> {
        self.step(events);
        if events.exiting() {
            return Ok(());
        }
        if let Some(outcome) = self.exports.take_outcome() {
            self.notice.show(&outcome);
        }
        let picture = self.runner.canvas();
        let with_notice = self.notice.over(picture);
        self.screen.show(with_notice.as_ref().unwrap_or(picture))
    }

    /// Runs a frame of the app, and does what it asks.
    fn step(&mut self, events: &ActiveEventLoop) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let dt = if self.animating {
            elapsed
        } else {
            Duration::ZERO
        };
        self.runner.slept(elapsed - dt);
        let pace = self.runner.step(dt);
        self.animating = pace == Pace::Busy;
        self.input_pending = false;
        for request in self.runner.take_requests() {
            self.grant(request);
        }
        self.screen.allow_ime(self.runner.is_typing());
        if self.function_keys {
            self.record(elapsed);
        }
        if pace == Pace::Quit {
            events.exit();
        }
    }

    fn record(&mut self, elapsed: Duration) {
        // A long sleep counts for a second, so that a clip shows what last happened.
        self.unrecorded += elapsed.min(Duration::from_secs(1));
        if self.unrecorded >= CLIP_FRAME || !self.animating {
            self.recorder
                .push(self.runner.canvas(), std::mem::take(&mut self.unrecorded));
        }
    }

    fn on_input(&mut self, event: InputEvent) {
        self.input_pending = true;
        match event {
            InputEvent::KeyDown(Key::F(_)) if !self.function_keys => self.runner.push(event),
            InputEvent::KeyDown(Key::F(8)) => {
                self.screen.scaling = match self.screen.scaling {
                    Scaling::FourThree => Scaling::Integer,
                    _ => Scaling::FourThree,
                };
            }
            InputEvent::KeyDown(Key::F(9)) => {
                let recorder = self.recorder.clone();
                self.exports
                    .start(format!("{}.gif", self.file_name), move || recorder.to_gif());
            }
            InputEvent::KeyDown(Key::F(11)) => self.screen.toggle_fullscreen(),
            InputEvent::KeyDown(Key::F(12)) => {
                let picture = self.runner.canvas().to_sprite();
                self.exports
                    .start(format!("{}.png", self.file_name), move || picture.to_png());
            }
            InputEvent::KeyDown(Key::Ctrl('v') | Key::CtrlShift('v')) => self.paste(),
            other => self.runner.push(other),
        }
    }

    fn grant(&mut self, request: Request) {
        match request {
            #[cfg(feature = "audio")]
            _ if request.is_sound() => self.speaker.grant(request),
            Request::Copy(text) => self.copy(&text),
            Request::Paste => self.paste(),
            Request::Scaling(scaling) => self.screen.scaling = scaling,
            Request::ToggleFullscreen => self.screen.toggle_fullscreen(),
            Request::Export { name, bytes } => self.exports.start(name, move || bytes),
            // The desktop has no file dialog. A file is dropped on the window instead.
            _ => {}
        }
    }

    fn copy(&mut self, text: &str) {
        match self.clipboard.copy(text) {
            Ok(()) => self.on_input(InputEvent::Copied),
            Err(cause) => {
                report(&format!("could not copy ({cause}): {text}"));
                self.notice.show(&format!("Could not copy: {cause}"));
                self.on_input(InputEvent::CopyFailed);
            }
        }
    }

    fn paste(&mut self) {
        if let Some(text) = self.clipboard.paste() {
            self.on_input(InputEvent::Paste(text));
        }
    }
}

fn program_name() -> String {
    let program = std::env::current_exe().unwrap_or_default();
    let name = program.file_stem().unwrap_or("screenshot".as_ref());
    name.to_string_lossy().into_owned()
}
