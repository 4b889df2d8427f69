//! The list of saved matches.

use super::{Next, Shared, centered};
use crate::{
    app::{Platform, Request},
    games::uno::{
        Match,
        saves::{FINISHED_KEPT, Saved, Tally},
        words,
    },
    prelude::*,
    text::Align,
    ui::ListState,
};

/// Low enough that a notice does not cover its title.
const POPUP: Rect = Rect::new(2, 32, 316, 165);
const BUTTON_HEIGHT: i32 = 15;
const GAP: i32 = 4;
/// Between a button that destroys and its neighbour, so that a thumb cannot mistake them.
const WIDE_GAP: i32 = 16;
const AGE_WIDTH: i32 = 55;
const STATE_WIDTH: i32 = 91;

/// What the list wants after a frame.
pub enum Step {
    Stay,
    Close,
    Go(Next),
}

/// What the player asks of the selected match.
#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Resume,
    Watch,
    Export,
    Delete,
}

/// Where the list's parts are.
struct Layout {
    list: Rect,
    hint: Rect,
    open_file: Rect,
    delete: Rect,
    resume: Rect,
    watch: Rect,
    export: Rect,
    back: Rect,
}

impl Layout {
    fn new(mut area: Rect) -> Self {
        let mut buttons = area.cut_bottom(BUTTON_HEIGHT);
        area.cut_bottom(GAP);
        let mut hint = area.cut_bottom(BUTTON_HEIGHT);
        area.cut_bottom(GAP);
        let delete = buttons.cut_left(44);
        buttons.cut_left(WIDE_GAP);
        let [resume, watch, export] = [52, 48, 64].map(|width| {
            let button = buttons.cut_left(width);
            buttons.cut_left(GAP);
            button
        });
        Self {
            list: area,
            open_file: hint.cut_right(buttons.w),
            hint,
            delete,
            resume,
            watch,
            export,
            back: buttons,
        }
    }
}

#[derive(Default)]
pub struct MatchList {
    list: ListState,
    /// The match that the player is being asked whether to delete.
    deleting: Option<Saved>,
}

