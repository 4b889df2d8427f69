//! The event loop: input in, frames out, and sleep between.

use super::{
    Window, WindowError,
    exports::{Exports, report},
    surface::Surface,
};
use crate::{
    App, Pace, Size,
    app::{Request, Scaling},
    host::{Recorder, Runner, Viewport, winit_030::Adapter},
    input::{InputEvent, Key},
};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    error::EventLoopError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Fullscreen, WindowId},
};

const FRAME: Duration = Duration::from_micros(16_667);
/// A GIF cannot show 60 frames a second, so every other one is recorded.
const CLIP_FRAME: Duration = Duration::from_millis(30);
const CLIP_LENGTH: Duration = Duration::from_secs(10);

pub(super) fn run(options: Window, app: impl App) -> Result<(), WindowError> {
    // winit's message starts with a place in its own source, which is no help to a player.
    let cause = |error: String| {
        error
            .rsplit(": ")
            .next()
            .unwrap_or_default()
            .trim_end_matches('.')
            .to_owned()
    };
    let events = event_loop()?.map_err(|error| WindowError::NoDisplay(cause(error.to_string())))?;
    let mut session = Session::new(options, app);
    events.run_app(&mut session).map_err(WindowError::failed)?;
    session.exports.wait();
    session.error.map_or(Ok(()), Err)
}

/// winit panics if it cannot load a keyboard library, which is a thing to tell the user in words.
fn event_loop() -> Result<Result<EventLoop<()>, EventLoopError>, WindowError> {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let made = std::panic::catch_unwind(EventLoop::new);
    std::panic::set_hook(hook);
    made.map_err(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        WindowError::failed(message.unwrap_or("the event loop could not start"))
    })
}

struct Session<A> {
    options: Window,
    runner: Runner<A>,
    adapter: Adapter,
    /// The surface comes first, to be dropped before its window.
    open: Option<(Surface, Arc<winit::window::Window>)>,
    last_frame: Instant,
    /// Whether the last frame asked for another, and whether input has come since.
    animating: bool,
    stirred: bool,
    /// Whether the next redraw is one that we asked for, which may skip an unchanged picture.
    asked: bool,
    presented: Option<Viewport>,
    on_screen: Vec<u8>,
    recorder: Recorder,
    unrecorded: Duration,
    exports: Exports,
    clipboard: Option<arboard::Clipboard>,
    #[cfg(feature = "audio")]
    speaker: crate::host::Speaker,
    #[cfg(feature = "gamepad")]
    gamepads: crate::host::Gamepads,
    error: Option<WindowError>,
}

impl<A: App> Session<A> {
    fn new(options: Window, app: A) -> Self {
        Self {
            options,
            runner: Runner::new(app),
            adapter: Adapter::new(),
            open: None,
            last_frame: Instant::now(),
            animating: false,
            stirred: true,
            asked: false,
            presented: None,
            on_screen: Vec::new(),
            recorder: Recorder::rolling(CLIP_LENGTH),
            unrecorded: Duration::ZERO,
            exports: Exports::default(),
            clipboard: None,
            #[cfg(feature = "audio")]
            speaker: crate::host::Speaker::new(),
            #[cfg(feature = "gamepad")]
            gamepads: crate::host::Gamepads::new(),
            error: None,
        }
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), WindowError> {
        let canvas = self.runner.canvas().size();
        let (w, h) = (canvas.w.max(1) as u32, canvas.h.max(1) as u32);
        let monitor = events
            .primary_monitor()
            .or_else(|| events.available_monitors().next());
        let screen = monitor
            .map(|monitor| monitor.size())
            .filter(|size| size.width > 0)
            .unwrap_or(PhysicalSize::new(1366, 768));
        let zoom = (screen.width * 4 / 5 / w)
            .min(screen.height * 4 / 5 / h)
            .max(1);
        let attributes = winit::window::Window::default_attributes()
            .with_title(&self.options.title)
            .with_inner_size(PhysicalSize::new(w * zoom, h * zoom))
            .with_fullscreen(
                self.options
                    .fullscreen
                    .then_some(Fullscreen::Borderless(None)),
            );
        let window = Arc::new(
            events
                .create_window(attributes)
                .map_err(WindowError::failed)?,
        );
        self.open = Some((Surface::new(&window, self.options.backend)?, window));
        // Wayland shows no window until it has a frame.
        self.redraw(events)
    }

    fn viewport(&self) -> Viewport {
        let size = self
            .open
            .as_ref()
            .map(|(_, window)| window.inner_size())
            .unwrap_or_default();
        Viewport::new(
            self.runner.canvas().size(),
            Size::new(size.width as i32, size.height as i32),
            self.options.scaling,
        )
    }

