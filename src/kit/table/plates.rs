//! A player's plate: portrait, name and score.

use super::ReadyTable;
use crate::{
    kit::{Chair, Mood, Situation},
    prelude::*,
    rules::{Rules, Seat},
    text::escape,
};

pub(super) fn draw_plate<R: Rules>(
    canvas: &mut Canvas<'_>,
    design: &ReadyTable<R>,
    now: &Situation<'_, R>,
    seat: Seat,
    chair: Chair,
) {
    let (view, names, theme) = (now.view(), now.names(), &now.looks().theme);
    let name = names.label(seat);
    let chair = chair.widened_for(theme.style().width(name));
    let is_on_turn = view.waiting().contains(&seat);
    let mood = match view.outcome() {
        Some(outcome) if outcome.winners.contains(&seat) => Mood::Happy,
        Some(_) => Mood::Upset,
        None if is_on_turn => Mood::Thinking,
        None => Mood::Calm,
    };
    // The plate of whoever is to play is light where the rest are dark, which needs no colour vision.
    let (frame, color) = if is_on_turn {
        ("tooltip", Color::INK)
    } else {
        ("panel", theme.text)
    };
    theme.draw_frame(canvas, frame, chair.plate);
    if is_on_turn {
        canvas.rounded_outline(chair.plate.inset(-1), theme.accent);
    }
    canvas.draw(
        now.looks().cast.portrait(names.portrait(seat), mood),
        chair.portrait().corner(),
    );
    let mut details = chair.details();
    details.w += 1;
    let mut line = |text: &str| {
        let row = details.cut_top(8).cut_top(theme.font.cap_height());
        canvas.text_in(text, row, theme.rich().color(color));
    };
    line(&escape(name));
    // In a crowd the rest of the plate is under the player's cards.
    if chair.edge.is_none() {
        return;
    }
    line(&match &design.note {
        Some(note) => note(view.state(), seat),
        None => format!("{{:card}} {}", view.pile(("hand", seat.index())).len()),
    });
    line(&format!("{{:star}}{}", view.totals()[seat.index()]));
}
