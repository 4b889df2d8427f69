//! Fingers, of which one at a time is the pointer.

use crate::{
    Point,
    input::{Button, Device, InputEvent},
};
use std::time::Duration;

/// A finger that stays this long, within this many pixels of the canvas, is the secondary button.
const LONG_TOUCH: Duration = Duration::from_millis(500);
const STILL: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Down,
    Moved,
    Up,
    Cancelled,
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: u64,
    start: Point,
    since: Duration,
    /// The furthest that it has been from its start.
    strayed: i32,
}

impl Finger {
    fn has_stayed(&self, within: i32, now: Duration) -> bool {
        self.strayed < within && now.saturating_sub(self.since) >= LONG_TOUCH
    }
}

/// The first finger is the pointer and others are ignored, unless it is only resting there.
#[derive(Debug, Default)]
pub struct Fingers {
    pointer: Option<Finger>,
    used_last: bool,
}

impl Fingers {
    /// The mouse has moved. Returns whether a finger was the pointer until now.
    pub fn yield_to_mouse(&mut self) -> bool {
        self.pointer.is_none() && std::mem::take(&mut self.used_last)
    }

    pub fn forget(&mut self) {
        self.pointer = None;
    }

    pub fn touch(
        &mut self,
        id: u64,
        phase: Phase,
        at: Point,
        now: Duration,
        mut push: impl FnMut(InputEvent),
    ) {
        use InputEvent::*;
        if phase == Phase::Down {
            return self.come_down(id, at, now, push);
        }
        let Some(mut finger) = self.pointer.filter(|finger| finger.id == id) else {
            return;
        };
        finger.strayed = finger.strayed.max(finger.start.distance(at));
        self.pointer = (phase == Phase::Moved).then_some(finger);
        push(PointerMoved(at));
        if phase == Phase::Cancelled {
            push(FocusLost);
            push(PointerLeft);
        } else if phase == Phase::Up {
            if finger.has_stayed(STILL, now) {
                push(Pressed(Button::Secondary));
                push(Released(Button::Secondary));
            }
            push(Clock(now));
            push(Released(Button::Primary));
            push(PointerLeft);
        }
    }

    fn come_down(&mut self, id: u64, at: Point, now: Duration, mut push: impl FnMut(InputEvent)) {
        use InputEvent::*;
        if let Some(first) = self.pointer {
            if !first.has_stayed(Device::Finger.slop(), now) {
                return;
            }
            // Letting go with the pointer nowhere clicks nothing.
            push(PointerLeft);
            push(Released(Button::Primary));
        }
        self.used_last = true;
        self.pointer = Some(Finger {
            id,
            start: at,
            since: now,
            strayed: 0,
        });
        push(Using(Device::Finger));
        push(PointerMoved(at));
        push(Clock(now));
        push(Pressed(Button::Primary));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_finger_takes_over_only_from_one_that_rests() {
        let presses_after = |milliseconds| {
            let mut fingers = Fingers::default();
            let mut presses = 0;
            let mut count =
                |event| presses += i32::from(event == InputEvent::Pressed(Button::Primary));
            fingers.touch(1, Phase::Down, Point::ZERO, Duration::ZERO, &mut count);
            let later = Duration::from_millis(milliseconds);
            fingers.touch(2, Phase::Down, Point::new(90, 90), later, &mut count);
            presses
        };
        assert_eq!([100, 2000].map(presses_after), [1, 2]);
    }
}
