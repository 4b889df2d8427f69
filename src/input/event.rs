//! The events that a host sends.

use super::Key;
use crate::Point;
use std::time::Duration;

/// The largest file that a host hands to a game, in bytes.
pub const MAX_FILE: usize = 64 << 20;

/// A pointer button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// The left mouse button, or a finger.
    Primary,
    /// The right mouse button.
    Secondary,
}

/// What moves the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// A mouse, a touchpad or a pen.
    #[default]
    Mouse,
    /// A finger on the screen.
    Finger,
}

/// One thing that the user did, or that the host knows about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputEvent {
    /// The pointer is now at this canvas pixel, which may lie off the canvas.
    PointerMoved(Point),
    /// The pointer left the window, or the finger was lifted.
    PointerLeft,
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// The wheel turned by this many notches; positive is down or right.
    Wheel(i32),
    /// A key went down or repeated.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// Text was typed.
    Text(String),
    /// Text was pasted.
    Paste(String),
    /// The window lost the keyboard. Nothing is held any more.
    FocusLost,
    /// The next event happened at this time on the host's clock, which may start anywhere. A host
    /// sends it before each press and release of a button or a key, so that one gesture does one
    /// thing. A press with no time, as from a script, always counts.
    Clock(Duration),
    /// The next press closely follows another of its kind, as the second half of a double click
    /// does. [`Input::push`](super::Input::push) adds this, by the [`Clock`](Self::Clock).
    Again,
    /// The next [`KeyDown`](Self::KeyDown) is the repeat of a key that is being held.
    Held,
    /// From now on the pointer is this.
    Using(Device),
    /// The text of a [`Request::Copy`](crate::app::Request::Copy) is on the clipboard.
    Copied,
    /// It could not be put there.
    CopyFailed,
    /// The user dropped a file on the game, or chose one after
    /// [`Request::OpenFile`](crate::app::Request::OpenFile).
    File {
        /// Its name, without a folder.
        name: String,
        /// Its contents: at most [`MAX_FILE`] bytes.
        bytes: Vec<u8>,
    },
}
