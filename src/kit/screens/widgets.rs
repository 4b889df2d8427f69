//! The measures and small parts that the shell's popups have in common.

use crate::{prelude::*, ui::Theme};

/// A widget's height, and the distance from one to the next beneath it.
pub const ROW: i32 = 13;
pub const ROW_STEP: i32 = ROW + 2;
pub const GAP: i32 = 3;
/// A line of small text.
pub const LINE: i32 = 9;
/// A line of small text with space around it.
pub const HEADING: i32 = 11;
/// The height of the tallest popup.
pub const TALLEST: i32 = 198;

/// A popup of this size in the middle of the screen.
pub fn centered(w: i32, h: i32) -> Rect {
    Rect::around(Rect::from(Size::SCREEN).center(), (w, h.min(TALLEST)))
}

/// Cuts a row for one widget from the top of `area`, with a little space beneath it.
pub fn row(area: &mut Rect) -> Rect {
    area.cut_top(ROW_STEP).cut_top(ROW)
}

/// Cuts a row from the bottom of `area`, and returns the place of one button in its middle.
pub fn lone_button(area: &mut Rect, width: i32) -> Rect {
    Rect::around(area.cut_bottom(ROW).center(), (width, ROW))
}

pub fn faint(theme: &Theme) -> Style<'_> {
    theme.style().color(theme.faint)
}

/// Large, centred text in the accent colour.
pub fn grand(theme: &Theme) -> Style<'_> {
    let style = Style::new(&theme.title_font).color(theme.accent);
    style.shadow(Color::INK).centered()
}
