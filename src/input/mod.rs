//! One frame's input: what happened, in order, and what is held.
//!
//! A finger is the pointer with its primary button, and a long touch adds a click of the secondary.
//! A gamepad sends keys.

mod event;
mod gesture;
mod key;
mod poller;
mod random;

pub use event::{Button, Device, InputEvent, MAX_FILE};
pub(crate) use gesture::{Gestures, Stroke};
pub use key::Key;
pub use poller::Poller;

use crate::{Point, Rect};
use gesture::Presses;
use std::time::Duration;

/// The events since the last frame. A host pushes them, and calls
/// [`end_frame`](Self::end_frame) once the game has seen them.
#[derive(Clone, Debug, Default)]
pub struct Input {
    events: Vec<InputEvent>,
    pointer: Option<Point>,
    buttons: Vec<Button>,
    keys: Vec<Key>,
    presses: Presses,
    device: Device,
    /// Whether a key has been used since the pointer last was.
    typed_since: bool,
}

impl Input {
    /// No events, and nothing held.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an event to this frame.
    pub fn push(&mut self, event: InputEvent) {
        if self.presses.is_again(&event, self.pointer, self.device) {
            self.events.push(InputEvent::Again);
        }
        self.relay(event);
    }

    /// Adds an event that has been through another [`Input`], and so is marked already.
    pub(crate) fn relay(&mut self, event: InputEvent) {
        match event {
            InputEvent::Using(device) => (self.device, self.typed_since) = (device, false),
            // An on-screen keyboard sends these two.
            InputEvent::KeyDown(Key::Enter | Key::Backspace) => {}
            InputEvent::KeyDown(_) => self.typed_since = true,
            _ => {}
        }
        match event {
            InputEvent::PointerMoved(to) => self.pointer = Some(to),
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Pressed(button) if !self.button_down(button) => self.buttons.push(button),
            InputEvent::Released(button) => self.buttons.retain(|&held| held != button),
            InputEvent::KeyDown(key) if !self.key_down(key) => self.keys.push(key),
            InputEvent::KeyUp(key) => self.keys.retain(|&held| held != key),
            InputEvent::FocusLost => {
                self.buttons.clear();
                self.keys.clear();
            }
            _ => {}
        }
        self.events.push(event);
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&InputEvent) -> bool) {
        self.events.retain(keep);
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.events.clone_from(&other.events);
        self.pointer = other.pointer;
        self.buttons.clone_from(&other.buttons);
        self.keys.clone_from(&other.keys);
        self.presses.clone_from(&other.presses);
        self.device = other.device;
        self.typed_since = other.typed_since;
    }

    /// The same, for an app whose screen is `area`: the pointer counts from its corner, and
    /// neither presses nor scrolls outside it.
    pub(crate) fn copy_within(&mut self, other: &Self, area: Rect) {
        self.copy_from(other);
        self.pointer = other.pointer.map(|at| at - area.corner());
        let is_outside = !other.pointer.is_some_and(|at| area.contains(at));
        let is_press = |event: &InputEvent| matches!(event, InputEvent::Pressed(_));
        let has_stray_press = is_outside && self.events.iter().any(is_press);
        self.events.retain_mut(|event| match event {
            InputEvent::PointerMoved(to) => {
                *to = *to - area.corner();
                true
            }
            InputEvent::Pressed(_) | InputEvent::Wheel(_) => !is_outside,
            InputEvent::Again => !has_stray_press,
            _ => true,
        });
    }

    /// The latest time that the host has told.
    pub(crate) fn clock(&self) -> Option<Duration> {
        self.presses.clock()
    }

    /// Forgets this frame's events and keeps what is held.
    pub fn end_frame(&mut self) {
        self.events.clear();
    }

    /// This frame's events, oldest first.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    /// The keys that went down or repeated this frame.
    pub fn keys(&self) -> impl Iterator<Item = Key> + '_ {
        self.events.iter().filter_map(|event| match event {
            InputEvent::KeyDown(key) => Some(*key),
            _ => None,
        })
    }

    /// The keys that went down this frame, without the repeats of one that is held. Use these for
    /// whatever should happen once a press.
    pub fn fresh_keys(&self) -> impl Iterator<Item = Key> + '_ {
        let mut held = false;
        self.events.iter().filter_map(move |event| match event {
            InputEvent::Held => {
                held = true;
                None
            }
            InputEvent::KeyDown(key) => (!std::mem::take(&mut held)).then_some(*key),
            _ => None,
        })
    }

    /// Whether `key` went down or repeated this frame.
    pub fn key_pressed(&self, key: Key) -> bool {
        self.keys().any(|pressed| pressed == key)
    }

    /// Whether `key` is down now.
    pub fn key_down(&self, key: Key) -> bool {
        self.keys.contains(&key)
    }

    /// Whether `button` is down now.
    pub fn button_down(&self, button: Button) -> bool {
        self.buttons.contains(&button)
    }

    /// Where the pointer is, if it is in the window.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    /// Whether the player last used a finger, so that hints should speak of taps and not of keys.
    pub fn is_touch(&self) -> bool {
        self.device == Device::Finger && !self.typed_since
    }
}

/// Of `candidates`, the one that an arrow key in `direction` leads to from `from`: the nearest
/// ahead, where straying to the side counts triple.
pub(crate) fn nearest_toward<T>(
    from: Point,
    direction: Point,
    candidates: impl Iterator<Item = (T, Point)>,
) -> Option<T> {
    let cost = |to: Point| {
        let d = to - from;
        let (x, y) = (i64::from(d.x), i64::from(d.y));
        let (dx, dy) = (i64::from(direction.x), i64::from(direction.y));
        let (ahead, aside) = (x * dx + y * dy, (x * dy + y * dx).abs());
        (ahead > 0).then_some(ahead + 3 * aside)
    };
    let costs = candidates.filter_map(|(item, at)| Some((item, cost(at)?)));
    costs.min_by_key(|(_, cost)| *cost).map(|(item, _)| item)
}
