//! One gesture does one thing. The second half of a double click, a held key, and a press on
//! something that has only just appeared must not act on what the player never aimed at.

use super::{Button, Device, InputEvent, Key};
use crate::Point;
use std::time::Duration;

/// Presses this soon after the first of a gesture belong to it.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
const DOUBLE_KEY: Duration = Duration::from_millis(350);
/// Nobody sees a change and answers it this fast.
const REACTION: Duration = Duration::from_millis(350);
/// A change this soon after the player's own input is its answer, which they expect.
const ANSWER: Duration = Duration::from_millis(100);

impl Device {
    /// How far the pointer strays, in canvas pixels, while the player means to hold it still.
    pub(crate) fn slop(self) -> i32 {
        match self {
            Self::Mouse => 4,
            Self::Finger => 8,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Press {
    Button(Button, Point),
    Key(Key),
}

/// Tells a double click from two clicks, by the host's clock.
#[derive(Clone, Debug, Default)]
pub(super) struct Presses {
    clock: Option<Duration>,
    /// The time of the next event, if the host has told it.
    stamp: Option<Duration>,
    /// The press that began the latest gesture.
    first: Option<(Press, Duration)>,
}

impl Presses {
    pub fn clock(&self) -> Option<Duration> {
        self.clock
    }

    /// Takes note of any event, and returns whether it is a press that continues a gesture.
    pub fn is_again(&mut self, event: &InputEvent, pointer: Option<Point>, device: Device) -> bool {
        let stamp = self.stamp.take();
        let press = match (event, pointer) {
            (&InputEvent::Clock(now), _) => {
                (self.clock, self.stamp) = (Some(now), Some(now));
                return false;
            }
            (&InputEvent::Pressed(button), Some(at)) => Press::Button(button, at),
            (&InputEvent::KeyDown(key), _) => Press::Key(key),
            _ => return false,
        };
        let again = self.first.zip(stamp).is_some_and(|((first, then), now)| {
            let gap = now.saturating_sub(then);
            match (first, press) {
                (Press::Button(a, from), Press::Button(b, to)) => {
                    a == b && gap <= DOUBLE_CLICK && from.distance(to) <= device.slop() * 3 / 2
                }
                (Press::Key(a), Press::Key(b)) => a == b && gap <= DOUBLE_KEY,
                _ => false,
            }
        });
        if !again {
            self.first = stamp.map(|now| (press, now));
        }
        again
    }
}

/// The part that a press plays in a gesture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// It came with no time, so it is taken at its word.
    #[default]
    Scripted,
    First,
    Again,
    Held,
}

/// Decides whether a press may act on a target of type `T`: a widget, say, or a card.
#[derive(Clone, Debug)]
pub(crate) struct Gestures<T> {
    /// The host's clock, carried on by the frames between its tellings.
    now: Option<Duration>,
    last_input: Duration,
    next: Stroke,
    /// What the first press of the gesture met, and when.
    met: Option<(T, Duration)>,
    device: Device,
}

impl<T> Default for Gestures<T> {
    fn default() -> Self {
        Self {
            now: None,
            last_input: Duration::ZERO,
            next: Stroke::Scripted,
            met: None,
            device: Device::Mouse,
        }
    }
}

impl<T: PartialEq> Gestures<T> {
    /// Starts from the time of the input that brought a screen up, which it did not see.
    pub fn start_at(&mut self, clock: Option<Duration>) {
        if self.now.is_none() {
            self.now = clock;
            self.last_input = clock.unwrap_or_default();
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        self.now = self.now.map(|now| now.saturating_add(dt));
    }

    pub fn device(&self) -> Device {
        self.device
    }

    /// Takes note of any event. For a press, it returns the stroke.
    pub fn read(&mut self, event: &InputEvent) -> Stroke {
        let stroke = std::mem::take(&mut self.next);
        match *event {
            InputEvent::Clock(now) => {
                (self.now, self.last_input) = (Some(now), now);
                self.next = Stroke::First;
            }
            InputEvent::Again => self.next = Stroke::Again,
            InputEvent::Held => self.next = Stroke::Held,
            InputEvent::Using(device) => self.device = device,
            InputEvent::Pressed(_) | InputEvent::KeyDown(_)
                if matches!(stroke, Stroke::Scripted | Stroke::First) =>
            {
                self.met = None;
            }
            _ => {}
        }
        stroke
    }

    /// The events that say of the next one that it is `stroke`.
    pub fn marks(&self, stroke: Stroke) -> impl Iterator<Item = InputEvent> + use<T> {
        let clock = self.now.filter(|_| stroke != Stroke::Scripted);
        let kind = match stroke {
            Stroke::Again => Some(InputEvent::Again),
            Stroke::Held => Some(InputEvent::Held),
            Stroke::Scripted | Stroke::First => None,
        };
        clock.map(InputEvent::Clock).into_iter().chain(kind)
    }

    /// Whether `stroke` may act on `target`. A later stroke may only act on what the first did.
    pub fn admit(&mut self, stroke: Stroke, target: T) -> bool {
        let now = self.now.unwrap_or_default();
        let first = self.met.as_ref().filter(|(met, _)| *met == target);
        match stroke {
            Stroke::Scripted | Stroke::First => {
                self.met = Some((target, now));
                true
            }
            Stroke::Again => {
                first.is_some_and(|(_, then)| now.saturating_sub(*then) <= DOUBLE_CLICK)
            }
            Stroke::Held => first.is_some(),
        }
    }

    /// The time now, if something that appears now comes unasked.
    pub fn surprise(&self) -> Option<Duration> {
        self.now
            .filter(|now| now.saturating_sub(self.last_input) > ANSWER)
    }

    /// Whether `stroke` was on its way before the player could have seen a [surprise](Self::surprise).
    pub fn is_too_soon(&self, stroke: Stroke, surprise: Option<Duration>) -> bool {
        let since = self.now.zip(surprise);
        stroke != Stroke::Scripted
            && since.is_some_and(|(now, then)| now.saturating_sub(then) < REACTION)
    }
}
