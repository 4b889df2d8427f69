//! The keys.

use crate::Point;

/// A key, by its meaning on the user's layout. On a layout with other letters than A to Z, a
/// letter key goes by its place on a US keyboard, so that shortcuts work there too.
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
    /// A letter with Ctrl and Shift.
    CtrlShift(char),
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

    /// Whether holding it down should do its job over and over: moving, undo and redo.
    pub(crate) fn repeats(self) -> bool {
        use Key::*;
        self.direction().is_some()
            || matches!(
                self,
                Tab | BackTab | PageUp | PageDown | Ctrl('z' | 'y') | CtrlShift('z')
            )
    }
}
