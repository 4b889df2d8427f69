//! Events for a host that only knows what is held now.

use super::{Button, Device, InputEvent, Key};
use crate::Point;
use std::time::Duration;

/// How long a key is held before it repeats, and then how often it does.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_EVERY: Duration = Duration::from_millis(50);

/// Turns the state of a mouse and keys, read once a frame, into events. Held keys repeat, and
/// double clicks are known, as in our own window.
///
/// ```
/// use felt320::{input::{Button, Poller}, prelude::*};
/// use std::time::Duration;
///
/// let (mut poller, mut input) = (Poller::new(), Input::new());
/// // Each frame:
/// poller.pointer(Some(Point::new(160, 180))).button(Button::Primary, true).keys([Key::Left]);
/// input.end_frame();
/// poller.events(Duration::from_millis(16)).for_each(|event| input.push(event));
/// assert!(input.button_down(Button::Primary) && input.key_pressed(Key::Left));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Poller {
    now: Duration,
    device: Device,
    pointer: Option<Point>,
    buttons: Vec<Button>,
    keys: Vec<Key>,
    /// The keys of the frame before, kept to spare an allocation.
    old_keys: Vec<Key>,
    /// The key that went down last, and when it repeats next.
    repeat: Option<(Key, Duration)>,
    events: Vec<InputEvent>,
}

impl Poller {
    /// Nothing is held, and there is no pointer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what moves the pointer. Until then it is a mouse.
    pub fn device(&mut self, device: Device) -> &mut Self {
        if std::mem::replace(&mut self.device, device) != device {
            self.events.push(InputEvent::Using(device));
        }
        self
    }

    /// Says where the pointer is, in canvas pixels, if there is one. Say it before the buttons.
    pub fn pointer(&mut self, at: Option<Point>) -> &mut Self {
        if std::mem::replace(&mut self.pointer, at) != at {
            let event = at.map_or(InputEvent::PointerLeft, InputEvent::PointerMoved);
            self.events.push(event);
        }
        self
    }

    /// Says whether a button is down. For a click that was over within the frame, say that it is down, and then up.
    pub fn button(&mut self, button: Button, is_down: bool) -> &mut Self {
        if is_down && !self.buttons.contains(&button) {
            self.buttons.push(button);
            self.push_timed(InputEvent::Pressed(button));
        } else if !is_down && self.buttons.contains(&button) {
            self.buttons.retain(|&held| held != button);
            self.push_timed(InputEvent::Released(button));
        }
        self
    }

    /// Says that a key has gone down since the last frame, for a host that knows. Then one that is up again by
    /// now is not lost. Say it before [`keys`](Self::keys).
    pub fn key_pressed(&mut self, key: Key) -> &mut Self {
        if self.keys.contains(&key) {
            self.push_timed(InputEvent::KeyUp(key));
        } else {
            self.keys.push(key);
        }
        self.repeat = Some((key, self.now.saturating_add(REPEAT_DELAY)));
        self.push_timed(InputEvent::KeyDown(key));
        self
    }

    /// Says which keys are down.
    pub fn keys(&mut self, held: impl IntoIterator<Item = Key>) -> &mut Self {
        std::mem::swap(&mut self.keys, &mut self.old_keys);
        self.keys.clear();
        for key in held {
            if self.keys.contains(&key) {
                continue;
            }
            self.keys.push(key);
            if !self.old_keys.contains(&key) {
                self.repeat = Some((key, self.now.saturating_add(REPEAT_DELAY)));
                self.push_timed(InputEvent::KeyDown(key));
            }
        }
        while let Some(key) = self.old_keys.pop() {
            if !self.keys.contains(&key) {
                self.repeat.take_if(|(repeating, _)| *repeating == key);
                self.push_timed(InputEvent::KeyUp(key));
            }
        }
        self
    }

    /// Says how many notches the wheel has turned in this frame; positive is down.
    pub fn wheel(&mut self, notches: i32) -> &mut Self {
        if notches != 0 {
            self.events.push(InputEvent::Wheel(notches));
        }
        self
    }

    /// Ends a frame of length `dt`, and gives its events: for [`Input::push`](super::Input::push) or
    /// [`Runner::push`](crate::host::Runner::push).
    pub fn events(&mut self, dt: Duration) -> impl Iterator<Item = InputEvent> + '_ {
        if let Some((key, _)) = self.repeat.filter(|&(_, due)| due <= self.now) {
            self.repeat = Some((key, self.now.saturating_add(REPEAT_EVERY)));
            self.push_timed(InputEvent::Held);
            self.events.push(InputEvent::KeyDown(key));
        }
        self.now = self.now.saturating_add(dt);
        self.events.drain(..)
    }

    fn push_timed(&mut self, event: InputEvent) {
        self.events.extend([InputEvent::Clock(self.now), event]);
    }
}
