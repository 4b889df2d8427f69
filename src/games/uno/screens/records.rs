//! The statistics.

use super::{Shared, centered};
use crate::{
    games::uno::{Level, saves::Tally},
    prelude::*,
    text::{Align, percent},
};

/// Returns `None` once it is closed.
pub fn statistics(results: &[Tally], frame: &mut Frame<'_>, shared: &mut Shared) -> Option<()> {
    let canvas = &mut frame.canvas;
    let mut area = shared.ui.popup(canvas, centered(264, 128), "Statistics")?;
    let back = area.cut_bottom(13).inset_xy(90, 0);
    let mut line = |cells: [&str; 4], color: Color| {
        let (mut line, style) = (area.cut_top(11), Style::body().color(color));
        canvas.text_in(cells[0], line.cut_left(48), style);
        for (cell, width) in cells[1..].iter().zip([72, 74, 54]) {
            canvas.text_in(cell, line.cut_left(width), style.align(Align::Right));
        }
    };
    line(
        ["Against", "Matches won", "Rounds won", "Best round"],
        Color::MIST,
    );
    let share = |won: u32, of: u32| match of {
        0 => "-".into(),
        _ => format!(
            "{won} of {of} ({})",
            percent(f64::from(won) / f64::from(of), 0)
        ),
    };
    let sum = |counts: &dyn Fn(&str) -> bool| {
        results
            .iter()
            .filter(|tally| counts(&tally.level))
            .fold(Tally::default(), Tally::plus)
    };
    let levels = Level::ALL.iter().map(|level| {
        (
            level.name(),
            sum(&|name| name == level.name()),
            Color::CREAM,
        )
    });
    for (level, sum, color) in
        levels.chain([("all", sum(&|name| name != Tally::FRIENDS), Color::GOLD)])
    {
        let name = level[..1].to_uppercase() + &level[1..];
        let best = if sum.rounds_won == 0 {
            "-".into()
        } else {
            sum.best_round.to_string()
        };
        line(
            [
                &name,
                &share(sum.matches_won, sum.matches),
                &share(sum.rounds_won, sum.rounds),
                &best,
            ],
            color,
        );
    }
    // Where people share the screen, somebody's win is somebody's loss.
    let friends = sum(&|name| name == Tally::FRIENDS);
    let played = [friends.matches, friends.rounds].map(|count| format!("{count} played"));
    line(["Friends", &played[0], &played[1], ""], Color::MIST);
    (!shared.ui.button(canvas, back, "Back")).then_some(())
}
