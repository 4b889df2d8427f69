//! One frame's input: what happened, in order, and what is held.
//!
//! A finger is the pointer with its primary button, and a long touch adds a click of the secondary.
//! A gamepad sends keys.

use crate::Point;

/// A pointer button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// The left mouse button, or a finger.
    Primary,
    /// The right mouse button.
    Secondary,
}

/// A key, by its meaning on the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the keys")]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Enter,
    Space,
    Escape,
    Tab,
    /// Shift with Tab.
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    /// A function key, from 1.
    F(u8),
    /// A letter, digit or sign; letters are lower case.
    Char(char),
    /// The same with Ctrl, or Command on a Mac.
    Ctrl(char),
}

impl Key {
    /// The step on the screen that an arrow key stands for.
    pub fn direction(self) -> Option<Point> {
        match self {
            Self::Left => Some(Point::new(-1, 0)),
            Self::Right => Some(Point::new(1, 0)),
            Self::Up => Some(Point::new(0, -1)),
            Self::Down => Some(Point::new(0, 1)),
            _ => None,
        }
    }
}

/// One thing that the user did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputEvent {
    /// The pointer is now at this canvas pixel, which may lie off the canvas.
    PointerMoved(Point),
    /// The pointer left the window, or the finger was lifted.
    PointerLeft,
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// The wheel turned by this many notches; positive is down or right.
    Wheel(i32),
    /// A key went down or repeated.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// Text was typed.
    Text(String),
    /// Text was pasted.
    Paste(String),
    /// The window lost the keyboard. Nothing is held any more.
    FocusLost,
}

/// The events since the last frame. A host pushes them, and calls
/// [`end_frame`](Self::end_frame) once the game has seen them.
#[derive(Clone, Debug, Default)]
pub struct Input {
    events: Vec<InputEvent>,
    pointer: Option<Point>,
    buttons: Vec<Button>,
    keys: Vec<Key>,
}

impl Input {
    /// No events, and nothing held.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an event to this frame.
    pub fn push(&mut self, event: InputEvent) {
        match event {
            InputEvent::PointerMoved(to) => self.pointer = Some(to),
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Pressed(button) if !self.button_down(button) => self.buttons.push(button),
            InputEvent::Released(button) => self.buttons.retain(|&held| held != button),
            InputEvent::KeyDown(key) if !self.key_down(key) => self.keys.push(key),
            InputEvent::KeyUp(key) => self.keys.retain(|&held| held != key),
            InputEvent::FocusLost => {
                self.buttons.clear();
                self.keys.clear();
            }
            _ => {}
        }
        self.events.push(event);
    }

    /// Forgets this frame's events and keeps what is held.
    pub fn end_frame(&mut self) {
        self.events.clear();
    }

    /// This frame's events, oldest first.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    /// The keys that went down or repeated this frame.
    pub fn keys(&self) -> impl Iterator<Item = Key> + '_ {
        self.events.iter().filter_map(|event| match event {
            InputEvent::KeyDown(key) => Some(*key),
            _ => None,
        })
    }

    /// Whether `key` went down or repeated this frame.
    pub fn key_pressed(&self, key: Key) -> bool {
        self.keys().any(|pressed| pressed == key)
    }

    /// Whether `key` is down now.
    pub fn key_down(&self, key: Key) -> bool {
        self.keys.contains(&key)
    }

    /// Whether `button` is down now.
    pub fn button_down(&self, button: Button) -> bool {
        self.buttons.contains(&button)
    }

    /// Where the pointer is, if it is in the window.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }
}

/// Of `candidates`, the one that an arrow key in `direction` leads to from `from`: the nearest
/// ahead, where straying to the side counts triple.
pub(crate) fn nearest_toward<T>(
    from: Point,
    direction: Point,
    candidates: impl Iterator<Item = (T, Point)>,
) -> Option<T> {
    let cost = |to: Point| {
        let d = to - from;
        let (x, y) = (i64::from(d.x), i64::from(d.y));
        let (dx, dy) = (i64::from(direction.x), i64::from(direction.y));
        let (ahead, aside) = (x * dx + y * dy, (x * dy + y * dx).abs());
        (ahead > 0).then_some(ahead + 3 * aside)
    };
    let costs = candidates.filter_map(|(item, at)| Some((item, cost(at)?)));
    costs.min_by_key(|(_, cost)| *cost).map(|(item, _)| item)
}

impl InputEvent {
    /// An event at random, for monkey tests on a canvas of size `canvas`.
    pub fn random(rng: &mut crate::Rng, canvas: crate::Size) -> Self {
        use Key::*;
        const KEYS: [Key; 19] = [
            Left,
            Right,
            Up,
            Down,
            Enter,
            Enter,
            Enter,
            Space,
            Space,
            Escape,
            Tab,
            BackTab,
            Backspace,
            Delete,
            Home,
            End,
            PageUp,
            PageDown,
            F(1),
        ];
        const TEXTS: [&str; 8] = [
            "a",
            "7",
            " ",
            "é",
            "{gold}",
            "日本",
            "cost<=3",
            "4 x\r\n\u{1b}[2J",
        ];
        let letter = char::from(b'a' + rng.below(26) as u8);
        let text = TEXTS[rng.below(TEXTS.len())];
        match rng.below(100) {
            0..34 => {
                let mut along = |side: i32| rng.below(side.max(0) as usize + 20) as i32 - 10;
                Self::PointerMoved(Point::new(along(canvas.w), along(canvas.h)))
            }
            34..46 => Self::Pressed(Button::Primary),
            46..62 => Self::Released(Button::Primary),
            62 => Self::Pressed(Button::Secondary),
            63 => Self::Released(Button::Secondary),
            64..67 => Self::Wheel(rng.below(7) as i32 - 3),
            67..90 => Self::KeyDown(KEYS[rng.below(KEYS.len())]),
            90..94 => Self::KeyDown(Char(letter)),
            94 => Self::KeyDown(Ctrl(letter)),
            95..97 => Self::Text(text.into()),
            97 => Self::Paste(text.into()),
            98 => Self::PointerLeft,
            _ => Self::FocusLost,
        }
    }
}
