//! The adapter from `winit` 0.30's window events to this crate's input.

use super::Viewport;
use crate::{
    Point,
    input::{Button, InputEvent, Key},
};
use std::time::{Duration, Instant};
use winit::{
    dpi::PhysicalPosition,
    event::{KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent},
    keyboard::{self, ModifiersState, NamedKey, PhysicalKey},
};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 40.0;

/// A finger that stays this long, within this many pixels of the canvas, is the secondary button.
const LONG_TOUCH: Duration = Duration::from_millis(500);
const STILL: i32 = 4;

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: u64,
    /// Where and when it came down, unless it has moved since.
    still: Option<(Point, Instant)>,
}

/// Turns window events into [`InputEvent`]s: mouse, wheel, touch, keys and text. Pasting needs a
/// clipboard, so on [`Key::Ctrl`]`('v')` push an [`InputEvent::Paste`] yourself.
#[derive(Debug, Default)]
pub struct Adapter {
    modifiers: ModifiersState,
    /// What each held key was reported as, so that it comes up as the same one.
    held: Vec<(PhysicalKey, Key)>,
    finger: Option<Finger>,
    wheel: f64,
}

impl Adapter {
    /// An adapter with nothing held.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `push` whatever `event` means, with positions on the canvas that `viewport` shows.
    pub fn translate(
        &mut self,
        event: &WindowEvent,
        viewport: &Viewport,
        mut push: impl FnMut(InputEvent),
    ) {
        let on_canvas = |at: PhysicalPosition<f64>| {
            viewport.to_canvas((at.x.floor() as i32, at.y.floor() as i32))
        };
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                push(InputEvent::PointerMoved(on_canvas(*position)))
            }
            WindowEvent::CursorLeft { .. } => push(InputEvent::PointerLeft),
            WindowEvent::MouseInput {
                state,
                button: button @ (MouseButton::Left | MouseButton::Right),
                ..
            } => {
                let button = if *button == MouseButton::Left {
                    Button::Primary
                } else {
                    Button::Secondary
                };
                push(if state.is_pressed() {
                    InputEvent::Pressed(button)
                } else {
                    InputEvent::Released(button)
                });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel -= match *delta {
                    MouseScrollDelta::LineDelta(x, y) => f64::from(x + y),
                    MouseScrollDelta::PixelDelta(by) => (by.x + by.y) / PIXELS_A_NOTCH,
                };
                if self.wheel.abs() >= 1.0 {
                    push(InputEvent::Wheel(self.wheel as i32));
                    self.wheel = self.wheel.fract();
                }
            }
            WindowEvent::Touch(touch) => self.on_touch(touch, on_canvas(touch.location), push),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.on_key(event, push),
            WindowEvent::Focused(false) => {
                *self = Self::new();
                push(InputEvent::FocusLost);
            }
            _ => {}
        }
    }

    /// The first finger is the pointer, and any others are ignored.
    fn on_touch(&mut self, touch: &Touch, at: Point, mut push: impl FnMut(InputEvent)) {
        use InputEvent::*;
        let mut finger = match self.finger {
            Some(finger) if finger.id == touch.id => finger,
            None if touch.phase == TouchPhase::Started => Finger {
                id: touch.id,
                still: Some((at, Instant::now())),
            },
            _ => return,
        };
        finger
            .still
            .take_if(|(start, _)| start.distance(at) >= STILL);
        self.finger =
            matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved).then_some(finger);
        push(PointerMoved(at));
        match touch.phase {
            TouchPhase::Started => push(Pressed(Button::Primary)),
            TouchPhase::Moved => {}
            TouchPhase::Ended => {
                if finger
                    .still
                    .is_some_and(|(_, since)| since.elapsed() >= LONG_TOUCH)
                {
                    push(Pressed(Button::Secondary));
                    push(Released(Button::Secondary));
                }
                push(Released(Button::Primary));
                push(PointerLeft);
            }
            TouchPhase::Cancelled => [FocusLost, PointerLeft].into_iter().for_each(push),
        }
    }

    fn on_key(&mut self, event: &KeyEvent, mut push: impl FnMut(InputEvent)) {
        if !event.state.is_pressed() {
            let released = self
                .held
                .extract_if(.., |(physical, _)| *physical == event.physical_key);
            return released.for_each(|(_, key)| push(InputEvent::KeyUp(key)));
        }
        // AltGr arrives as Ctrl with Alt on Windows, and types text.
        let command = (self.modifiers.control_key() && !self.modifiers.alt_key())
            || self.modifiers.super_key();
        if let Some(key) = self.key(&event.logical_key, command) {
            // A held Enter would otherwise race through one screen after another.
            let repeats = !matches!(key, Key::Enter | Key::Escape | Key::F(_));
            if !self.held.contains(&(event.physical_key, key)) {
                self.held.push((event.physical_key, key));
            }
            if repeats || !event.repeat {
                push(InputEvent::KeyDown(key));
            }
        }
        if let Some(text) = event
            .text
            .as_ref()
            .filter(|text| !command && !text.contains(char::is_control))
        {
            push(InputEvent::Text(text.to_string()));
        }
    }

    fn key(&self, key: &keyboard::Key, command: bool) -> Option<Key> {
        use NamedKey::*;
        let named = match key {
            keyboard::Key::Named(named) => named,
            keyboard::Key::Character(text) => {
                let character = text.chars().flat_map(char::to_lowercase).next()?;
                return Some(if command {
                    Key::Ctrl(character)
                } else {
                    Key::Char(character)
                });
            }
            _ => return None,
        };
        Some(match named {
            ArrowLeft => Key::Left,
            ArrowRight => Key::Right,
            ArrowUp => Key::Up,
            ArrowDown => Key::Down,
            Enter => Key::Enter,
            Space => Key::Space,
            Escape => Key::Escape,
            Tab if self.modifiers.shift_key() => Key::BackTab,
            Tab => Key::Tab,
            Backspace => Key::Backspace,
            Delete => Key::Delete,
            Home => Key::Home,
            End => Key::End,
            PageUp => Key::PageUp,
            PageDown => Key::PageDown,
            _ => Key::F(
                [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
                    .iter()
                    .position(|f| f == named)? as u8
                    + 1,
            ),
        })
    }
}
