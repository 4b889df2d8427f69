//! A widget's text and options.

use super::layer::Name;
use crate::input::Key;

/// A widget's text, which may hold [markup](crate::text::Style::rich), and its options. A `&str`
/// converts to one.
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    pub(super) text: &'a str,
    pub(super) enabled: bool,
    pub(super) shortcut: Option<Key>,
    pub(super) urgent: bool,
    pub(super) id: Option<&'a str>,
}

impl<'a> Label<'a> {
    /// An enabled widget with no shortcut.
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            enabled: true,
            shortcut: None,
            urgent: false,
            id: None,
        }
    }

    /// Greys the widget out unless `enabled`.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Lets `key` press the widget from anywhere.
    pub fn shortcut(self, key: Key) -> Self {
        let key = match key {
            Key::Char(c) => Key::Char(c.to_ascii_lowercase()),
            Key::Ctrl(c) => Key::Ctrl(c.to_ascii_lowercase()),
            Key::CtrlShift(c) => Key::CtrlShift(c.to_ascii_lowercase()),
            other => other,
        };
        Self {
            shortcut: Some(key),
            ..self
        }
    }

    /// Says which widget this is. Without an ID, one whose letters change is a new widget, which the
    /// second half of a double click does not press; give one to a button that cycles through words.
    pub fn id(self, id: &'a str) -> Self {
        Self {
            id: Some(id),
            ..self
        }
    }

    pub(super) fn name(&self) -> Name {
        self.id
            .map_or_else(|| Name::of_label(self.text), Name::exactly)
    }

    /// Makes a button red.
    pub fn urgent(self) -> Self {
        Self {
            urgent: true,
            ..self
        }
    }
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Label<'a> {
    fn from(text: &'a T) -> Self {
        Self::new(text.as_ref())
    }
}
