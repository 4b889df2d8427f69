//! The list of saved matches. A match is read when its row first shows, since there may be thousands.

use super::{
    Context, Library, Playable, Shelved,
    menus::{ROW, centered},
    title::{resume, watch, watch_dropped},
};
use crate::{
    app::{Platform, Question, Request, Scene, Stage},
    prelude::*,
    store::Saves,
    ui::ListState,
};

struct Row {
    name: String,
    /// Once it has been read: the match, or why it cannot be opened.
    found: Option<Result<Shelved, String>>,
}

impl Row {
    fn read(&mut self, saves: &mut Saves) -> &Result<Shelved, String> {
        self.found
            .get_or_insert_with(|| match Shelved::load(saves, &self.name) {
                Ok(Some(shelved)) => Ok(shelved),
                Ok(None) => Err(format!("{} was deleted in another window", self.name)),
                Err(_) => Err(format!("{} cannot be read", self.name)),
            })
    }

    fn summary(&mut self, saves: &mut Saves) -> &str {
        match self.read(saves) {
            Ok(shelved) => &shelved.summary,
            Err(why) => why,
        }
    }
}

#[derive(Default)]
pub(super) struct MatchList {
    rows: Vec<Row>,
    list: ListState,
}

#[derive(Clone, Copy)]
enum Press {
    Delete,
    Resume,
    Watch,
    OpenReplay,
    Back,
}

/// The name of the match to delete, if the player is sure.
#[derive(Clone)]
struct Delete(Option<String>);

impl<R: Playable> Scene<Context<R>> for MatchList {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if let Some(Delete(Some(name))) = stage.result() {
            stage.saves.delete(&name);
        }
        let names = Library::names::<R>(&mut stage.saves).into_iter();
        self.rows = names.map(|name| Row { name, found: None }).collect();
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage<Context<R>>) {
        if frame.is_covered() {
            return;
        }
        watch_dropped(frame.input, stage);
        let popup = centered(290, 160);
        let Some(area) = stage.ui.popup(&mut frame.canvas, popup, "Saved matches") else {
            return stage.pop();
        };
        match self.controls(area, frame, stage) {
            Some(Press::Back) => stage.pop(),
            Some(Press::OpenReplay) => frame.request(Request::OpenFile),
            Some(press) => self.act_on_selected(press, stage),
            None => {}
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl MatchList {
    fn controls<S: 'static>(
        &mut self,
        mut area: Rect,
        frame: &mut Frame<'_>,
        stage: &mut Stage<S>,
    ) -> Option<Press> {
        let can_open_files = frame.platform() == Platform::Browser;
        let Stage { ui, saves, .. } = stage;
        let Self { rows, list } = self;
        let canvas = &mut frame.canvas;
        let button_row = area.cut_bottom(ROW + 2);
        area.cut_bottom(4);
        let theme = ui.theme().clone();
        let entered = ui.list(canvas, area, list, rows.len(), |canvas, i, rect| {
            let color = rows[i]
                .read(saves)
                .as_ref()
                .map_or(Color::ROSE, |_| theme.text);
            canvas.text_in(rows[i].summary(saves), rect, theme.style().color(color));
        });
        if rows.is_empty() {
            let advice = "None yet. Drop a replay here to watch it.";
            canvas.text_in(advice, area, theme.style().centered());
        }
        let selected = rows.get_mut(list.selected()).map(|row| row.read(saves));
        let readable = selected.and_then(|found| found.as_ref().ok());
        let is_unfinished = readable.is_some_and(|shelved| !shelved.is_over);
        let mut buttons = vec![
            (
                Press::Delete,
                Label::new("Delete").enabled(selected.is_some()),
            ),
            (Press::Resume, Label::new("Resume").enabled(is_unfinished)),
            (
                Press::Watch,
                Label::new("Watch").enabled(readable.is_some()),
            ),
        ];
        buttons.extend(can_open_files.then_some((Press::OpenReplay, Label::new("Open replay"))));
        buttons.push((Press::Back, Label::new("Back")));
        let by_enter = if is_unfinished {
            Press::Resume
        } else {
            Press::Watch
        };
        let pressed = ui.buttons(canvas, button_row, buttons);
        pressed.or(entered.map(|_| by_enter))
    }

    fn act_on_selected<R: Playable>(&mut self, press: Press, stage: &mut Stage<Context<R>>) {
        let Some(row) = self.rows.get_mut(self.list.selected()) else {
            return;
        };
        match (press, row.read(&mut stage.saves)) {
            (Press::Delete, _) => {
                let summary = row.summary(&mut stage.saves);
                let text = format!("{summary}\n\nThis cannot be undone. Statistics stay.");
                let answers = [
                    (Delete(Some(row.name.clone())), "Delete"),
                    (Delete(None), "Keep"),
                ];
                stage.push(Question::new("Delete this match?", text, answers));
            }
            (_, Err(why)) => stage.notify(why),
            (Press::Resume, Ok(shelved)) => {
                if let Some(play) = resume(shelved, stage) {
                    stage.replace(play);
                }
            }
            (_, Ok(shelved)) => watch(shelved.record::<R, _>(), &shelved.name, stage),
        }
    }
}
