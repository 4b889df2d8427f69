//! The scoreboard at the end of a round, and the celebration of a win.

use super::{
    looks::Looks,
    shared::{Parts, Shared},
    widgets::{HEADING, LINE, ROW, centered, faint, grand},
};
use crate::{
    effects::{Burst, CountUp, Overlay},
    games::uno::{Match, Seat, words},
    kit::Mood,
    prelude::*,
    text::Align,
    ui::Theme,
};
use std::time::Duration;

pub const SCORE_ROW: i32 = 10;
const IN_HAND_WIDTH: i32 = 38;
const NARROWEST_NAME: i32 = 29;

/// What the player asks for at the end of a round.
#[derive(Clone, Copy)]
pub enum Wish {
    NextRound,
    PlayAgain,
    SaveReplay,
    Leave,
    Room,
    Pause,
}

/// Whom the next round waits for.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Nobody,
    /// The player, and friends on a server.
    Friends,
    /// Only those friends.
    WaitingForFriends,
}

pub struct Scoreboard {
    points: CountUp,
    pub company: Company,
}

impl Scoreboard {
    pub fn new(company: Company) -> Self {
        Self {
            company,
            points: CountUp::new(0),
        }
    }

    pub fn show(
        &mut self,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
        shared: &Shared,
        game: &Match,
    ) -> Option<Wish> {
        let (winner, points) = game.round().winner()?;
        let counted = self.points.follow(points, frame.clock) as u32;
        let canvas = &mut frame.canvas;
        let height = (game.players().len() as i32 * SCORE_ROW + 21).max(68) + 50;
        let Some(mut area) = ui.popup(canvas, centered(262, height), &title(game, winner)) else {
            return Some(Wish::Pause);
        };
        let row = area.cut_bottom(ROW);
        let mut hero = area.cut_left(64);
        draw_winner(canvas, &shared.looks, hero.cut_top(52), game, winner);
        let theme = &shared.looks.theme;
        canvas.text_in(&format!("+{counted}"), hero.cut_top(16), grand(theme));
        area.cut_left(6);
        draw_hands(canvas, theme, &mut area, game, winner);
        totals(canvas, ui, area, game, points.saturating_sub(counted));
        let wish = match self.company {
            Company::Nobody => ui.buttons(canvas, row, buttons(game, shared.parts)),
            company => ui.buttons(canvas, row, buttons_with_friends(game, company)),
        };
        ui.focus_by_default();
        wish
    }
}

fn title(game: &Match, winner: Seat) -> String {
    let is_you = game.humans().eq([winner]);
    let verb = if is_you { "win" } else { "wins" };
    let prize = game.winner().map_or("round", |_| "match");
    format!("{} {verb} the {prize}!", words::name(game, winner))
}

/// The last is the default.
fn buttons(game: &Match, parts: Parts) -> Vec<(Wish, &'static str)> {
    let is_over = game.winner().is_some();
    let mut buttons = Vec::new();
    if parts.title || !is_over {
        buttons.push((Wish::Leave, parts.way_out()));
    }
    if parts.replay {
        buttons.push((Wish::SaveReplay, "Save replay"));
    }
    buttons.push(match (is_over, parts.title) {
        (false, _) => (Wish::NextRound, "Next round"),
        (true, true) => (Wish::PlayAgain, "Play again"),
        (true, false) => (Wish::Leave, "Continue"),
    });
    buttons
}

fn buttons_with_friends(game: &Match, company: Company) -> [(Wish, Label<'static>); 2] {
    let next = if company == Company::WaitingForFriends {
        Label::new("Waiting for the others").enabled(false)
    } else {
        Label::new(game.winner().map_or("Next round", |_| "Play again"))
    };
    [(Wish::Room, Label::new("Room")), (Wish::NextRound, next)]
}

fn draw_winner(canvas: &mut Canvas<'_>, looks: &Looks, area: Rect, game: &Match, winner: Seat) {
    let face = Rect::around(area.center(), (48, 48));
    looks.theme.draw_frame(canvas, "panel-lit", face.inset(-2));
    canvas.draw_stretched(looks.portrait(game.portrait(winner), Mood::Happy), face);
    if game.winner().is_some() {
        canvas.draw(&art::cast()["trophy"], face.corner() + (-12, 22));
    }
}

/// Cuts the headings, and the column of what each hand was worth, from `area`.
fn draw_hands(canvas: &mut Canvas<'_>, theme: &Theme, area: &mut Rect, game: &Match, winner: Seat) {
    let left = faint(theme);
    let right = left.rich_with(&theme.sprites).align(Align::Right);
    let is_blocked = !game.round().hand(winner).is_empty();
    if is_blocked {
        let line = area.cut_bottom(LINE).offset((0, -2));
        canvas.text_in("Everyone passed: the lowest hand wins", line, left);
    }
    let mut column = area.cut_right(IN_HAND_WIDTH);
    let heading = area.cut_top(HEADING);
    canvas.text_in(&format!("Round {}", game.round_number()), heading, left);
    if game.target() > 0 {
        canvas.text_in(&format!("to {}", game.target()), heading, right);
    }
    canvas.text_in("in hand", column.cut_top(HEADING), right);
    for seat in game.standings() {
        let held = if seat == winner && !is_blocked {
            "{:crown}".into()
        } else {
            game.round().hand_points(seat).to_string()
        };
        canvas.text_in(&held, column.cut_top(SCORE_ROW), right);
    }
}

/// A row for each seat, leader first. `uncounted` of the last winner's points are yet to show.
pub fn totals(canvas: &mut Canvas<'_>, ui: &mut Ui, mut area: Rect, game: &Match, uncounted: u32) {
    let goal = game.target().clamp(1, 1 << 30);
    let latest = game.round().winner().map(|(seat, _)| seat);
    let name_width = |seat| ui.theme().style().width(words::label(game, seat)) + 3;
    let widths = game.round().seats().map(name_width);
    let names_width = widths.fold(NARROWEST_NAME, i32::max).min(area.w / 2);
    for seat in game.standings() {
        let theme = ui.theme();
        let mut line = area.cut_top(SCORE_ROW);
        let hidden = if latest == Some(seat) { uncounted } else { 0 };
        let score = game.score(seat).saturating_sub(hidden);
        let (text, bar) = if game.is_human(seat) {
            (theme.accent, theme.accent)
        } else {
            (theme.text, Color::SKY)
        };
        let style = theme.style().color(text);
        canvas.text_in(words::label(game, seat), line.cut_left(names_width), style);
        let figure = line.cut_right(20);
        canvas.text_in(&score.to_string(), figure, style.align(Align::Right));
        let filled = score.min(goal) as i32;
        ui.bar(canvas, line.inset_xy(0, 2), filled, goal as i32, bar);
    }
}

/// Confetti from the bottom corners when a person wins a round, and more for the match.
pub fn celebrate(effects: &mut Overlay, game: &Match) {
    let winner = game.round().winner();
    if !winner.is_some_and(|(seat, _)| game.is_human(seat)) {
        return;
    }
    for (x, inward) in [(0, 80), (Size::SCREEN.w, -80)] {
        let burst = Burst::confetti((x, Size::SCREEN.h)).drift((inward, -230));
        effects.burst(match game.winner() {
            Some(_) => burst.count(210).over(Duration::from_millis(1500)),
            None => burst,
        });
    }
}
