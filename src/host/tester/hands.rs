//! What real hands do: double clicks, held keys, taps and swipes, and all of it at random.

use super::{Picture, Tester};
use crate::{
    App, Point, Rng,
    input::{Button, Device, InputEvent, Key},
};
use std::time::Duration;

/// From the first half of a double click to the second.
const DOUBLE_GAP: Duration = Duration::from_millis(140);
/// Long enough for one gesture to be over before the next begins.
const BETWEEN_GESTURES: Duration = Duration::from_secs(1);
const REPEAT_GAP: Duration = Duration::from_millis(30);
const REPEATS: usize = 30;
const SWIPE_STEPS: i32 = 12;

impl<A: App> Tester<A> {
    /// From now on the game hears the time of each press, as it does from a window. Two clicks
    /// with little time between are then a double click, and a click can come too soon after a change.
    pub fn in_real_time(&mut self) -> &mut Self {
        self.real_time = true;
        self
    }

    /// Double-clicks `name`. The second half lands on whatever is there by then.
    #[track_caller]
    pub fn double_click(&mut self, name: &str) -> &mut Self {
        let point = self.expect(name);
        self.double_click_at(point)
    }

    /// Double-clicks a pixel.
    pub fn double_click_at(&mut self, point: impl Into<Point>) -> &mut Self {
        let point = point.into();
        self.gesture(|tester| {
            tester.click_at(point).advance(DOUBLE_GAP).click_at(point);
        })
    }

    /// Holds a key down for a second, while it repeats.
    pub fn hold(&mut self, key: Key) -> &mut Self {
        self.hold_for(key, REPEATS)
    }

    fn hold_for(&mut self, key: Key, repeats: usize) -> &mut Self {
        self.gesture(|tester| {
            tester.send([InputEvent::KeyDown(key)]);
            for _ in 0..repeats {
                tester.advance(REPEAT_GAP);
                tester.runner.push(InputEvent::Clock(tester.clock));
                tester.runner.push(InputEvent::Held);
                tester.runner.push(InputEvent::KeyDown(key));
            }
            tester.send([InputEvent::KeyUp(key)]);
        })
    }

    /// Taps `name` with a finger.
    #[track_caller]
    pub fn tap(&mut self, name: &str) -> &mut Self {
        let point = self.expect(name);
        self.tap_at(point)
    }

    /// Taps a pixel with a finger.
    pub fn tap_at(&mut self, point: impl Into<Point>) -> &mut Self {
        let point = point.into();
        self.swipe(point, point)
    }

    /// Draws a finger in a straight line from one pixel to another.
    pub fn swipe(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> &mut Self {
        use InputEvent::*;
        let from = from.into();
        let way = to.into() - from;
        self.device = Device::Finger;
        self.send([
            Using(Device::Finger),
            PointerMoved(from),
            Pressed(Button::Primary),
        ]);
        for step in (1..=SWIPE_STEPS).filter(|_| way != Point::ZERO) {
            let along = way * step;
            let at = from + (along.x / SWIPE_STEPS, along.y / SWIPE_STEPS);
            self.send([PointerMoved(at)]);
        }
        self.send([Released(Button::Primary), PointerLeft])
    }

    /// Does one thing at random, as a monkey would, and lets a moment pass. Mostly it is a single
    /// event; sometimes a double click, a held key, a tap or a swipe.
    pub fn monkey(&mut self, rng: &mut Rng) -> &mut Self {
        let size = self.runner.canvas().size();
        let event = InputEvent::random(rng, size);
        match (event, rng.below(16)) {
            (InputEvent::PointerMoved(at), 0) => _ = self.double_click_at(at),
            (InputEvent::PointerMoved(at), 1) => _ = self.tap_at(at),
            (InputEvent::PointerMoved(at), 2) if rng.chance(30) => {
                let mut stray = || rng.below(121) as i32 - 60;
                self.swipe(at, at + (stray(), stray()));
            }
            (InputEvent::KeyDown(key), 0) => _ = self.hold_for(key, 1 + rng.below(4)),
            (event, _) => {
                self.take_up(Device::Mouse);
                self.runner.push(event);
            }
        }
        let moment = Duration::from_millis(rng.below(81) as u64);
        self.step(moment, Picture::Skipped);
        self
    }

    /// Does `act` in real time.
    fn gesture(&mut self, act: impl FnOnce(&mut Self)) -> &mut Self {
        let was_real_time = std::mem::replace(&mut self.real_time, true);
        if !was_real_time {
            self.clock += BETWEEN_GESTURES;
        }
        act(self);
        self.real_time = was_real_time;
        self
    }
}