    fn redraw(&mut self, events: &ActiveEventLoop) -> Result<(), WindowError> {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let pace = self.runner.step(if self.animating {
            elapsed
        } else {
            Duration::ZERO
        });
        (self.animating, self.stirred) = (pace == Pace::Busy, false);
        self.runner
            .take_requests()
            .into_iter()
            .for_each(|request| self.grant(request));
        if pace == Pace::Quit {
            events.exit();
            return Ok(());
        }
        // A long sleep counts for a second, so that a clip shows what last happened.
        self.unrecorded += elapsed.min(Duration::from_secs(1));
        if self.unrecorded >= CLIP_FRAME || !self.animating {
            self.recorder
                .push(self.runner.canvas(), std::mem::take(&mut self.unrecorded));
        }
        let noticed = self.exports.with_notice(self.runner.canvas());
        let picture = noticed.as_ref().unwrap_or(self.runner.canvas());
        self.stirred |= self.exports.are_pending();
        let changed = self.on_screen != picture.bytes();
        picture.bytes().clone_into(&mut self.on_screen);
        let viewport = self.viewport();
        let unchanged =
            std::mem::take(&mut self.asked) && !changed && self.presented == Some(viewport);
        self.presented = Some(viewport);
        match &mut self.open {
            Some((surface, _)) if !unchanged => surface.present(picture, &viewport),
            _ => Ok(()),
        }
    }

    fn on_input(&mut self, event: InputEvent) {
        self.stirred = true;
        match event {
            InputEvent::KeyDown(Key::F(8)) => {
                let four_three = self.options.scaling == Scaling::FourThree;
                self.grant(Request::Scaling(if four_three {
                    Scaling::Integer
                } else {
                    Scaling::FourThree
                }));
            }
            InputEvent::KeyDown(Key::F(9)) => {
                let recorder = self.recorder.clone();
                self.exports
                    .start("felt320.gif".into(), move || recorder.to_gif());
            }
            InputEvent::KeyDown(Key::F(11)) => self.grant(Request::ToggleFullscreen),
            InputEvent::KeyDown(Key::F(12)) => {
                let picture = self.runner.canvas().to_sprite();
                self.exports
                    .start("felt320.png".into(), move || picture.to_png());
            }
            InputEvent::KeyDown(Key::Ctrl('v')) => self.grant(Request::Paste),
            other => self.runner.push(other),
        }
    }

    fn grant(&mut self, request: Request) {
        match request {
            #[cfg(feature = "audio")]
            Request::Play(sound) => self.speaker.play(sound),
            #[cfg(not(feature = "audio"))]
            Request::Play(_) => {}
            Request::Copy(text) => {
                if self
                    .clipboard()
                    .is_none_or(|clipboard| clipboard.set_text(&text).is_err())
                {
                    report(&format!("there is no clipboard to copy this to: {text}"));
                }
            }
            Request::Paste => {
                if let Some(text) = self
                    .clipboard()
                    .and_then(|clipboard| clipboard.get_text().ok())
                {
                    self.on_input(InputEvent::Paste(text));
                }
            }
            Request::Scaling(scaling) => self.options.scaling = scaling,
            Request::ToggleFullscreen => {
                if let Some((_, window)) = &self.open {
                    window.set_fullscreen(
                        window
                            .fullscreen()
                            .is_none()
                            .then_some(Fullscreen::Borderless(None)),
                    );
                }
            }
            Request::OpenFile => {}
            Request::Export { name, bytes } => self.exports.start(name, move || bytes),
        }
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.clipboard.is_none() {
            self.clipboard = arboard::Clipboard::new().ok();
        }
        self.clipboard.as_mut()
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result<(), WindowError>) {
        if let Err(error) = result {
            self.error = Some(error);
            events.exit();
        }
    }
}

impl<A: App> ApplicationHandler for Session<A> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(events);
            self.stop_on_error(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested if !events.exiting() => {
                let drawn = self.redraw(events);
                self.stop_on_error(events, drawn);
            }
            WindowEvent::CloseRequested if self.runner.app_mut().may_close() => events.exit(),
            WindowEvent::CloseRequested
            | WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Occluded(false) => {
                (self.stirred, self.presented) = (true, None);
            }
            _ => {
                let (viewport, mut input) = (
                    self.presented.unwrap_or_else(|| self.viewport()),
                    Vec::new(),
                );
                self.adapter
                    .translate(&event, &viewport, |event| input.push(event));
                input.into_iter().for_each(|event| self.on_input(event));
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        #[cfg(not(feature = "gamepad"))]
        let idle = ControlFlow::Wait;
        #[cfg(feature = "gamepad")]
        let idle = {
            let mut input = Vec::new();
            self.gamepads.poll(|event| input.push(event));
            input.into_iter().for_each(|event| self.on_input(event));
            ControlFlow::wait_duration(if self.gamepads.any_connected() {
                2 * FRAME
            } else {
                Duration::from_secs(1)
            })
        };
        let due = self.last_frame + FRAME;
        events.set_control_flow(match &self.open {
            Some(_) if (self.animating || self.stirred) && Instant::now() < due => {
                ControlFlow::WaitUntil(due)
            }
            Some((_, window)) if self.animating || self.stirred => {
                self.asked = true;
                window.request_redraw();
                ControlFlow::Wait
            }
            _ => idle,
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
