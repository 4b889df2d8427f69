//! The window: a real one on the desktop, and the page in a browser.

#[cfg(not(target_family = "wasm"))]
mod desktop;

use crate::{App, Sprite, app::Scaling};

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

#[cfg(not(target_family = "wasm"))]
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
/// Files go to the working folder under the program's name: `my-game-1.png`, `my-game-2.png`. A file of up to
/// 16 MiB that is dropped on the window arrives as [`InputEvent::File`](crate::input::InputEvent),
/// except under Wayland. While the window is minimised or covered, the app runs only to take input.
///
/// With `FELT320_NO_WINDOW=1` in the environment, every desktop behaves as if it had no display.
#[derive(Clone, Debug)]
#[cfg_attr(
    target_family = "wasm",
    expect(
        dead_code,
        reason = "a page has no back end, files or function keys, and cannot start in full screen"
    )
)]
pub struct Window {
    title: String,
    backend: Backend,
    scaling: Scaling,
    fullscreen: bool,
    icon: Option<Sprite>,
    file_name: Option<String>,
    function_keys: bool,
}

impl Window {
    /// A window with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            backend: Backend::Auto,
            scaling: Scaling::Integer,
            fullscreen: false,
            icon: None,
            file_name: None,
            function_keys: true,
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

    /// Gives the window, or the page's tab, an icon. Wayland and macOS take theirs from an
    /// installed program instead.
    pub fn icon(self, icon: &Sprite) -> Self {
        Self {
            icon: Some(squared(icon)),
            ..self
        }
    }

    /// Names screenshots and clips something else than the program.
    pub fn file_name(self, name: impl Into<String>) -> Self {
        Self {
            file_name: Some(name.into()),
            ..self
        }
    }

    /// With false, F8, F9, F11 and F12 go to the game like any other key, and nothing is recorded.
    pub fn function_keys(self, function_keys: bool) -> Self {
        Self {
            function_keys,
            ..self
        }
    }

    /// Runs `app` until it quits or the window closes. Call it once, on the main thread. In a
    /// browser it returns at once, and the page runs the app.
    pub fn run(self, app: impl App + 'static) -> Result<(), WindowError> {
        #[cfg(target_family = "wasm")]
        super::web::start(&self.title, self.scaling, self.icon.as_ref(), app);
        #[cfg(not(target_family = "wasm"))]
        desktop::run(self, app)?;
        Ok(())
    }
}

/// `icon` in the middle of a square, enlarged by a whole number so that a desktop has no need to blur it.
fn squared(icon: &Sprite) -> Sprite {
    const SIDE: i32 = 128;
    let side = icon.size().w.max(icon.size().h).max(1);
    let mut canvas = crate::Canvas::new((side, side));
    canvas.draw_centered(icon, (side / 2, side / 2));
    canvas.to_sprite().enlarged((SIDE / side).max(1))
}
