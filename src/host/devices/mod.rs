//! What keys and fingers mean. The window and the page share this, so that they behave alike.

mod fingers;
mod keyboard;

pub(super) use fingers::{Fingers, Phase};
pub(super) use keyboard::{Keyboard, Keystroke, Meaning, Modifiers};
