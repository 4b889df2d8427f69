//! Keys: which one a press means on any layout, and what repeats.

use crate::input::{InputEvent, Key};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    /// The Command or Windows key.
    pub command: bool,
}

/// What the user's layout makes of a key.
#[derive(Clone, Copy)]
pub enum Meaning {
    Named(Key),
    Character(char),
}

/// A key going down or repeating.
pub struct Keystroke<'a> {
    pub meaning: Option<Meaning>,
    /// The letter that a US keyboard has in its place.
    pub letter_by_place: Option<char>,
    pub text: Option<&'a str>,
    pub modifiers: Modifiers,
    pub is_repeat: bool,
}

impl Keystroke<'_> {
    /// AltGr arrives as Ctrl with Alt on Windows, and types text.
    fn is_command(&self) -> bool {
        (self.modifiers.control && !self.modifiers.alt) || self.modifiers.command
    }

    /// Whatever is pressed with Alt is the system's.
    fn key(&self) -> Option<Key> {
        let shift = self.modifiers.shift;
        let character = match self.meaning.filter(|_| !self.modifiers.alt)? {
            Meaning::Named(Key::Tab) if shift => return Some(Key::BackTab),
            Meaning::Named(key) => return Some(key),
            Meaning::Character(character) if character.is_ascii() => character,
            Meaning::Character(character) => self.letter_by_place.unwrap_or(character),
        };
        let character = character.to_lowercase().next()?;
        Some(if !self.is_command() {
            Key::Char(character)
        } else if shift && character.is_alphabetic() {
            Key::CtrlShift(character)
        } else {
            Key::Ctrl(character)
        })
    }

    fn typed(&self) -> Option<&str> {
        let text = self.text?;
        // Option types signs on a Mac. Elsewhere Alt leaves a letter as it is, and means a menu.
        let is_menu =
            self.modifiers.alt && text.chars().all(char::is_alphanumeric) && text.is_ascii();
        (!self.is_command() && !is_menu && !text.contains(char::is_control)).then_some(text)
    }
}

/// The keys that are down, each known by its `Place` on the keyboard.
#[derive(Debug)]
pub struct Keyboard<Place> {
    /// What each was reported as, so that it comes up as the same one.
    held: Vec<(Place, Key)>,
}

impl<Place> Default for Keyboard<Place> {
    fn default() -> Self {
        Self { held: Vec::new() }
    }
}

impl<Place: PartialEq> Keyboard<Place> {
    pub fn press(
        &mut self,
        place: Place,
        stroke: &Keystroke<'_>,
        now: Duration,
        mut push: impl FnMut(InputEvent),
    ) {
        if let Some(key) = stroke.key() {
            let held = (place, key);
            if !self.held.contains(&held) {
                self.held.push(held);
            }
            // These would race through one screen after another, in a game that reads keys itself.
            let once_only = matches!(key, Key::Enter | Key::Escape | Key::F(_));
            if !(stroke.is_repeat && once_only) {
                push(InputEvent::Clock(now));
                if stroke.is_repeat {
                    push(InputEvent::Held);
                }
                push(InputEvent::KeyDown(key));
            }
        }
        if let Some(text) = stroke.typed() {
            push(InputEvent::Text(text.to_owned()));
        }
    }

    pub fn release(&mut self, place: &Place, mut push: impl FnMut(InputEvent)) {
        for (_, key) in self.held.extract_if(.., |(held, _)| held == place) {
            push(InputEvent::KeyUp(key));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The key and the text that come of `character`, on the key where a US keyboard has `place`.
    fn press(character: char, place: char, modifiers: &str) -> (Option<Key>, bool) {
        let text = character.to_string();
        let stroke = Keystroke {
            meaning: Some(Meaning::Character(character)),
            letter_by_place: Some(place),
            text: Some(&text),
            modifiers: Modifiers {
                shift: modifiers.contains("shift"),
                control: modifiers.contains("ctrl"),
                alt: modifiers.contains("alt"),
                command: modifiers.contains("cmd"),
            },
            is_repeat: false,
        };
        (stroke.key(), stroke.typed().is_some())
    }

    #[test]
    fn shortcuts_follow_a_latin_layout_and_fall_back_to_the_place_on_others() {
        assert_eq!(press('a', 'q', ""), (Some(Key::Char('a')), true));
        assert_eq!(press('в', 'd', ""), (Some(Key::Char('d')), true));
        assert_eq!(press('м', 'v', "ctrl"), (Some(Key::Ctrl('v')), false));
    }

    #[test]
    fn modifiers_make_another_key_or_none() {
        assert_eq!(press('d', 'd', "alt"), (None, false));
        assert_eq!(press('@', 'q', "ctrl alt"), (None, true));
        assert_eq!(press('z', 'z', "cmd"), (Some(Key::Ctrl('z')), false));
        assert_eq!(
            press('Z', 'z', "ctrl shift"),
            (Some(Key::CtrlShift('z')), false)
        );
    }
}
