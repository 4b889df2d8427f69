//! The statistics, and the list of saved matches.

use super::{Next, ReplayScreen, Shared, centered, columns};
use crate::{
    games::uno::{
        Level,
        saves::{Saved, Tally},
        words,
    },
    prelude::*,
    text::Align,
    ui::ListState,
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
            "{won} of {of} ({:.0}%)",
            f64::from(won) * 100.0 / f64::from(of)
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

/// Returns `None` once it is closed, and sets `next` to resume or watch a match.
pub fn matches(
    saved: &mut Vec<Saved>,
    list: &mut ListState,
    frame: &mut Frame<'_>,
    shared: &mut Shared,
    next: &mut Option<Next>,
) -> Option<()> {
    let mut area = shared
        .ui
        .popup(&mut frame.canvas, centered(300, 148), "Saved matches")?;
    let [resume, watch, export, delete, back] = columns(area.cut_bottom(13));
    area.cut_bottom(4);
    let entered = shared.ui.list(
        &mut frame.canvas,
        area,
        list,
        saved.len(),
        |canvas, i, mut line| {
            let game = &saved[i].game;
            let leader = game.standings()[0];
            let (name, score) = (words::name(game, leader), game.score(leader));
            let state = match game.winner() {
                Some(_) => format!("{{:crown}} {name} won with {score}"),
                None if score == 0 => format!(
                    "{} in hand",
                    words::count(game.round().hand(leader).len(), "card")
                ),
                None => format!("{name} leading with {score}"),
            };
            canvas.text_in(
                &state,
                line.cut_right(112),
                Style::body().rich().color(Color::GOLD).align(Align::Right),
            );
            let house = if game.round().setup().rules().iter().next().is_some() {
                ", house"
            } else {
                ""
            };
            let level = Tally::opposition(game);
            canvas.text_in(
                &format!(
                    "{} players, {level}{house}, round {}",
                    game.players().len(),
                    game.rounds().len()
                ),
                line,
                Style::body(),
            );
        },
    );
    let chosen = saved.get(list.selected());
    let open = chosen.filter(|saved| saved.game.winner().is_none());
    let mut button = |rect, text, enabled| {
        shared
            .ui
            .button(&mut frame.canvas, rect, Label::new(text).enabled(enabled))
    };
    let resumes = button(resume, "Resume", open.is_some()) || (entered.is_some() && open.is_some());
    let watches = button(watch, "Watch", chosen.is_some()) || entered.is_some();
    let (exports, closed) = (
        button(export, "Save replay", chosen.is_some()),
        button(back, "Back", true),
    );
    // Only a finished match can go, so that a slip of the hand loses no game.
    let deletes = button(delete, "Delete", chosen.is_some() && open.is_none());
    match chosen {
        Some(_) if deletes => shared.saves.forget(&saved.remove(list.selected())),
        Some(saved) if resumes => *next = Some(Next::Play(saved.clone())),
        Some(saved) if watches => {
            *next = Some(Next::Other(Box::new(
                ReplayScreen::new(saved.game.clone()).with_settings(&shared.settings),
            )))
        }
        Some(saved) if exports => super::export(frame, &saved.game),
        _ => {}
    }
    (!closed).then_some(())
}
