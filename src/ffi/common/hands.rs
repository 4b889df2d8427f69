//! The player's hands on the mouse and the keys, as they are in one frame.

use crate::{
    input::{Button, Device, InputEvent, Poller},
    prelude::*,
};
use std::time::Duration;

const MOST_NOTCHES: i32 = 1000;

#[derive(Clone, Debug, Default)]
pub struct Hands {
    pub pointer: Option<Point>,
    pub is_left_down: bool,
    pub is_right_down: bool,
    pub is_finger: bool,
    pub wheel: i32,
    pub keys: Vec<Key>,
}

impl Hands {
    /// What has happened since `poller` was last told.
    pub fn events<'a>(
        &self,
        poller: &'a mut Poller,
        dt: Duration,
    ) -> impl Iterator<Item = InputEvent> + use<'a> {
        poller.device(if self.is_finger {
            Device::Finger
        } else {
            Device::Mouse
        });
        // A finger that lifts lets go where it was, and only then is gone.
        if self.pointer.is_some() {
            poller.pointer(self.pointer);
        }
        poller
            .button(Button::Primary, self.is_left_down)
            .button(Button::Secondary, self.is_right_down)
            .pointer(self.pointer)
            .wheel(self.wheel.clamp(-MOST_NOTCHES, MOST_NOTCHES))
            .keys(self.keys.iter().copied())
            .events(dt)
    }
}
