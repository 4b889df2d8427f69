//! The page's events. Each is a line: its time in milliseconds, its name, and its details, with
//! spaces between. Whatever may hold spaces comes last.

use super::bridge::call_for_bytes;
use crate::{
    Point,
    host::devices::{Fingers, Keyboard, Keystroke, Meaning, Modifiers, Phase},
    input::{Button, Device, InputEvent, Key},
};
use std::time::Duration;

/// The bit of each button in a browser's `buttons`.
const BUTTONS: [(u32, Button); 2] = [(1, Button::Primary), (2, Button::Secondary)];

#[derive(Default)]
pub(super) struct Events {
    keyboard: Keyboard<String>,
    fingers: Fingers,
    buttons: u32,
}

impl Events {
    /// Gives `push` whatever `line` means. One that makes no sense means nothing.
    pub fn read(&mut self, line: &str, mut push: impl FnMut(InputEvent)) {
        let mut words = line.splitn(3, ' ');
        let time = words.next().and_then(|time| time.parse().ok());
        let now = Duration::from_millis(time.unwrap_or(0));
        let name = words.next().unwrap_or_default();
        let details = words.next().unwrap_or_default();
        match name {
            "mouse" => _ = self.on_mouse(details, now, push),
            "finger" => _ = self.on_finger(details, now, push),
            "down" | "repeat" => _ = self.on_key(details, name == "repeat", now, push),
            "up" => self.keyboard.release(&details.to_owned(), push),
            "blur" => {
                self.keyboard = Keyboard::default();
                self.fingers.forget();
                self.buttons = 0;
                push(InputEvent::FocusLost);
            }
            _ => simple_event(name, details).into_iter().for_each(push),
        }
    }

    /// `X Y BUTTONS`. A browser reports a second button as a move, so presses are found by comparing.
    fn on_mouse(
        &mut self,
        details: &str,
        now: Duration,
        mut push: impl FnMut(InputEvent),
    ) -> Option<()> {
        let mut words = details.split(' ');
        let at = point(&mut words)?;
        let buttons: u32 = words.next()?.parse().ok()?;
        if self.fingers.yield_to_mouse() {
            push(InputEvent::Using(Device::Mouse));
        }
        push(InputEvent::PointerMoved(at));
        let changed = buttons ^ std::mem::replace(&mut self.buttons, buttons);
        for (bit, button) in BUTTONS.into_iter().filter(|(bit, _)| changed & bit != 0) {
            push(InputEvent::Clock(now));
            push(if buttons & bit == 0 {
                InputEvent::Released(button)
            } else {
                InputEvent::Pressed(button)
            });
        }
        Some(())
    }

    /// `X Y ID TYPE`.
    fn on_finger(
        &mut self,
        details: &str,
        now: Duration,
        push: impl FnMut(InputEvent),
    ) -> Option<()> {
        let mut words = details.split(' ');
        let at = point(&mut words)?;
        let id: i64 = words.next()?.parse().ok()?;
        let phase = match words.next()? {
            "pointerdown" => Phase::Down,
            "pointermove" => Phase::Moved,
            "pointerup" => Phase::Up,
            _ => Phase::Cancelled,
        };
        self.fingers.touch(id.cast_unsigned(), phase, at, now, push);
        Some(())
    }

    /// `CODE MODIFIERS KEY`, where the modifiers are the initials of Shift, Control, Alt and Meta.
    fn on_key(
        &mut self,
        details: &str,
        is_repeat: bool,
        now: Duration,
        push: impl FnMut(InputEvent),
    ) -> Option<()> {
        let (code, rest) = details.split_once(' ')?;
        let (modifiers, name) = rest.split_once(' ')?;
        let character = name.parse::<char>().ok();
        let named = named_key(name).map(Meaning::Named);
        let letter = code
            .strip_prefix("Key")
            .and_then(|rest| rest.parse::<char>().ok());
        let stroke = Keystroke {
            meaning: named.or(character.map(Meaning::Character)),
            letter_by_place: letter.map(|letter| letter.to_ascii_lowercase()),
            text: character.and(Some(name)),
            modifiers: Modifiers {
                shift: modifiers.contains('S'),
                control: modifiers.contains('C'),
                alt: modifiers.contains('A'),
                command: modifiers.contains('M'),
            },
            is_repeat,
        };
        self.keyboard.press(code.to_owned(), &stroke, now, push);
        Some(())
    }
}

fn point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Point> {
    let mut number = || words.next()?.parse().ok();
    Some(Point::new(number()?, number()?))
}

fn simple_event(name: &str, details: &str) -> Option<InputEvent> {
    Some(match name {
        "leave" => InputEvent::PointerLeft,
        "wheel" => InputEvent::Wheel(details.parse().ok()?),
        "text" => InputEvent::Text(details.into()),
        "paste" => InputEvent::Paste(details.into()),
        "copied" => InputEvent::Copied,
        "copy-failed" => InputEvent::CopyFailed,
        "file" => InputEvent::File {
            name: details.into(),
            bytes: call_for_bytes("file", "", &[])?,
        },
        _ => return None,
    })
}

fn named_key(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Enter" => Key::Enter,
        " " => Key::Space,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        _ => Key::F(name.strip_prefix('F')?.parse().ok()?),
    })
}
