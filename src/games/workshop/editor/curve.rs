//! The cost curve.

use crate::{
    deck::{CardSet, Deck},
    prelude::*,
    ui::Theme,
};

/// A bar for each cost from 0 to 7 and more.
pub fn cost_curve(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    deck: &Deck,
    set: &CardSet,
    theme: &Theme,
) {
    if set.cards().iter().all(|card| card.cost.is_none()) {
        return;
    }
    let mut counts = [0; 8];
    for (cost, copies) in deck
        .cards()
        .filter_map(|(id, copies)| Some((set.card(id)?.cost.as_ref()?.number()?, copies)))
    {
        counts[cost.clamp(0, 7) as usize] += copies as i32;
    }
    let (unit, most, step) = (
        theme.scale,
        counts.into_iter().fold(6, i32::max),
        area.w / 8,
    );
    for (count, label) in counts
        .into_iter()
        .zip(["0", "1", "2", "3", "4", "5", "6", "+"])
    {
        let mut column = area.cut_left(step);
        canvas.text_in(
            label,
            column.cut_bottom(7 * unit),
            theme.style().color(theme.faint).centered(),
        );
        let mut well = Rect {
            w: step - unit,
            ..column
        };
        canvas.fill(well, Color::INK);
        let bar = well.cut_bottom((well.h * count + most - 1) / most);
        canvas.fill(bar, Color::SKY);
        if count > 0 && step >= 11 * unit {
            canvas.text(
                &count.to_string(),
                (bar.center().x, bar.bottom() - 7 * unit),
                theme.style().outline(Color::INK).centered(),
            );
        }
    }
}
