//! What is drawn around and over the cards: bases, beams, damage, and a card to read.

use super::{
    Duel, Event, Side, Slot,
    board::{PREVIEW, Shown, base_rect, deck_rect, draw_discount, slot_rect},
};
use crate::{
    deck::{CardSet, FaceStyle, Faces},
    prelude::*,
};

pub fn bases(canvas: &mut Canvas<'_>, ui: &mut Ui, duel: &Duel, faces: &Faces, portrait: &Sprite) {
    for side in Side::BOTH {
        let (player, rect) = (duel.player(side), base_rect(side));
        ui.panel(canvas, rect);
        if ui.is_pointed_at() {
            ui.tooltip(&skills(duel, side, faces.set()));
        }
        if duel.active() == side {
            canvas.draw_frame(&art::ui()["panel-lit"], rect);
        }
        let mut inside = rect.inset(3);
        canvas.draw(portrait, inside.cut_top(24).corner());
        let bar = inside.cut_top(9);
        ui.bar(
            canvas,
            bar,
            player.health,
            player.max_health,
            if player.health > 8 {
                Color::GREEN
            } else {
                Color::RED
            },
        );
        canvas.text_in(
            &player.health.to_string(),
            bar,
            Style::body()
                .color(Color::WHITE)
                .outline(Color::INK)
                .centered(),
        );
        for i in 0..duel.skills_of(side).len().min(4) as i32 {
            canvas.draw(&art::ui()["star"], (rect.x + 3 + 8 * i, rect.bottom() - 10));
        }
        let stocks = player
            .energy
            .iter()
            .enumerate()
            .filter(|&(energy, &stock)| stock > 0 || energy == player.base_energy);
        let crowded = stocks.clone().count() > 6;
        for ((energy, stock), i) in stocks.take(9).zip(0..) {
            let (columns, step) = if crowded { (3, 13) } else { (2, 20) };
            let at = inside.corner() + (i % columns * step, 3 + i / columns * 9);
            canvas.draw(&faces.energy_icon(energy), at);
            canvas.text(
                &stock.to_string(),
                at + (if crowded { 7 } else { 9 }, 1),
                Style::body().outline(Color::INK),
            );
        }
        let (deck, count) = (deck_rect(side), Style::body().color(Color::MIST).centered());
        let y = if side == Side::First {
            deck.bottom() + 3
        } else {
            deck.y - 7
        };
        canvas.text(&player.deck.len().to_string(), (deck.center().x, y), count);
        canvas.text(
            &player.scrapyard.len().to_string(),
            (deck.center().x + 20, y),
            count,
        );
    }
}

/// Each strike as a bolt that has flown `percent` of its way.
pub fn beams(canvas: &mut Canvas<'_>, events: &[Event], percent: i32) {
    for event in events {
        let Event::Struck {
            side,
            slot,
            at_base,
        } = *event
        else {
            continue;
        };
        let from = slot_rect(side, slot).center();
        let to = if at_base {
            base_rect(side.other()).corner() + (22, 15)
        } else {
            slot_rect(side.other(), slot).center()
        };
        let along = |percent: i32| {
            from + (
                (to.x - from.x) * percent.max(0) / 100,
                (to.y - from.y) * percent.max(0) / 100,
            )
        };
        let (tail, head, glow) = (
            along(percent - 35),
            along(percent),
            [Color::SKY, Color::ROSE][side as usize],
        );
        [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .for_each(|shift| canvas.line(tail + shift, head + shift, glow));
        canvas.line(tail, head, Color::WHITE);
        canvas.fill_circle(head, 2, Color::WHITE);
    }
}

/// What each ship and base has lost or gained, risen by `lift` pixels.
pub fn changes(canvas: &mut Canvas<'_>, events: &[Event], lift: i32) {
    for (side, slot) in Side::BOTH.into_iter().flat_map(|side| {
        Slot::all()
            .map(Some)
            .chain([None])
            .map(move |slot| (side, slot))
    }) {
        let here = |event: &Event| {
            if let Event::Changed {
                side: s,
                slot: at,
                by,
                ..
            } = *event
                && (s, at) == (side, slot)
            {
                by
            } else {
                0
            }
        };
        let total: i32 = events.iter().map(here).sum();
        if total != 0 {
            let at = slot.map_or(base_rect(side).corner() + (22, 14), |slot| {
                slot_rect(side, slot).center()
            }) - (0, lift);
            canvas.text(
                &format!("{total:+}"),
                at,
                Style::title()
                    .color(if total < 0 { Color::ROSE } else { Color::LIME })
                    .outline(Color::INK)
                    .centered(),
            );
        }
    }
}

/// Where a card's full face can go: on the left, or on the right.
pub const PREVIEWS: [Rect; 2] = [
    Rect::new(48, 2, PREVIEW.w, PREVIEW.h),
    Rect::new(234, 2, PREVIEW.w, PREVIEW.h),
];

pub fn preview(canvas: &mut Canvas<'_>, faces: &Faces, card: &Shown, rect: Rect) {
    const COST_CORNER: Point = Point::new(2, 11);
    canvas.fill(rect.offset((2, 2)), Color::INK.with_alpha(150));
    canvas.draw(
        &faces.face(&card.card, PREVIEW, FaceStyle::FULL),
        rect.corner(),
    );
    if let Some((cost, printed)) = card.discounted.zip(card.card.cost.as_ref()) {
        let corner = rect.corner() + COST_CORNER;
        draw_discount(canvas, &card.card, cost, corner);
        let style = Style::body().color(Color::LIME).outline(Color::INK);
        canvas.text(&format!("Down from {printed}"), corner + (1, 10), style);
    }
}

/// The strip between the two fleets.
const CAPTION: Rect = Rect::new(48, 72, 229, 14);

/// Whether a caption can be read whole, even beside a card's full face.
pub fn caption_fits(text: &str) -> bool {
    let narrowest = CAPTION.w - PREVIEW.w - 3;
    Style::body().wrap(text, narrowest).count() <= 2
}

/// Draws the caption clear of the full face at `preview`.
pub fn caption(canvas: &mut Canvas<'_>, text: &str, preview: Option<Rect>) {
    let mut line = CAPTION;
    if let Some(rect) = preview {
        if rect.x < line.center().x {
            line.cut_left(rect.right() + 3 - line.x);
        } else {
            line.cut_right(line.right() + 2 - rect.x);
        }
    }
    let style = Style::body()
        .color(Color::GOLD)
        .outline(Color::INK)
        .centered();
    let height = style.height(text, line.w).min(line.h);
    canvas.paragraph(text, Rect::around(line.center(), (line.w, height)), style);
}

/// A side's skills and what they do, a line for each.
pub fn skills(duel: &Duel, side: Side, set: &CardSet) -> String {
    let lines = duel.skills_of(side).iter().filter_map(|&id| set.skill(id));
    let lines: Vec<String> = lines
        .map(|skill| format!("{}: {}.", skill.name, skill.modifiers.join(". ")))
        .collect();
    if lines.is_empty() {
        "No skills".into()
    } else {
        lines.join("\n")
    }
}
