//! Where the piles and the lines of text lie.

use crate::prelude::*;

pub const PILE: Rect = Rect::new(108, 60, 47, 73);
pub const DISCARDS: Rect = Rect::new(165, 60, 47, 73);
/// The middle of the line that says what is going on.
pub const PROMPT: Point = Point::new(160, 145);
/// The line that tells the last move.
pub const LAST_MOVE: Rect = Rect::new(68, 49, 184, 7);
