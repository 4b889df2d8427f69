//! Gamepads, as keys.

use crate::input::{InputEvent, Key};
use gilrs::{Axis, Button, EventType, Gilrs};

/// Every connected gamepad.
///
/// | Control | Key |
/// |---|---|
/// | D-pad, left stick | arrows |
/// | South (A), West (X), East (B), North (Y) | Enter, Space, Escape, Tab |
/// | Shoulders | Page Up, Page Down |
/// | Start, Select | Escape, I |
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    stick: Stick,
}

impl Default for Gamepads {
    fn default() -> Self {
        Self::new()
    }
}

impl Gamepads {
    /// Starts listening. Where the system has no gamepad support, there are never any events.
    pub fn new() -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            stick: Stick::default(),
        }
    }

    /// Whether any is plugged in, as of the last poll.
    pub fn any_connected(&self) -> bool {
        self.gilrs
            .as_ref()
            .is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }

    /// Gives `push` everything that has happened since the last call.
    pub fn poll(&mut self, mut push: impl FnMut(InputEvent)) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => key(button)
                    .map(InputEvent::KeyDown)
                    .into_iter()
                    .for_each(&mut push),
                EventType::ButtonReleased(button, _) => key(button)
                    .map(InputEvent::KeyUp)
                    .into_iter()
                    .for_each(&mut push),
                EventType::AxisChanged(axis, value, _) => self.stick.tilt(axis, value, &mut push),
                _ => {}
            }
        }
    }
}

fn key(button: Button) -> Option<Key> {
    Some(match button {
        Button::DPadLeft => Key::Left,
        Button::DPadRight => Key::Right,
        Button::DPadUp => Key::Up,
        Button::DPadDown => Key::Down,
        Button::South => Key::Enter,
        Button::West => Key::Space,
        Button::East | Button::Start => Key::Escape,
        Button::North => Key::Tab,
        Button::LeftTrigger => Key::PageUp,
        Button::RightTrigger => Key::PageDown,
        Button::Select => Key::Char('i'),
        _ => return None,
    })
}

/// The arrow that each axis of the stick holds down.
#[derive(Default)]
struct Stick([Option<Key>; 2]);

impl Stick {
    fn tilt(&mut self, axis: Axis, value: f32, push: &mut impl FnMut(InputEvent)) {
        let (held, keys) = match axis {
            Axis::LeftStickX => (&mut self.0[0], [Key::Left, Key::Right]),
            Axis::LeftStickY => (&mut self.0[1], [Key::Down, Key::Up]),
            _ => return,
        };
        // Letting go takes less tilt than pressing, so a stick at the threshold does not chatter.
        let threshold = if held.is_some() { 0.35 } else { 0.6 };
        let now = (value.abs() > threshold).then_some(keys[usize::from(value > 0.0)]);
        if now != *held {
            let up = std::mem::replace(held, now).map(InputEvent::KeyUp);
            up.into_iter()
                .chain(now.map(InputEvent::KeyDown))
                .for_each(push);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wavering_stick_presses_once() {
        let (mut stick, mut events) = (Stick::default(), Vec::new());
        for value in [0.2, 0.7, 0.55, 0.65, 0.1, -0.9] {
            stick.tilt(Axis::LeftStickX, value, &mut |event| events.push(event));
        }
        assert_eq!(
            events,
            [
                InputEvent::KeyDown(Key::Right),
                InputEvent::KeyUp(Key::Right),
                InputEvent::KeyDown(Key::Left)
            ]
        );
    }
}
