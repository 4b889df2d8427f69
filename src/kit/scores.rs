//! The scoreboard at the end of a round.

use super::{Context, Mood, Part, Playable, Standings, Wish};
use crate::{
    app::{Scene, Stage},
    effects::{Burst, CountUp},
    prelude::*,
    rules::Seat,
    text::Align,
    ui::Theme,
};

pub(super) const SCORE_ROW: i32 = 10;
const FIGURE_WIDTH: i32 = 34;

pub(super) struct Scores {
    /// From 0 to 100: how much of the round's scores is in the totals shown.
    counted: CountUp,
}

impl Scores {
    pub fn new() -> Self {
        Self {
            counted: CountUp::new(0),
        }
    }
}

impl<R: Playable> Scene<Context<R>> for Scores {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(wish) = stage.result::<Wish>() {
            stage.pop_with(wish);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if !frame.is_covered() && stage.state.has_room_moved_on() {
            return stage.pop();
        }
        let Stage { ui, state, .. } = stage;
        let standings = &state.standings;
        let Some(outcome) = standings.outcome.as_ref().filter(|_| !frame.is_covered()) else {
            return;
        };
        let (winners, prize) = match &standings.winners {
            Some(winners) => (winners, "match"),
            None => (&outcome.winners, "round"),
        };
        let percent = self.counted.follow(100, frame.clock);
        let canvas = &mut frame.canvas;
        let rows = standings.totals.len() as i32 + 1;
        let popup = Rect::around((160, 100), (262, (rows * SCORE_ROW).max(54) + 52));
        let title = standings.names.verdict(winners, prize);
        let Some(mut area) = ui.popup(canvas, popup, &title) else {
            return Context::open(stage, Part::Pause);
        };
        let row = area.cut_bottom(15);
        let face = Rect::around(area.cut_left(64).cut_top(52).center(), (48, 48));
        let (hero, mood) = winners
            .first()
            .map_or((Seat(0), Mood::Upset), |&seat| (seat, Mood::Happy));
        ui.theme().draw_frame(canvas, "panel-lit", face.inset(-2));
        canvas.draw_stretched(
            state
                .design
                .cast
                .portrait(standings.names.portrait(hero), mood),
            face,
        );
        area.cut_left(6);
        draw_totals(canvas, ui.theme(), area, standings, percent);
        let wish = ui.buttons(canvas, row, buttons(state));
        ui.focus_by_default();
        if let Some(wish) = wish {
            stage.pop_with(wish);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Marks the end of a round: with confetti, if one of `people` has won it or the match.
pub(super) fn celebrate<R: Playable>(
    frame: &mut Frame<'_>,
    stage: &mut Stage<Context<R>>,
    mut people: impl Iterator<Item = Seat>,
) {
    let standings = &stage.state.standings;
    let of_round = standings.outcome.as_ref().map(|outcome| &outcome.winners);
    let winners = standings.winners.as_ref().or(of_round);
    if !people.any(|seat| winners.is_some_and(|all| all.contains(&seat))) {
        return frame.play(Sound::lose());
    }
    frame.play(Sound::win());
    for (x, inward) in [(0, 80), (Size::SCREEN.w, -80)] {
        stage
            .effects
            .burst(Burst::confetti((x, Size::SCREEN.h)).drift((inward, -230)));
    }
}

/// The last is the default.
fn buttons<R: Playable>(context: &Context<R>) -> Vec<(Wish, &'static str)> {
    let standings = &context.standings;
    let is_over = standings.winners.is_some();
    if context.is_online() {
        let next = if is_over { "Play again" } else { "Next round" };
        return vec![(Wish::Friends, "Room"), (Wish::NextRound, next)];
    }
    let mut buttons = Vec::new();
    if context.has_title {
        buttons.extend([(Wish::Leave, "Title"), (Wish::SaveReplay, "Save replay")]);
    }
    if standings.can_undo && !standings.won {
        buttons.push((Wish::Undo, "Undo"));
    }
    buttons.push(match (is_over, context.has_title) {
        (false, _) => (Wish::NextRound, "Next round"),
        (true, true) => (Wish::NewMatch, "Play again"),
        (true, false) => (Wish::Leave, "Continue"),
    });
    buttons
}

/// A heading, and a row for each seat, with `percent` of the last round's scores in the totals.
pub(super) fn draw_totals(
    canvas: &mut Canvas<'_>,
    theme: &Theme,
    mut area: Rect,
    standings: &Standings,
    percent: i64,
) {
    let mut row = |cells: [&str; 3], color: Color| {
        let mut line = area.cut_top(SCORE_ROW);
        let style = theme.style().color(color);
        for figure in [cells[2], cells[1]] {
            canvas.text_in(
                figure,
                line.cut_right(FIGURE_WIDTH),
                style.align(Align::Right),
            );
        }
        canvas.text_in(cells[0], line, style);
    };
    let outcome = standings.outcome.as_ref();
    let this_round = if outcome.is_some() && standings.target > 0 {
        "round"
    } else {
        ""
    };
    let heading = match standings.target {
        0 => String::new(),
        target => format!("Round {}, to {target}", standings.round + 1),
    };
    row([&heading, this_round, "total"], theme.faint);
    for (seat, &total) in Seat::all(standings.totals.len()).zip(&standings.totals) {
        let score = outcome
            .and_then(|outcome| outcome.scores.get(seat.index()))
            .copied();
        let uncounted = i64::from(score.unwrap_or(0)) * (100 - percent) / 100;
        let score = score.filter(|_| !this_round.is_empty());
        let score = score.map_or(String::new(), |score| format!("{score:+}"));
        let total = (i64::from(total) - uncounted).to_string();
        let is_own = standings.names.only_person == Some(seat);
        let color = if is_own { theme.accent } else { theme.text };
        row([&standings.names.labels[seat], &score, &total], color);
    }
}
