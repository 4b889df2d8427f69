//! The player's hands on the mouse and the keys: what they hold in one frame, and what they have pressed since the last.

use crate::{
    input::{Button, Device, InputEvent, Poller},
    prelude::*,
};
use std::time::Duration;

const MOST_NOTCHES: i32 = 1000;

/// Something that has happened between two frames.
#[derive(Clone, Copy, Debug)]
pub enum Press {
    Key(Key),
    Button {
        button: Button,
        is_down: bool,
        /// Where, if the host knows.
        at: Option<Point>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Hands {
    pub pointer: Option<Point>,
    pub is_left_down: bool,
    pub is_right_down: bool,
    pub is_finger: bool,
    pub wheel: i32,
    pub keys: Vec<Key>,
    /// In the order that they came.
    pub presses: Vec<Press>,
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
        for (place, &press) in self.presses.iter().enumerate() {
            match press {
                Press::Key(key) => _ = poller.key_pressed(key),
                Press::Button {
                    button,
                    is_down,
                    at,
                } => {
                    if let Some(at) = at.or(self.pointer) {
                        poller.pointer(Some(at));
                    }
                    poller.button(button, false).button(button, is_down);
                    if !self.stays_down(button, &self.presses[place + 1..]) {
                        poller.button(button, false);
                    }
                }
            }
        }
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

    /// Whether a button that has gone down is let go somewhere else: among the `later` presses, or in a later frame.
    fn stays_down(&self, pressed: Button, later: &[Press]) -> bool {
        let next = later.iter().find_map(|press| match *press {
            Press::Button {
                button, is_down, ..
            } if button == pressed => Some(is_down),
            _ => None,
        });
        match next {
            Some(goes_down_again) => !goes_down_again,
            None if pressed == Button::Primary => self.is_left_down,
            None => self.is_right_down,
        }
    }
}
