//! The desktop window.

#[cfg(feature = "gpu")]
mod gpu;
mod session;
mod surface;

use crate::{App, app::Scaling};
use session::Session;
use winit::event_loop::EventLoop;

/// What puts the picture on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// `pixels` on a real GPU, and otherwise `softbuffer`, which beats a software GPU driver.
    #[default]
    Auto,
    /// `pixels`, on whatever adapter there is. Needs the `gpu` feature.
    Gpu,
    /// `softbuffer`.
    Software,
}

/// Why a window could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display to open it on.
    #[error("no display ({0})")]
    NoDisplay(String),
    /// The window or its surface failed.
    #[error("the window failed: {0}")]
    Failed(String),
}

impl WindowError {
    fn failed(cause: impl std::fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }
}

/// A resizable window that runs an [`App`], and sleeps while that is idle.
///
/// | Key | |
/// |---|---|
/// | F8 | switch between whole multiples and 4:3 |
/// | F9 | save the last ten seconds as a GIF |
/// | F11 | full screen |
/// | F12 | save a screenshot |
///
/// Files go to the working folder as `felt320-1.png`, `felt320-2.png` and so on.
#[derive(Clone, Debug)]
pub struct Window {
    title: String,
    backend: Backend,
    scaling: Scaling,
    fullscreen: bool,
}

impl Window {
    /// A window with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            backend: Backend::Auto,
            scaling: Scaling::Integer,
            fullscreen: false,
        }
    }

    /// Chooses the back end.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Chooses how the picture is fitted at the start.
    pub fn scaling(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// Starts in full screen, or not.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Runs `app` until it quits or the window closes. Call it once, on the main thread.
    pub fn run(self, app: impl App) -> Result<(), WindowError> {
        // winit's message starts with a place in its own source, which is no help to a player.
        let cause = |error: winit::error::EventLoopError| {
            error
                .to_string()
                .rsplit(": ")
                .next()
                .unwrap_or_default()
                .trim_end_matches('.')
                .to_owned()
        };
        let events = EventLoop::new().map_err(|error| WindowError::NoDisplay(cause(error)))?;
        let mut session = Session::new(self, app);
        events.run_app(&mut session).map_err(WindowError::failed)?;
        session.finish()
    }
}
