//! The scoreboard at the end of a round, and the celebration of a win.

use super::{
    Shared, centered,
    looks::{Mood, portrait},
};
use crate::{
    games::uno::{Match, words},
    prelude::*,
    text::Align,
};
use std::time::Duration;

pub const CELEBRATION: Duration = Duration::from_millis(4200);
const COUNTING_MS: u32 = 1100;

/// Draws the result, and returns the space for buttons unless the popup is dismissed.
pub fn board(
    game: &Match,
    shown: Duration,
    frame: &mut Frame<'_>,
    shared: &mut Shared,
) -> Option<Rect> {
    let (winner, points) = game.round().winner()?;
    let (name, over) = (words::name(game, winner), game.winner().is_some());
    let title = format!(
        "{name} {} the {}!",
        if name == "You" { "win" } else { "wins" },
        if over { "match" } else { "round" }
    );
    let height = (game.players().len() as i32 * 10 + 21).max(68) + 50;
    let mut area = shared
        .ui
        .popup(&mut frame.canvas, centered(262, height), &title)?;
    let buttons = area.cut_bottom(13);

    let mut hero = area.cut_left(64);
    let (picture, canvas) = (hero.cut_top(52), &mut frame.canvas);
    let face = Rect::around(picture.center(), (48, 48));
    canvas.draw_frame(&art::ui()["panel-lit"], face.inset(-2));
    canvas.draw_stretched(portrait(winner, Mood::Happy), face);
    if over {
        canvas.draw(&art::cast()["trophy"], face.corner() + (-12, 22));
    }
    let elapsed = if shared.settings.reduced_motion {
        COUNTING_MS
    } else {
        (shown.as_millis() as u32).min(COUNTING_MS)
    };
    let counted = (u64::from(points) * u64::from(elapsed) / u64::from(COUNTING_MS)) as u32;
    canvas.text_in(
        &format!("+{counted}"),
        hero.cut_top(16),
        Style::title()
            .color(Color::GOLD)
            .shadow(Color::INK)
            .centered(),
    );

    area.cut_left(6);
    let (heading, faint) = (area.cut_top(11), Style::body().color(Color::MIST));
    let blocked = !game.round().hand(winner).is_empty();
    if blocked {
        canvas.text_in(
            "Everyone passed: the lowest hand wins",
            area.cut_bottom(9).offset((0, -2)),
            faint,
        );
    }
    canvas.text_in(&format!("Round {}", game.rounds().len()), heading, faint);
    canvas.text_in(
        &if game.target() > 0 {
            format!("to {}", game.target())
        } else {
            String::new()
        },
        Rect {
            w: heading.w - 38,
            ..heading
        },
        faint.align(Align::Right),
    );
    canvas.text_in("in hand", heading, faint.align(Align::Right));
    let mut left = area.cut_right(38);
    for seat in game.standings() {
        let held = if seat == winner && !blocked {
            "{:crown}".into()
        } else {
            game.round().hand_points(seat).to_string()
        };
        canvas.text_in(&held, left.cut_top(10), faint.rich().align(Align::Right));
    }
    totals(game, area, points - counted, frame, shared);
    Some(buttons)
}

/// A row for each seat, leader first. `uncounted` of the last winner's points are yet to show.
pub fn totals(
    game: &Match,
    mut area: Rect,
    uncounted: u32,
    frame: &mut Frame<'_>,
    shared: &mut Shared,
) {
    let goal = game.target().clamp(1, 1 << 30);
    let latest = game.round().winner().map(|(seat, _)| seat);
    for seat in game.standings() {
        let mut line = area.cut_top(10);
        let score =
            game.score(seat)
                .saturating_sub(if latest == Some(seat) { uncounted } else { 0 });
        let (text, bar) = if game.is_human(seat) {
            (Color::GOLD, Color::GOLD)
        } else {
            (Color::CREAM, Color::SKY)
        };
        frame.canvas.text_in(
            words::name(game, seat),
            line.cut_left(29),
            Style::body().color(text),
        );
        frame.canvas.text_in(
            &score.to_string(),
            line.cut_right(20),
            Style::body().color(text).align(Align::Right),
        );
        shared.ui.bar(
            &mut frame.canvas,
            line.inset_xy(0, 2),
            score.min(goal) as i32,
            goal as i32,
            bar,
        );
    }
}

/// Two bursts from the bottom corners when a person wins a round, and more for the match.
pub fn confetti(game: &Match, shown: Duration, frame: &mut Frame<'_>, shared: &Shared) {
    const COLORS: [Color; 6] = [
        Color::ROSE,
        Color::GOLD,
        Color::LIME,
        Color::SKY,
        Color::CREAM,
        Color::RED,
    ];
    if shared.settings.reduced_motion
        || !game
            .round()
            .winner()
            .is_some_and(|(seat, _)| game.is_human(seat))
    {
        return;
    }
    let mut rng = Rng::new(game.rounds().len() as u64);
    let (pieces, spread_ms) = if game.winner().is_some() {
        (420, 1500)
    } else {
        (110, 250)
    };
    for piece in 0..pieces {
        let (delay, across, up) = (
            rng.below(spread_ms) as i32,
            15 + rng.below(130) as i32,
            170 + rng.below(130) as i32,
        );
        let t = shown.min(CELEBRATION).as_millis() as i32 - delay;
        let (x, y) = (across * t / 1000, 200 - up * t / 1000 + t * t / 8500);
        let x = if piece % 2 == 0 { x } else { 319 - x };
        let size = [(3, 2), (2, 2), (1, 3), (2, 2)][(t / 90 + piece).rem_euclid(4) as usize];
        if t > 0 {
            frame.canvas.fill(
                Rect::at((x, y), size),
                COLORS[piece as usize / 2 % COLORS.len()],
            );
        }
    }
}
