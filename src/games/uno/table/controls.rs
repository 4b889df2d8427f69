//! The buttons beside the hand.

use super::{Shown, situation::Now};
use crate::{
    games::uno::{Action, Seat},
    prelude::*,
};

// A button never appears in the place of one that has just gone, and a thumb that misses one hits no other.
const PASS_OR_KEEP: Rect = Rect::new(256, 97, 62, 13);
const CALL: Rect = Rect::new(256, 124, 62, 16);
const CATCH: Rect = Rect::new(2, 102, 62, 19);
const ON_PILE: Rect = Rect::new(105, 112, 51, 19);
const ON_DISCARDS: Rect = Rect::new(164, 112, 51, 19);
/// With friends there are no hints, and the button for reactions is here.
pub const HINT: Rect = Rect::new(256, 144, 36, 14);
const MENU: Rect = Rect::new(297, 144, 21, 14);

/// What a button asks for.
#[derive(Clone, Copy)]
pub enum Command {
    Act(Seat, Action),
    Pass,
    JumpIn,
    Hint,
    Pause,
}

/// A card that a finger has lifted from `table` comes before the buttons that it reaches.
pub fn show_controls(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    now: Now<'_>,
    table: &Table<Shown>,
) -> Option<Command> {
    let mut pressed = None;
    let mut button = |command, rect, label: Label<'_>, tooltip| {
        if ui.button(canvas, rect, label) {
            pressed = Some(command);
        }
        ui.tooltip(tooltip);
    };
    if now.is_reacting() {
        button(Command::Pass, PASS_OR_KEEP, keyed("Pass", 'k'), "");
    }
    if now.is_reacting() && (now.is_jump_open() || now.jumper().is_some()) {
        let label = keyed("Jump in!", 'j').urgent();
        let tooltip = "Play its twin out of turn (J)";
        button(Command::JumpIn, ON_DISCARDS, label, tooltip);
    }
    let take = format!("Take {}", now.round().pending());
    for (action, rect, label, tooltip) in action_buttons(&take) {
        if let Some(seat) = now.who_may(action).filter(|_| !now.is_dealing) {
            button(Command::Act(seat, action), rect, label, tooltip);
        }
    }
    if now.shell.offers_hint() && table.is_clear_of_lifted(HINT) {
        let label = keyed("{:bulb} Hint", 'h').enabled(now.is_my_move());
        button(Command::Hint, HINT, label, "");
    }
    if now.shell.offers().pause && table.is_clear_of_lifted(MENU) {
        let tooltip = "Pause, scores and options (Esc)";
        button(Command::Pause, MENU, keyed("{:menu}", 'p'), tooltip);
    }
    pressed
}

pub fn call_label() -> Label<'static> {
    keyed("Last card!", 'l').urgent()
}

fn keyed(text: &str, key: char) -> Label<'_> {
    Label::new(text).shortcut(Key::Char(key))
}

/// Each action's place, label and tooltip.
fn action_buttons(take: &str) -> [(Action, Rect, Label<'_>, &'static str); 5] {
    [
        (
            Action::Catch,
            CATCH,
            keyed("Catch!", 'c').urgent(),
            "They did not call: two cards (C)",
        ),
        (
            Action::Call,
            CALL,
            call_label(),
            "Call it, or risk drawing two (L)",
        ),
        (
            Action::Keep,
            PASS_OR_KEEP,
            keyed("Keep", 'k'),
            "Keep the card and end your turn (K)",
        ),
        (
            Action::Accept,
            ON_PILE,
            keyed(take, 't'),
            "Draw the cards and lose your turn (T)",
        ),
        (
            Action::Challenge,
            ON_DISCARDS,
            keyed("Challenge", 'x'),
            "Say that the +4 was a bluff (X)",
        ),
    ]
}
