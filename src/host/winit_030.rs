//! The adapter from `winit` 0.30's window events to this crate's input.

use super::Viewport;
use crate::input::{Button, InputEvent, Key};
use winit::{
    dpi::PhysicalPosition,
    event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{self, ModifiersState, NamedKey, PhysicalKey},
};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 40.0;

/// Turns window events into [`InputEvent`]s: mouse, wheel, touch, keys and text. Pasting needs a
/// clipboard, so on [`Key::Ctrl`]`('v')` push an [`InputEvent::Paste`] yourself.
#[derive(Debug, Default)]
pub struct Adapter {
    modifiers: ModifiersState,
    /// What each held key was reported as, so that it comes up as the same one.
    held: Vec<(PhysicalKey, Key)>,
    finger: Option<u64>,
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
        let moved = |at: PhysicalPosition<f64>| {
            InputEvent::PointerMoved(viewport.to_canvas((at.x.floor() as i32, at.y.floor() as i32)))
        };
        match event {
            WindowEvent::CursorMoved { position, .. } => push(moved(*position)),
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
            WindowEvent::Touch(touch) if self.finger.is_none_or(|finger| finger == touch.id) => {
                if self.finger.is_none() && touch.phase != TouchPhase::Started {
                    return;
                }
                self.finger = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved)
                    .then_some(touch.id);
                push(moved(touch.location));
                match touch.phase {
                    TouchPhase::Started => push(InputEvent::Pressed(Button::Primary)),
                    TouchPhase::Moved => {}
                    TouchPhase::Ended => [
                        InputEvent::Released(Button::Primary),
                        InputEvent::PointerLeft,
                    ]
                    .into_iter()
                    .for_each(push),
                    TouchPhase::Cancelled => [InputEvent::FocusLost, InputEvent::PointerLeft]
                        .into_iter()
                        .for_each(push),
                }
            }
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
