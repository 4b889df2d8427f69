//! The statistics.

use super::widgets::{HEADING, centered, lone_button};
use crate::{
    app::{Scene, Stage},
    kit::{about::About, saves::Tally},
    prelude::*,
    text::{Align, percent},
};

/// The popup's frame, title and button.
const SURROUND: Size = Size::new(16, 51);
const LABEL_WIDTH: i32 = 48;
const NARROWEST: i32 = 150;
const WIDEST: i32 = 318;

struct Column {
    heading: &'static str,
    width: i32,
    cell: fn(&Tally) -> String,
    /// Its cell for matches among friends, where somebody's win is somebody's loss.
    among_friends: fn(&Tally) -> String,
}

const MATCHES: Column = Column {
    heading: "Matches won",
    width: 72,
    cell: |sum| share(sum.matches_won, sum.matches),
    among_friends: |sum| format!("{} played", sum.matches),
};

const ROUNDS: Column = Column {
    heading: "Rounds won",
    width: 74,
    cell: |sum| share(sum.rounds_won, sum.rounds),
    among_friends: |sum| format!("{} played", sum.rounds),
};

const BEST_ROUND: Column = Column {
    heading: "Best round",
    width: 54,
    cell: |sum| match sum.rounds_won {
        0 => "-".into(),
        _ => sum.best_round.to_string(),
    },
    among_friends: |_| String::new(),
};

const MEAN_SCORE: Column = Column {
    heading: "Mean score",
    width: 54,
    cell: |sum| match sum.matches_scored {
        0 => "-".into(),
        matches => ((sum.points as f64 / f64::from(matches)).round() as i64).to_string(),
    },
    among_friends: |_| String::new(),
};

#[derive(Clone, Copy)]
enum Weight {
    Faint,
    Plain,
    Bright,
}

struct Row {
    label: String,
    cells: Vec<String>,
    weight: Weight,
}

pub(super) struct Statistics {
    widths: Vec<i32>,
    rows: Vec<Row>,
}

impl Statistics {
    pub fn new(about: &About, results: &[Tally]) -> Self {
        let sum = |counts: &dyn Fn(&str) -> bool| {
            let picked = results.iter().filter(|tally| counts(&tally.level));
            picked.fold(Tally::default(), Tally::plus)
        };
        let all = sum(&|level| about.is_solo() || level != Tally::FRIENDS);
        let columns = columns(about, &all);
        let row = |label: &str, weight, cell: &dyn Fn(&Column) -> String| Row {
            label: label.into(),
            cells: columns.iter().map(cell).collect(),
            weight,
        };
        let results_of = |label, weight, sum: &Tally| row(label, weight, &|one| (one.cell)(sum));

        let against = if about.is_solo() { "" } else { "Against" };
        let mut rows = vec![row(against, Weight::Faint, &|one| one.heading.into())];
        if !about.is_solo() {
            for level in &about.levels {
                let sum = sum(&|name| name == level.name);
                rows.push(results_of(&level.label, Weight::Plain, &sum));
            }
            let others = sum(&|name| name != Tally::FRIENDS && about.level(name).is_none());
            if others != Tally::default() {
                rows.push(results_of("Others", Weight::Plain, &others));
            }
        }
        rows.push(results_of("All", Weight::Bright, &all));
        if about.has_hand_overs() {
            let friends = sum(&|name| name == Tally::FRIENDS);
            rows.push(row("Friends", Weight::Faint, &|one| {
                (one.among_friends)(&friends)
            }));
        }
        Self {
            widths: columns.iter().map(|column| column.width).collect(),
            rows,
        }
    }

    /// Returns whether the player is done.
    fn show(&self, canvas: &mut Canvas<'_>, ui: &mut Ui) -> bool {
        let width = SURROUND.w + LABEL_WIDTH + self.widths.iter().sum::<i32>();
        let height = SURROUND.h + HEADING * self.rows.len() as i32;
        let popup = centered(width.clamp(NARROWEST, WIDEST), height);
        let Some(mut area) = ui.popup(canvas, popup, "Statistics") else {
            return true;
        };
        let back = lone_button(&mut area, 68);
        let theme = ui.theme();
        for row in &self.rows {
            let style = theme.style().color(match row.weight {
                Weight::Faint => theme.faint,
                Weight::Plain => theme.text,
                Weight::Bright => theme.accent,
            });
            let mut line = area.cut_top(HEADING);
            canvas.text_in(&row.label, line.cut_left(LABEL_WIDTH), style);
            for (cell, &width) in row.cells.iter().zip(&self.widths) {
                canvas.text_in(cell, line.cut_left(width), style.align(Align::Right));
            }
        }
        ui.button(canvas, back, "Back")
    }
}

impl<S: 'static> Scene<S> for Statistics {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<S>) {
        if self.show(&mut frame.canvas, &mut stage.ui) {
            stage.pop();
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// The columns that mean something for this game, going by `all` of its results.
fn columns(about: &About, all: &Tally) -> Vec<Column> {
    let has_rounds = about.facts.target > 0 || all.rounds > all.matches;
    let heading = if about.is_solo() && !has_rounds {
        "Deals won"
    } else {
        MATCHES.heading
    };
    let candidates = [
        (true, Column { heading, ..MATCHES }),
        (has_rounds, ROUNDS),
        (
            has_rounds && (all.best_round > 0 || all.is_empty()),
            BEST_ROUND,
        ),
        (about.has_points && all.matches_scored > 0, MEAN_SCORE),
    ];
    let shown = candidates.into_iter().filter(|(is_shown, _)| *is_shown);
    shown.map(|(_, column)| column).collect()
}

fn share(won: u32, of: u32) -> String {
    if of == 0 {
        return "-".into();
    }
    let part = percent(f64::from(won) / f64::from(of), 0);
    format!("{won} of {of} ({part})")
}
