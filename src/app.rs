//! The trait that a game implements and a host runs.

use crate::{Canvas, Input, Pace, Size, sound::Sound};
use std::time::Duration;

/// A game: input and elapsed time go in, pixels and requests come out. Any
/// `FnMut(&mut Frame) -> Pace` is one.
pub trait App {
    /// Handles the input, moves on by `frame.dt`, and draws the whole picture.
    ///
    /// A host gives each click and key a frame of its own, with no elapsed time, which is not
    /// [shown](Frame::is_shown). So measure time by `dt`, and not by counting frames.
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace;

    /// The size of the canvas. It may change between frames.
    fn size(&self) -> Size {
        Size::SCREEN
    }

    /// The user is closing the window. Return false to stay open, to ask about unsaved work, say.
    fn may_close(&mut self) -> bool {
        true
    }
}

impl<F: FnMut(&mut Frame<'_>) -> Pace> App for F {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        self(frame)
    }
}

/// One frame of an [`App`].
pub struct Frame<'a> {
    /// What to draw on.
    pub canvas: Canvas<'a>,
    /// What the user did.
    pub input: &'a Input,
    /// The time since the last frame, without the time that the host slept.
    pub dt: Duration,
    pub(crate) requests: &'a mut Vec<Request>,
    pub(crate) platform: Platform,
}

impl Frame<'_> {
    /// Whether anyone will see this frame. If not, drawing on its canvas changes no pixel, so read
    /// pixels back, for a thumbnail or a fade, only in a frame that is shown.
    pub fn is_shown(&self) -> bool {
        !self.canvas.blind
    }

    /// Where the game is running, so that it offers only what works there.
    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// Asks the host to play a sound.
    pub fn play(&mut self, sound: Sound) {
        self.request(Request::Play(sound));
    }

    /// Asks the host for something. A host that cannot do it ignores it.
    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }
}

/// Where a game is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// In a window, or in a loop of the caller's own.
    Desktop,
    /// In a page, which a game cannot quit, and which leaves the function keys to the browser.
    Browser,
}

/// What an [`App`] can ask of its host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Play a sound.
    Play(Sound),
    /// Put text on the clipboard. The host answers with [`Copied`](crate::input::InputEvent::Copied)
    /// or [`CopyFailed`](crate::input::InputEvent::CopyFailed).
    Copy(String),
    /// Send the clipboard's text as a paste.
    Paste,
    /// Change how the picture is fitted to the window.
    Scaling(Scaling),
    /// Go to or leave full screen.
    ToggleFullscreen,
    /// Hand the user a file: the window writes it in the working folder and says so, and a browser
    /// downloads it.
    Export {
        /// The file's name. A number is added if it is taken.
        name: String,
        /// Its contents.
        bytes: Vec<u8>,
    },
    /// In a browser, let the user choose a [`File`](crate::input::InputEvent::File). On the
    /// desktop they drop it on the window.
    OpenFile,
}

/// How the picture is fitted to a window. One that is smaller than the picture shrinks it, filtered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// The largest whole multiple, letterboxed.
    #[default]
    Integer,
    /// As large as fits, with pixels 5 wide by 6 tall, as 320x200 was on a 4:3 monitor.
    FourThree,
    /// As large as fits, with square pixels.
    Fit,
}

/// Shows any app in a palette.
pub struct InPalette<A> {
    app: A,
    filter: crate::gfx::PaletteFilter,
}

impl<A> InPalette<A> {
    /// `app`, with `filter` applied to each of its frames.
    pub fn new(app: A, filter: crate::gfx::PaletteFilter) -> Self {
        Self { app, filter }
    }
}

impl<A: App> App for InPalette<A> {
    fn frame(&mut self, frame: &mut Frame<'_>) -> Pace {
        let pace = self.app.frame(frame);
        self.filter.apply(&mut frame.canvas);
        pace
    }

    fn size(&self) -> Size {
        self.app.size()
    }

    fn may_close(&mut self) -> bool {
        self.app.may_close()
    }
}
