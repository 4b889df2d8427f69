//! Where the prompt, the buttons and the player's plate go. They keep above the hand, wherever that lies.

use crate::prelude::*;

/// The top of the usual hand.
const HAND_TOP: i32 = 172;
/// A hand that lies higher than this is not along the bottom of the screen.
const HIGHEST_HAND: i32 = 110;

#[derive(Clone, Copy)]
pub(super) struct ControlLayout {
    /// How far everything is moved from its usual place.
    pub shift: Point,
    /// Whether it is a game for one with no hand, whose cards fill the screen.
    pub is_patience: bool,
}

impl ControlLayout {
    pub fn new(hand: Option<Rect>, seats: usize) -> Self {
        let top = hand
            .map(|hand| hand.y)
            .filter(|top| (HIGHEST_HAND..HAND_TOP).contains(top));
        Self {
            shift: Point::new(0, top.unwrap_or(HAND_TOP) - HAND_TOP),
            is_patience: seats == 1 && hand.is_none(),
        }
    }

    /// The middle of the line that says what is going on.
    pub fn prompt(self) -> Point {
        Point::new(160, if self.is_patience { 192 } else { 148 }) + self.shift
    }

    /// The lowest row of choices. Any others stand above it, and then the prompt does.
    pub fn choices(self) -> Rect {
        Rect::new(68, if self.is_patience { 184 } else { 148 }, 184, 15).offset(self.shift)
    }

    /// The lowest of the buttons for acts. The other stands above it.
    pub fn act_button(self) -> Rect {
        Rect::new(256, 121, 62, 17).offset(self.shift)
    }

    pub fn tools(self) -> Rect {
        Rect::new(256, 144, 62, 14).offset(self.shift)
    }

    pub fn sort_button(self) -> Rect {
        Rect::new(2, 160, 24, 11).offset(self.shift)
    }

    pub fn look_button(self) -> Rect {
        Rect::new(298, 161, 20, 11).offset(self.shift)
    }

    /// Where a card from the hand can be dropped to play it.
    pub fn field(self) -> Rect {
        Rect::new(70, 30, 180, 112 + self.shift.y)
    }

    /// Whether a card that is being carried at `pointer` has been pulled out of the hand.
    pub fn is_above_hand(self, pointer: Point) -> bool {
        pointer.y < self.field().bottom()
    }
}
