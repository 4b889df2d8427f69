//! The statistics.

use super::{
    shared::{Shared, Stage},
    widgets::{HEADING, centered, lone_button},
};
use crate::{
    app::Scene,
    games::uno::{Level, saves::Tally},
    prelude::*,
    text::{Align, percent},
};

const COLUMN_WIDTHS: [i32; 4] = [48, 72, 74, 54];

pub struct Statistics(pub Vec<Tally>);

impl Statistics {
    /// The results against the levels that `counts` picks.
    fn sum(&self, counts: impl Fn(&str) -> bool) -> Tally {
        let picked = self.0.iter().filter(|tally| counts(&tally.level));
        picked.fold(Tally::default(), Tally::plus)
    }
}

impl Scene<Shared> for Statistics {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let canvas = &mut frame.canvas;
        let Some(mut area) = stage.ui.popup(canvas, centered(264, 128), "Statistics") else {
            return stage.pop();
        };
        let back = lone_button(&mut area, 68);
        let theme = stage.ui.theme();
        let mut line = |cells: [String; 4], color: Color| {
            let mut row = area.cut_top(HEADING);
            let mut style = theme.style().color(color);
            for (cell, width) in cells.iter().zip(COLUMN_WIDTHS) {
                canvas.text_in(cell, row.cut_left(width), style);
                style = style.align(Align::Right);
            }
        };
        let headings = ["Against", "Matches won", "Rounds won", "Best round"];
        line(headings.map(String::from), theme.faint);
        for level in Level::ALL {
            let sum = self.sum(|name| name == level.name());
            line(cells(level.name(), &sum), theme.text);
        }
        let all = self.sum(|name| name != Tally::FRIENDS);
        line(cells("all", &all), theme.accent);
        // Where people share the screen, somebody's win is somebody's loss.
        let friends = self.sum(|name| name == Tally::FRIENDS);
        let [matches, rounds] = [friends.matches, friends.rounds].map(|n| format!("{n} played"));
        line(
            ["Friends".into(), matches, rounds, String::new()],
            theme.faint,
        );
        if stage.ui.button(canvas, back, "Back") {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn cells(level: &str, sum: &Tally) -> [String; 4] {
    let best = match sum.rounds_won {
        0 => "-".into(),
        _ => sum.best_round.to_string(),
    };
    [
        level[..1].to_uppercase() + &level[1..],
        share(sum.matches_won, sum.matches),
        share(sum.rounds_won, sum.rounds),
        best,
    ]
}

fn share(won: u32, of: u32) -> String {
    if of == 0 {
        return "-".into();
    }
    let part = percent(f64::from(won) / f64::from(of), 0);
    format!("{won} of {of} ({part})")
}
