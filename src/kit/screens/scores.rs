//! The scoreboard at the end of a round, and the celebration of a win.

use super::{
    score_sheet::ScoreSheet,
    widgets::{HEADING, LINE, ROW, centered, faint, grand},
};
use crate::{
    app::{Scene, Stage},
    effects::{Burst, CountUp, Overlay},
    kit::{Context, Looks, Mood, Offers, Standings, Wish, context::Shell},
    prelude::*,
    rules::{Outcome, Rules, Seat},
    text::Align,
    ui::Theme,
};
use std::time::Duration;

pub(super) const SCORE_ROW: i32 = 10;
const COLUMN_WIDTH: i32 = 38;
const NARROWEST_NAME: i32 = 29;
const NARROWEST_FIGURE: i32 = 20;
/// The whole of a round's scores, in the parts that they are counted in.
const WHOLE: i64 = 1000;

pub(in crate::kit) struct Scores {
    /// How much of the round's scores is in the totals shown, out of [`WHOLE`].
    counted: CountUp,
    sheet: ScoreSheet,
}

impl Default for Scores {
    fn default() -> Self {
        Self {
            counted: CountUp::new(0),
            sheet: ScoreSheet::default(),
        }
    }
}

impl<R: Rules> Scene<Context<R>> for Scores {
    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        let Stage { ui, state, .. } = stage;
        match self.show(frame, ui, &state.shell, &state.standings) {
            // The board stays up while a file is saved, or the others are waited for.
            Some(Wish::SaveReplay) => state.shell.wish = Some(Wish::SaveReplay),
            Some(Wish::NextRound) if state.standings.is_online => {
                state.shell.wish = Some(Wish::NextRound);
            }
            Some(wish) => stage.pop_with(wish),
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl Scores {
    fn show(
        &mut self,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
        shell: &Shell,
        standings: &Standings,
    ) -> Option<Wish> {
        if !standings.sheet_rows().is_empty() {
            return self.sheet.show(&mut frame.canvas, ui, shell, standings);
        }
        let outcome = standings.outcome.as_ref()?;
        let uncounted = WHOLE - self.counted.follow(WHOLE, frame.clock);
        let (canvas, theme) = (&mut frame.canvas, &shell.looks.theme);
        let (winners, title) = standings.latest_winners().zip(standings.verdict())?;
        let height = (standings.ranking().len() as i32 * SCORE_ROW + 21).max(68) + 50;
        let Some(mut area) = ui.popup(canvas, centered(262, height), &title) else {
            return shell.offers.pause.then_some(Wish::Pause);
        };
        let button_row = area.cut_bottom(ROW);

        let mut hero = area.cut_left(64);
        draw_winner(canvas, &shell.looks, hero.cut_top(52), standings, winners);
        area.cut_left(6);
        draw_round(canvas, theme, &mut area, standings, outcome);
        if !shell.about.has_points {
            draw_names(canvas, theme, area, standings);
        } else {
            draw_totals(canvas, ui, area, standings, uncounted);
            if let Some(&winner) = winners.first()
                && winners.len() == standings.names.teams.with(winner).count()
                && !outcome.is_low_good
                && score_of(standings, winner, WHOLE) > 0
            {
                let gain =
                    score_of(standings, winner, WHOLE) - score_of(standings, winner, uncounted);
                canvas.text_in(&format!("+{gain}"), hero.cut_top(16), grand(theme));
            }
        }
        let wish = ui.buttons(canvas, button_row, buttons(standings, shell.offers));
        ui.focus_by_default();
        wish
    }
}

/// The last is the default.
pub(super) fn buttons(standings: &Standings, offers: Offers) -> Vec<(Wish, Label<'static>)> {
    let is_over = standings.winners.is_some();
    let mut buttons = Vec::new();
    if standings.is_online {
        let next = match (standings.is_ready, is_over) {
            (true, _) => Label::new("Waiting for the others").enabled(false),
            (false, true) => Label::new("Play again"),
            (false, false) => Label::new("Next round"),
        };
        return vec![(Wish::Friends, Label::new("Room")), (Wish::NextRound, next)];
    }
    if offers.rematch || !is_over {
        buttons.push((Wish::Leave, offers.way_out()));
    }
    if offers.replay {
        buttons.push((Wish::SaveReplay, "Save replay"));
    }
    if standings.can_undo && !standings.won {
        buttons.push((Wish::Undo, "Undo"));
    }
    buttons.push(match standings.way_on() {
        Some(Wish::Finish) => (Wish::Finish, "Skip to the end"),
        Some(next) => (next, "Next round"),
        None if offers.rematch => (Wish::NewMatch, "Play again"),
        None => (Wish::Leave, "Continue"),
    });
    let labelled = |(wish, text)| (wish, Label::new(text));
    buttons.into_iter().map(labelled).collect()
}

fn draw_winner(
    canvas: &mut Canvas<'_>,
    looks: &Looks,
    area: Rect,
    standings: &Standings,
    winners: &[Seat],
) {
    let face = Rect::around(area.center(), (48, 48));
    let (seat, mood) = match winners.first() {
        Some(&seat) => (seat, Mood::Happy),
        None => (Seat(0), Mood::Upset),
    };
    looks.theme.draw_frame(canvas, "panel-lit", face.inset(-2));
    canvas.draw_stretched(
        looks.cast.portrait(standings.names.portrait(seat), mood),
        face,
    );
    if standings.winners.is_some() && !winners.is_empty() {
        canvas.draw(&art::cast()["trophy"], face.corner() + (-12, 22));
    }
}

/// Cuts from `area` the headings, the game's note, and the column for the round that has just ended.
fn draw_round(
    canvas: &mut Canvas<'_>,
    theme: &Theme,
    area: &mut Rect,
    standings: &Standings,
    outcome: &Outcome,
) {
    let left = faint(theme).rich_with(&theme.sprites);
    let right = left.align(Align::Right);
    let sheet = &standings.sheet;
    if !sheet.note.is_empty() {
        canvas.text_in(&sheet.note, area.cut_bottom(LINE).offset((0, -2)), left);
    }
    let (title, cells) = match standings.has_rounds {
        _ if !sheet.cells.is_empty() => (sheet.heading.as_str(), sheet.cells.clone()),
        false => ("", Vec::new()),
        true => {
            let signed = outcome.scores.iter().map(|score| format!("{score:+}"));
            ("round", signed.collect())
        }
    };
    let mut column = area.cut_right(if cells.is_empty() { 0 } else { COLUMN_WIDTH });
    let heading = area.cut_top(HEADING);
    if standings.has_rounds {
        canvas.text_in(&standings.round_in_words(), heading, left);
    }
    if standings.target > 0 {
        canvas.text_in(&format!("to {}", standings.target), heading, right);
    }
    canvas.text_in(title, column.cut_top(HEADING), right);
    for seat in standings.ranking() {
        let cell = cells.get(seat.index()).map_or("", String::as_str);
        canvas.text_in(cell, column.cut_top(SCORE_ROW), right);
    }
}

fn draw_names(canvas: &mut Canvas<'_>, theme: &Theme, mut area: Rect, standings: &Standings) {
    for seat in standings.ranking() {
        let is_person = standings.names.is_ours(seat);
        let style = theme
            .style()
            .color(if is_person { theme.accent } else { theme.text });
        canvas.text_in(
            &standings.names.side_label(seat),
            area.cut_top(SCORE_ROW),
            style,
        );
    }
}

/// A `share`, out of [`WHOLE`], of what `seat` scored in the round that has just ended.
fn score_of(standings: &Standings, seat: Seat, share: i64) -> i64 {
    let scores = standings.outcome.as_ref().map(|outcome| &outcome.scores);
    let score = scores.and_then(|scores| scores.get(seat.index()));
    score.map_or(0, |&score| i64::from(score) * share / WHOLE)
}

/// A row for each seat, leader first, with a bar. An `uncounted` share of the round's scores is yet to show.
pub(super) fn draw_totals(
    canvas: &mut Canvas<'_>,
    ui: &mut Ui,
    mut area: Rect,
    standings: &Standings,
    uncounted: i64,
) {
    let Standings { names, totals, .. } = standings;
    let goal = match standings.target {
        0 => totals.iter().copied().fold(1, i32::max),
        target => target,
    };
    let width = |text: &str| ui.theme().style().width(text) + 3;
    let widths = names.sides().map(|seat| width(&names.side_label(seat)));
    let names_width = widths.fold(NARROWEST_NAME, i32::max).min(area.w / 2);
    let widths = totals.iter().map(|total| width(&total.to_string()));
    let figure_width = widths.fold(NARROWEST_FIGURE, i32::max);

    for seat in standings.ranking() {
        let theme = ui.theme();
        let mut line = area.cut_top(SCORE_ROW);
        let total = i64::from(totals[seat]) - score_of(standings, seat, uncounted);
        let (text, bar) = if standings.is_team_out(seat) {
            (theme.faint, theme.faint)
        } else if names.is_ours(seat) {
            (theme.accent, theme.accent)
        } else {
            (theme.text, theme.shade(Color::SKY))
        };
        let style = theme.style().color(text);
        canvas.text_in(&names.side_label(seat), line.cut_left(names_width), style);
        let figure = line.cut_right(figure_width);
        canvas.text_in(&total.to_string(), figure, style.align(Align::Right));
        let filled = total.clamp(0, goal.max(1).into()) as i32;
        ui.bar(canvas, line.inset_xy(0, 2), filled, goal, bar);
    }
}

/// Confetti from the bottom corners when a person wins a round, and more for the match.
pub(super) fn celebrate(effects: &mut Overlay, standings: &Standings) {
    let mut winners = standings.latest_winners().into_iter().flatten();
    if !winners.any(|&seat| standings.names.is_person(seat)) {
        return;
    }
    for (x, inward) in [(0, 80), (Size::SCREEN.w, -80)] {
        let burst = Burst::confetti((x, Size::SCREEN.h)).drift((inward, -230));
        effects.burst(match standings.winners {
            Some(_) => burst.count(210).over(Duration::from_millis(1500)),
            None => burst,
        });
    }
}
