//! A player's plate, with portrait, name, note and total; and the status of the whole table.

use super::ReadyTable;
use crate::{
    kit::{Chair, Looks, Mood, Situation, names::emblem},
    prelude::*,
    rules::{Rules, Seat},
    text::escape,
};

const LINE: i32 = 8;
/// A plate has its name and this many more lines.
const LINES: usize = 2;

pub(super) struct Plate {
    pub seat: Seat,
    pub chair: Chair,
    /// What goes under the name, as markup.
    lines: Vec<String>,
    is_out: bool,
}

pub(super) fn plate_of<R: Rules>(
    design: &ReadyTable<R>,
    now: &Situation<'_, R>,
    seat: Seat,
    chair: Chair,
) -> Plate {
    let (view, theme) = (now.view(), &now.looks().theme);
    let is_out = view.state().is_out(seat) && view.seats() > 1 && view.outcome().is_none();
    let hand = view.pile(("hand", seat.index()));
    let note = match &design.note {
        _ if is_out => "Out".into(),
        Some(note) => note(view.state(), seat),
        None if chair.edge.is_none() => String::new(),
        None => format!("{{:card}} {}", hand.len()),
    };
    let mut lines: Vec<String> = note.lines().map(String::from).collect();
    let has_totals = now.live.has_rounds() || view.totals().iter().any(|&total| total != 0);
    if has_totals && !is_out && (chair.edge.is_some() || design.note.is_some()) {
        lines.resize(lines.len().max(1), String::new());
        lines.push(format!("{{:star}}{}", view.totals()[seat.index()]));
    }
    lines.truncate(LINES);
    let widths = lines.iter().map(|line| theme.rich().width(line));
    let widest = widths.fold(theme.style().width(now.names().label(seat)), i32::max);
    Plate {
        seat,
        chair: chair.widened_for(widest),
        lines,
        is_out,
    }
}

pub(super) fn draw_plate<R: Rules>(canvas: &mut Canvas<'_>, now: &Situation<'_, R>, plate: &Plate) {
    let (view, names, theme) = (now.view(), now.names(), &now.looks().theme);
    let Plate { seat, chair, .. } = *plate;
    let is_on_turn = view.waiting().contains(&seat) && view.seats() > 1;
    let mood = match view.outcome() {
        Some(outcome) if outcome.winners.contains(&seat) => Mood::Happy,
        Some(_) => Mood::Upset,
        None if plate.is_out => Mood::Upset,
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
    let face = now.looks().cast.portrait(names.portrait(seat), mood);
    canvas.draw(face, chair.portrait().corner());
    let mut details = chair.details();
    details.w += 1;
    let name = escape(names.label(seat));
    // In a crowd the rest of the plate is under the player's cards.
    let lines = plate.lines.iter().filter(|_| chair.edge.is_some());
    for text in [&name].into_iter().chain(lines) {
        let row = details.cut_top(LINE).cut_top(theme.font.cap_height());
        // Gold cannot be read on the light plate.
        let text = text.replace("{gold}", if is_on_turn { "{red}" } else { "{gold}" });
        canvas.text_in(&text, row, theme.rich().color(color));
    }
    if view.teams().has_partners() {
        let corner = chair.plate.corner() - (2, 2);
        canvas.fill_circle(corner + (3, 3), 5, Color::INK);
        canvas.draw(&theme.sprites[emblem(view.teams().of(seat))], corner);
    }
    if plate.is_out {
        canvas.fill(chair.plate.inset(1), Color::INK.with_alpha(130));
    }
}

impl Plate {
    /// In a crowd, draws what has no room on the plate across its foot.
    pub fn draw_tag(&self, canvas: &mut Canvas<'_>, looks: &Looks) {
        let text = self.lines.join(" ");
        if self.chair.edge.is_some() || text.trim().is_empty() {
            return;
        }
        let (plate, style) = (self.chair.plate, looks.theme.rich().centered());
        let width = (style.width(text.trim()) + 6).min(plate.w + 2);
        let tag = Rect::around((plate.center().x, plate.bottom()), (width, 9));
        canvas.fill(tag, Color::INK);
        canvas.text_in(text.trim(), tag, style);
    }
}

pub(super) fn draw_status<R: Rules>(
    canvas: &mut Canvas<'_>,
    design: &ReadyTable<R>,
    now: &Situation<'_, R>,
) {
    let text = design
        .status
        .as_ref()
        .map(|status| status(now.view().state()));
    let Some(text) = text.filter(|text| !text.is_empty()) else {
        return;
    };
    let theme = &now.looks().theme;
    // The first place on the left that is clear of hands, plates and chips.
    let usual = match now.view().seats() {
        1 => (2, 2),
        2 => (2, 19),
        3 | 4 => (19, 19),
        _ => (2, 99),
    };
    let widths = text.lines().map(|line| theme.rich().width(line));
    let size = (
        widths.max().unwrap_or(0) + 10,
        text.lines().count() as i32 * (LINE + 1) + 6,
    );
    let mut panel = Rect::at(design.status_corner.unwrap_or(usual.into()), size);
    theme.draw_frame(canvas, "panel", panel);
    panel = panel.inset_xy(5, 3);
    for line in text.lines() {
        canvas.text_in(line, panel.cut_top(LINE + 1), theme.rich());
    }
}
