//! The buttons beside the hand at the ready table.

use super::{
    Acting,
    choices::{Entry, with_shortcut},
    sentences::spaced,
};
use crate::{
    kit::{Intent, Situation},
    prelude::*,
    text::{capitalised, escape},
};

/// From one button for an act to the one above it.
const ACT_STEP: i32 = 21;
/// Where the people at a shared screen have their buttons in a race.
const RACERS: Rect = Rect::new(70, 110, 180, 15);

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Hint,
    Undo,
    Pause,
}

/// The two parts of the tools' `area` in a room: for a word to the others, and for the menu.
pub(super) fn halves(area: Rect) -> [Rect; 2] {
    if area.h > area.w {
        area.rows(2)
    } else {
        area.columns(4)
    }
}

/// Hint, undo and pause: in a row, or if `area` is tall, in a column.
pub(super) fn tools<R: Acting>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    area: Rect,
    now: &Situation<'_, R>,
    can_hint: bool,
) -> Option<Tool> {
    let keyed = |text, key| Label::new(text).shortcut(Key::Char(key));
    let is_column = area.h > area.w;
    let [hint, undo] = if is_column || !now.live.facts().can_undo {
        ["Hint", "Undo"]
    } else {
        ["{:bulb}", "{:left}"]
    };
    let mut tools = Vec::new();
    if now.offers_hint() {
        tools.push((
            Tool::Hint,
            keyed(hint, 'h').enabled(can_hint),
            "Ask for a hint (H)",
        ));
    }
    if now.live.facts().can_undo && !now.is_online() {
        tools.push((
            Tool::Undo,
            keyed(undo, 'u').enabled(now.can_undo()),
            "Take back your move (U)",
        ));
    }
    if now.offers().pause {
        tools.push((
            Tool::Pause,
            keyed("{:menu}", 'p'),
            "Pause, scores and options (Esc)",
        ));
    }

    let count = tools.len();
    let mut pressed = None;
    for (place, (tool, label, tooltip)) in tools.into_iter().enumerate() {
        let rect = match count {
            1 => halves(area)[1],
            _ if is_column => area.row(place, count, 2),
            _ => area.column(place, count, 4),
        };
        if ui.button(canvas, rect, label) {
            pressed = Some(tool);
        }
        ui.tooltip(tooltip);
    }
    pressed
}

/// In a race on a shared screen: a button for each person, whatever they hold, and one to let it go by.
pub(super) fn race_buttons<R: Acting>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    pass_button: Rect,
    now: &Situation<'_, R>,
) -> Option<Intent<R::Action>> {
    let pass = now.race().and(now.view().state().race())?.pass;
    let racers = now.offered().iter().filter(|(_, act)| *act == pass);
    let racers: Vec<_> = racers
        .map(|&(seat, _)| (seat, escape(now.names().name(seat))))
        .collect();
    if ui.button(canvas, pass_button, &capitalised(&spaced(pass.verb))) {
        return Some(Intent::Act(racers.first()?.0, vec![pass]));
    }
    let buttons = racers
        .iter()
        .map(|(seat, name)| (*seat, Label::new(name).urgent()));
    let seat = ui.buttons(canvas, RACERS, buttons)?;
    let own = now
        .offered()
        .iter()
        .filter(|(mover, act)| *mover == seat && *act != pass);
    Some(match Vec::from_iter(own)[..] {
        [&(_, only)] => Intent::Act(seat, vec![only]),
        _ => Intent::Claim(seat),
    })
}

/// A button for each of `entries`, from `lowest` up. Returns the acts of the one that is pressed.
pub(super) fn act_buttons<R: Acting>(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    lowest: Rect,
    entries: &[Entry<R>],
) -> Option<Vec<R::Action>> {
    let mut pressed = None;
    for (entry, place) in entries.iter().zip(0..) {
        let label = with_shortcut(Label::new(&entry.label), &entry.label, entries);
        if ui.button(canvas, lowest.offset((0, -ACT_STEP * place)), label) {
            pressed = Some(entry.acts.clone());
        }
    }
    pressed
}

/// The button that sends the cards for `verb`, under a count of how many are `chosen` of those `wanted`.
pub(super) fn send_button(
    frame: &mut Frame<'_>,
    ui: &mut Ui,
    rect: Rect,
    verb: &str,
    chosen: usize,
    wanted: usize,
) -> bool {
    let is_ready = chosen == wanted;
    let count = match is_ready && !frame.input.is_touch() {
        true => "or press S".into(),
        false => format!("{chosen} of {wanted}"),
    };
    let style = ui.theme().style().shadow(Color::INK).centered();
    frame.canvas.text_in(&count, rect.offset((0, -13)), style);
    let text = capitalised(&spaced(verb));
    let label = Label::new(&text).urgent().enabled(is_ready);
    ui.button(&mut frame.canvas, rect, label.shortcut(Key::Char('s')))
}
