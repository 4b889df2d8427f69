//! The list of saved matches. A match is read when its row first shows, since there may be thousands.

use super::{
    play::{Play, export},
    replay::{watch, watch_dropped},
    widgets::faint,
};
use crate::{
    LoadError, LoadErrorKind,
    app::{Platform, Question, Request, Scene, Stage},
    kit::{
        Context,
        about::About,
        context::Shell,
        saves::{Archive, FINISHED_KEPT, SavedMatch, Summary, Tally},
        standings::ranking,
    },
    prelude::*,
    rules::Rules,
    text::{Align, counted, escape},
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

#[derive(Clone, Copy, PartialEq)]
enum Press {
    Resume,
    Watch,
    Export,
    Delete,
    Back,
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
    found: Option<Result<SavedMatch, LoadError>>,
}

impl Row {
    fn read(&mut self, archive: &mut Archive) -> &Result<SavedMatch, LoadError> {
        let deleted = || Err(LoadError::invalid("it was deleted in another window"));
        let open = || archive.open(&self.name).unwrap_or_else(deleted);
        self.found.get_or_insert_with(open)
    }
}

#[derive(Default)]
pub(super) struct SavedMatches {
    rows: Vec<Row>,
    list: ListState,
}

/// The answer to whether to delete a match: its name, if the player is sure.
#[derive(Clone)]
struct Delete(Option<String>);

impl<R: Rules> Scene<Context<R>> for SavedMatches {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(Delete(Some(name))) = stage.result() {
            stage.state.shell.archive.forget(&name);
        }
        self.reread(&mut stage.state.shell.archive);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if frame.is_covered() {
            return;
        }
        watch_dropped(frame.input, stage);
        let press = match self.show(frame, &mut stage.ui, &mut stage.state.shell) {
            Some(Press::Back) => return stage.pop(),
            Some(press) => press,
            None => return,
        };
        let Some((name, found)) = self.selected_as_stored(&mut stage.state.shell.archive) else {
            return stage.notify("That match was deleted in another window");
        };
        if press == Press::Delete {
            let about = &stage.state.shell.about;
            return stage.push(ask_to_delete(name, found.ok().as_ref(), about));
        }
        if let Err(why) = found.and_then(|saved| open(&saved, press, frame, stage)) {
            stage.notify(format!("That match cannot be read: {why}"));
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn open<R: Rules>(
    saved: &SavedMatch,
    press: Press,
    frame: &mut Frame<'_>,
    stage: &mut Stage<Context<R>>,
) -> Result<(), LoadError> {
    let read = || stage.state.design.format.read(saved.json.as_bytes());
    match press {
        Press::Watch => watch(read()?, stage),
        Press::Export => export(frame, &stage.state, &read()?),
        _ if saved.summary.is_finished() => {
            stage.notify("That match was finished in another window")
        }
        _ => {
            let live = stage.state.resume(saved)?;
            let play = Play::new(live, &mut stage.state);
            stage.replace(play);
        }
    }
    Ok(())
}

impl SavedMatches {
    fn reread(&mut self, archive: &mut Archive) {
        if let Some(names) = archive.names() {
            let unread = |name| Row { name, found: None };
            self.rows = names.into_iter().map(unread).collect();
        }
    }

    /// The selected match's name, and the match as it is stored now, since another window may have played it.
    fn selected_as_stored(
        &mut self,
        archive: &mut Archive,
    ) -> Option<(String, Result<SavedMatch, LoadError>)> {
        let name = self.rows.get(self.list.selected())?.name.clone();
        self.reread(archive);
        let place = self.rows.iter().position(|row| row.name == name)?;
        self.list.select(place);
        Some((name, self.rows[place].read(archive).clone()))
    }

    fn show(&mut self, frame: &mut Frame<'_>, ui: &mut Ui, shell: &mut Shell) -> Option<Press> {
        let Some(area) = ui.popup(&mut frame.canvas, POPUP, "Saved matches") else {
            return Some(Press::Back);
        };
        let layout = Layout::new(area);
        let pressed = self.controls(&layout, &mut frame.canvas, ui, shell);
        offer_files(&layout, frame, ui);
        pressed
    }

    /// The list, and the buttons under it.
    fn controls(
        &mut self,
        layout: &Layout,
        canvas: &mut Canvas<'_>,
        ui: &mut Ui,
        shell: &mut Shell,
    ) -> Option<Press> {
        let Self { rows, list } = self;
        let (theme, archive) = (&shell.looks.theme, &mut shell.archive);
        let entered = ui.list(canvas, layout.list, list, rows.len(), |canvas, i, rect| {
            let (words, color) = match rows[i].read(archive) {
                Ok(saved) => return draw_row(canvas, theme, &shell.about, saved, rect),
                Err(why) if why.kind() == LoadErrorKind::Foreign => (why.to_string(), theme.faint),
                Err(_) => (
                    format!("The match {} cannot be read", rows[i].name),
                    Color::ROSE,
                ),
            };
            canvas.text_in(&words, rect, theme.style().color(color));
        });
        if rows.is_empty() {
            canvas.text_in("No saved matches yet", layout.list, faint(theme).centered());
        }

        let selected = rows.get_mut(list.selected()).map(|row| row.read(archive));
        let readable = selected.and_then(|found| found.as_ref().ok());
        let is_unfinished = readable.is_some_and(|saved| !saved.summary.is_finished());
        let by_enter = if is_unfinished {
            Press::Resume
        } else {
            Press::Watch
        };
        let mut pressed = entered.map(|_| by_enter);
        for (rect, text, press, is_enabled) in [
            (layout.delete, "Delete", Press::Delete, selected.is_some()),
            (layout.resume, "Resume", Press::Resume, is_unfinished),
            (layout.watch, "Watch", Press::Watch, readable.is_some()),
            (
                layout.export,
                "Save replay",
                Press::Export,
                readable.is_some(),
            ),
            (layout.back, "Back", Press::Back, true),
        ] {
            let is_offered = press != Press::Export || shell.offers.replay;
            if is_offered && ui.button(canvas, rect, Label::new(text).enabled(is_enabled)) {
                pressed = Some(press);
            }
        }
        pressed
    }
}

fn ask_to_delete(name: String, saved: Option<&SavedMatch>, about: &About) -> Question<Delete> {
    let which = match saved.map(|saved| &saved.summary) {
        Some(summary) => format!("{}\n{}", table_of(summary, about), state_of(summary, about)),
        None => format!("The match {name} cannot be opened here."),
    };
    let text = format!("{which}\n\nThis cannot be undone. Statistics stay.");
    let answers = [(Delete(Some(name)), "Delete"), (Delete(None), "Keep")];
    Question::new("Delete this match?", text, answers)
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

fn draw_row(
    canvas: &mut Canvas<'_>,
    theme: &Theme,
    about: &About,
    saved: &SavedMatch,
    mut row: Rect,
) {
    let summary = &saved.summary;
    let age = saved.age().unwrap_or_else(|| "earlier".into());
    canvas.text_in(&age, row.cut_left(AGE_WIDTH), faint(theme));
    let has_winner = summary.winners.as_ref().is_some_and(|all| !all.is_empty());
    let crown = if has_winner { "{:crown} " } else { "" };
    let state = format!("{crown}{}", escape(&state_of(summary, about)));
    let style = theme.rich().color(theme.accent).align(Align::Right);
    canvas.text_in(&state, row.cut_right(STATE_WIDTH), style);
    canvas.text_in(&table_of(summary, about), row, theme.style());
}

/// "4 players, normal, round 2", or "Deal 617, 12 moves".
fn table_of(summary: &Summary, about: &About) -> String {
    let seats = summary.totals.len();
    let mut parts = vec![match about.deals {
        Some(_) => format!("Deal {}", summary.seed),
        None => counted(seats, "player"),
    }];
    if seats > 1 && about.levels.len() > 1 {
        let against = Tally::opposition(summary);
        parts.push(
            about
                .level(against)
                .map_or(against, |level| &level.label)
                .to_lowercase(),
        );
    }
    if !about.option_rows.is_empty() && summary.options != about.usual_options {
        parts.push("house rules".into());
    }
    parts.push(match about.facts.target {
        0 if summary.rounds == 1 => counted(summary.moves, "move"),
        _ => format!("round {}", summary.rounds),
    });
    parts.join(", ")
}

/// "Fox ahead with 120".
fn state_of(summary: &Summary, about: &About) -> String {
    let names = &summary.names;
    let is_low_good = summary.outcomes.iter().any(|end| end.is_low_good);
    let leader = ranking(&summary.totals, is_low_good)[0];
    let with_points = |seat| match about.has_points {
        true => format!(" with {}", summary.totals[seat]),
        false => String::new(),
    };
    let cards = counted(summary.cards_in_hand, "card");
    match summary.winners.as_deref() {
        Some([]) => "lost".into(),
        Some(winners) => format!("{} won{}", names.list(winners), with_points(winners[0])),
        None if !summary.outcomes.is_empty() => {
            let team: Vec<_> = names.teams.with(leader).collect();
            format!("{} ahead{}", names.list(&team), with_points(leader))
        }
        None => match (summary.cards_in_hand, summary.is_untouched) {
            (0, true) => "just dealt".into(),
            (0, false) => "under way".into(),
            (_, true) => format!("{cards} dealt"),
            (_, false) => format!("{cards} in hand"),
        },
    }
}
