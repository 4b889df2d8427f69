//! The adapter from `winit` 0.30's window events to this crate's input.

use super::{
    Viewport,
    devices::{Fingers, Keyboard, Keystroke, Meaning, Modifiers, Phase},
};
use crate::input::{Button, Device, InputEvent, Key};
use std::time::{Duration, Instant};
use winit::{
    dpi::PhysicalPosition,
    event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{self, KeyCode, NamedKey, PhysicalKey},
};

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_A_NOTCH: f64 = 40.0;

/// Turns window events into [`InputEvent`]s: mouse, wheel, touch, keys and text. Pasting needs a
/// clipboard, so on [`Key::Ctrl`]`('v')` push an [`InputEvent::Paste`] yourself.
#[derive(Debug)]
pub struct Adapter {
    started: Instant,
    modifiers: Modifiers,
    keyboard: Keyboard<PhysicalKey>,
    fingers: Fingers,
    tells_fingers: bool,
    scale_factor: f64,
    wheel: f64,
}

impl Default for Adapter {
    fn default() -> Self {
        Self::new()
    }
}

impl Adapter {
    /// An adapter with nothing held, to which a finger is just a pointer.
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            modifiers: Modifiers::default(),
            keyboard: Keyboard::default(),
            fingers: Fingers::default(),
            tells_fingers: false,
            scale_factor: 1.0,
            wheel: 0.0,
        }
    }

    /// Also tells a finger from the mouse, and times its taps. Tables and widgets then allow for a
    /// finger's size, and follow its swipes.
    pub fn with_fingers(self) -> Self {
        Self {
            tells_fingers: true,
            ..self
        }
    }

    /// Sets the window's scale factor, by which a touchpad's scrolling is measured. The adapter
    /// follows later changes by itself.
    pub fn set_scale_factor(&mut self, scale_factor: f64) {
        self.scale_factor = scale_factor.max(0.1);
    }

    /// Gives `push` whatever `event` means, with positions on the canvas that `viewport` shows.
    pub fn translate(
        &mut self,
        event: &WindowEvent,
        viewport: &Viewport,
        mut push: impl FnMut(InputEvent),
    ) {
        let now = self.started.elapsed();
        let on_canvas = |at: PhysicalPosition<f64>| {
            viewport.to_canvas((at.x.floor() as i32, at.y.floor() as i32))
        };
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                if self.fingers.yield_to_mouse() && self.tells_fingers {
                    push(InputEvent::Using(Device::Mouse));
                }
                push(InputEvent::PointerMoved(on_canvas(*position)))
            }
            WindowEvent::CursorLeft { .. } => push(InputEvent::PointerLeft),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Button::Primary,
                    MouseButton::Right => Button::Secondary,
                    _ => return,
                };
                push(InputEvent::Clock(now));
                push(if state.is_pressed() {
                    InputEvent::Pressed(button)
                } else {
                    InputEvent::Released(button)
                });
            }
            WindowEvent::MouseWheel { delta, .. } => self.on_wheel(*delta, push),
            WindowEvent::Touch(touch) => {
                let Some(phase) = phase(touch.phase, touch.location, viewport) else {
                    return;
                };
                let at = on_canvas(touch.location);
                self.fingers.touch(touch.id, phase, at, now, |event| {
                    let is_detail = matches!(event, InputEvent::Using(_) | InputEvent::Clock(_));
                    if self.tells_fingers || !is_detail {
                        push(event);
                    }
                });
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                self.modifiers = Modifiers {
                    shift: state.shift_key(),
                    control: state.control_key(),
                    alt: state.alt_key(),
                    command: state.super_key(),
                };
            }
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.on_key(event, now, push),
            WindowEvent::Ime(Ime::Commit(text)) => push(InputEvent::Text(text.clone())),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.set_scale_factor(*scale_factor)
            }
            WindowEvent::Focused(false) => {
                self.modifiers = Modifiers::default();
                self.keyboard = Keyboard::default();
                self.fingers.forget();
                push(InputEvent::FocusLost);
            }
            _ => {}
        }
    }

    fn on_wheel(&mut self, delta: MouseScrollDelta, mut push: impl FnMut(InputEvent)) {
        self.wheel -= match delta {
            // macOS accelerates the wheel, and calls a slow notch a tenth of a line.
            MouseScrollDelta::LineDelta(x, y) if cfg!(target_os = "macos") => {
                f64::from((x + y).abs().ceil().copysign(x + y))
            }
            MouseScrollDelta::LineDelta(x, y) => f64::from(x + y),
            MouseScrollDelta::PixelDelta(by) => (by.x + by.y) / self.scale_factor / PIXELS_A_NOTCH,
        };
        if self.wheel.abs() >= 1.0 {
            push(InputEvent::Wheel(self.wheel as i32));
            self.wheel = self.wheel.fract();
        }
    }

    fn on_key(&mut self, event: &KeyEvent, now: Duration, push: impl FnMut(InputEvent)) {
        if !event.state.is_pressed() {
            return self.keyboard.release(&event.physical_key, push);
        }
        let meaning = match &event.logical_key {
            keyboard::Key::Named(named) => named_key(*named).map(Meaning::Named),
            keyboard::Key::Character(text) => text.chars().next().map(Meaning::Character),
            _ => None,
        };
        let stroke = Keystroke {
            meaning,
            letter_by_place: letter_by_place(event.physical_key),
            text: event.text.as_deref(),
            modifiers: self.modifiers,
            is_repeat: event.repeat,
        };
        self.keyboard.press(event.physical_key, &stroke, now, push);
    }
}

/// `None` for a finger that comes down beside the picture, as a thumb does that holds the screen.
fn phase(phase: TouchPhase, at: PhysicalPosition<f64>, viewport: &Viewport) -> Option<Phase> {
    match phase {
        TouchPhase::Started => {
            let on_picture = viewport.picture().contains((at.x as i32, at.y as i32));
            on_picture.then_some(Phase::Down)
        }
        TouchPhase::Moved => Some(Phase::Moved),
        TouchPhase::Ended => Some(Phase::Up),
        TouchPhase::Cancelled => Some(Phase::Cancelled),
    }
}

fn letter_by_place(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    const LETTERS: [KeyCode; 26] = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    let mut letters = LETTERS.into_iter().zip('a'..='z');
    letters
        .find(|(code, _)| key == *code)
        .map(|(_, letter)| letter)
}

fn named_key(named: NamedKey) -> Option<Key> {
    use NamedKey::*;
    Some(match named {
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        Enter => Key::Enter,
        Space => Key::Space,
        Escape => Key::Escape,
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
                .position(|f| *f == named)? as u8
                + 1,
        ),
    })
}
