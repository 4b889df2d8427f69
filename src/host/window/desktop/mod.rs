//! The window on the desktop: starting `winit`'s event loop, and a session's beginning and end.

mod clipboard;
mod dropped;
mod exports;
#[cfg(feature = "gpu")]
mod gpu;
mod notice;
mod presented;
mod screen;
mod session;
mod surface;
#[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
mod wayland_clipboard;

use super::{Backend, Window, WindowError};
use crate::App;
use session::Session;
use std::{
    sync::{Arc, Mutex},
    task::{Wake, Waker},
};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy},
    window::WindowId,
};

/// Windows and macOS have no `DISPLAY` to unset, so tests and scripts set this.
const NO_WINDOW: &str = "FELT320_NO_WINDOW";

pub(super) fn run(options: Window, app: impl App) -> Result<(), WindowError> {
    let events = event_loop()?;
    let mut handler = Handler {
        options,
        waker: Arc::new(Bell(Mutex::new(events.create_proxy()))).into(),
        waiting: Some(app),
        session: None,
        outcome: Ok(()),
    };
    run_event_loop(events, &mut handler)?;
    handler.outcome
}

/// It is not generic, so that `winit`'s loop is compiled once however many apps a program has.
fn run_event_loop(
    events: EventLoop<()>,
    mut handler: &mut dyn ApplicationHandler,
) -> Result<(), WindowError> {
    events.run_app(&mut handler).map_err(WindowError::failed)
}

fn event_loop() -> Result<EventLoop<()>, WindowError> {
    if std::env::var_os(NO_WINDOW).is_some_and(|value| !value.is_empty() && value != "0") {
        return Err(WindowError::NoDisplay(format!("{NO_WINDOW} is set")));
    }
    // winit panics if it cannot load a keyboard library, which is a thing to tell the user in words.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let made = std::panic::catch_unwind(EventLoop::new);
    std::panic::set_hook(hook);
    match made {
        Ok(Ok(events)) => Ok(events),
        Ok(Err(error)) => {
            // winit's message starts with a place in its own source, which is no help to a player.
            let message = error.to_string();
            let cause = message.rsplit(": ").next().unwrap_or_default();
            Err(WindowError::NoDisplay(cause.trim_end_matches('.').into()))
        }
        Err(panic) => {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err(WindowError::failed(
                message.unwrap_or("the event loop could not start"),
            ))
        }
    }
}

/// Wakes the event loop from any thread.
struct Bell(Mutex<EventLoopProxy<()>>);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        if let Ok(proxy) = self.0.lock() {
            // It fails only once the loop has ended.
            let _ = proxy.send_event(());
        }
    }
}

struct Handler<A> {
    options: Window,
    waker: Waker,
    /// The app, until the loop is ready to open its window.
    waiting: Option<A>,
    session: Option<Session<A>>,
    outcome: Result<(), WindowError>,
}

impl<A: App> Handler<A> {
    /// Runs a step of the session, unless it is ending. An error ends it.
    fn with_session(
        &mut self,
        events: &ActiveEventLoop,
        step: impl FnOnce(&mut Session<A>) -> Result<(), WindowError>,
    ) {
        if let Some(session) = &mut self.session
            && !events.exiting()
            && let Err(error) = step(session)
        {
            self.fail(events, error);
        }
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: WindowError) {
        self.outcome = Err(error);
        events.exit();
    }
}

impl<A: App> ApplicationHandler for Handler<A> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(app) = self.waiting.take() else {
            return;
        };
        match Session::open(events, &self.options, app, self.waker.clone()) {
            Ok(session) => self.session = Some(session),
            Err(error) => self.fail(events, error),
        }
        // Wayland shows no window until it has a frame.
        self.with_session(events, |session| session.redraw(events));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_session(events, |session| session.on_event(events, &event));
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some(session) = &mut self.session {
            session.wake();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if let Some(session) = &mut self.session
            && !events.exiting()
        {
            session.schedule(events);
        }
    }

    /// After Cmd+Q on macOS the process ends when this returns, so nothing can be left for later.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(session) = self.session.take() {
            session.close();
        }
    }
}