impl MatchList {
    pub fn frame(
        &mut self,
        stored: &mut Vec<Saved>,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Step {
        if let Some(saved) = &self.deleting {
            match ask_to_delete(saved, frame, &mut shared.ui) {
                Answer::Pending => return Step::Stay,
                Answer::Keep => {}
                Answer::Delete => {
                    shared.saves.forget(saved);
                    *stored = shared.saves.matches().unwrap_or_default();
                }
            }
            self.deleting = None;
            return Step::Stay;
        }
        let Some(area) = shared.ui.popup(&mut frame.canvas, POPUP, "Saved matches") else {
            return Step::Close;
        };
        let layout = Layout::new(area);
        let wish = self.controls(stored, &layout, frame, &mut shared.ui);
        let closed = shared.ui.button(&mut frame.canvas, layout.back, "Back");
        offer_files(&layout, frame, &mut shared.ui);
        match wish {
            Some(wish) => self.grant(wish, stored, frame, shared),
            None if closed => Step::Close,
            None => Step::Stay,
        }
    }

    /// The list, and the buttons that act on its selection.
    fn controls(
        &mut self,
        stored: &[Saved],
        layout: &Layout,
        frame: &mut Frame<'_>,
        ui: &mut Ui,
    ) -> Option<Wish> {
        let canvas = &mut frame.canvas;
        let entered = ui.list(
            canvas,
            layout.list,
            &mut self.list,
            stored.len(),
            |canvas, i, row| draw_row(canvas, &stored[i], row),
        );
        if stored.is_empty() {
            let style = Style::body().color(Color::MIST).centered();
            canvas.text_in("No saved matches yet", layout.list, style);
        }
        let selected = stored.get(self.list.selected());
        let is_unfinished = selected.is_some_and(|saved| !saved.is_finished());
        let default_wish = if is_unfinished {
            Wish::Resume
        } else {
            Wish::Watch
        };
        let mut wish = entered.map(|_| default_wish);
        for (rect, text, meaning) in [
            (layout.delete, "Delete", Wish::Delete),
            (layout.resume, "Resume", Wish::Resume),
            (layout.watch, "Watch", Wish::Watch),
            (layout.export, "Save replay", Wish::Export),
        ] {
            let enabled = match meaning {
                Wish::Resume => is_unfinished,
                _ => selected.is_some(),
            };
            if ui.button(canvas, rect, Label::new(text).enabled(enabled)) {
                wish = Some(meaning);
            }
        }
        wish
    }

    /// Acts on the selected match as it is stored now, since another window may have played it.
    fn grant(
        &mut self,
        wish: Wish,
        stored: &mut Vec<Saved>,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Step {
        let Some(name) = stored
            .get(self.list.selected())
            .map(|saved| saved.name.clone())
        else {
            return Step::Stay;
        };
        if let Some(fresh) = shared.saves.matches() {
            *stored = fresh;
        }
        let Some(row) = stored.iter().position(|saved| saved.name == name) else {
            shared.notify("That match was deleted in another window");
            return Step::Stay;
        };
        self.list.select(row);
        let saved = &stored[row];
        match wish {
            Wish::Resume if saved.is_finished() => {
                shared.notify("That match was finished in another window");
            }
            Wish::Resume => return Step::Go(Next::Play(shared.saves.resume(saved))),
            Wish::Watch => return Step::Go(shared.watch(saved.game.clone())),
            Wish::Export => super::export(frame, &saved.game),
            Wish::Delete => self.deleting = Some(saved.clone()),
        }
        Step::Stay
    }
}

/// Says what is kept, and how to watch a replay file.
fn offer_files(layout: &Layout, frame: &mut Frame<'_>, ui: &mut Ui) {
    let kept = format!("Of finished matches, the last {FINISHED_KEPT} are kept.");
    let style = Style::body().color(Color::MIST);
    if frame.platform() == Platform::Browser {
        frame.canvas.text_in(&kept, layout.hint, style);
        if ui.button(&mut frame.canvas, layout.open_file, "Open replay") {
            frame.request(Request::OpenFile);
        }
    } else {
        let hint = format!("{kept} Drop a replay here to watch it.");
        frame
            .canvas
            .text_in(&hint, layout.hint.union(layout.open_file), style);
    }
}

enum Answer {
    Pending,
    Keep,
    Delete,
}

fn ask_to_delete(saved: &Saved, frame: &mut Frame<'_>, ui: &mut Ui) -> Answer {
    let canvas = &mut frame.canvas;
    let Some(mut area) = ui.popup(canvas, centered(200, 92), "Delete this match?") else {
        return Answer::Keep;
    };
    let mut buttons = area.cut_bottom(BUTTON_HEIGHT);
    let style = Style::body().rich().centered();
    canvas.text_in(&table_of(&saved.game), area.cut_top(11), style);
    canvas.text_in(&state_of(saved), area.cut_top(11), style.color(Color::GOLD));
    canvas.text_in(
        "This cannot be undone. Statistics stay.",
        area.cut_top(15),
        style.color(Color::MIST),
    );
    let width = (buttons.w - WIDE_GAP) / 2;
    if ui.button(canvas, buttons.cut_left(width), "Keep") {
        return Answer::Keep;
    }
    if ui.button(
        canvas,
        buttons.cut_right(width),
        Label::new("Delete").urgent(),
    ) {
        return Answer::Delete;
    }
    Answer::Pending
}

fn draw_row(canvas: &mut Canvas<'_>, saved: &Saved, mut row: Rect) {
    let style = Style::body();
    let age = saved.age().unwrap_or_else(|| "earlier".into());
    canvas.text_in(&age, row.cut_left(AGE_WIDTH), style.color(Color::MIST));
    let state = style.rich().color(Color::GOLD).align(Align::Right);
    canvas.text_in(&state_of(saved), row.cut_right(STATE_WIDTH), state);
    canvas.text_in(&table_of(&saved.game), row, style);
}

/// "4 players, normal, round 2".
fn table_of(game: &Match) -> String {
    let has_house_rules = game.round().setup().rules().iter().next().is_some();
    format!(
        "{} players, {}{}, round {}",
        game.players().len(),
        Tally::opposition(game),
        if has_house_rules { ", house" } else { "" },
        game.rounds().len()
    )
}

/// "Fox leading with 120".
fn state_of(saved: &Saved) -> String {
    let game = &saved.game;
    let leader = game.standings()[0];
    let name = words::name(game, leader);
    match game.score(leader) {
        score if saved.is_finished() => format!("{{:crown}} {name} won with {score}"),
        0 => {
            let cards = words::count(game.round().hand(leader).len(), "card");
            let place = if saved.is_untouched() {
                "dealt"
            } else {
                "in hand"
            };
            format!("{cards} {place}")
        }
        score => format!("{name} leading with {score}"),
    }
}
