//! Events at random.

use super::{Button, InputEvent, Key};
use crate::Point;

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
