//! The list of saved matches. A match is read when its row first shows, since there may be thousands.

use super::{
    play::Play,
    shared::{Shared, Stage, export},
    watch::{watch, watch_dropped},
    widgets::faint,
};
use crate::{
    app::{Platform, Question, Request, Scene},
    games::uno::{
        Match,
        saves::{FINISHED_KEPT, Saved, Saves, Tally},
        words,
    },
    prelude::*,
    text::{Align, escape},
    ui::{ListState, Theme},
};

/// Low enough that a notice does not cover its title.
const POPUP: Rect = Rect::new(2, 32, 316, 165);
const BUTTON_HEIGHT: i32 = 15;
const GAP: i32 = 4;
/// Between a button that destroys and its neighbour, so that a thumb cannot mistake them.
const WIDE_GAP: i32 = 16;
const AGE_WIDTH: i32 = 55;
const STATE_WIDTH: i32 = 91;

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

struct Row {
    name: String,
    /// Once it has been read: the match, or why it cannot be opened.
    found: Option<Result<Saved, String>>,
}

impl Row {
    fn read(&mut self, saves: &mut Saves) -> &Result<Saved, String> {
        let deleted = || Err("it was deleted in another window".into());
        let open = || saves.open(&self.name).unwrap_or_else(deleted);
        self.found.get_or_insert_with(open)
    }
}

#[derive(Default)]
pub struct MatchList {
    rows: Vec<Row>,
    list: ListState,
    /// The name of the match that the player is being asked whether to delete.
    deleting: Option<String>,
}

impl Scene<Shared> for MatchList {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage) {
        let answer = stage.result::<Option<Wish>>().flatten();
        if let Some(name) = self.deleting.take()
            && answer == Some(Wish::Delete)
        {
            stage.state.saves.forget(&name);
        }
        self.reread(&mut stage.state);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        if frame.is_covered() {
            return;
        }
        watch_dropped(frame.input, stage);
        let Some(area) = stage.ui.popup(&mut frame.canvas, POPUP, "Saved matches") else {
            return stage.pop();
        };
        let layout = Layout::new(area);
        let wish = self.controls(&layout, &mut frame.canvas, stage);
        if stage.ui.button(&mut frame.canvas, layout.back, "Back") {
            stage.pop();
        }
        offer_files(&layout, frame, &mut stage.ui);
        if let Some(wish) = wish {
            self.grant(wish, frame, stage);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl MatchList {
    fn reread(&mut self, shared: &mut Shared) {
        if let Some(names) = shared.saves.names() {
            let unread = |name| Row { name, found: None };
            self.rows = names.into_iter().map(unread).collect();
        }
    }

    /// The list, and the buttons that act on its selection.
    fn controls(
        &mut self,
        layout: &Layout,
        canvas: &mut Canvas<'_>,
        stage: &mut Stage,
    ) -> Option<Wish> {
        let Stage { ui, state, .. } = stage;
        let Self { rows, list, .. } = self;
        let (theme, saves) = (&state.looks.theme, &mut state.saves);
        let entered = ui.list(canvas, layout.list, list, rows.len(), |canvas, i, rect| {
            if let Ok(saved) = rows[i].read(saves) {
                return draw_row(canvas, theme, saved, rect);
            }
            let words = format!("The match {} cannot be read", rows[i].name);
            canvas.text_in(&words, rect, theme.style().color(Color::ROSE));
        });
        if rows.is_empty() {
            canvas.text_in("No saved matches yet", layout.list, faint(theme).centered());
        }
        let selected = rows.get_mut(list.selected()).map(|row| row.read(saves));
        let readable = selected.and_then(|found| found.as_ref().ok());
        let is_unfinished = readable.is_some_and(|saved| !saved.is_finished());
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
                Wish::Export if !state.parts.replay => continue,
                Wish::Delete => selected.is_some(),
                Wish::Watch | Wish::Export => readable.is_some(),
            };
            if ui.button(canvas, rect, Label::new(text).enabled(enabled)) {
                wish = Some(meaning);
            }
        }
        wish
    }

    /// Acts on the selected match as it is stored now, since another window may have played it.
    fn grant(&mut self, wish: Wish, frame: &mut Frame<'_>, stage: &mut Stage) {
        let Some(selected) = self.rows.get(self.list.selected()) else {
            return;
        };
        let name = selected.name.clone();
        self.reread(&mut stage.state);
        let Some(row) = self.rows.iter().position(|row| row.name == name) else {
            return stage.notify("That match was deleted in another window");
        };
        self.list.select(row);
        match (wish, self.rows[row].read(&mut stage.state.saves)) {
            (Wish::Delete, found) => {
                let about = match found {
                    Ok(saved) => format!("{}\n{}", table_of(&saved.game), state_of(saved)),
                    Err(_) => format!("The match {name} cannot be read."),
                };
                let text = format!("{about}\n\nThis cannot be undone. Statistics stay.");
                let answers = [(Some(Wish::Delete), "Delete"), (None, "Keep")];
                stage.push(Question::new("Delete this match?", text, answers));
                self.deleting = Some(name);
            }
            (_, Err(why)) => stage.notify(format!("That match cannot be read: {why}")),
            (Wish::Resume, Ok(saved)) if saved.is_finished() => {
                stage.notify("That match was finished in another window");
            }
            (Wish::Resume, Ok(saved)) => {
                let resumed = stage.state.saves.resume(saved);
                stage.replace(Play::new(resumed));
            }
            (Wish::Watch, Ok(saved)) => watch(saved.game.clone(), stage),
            (Wish::Export, Ok(saved)) => export(frame, &saved.game),
        }
    }
}

/// Says what is kept, and how to watch a replay file.
fn offer_files(layout: &Layout, frame: &mut Frame<'_>, ui: &mut Ui) {
    let kept = format!("Of finished matches, the last {FINISHED_KEPT} are kept.");
    let style = faint(ui.theme());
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

fn draw_row(canvas: &mut Canvas<'_>, theme: &Theme, saved: &Saved, mut row: Rect) {
    let age = saved.age().unwrap_or_else(|| "earlier".into());
    canvas.text_in(&age, row.cut_left(AGE_WIDTH), faint(theme));
    let crown = if saved.is_finished() { "{:crown} " } else { "" };
    let state = format!("{crown}{}", escape(&state_of(saved)));
    let style = theme.rich().color(theme.accent).align(Align::Right);
    canvas.text_in(&state, row.cut_right(STATE_WIDTH), style);
    canvas.text_in(&table_of(&saved.game), row, theme.style());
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
        score if saved.is_finished() => format!("{name} won with {score}"),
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
