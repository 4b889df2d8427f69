//! The deck manager: unsaved work, the stored decks, and the set's starter decks after them.

mod closing;
mod commands;
mod entries;
mod import;
mod listing;
mod naming;

use super::{
    clipboard,
    draft::Draft,
    editor::{Edited, Editor},
    shared::{Shared, Stage, follow_saves, report},
    widgets,
};
use crate::{app::Question, deck::ShelfError, store::StoreErrorKind};
use crate::{
    app::{NoticePlace, Platform, Request, Scene},
    deck::{Deck, Import, RemovedDeck},
    input::InputEvent,
    prelude::*,
    text::escape,
};
use closing::Closing;
use commands::{Buttons, Command, DeckCommand};
use entries::{Entries, Entry, Origin, SORTS};
use import::Importer;
use naming::{Outcome, Rename};

enum Dialog {
    Import(Box<Importer>),
    Rename(Box<Rename>),
}

/// Whether to delete a deck although there is no room to keep it for Undo.
#[derive(Clone)]
struct ForGood(bool);

#[derive(Default)]
pub struct Manager {
    has_started: bool,
    entries: Entries,
    last_removed: Option<RemovedDeck>,
    dialog: Option<Dialog>,
    /// The deck that the player is being asked whether to delete for good.
    deleting: Option<Entry>,
}

impl Scene<Shared> for Manager {
    fn enter(&mut self, _frame: &mut Frame<'_>, stage: &mut Stage) {
        if !std::mem::replace(&mut self.has_started, true)
            && let Some(draft) = first_draft(stage)
        {
            return edit(draft, stage);
        }
        if let (Some(entry), Some(ForGood(true))) = (self.deleting.take(), stage.result()) {
            let removed = entry.remove_from(&stage.state.shelf().without_undo());
            report(stage, "Not deleted", removed);
        }
        let edited = stage.result().map(|Edited(name)| name);
        self.reload(stage, edited.as_deref());
    }

    /// Takes a deck or a backup that was pasted, dropped or opened. A list has many lines and a
    /// field only one, so the widgets must not get it.
    fn intercept(&mut self, event: &InputEvent, stage: &mut Stage) -> bool {
        match (event, &self.dialog) {
            (InputEvent::Paste(_), Some(Dialog::Rename(_))) => return false,
            (InputEvent::Paste(text), _) if is_backup(text) => {
                self.restore(text.as_bytes(), "", stage)
            }
            (InputEvent::Paste(text), Some(Dialog::Import(importer)))
                if !importer.is_new_deck(text, &stage.state.set()) =>
            {
                return false;
            }
            (InputEvent::Paste(text), _) => self.import(text, None, stage),
            (InputEvent::File { name, bytes }, _) => self.open_file(name, bytes, stage),
            _ => return false,
        }
        true
    }

    fn draw(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        stage.ui.modal("manager");
        let can_close = !stage.state.is_standalone || frame.platform() != Platform::Browser;
        let mut command = (stage.ui.is_dismissed() && can_close).then_some(Command::Close);

        let unit = stage.ui.theme().scale;
        let canvas = &mut frame.canvas;
        canvas.clear(Color::NIGHT);
        let mut area = canvas.rect().inset(4 * unit);
        self.heading(canvas, widgets::top_row(&stage.ui, &mut area), stage);
        let button_rows = area.cut_bottom(2 * (widgets::ROW + widgets::GAP) * unit);
        let preview = area.cut_bottom(44 * unit);
        if self.entries.frame(canvas, area, stage) {
            command = Some(Command::Selected(DeckCommand::Edit));
        }
        self.entries.preview(canvas, preview, stage);
        let buttons = Buttons {
            selected: self.entries.selected(),
            last_removed: self.last_removed.as_ref(),
            can_play: stage.state.bench().play.is_some(),
            can_close,
        };
        if let Some(command) = buttons
            .frame(canvas, button_rows, &mut stage.ui)
            .or(command)
        {
            self.carry_out(command, frame, stage);
        }
        self.run_dialog(frame, stage);
        let notice_bottom = match self.dialog {
            Some(_) => frame.canvas.rect().bottom(),
            None => preview.bottom(),
        };
        stage.notices.set_place(NoticePlace::Above(notice_bottom));
        clipboard::follow(frame.input, stage);
        follow_saves(frame, stage);
    }

    fn may_close(&mut self, stage: &mut Stage) -> bool {
        Closing::Program.is_safe(stage)
    }
}

impl Manager {
    /// Reads the decks again, and selects the one named `select`.
    fn reload(&mut self, stage: &mut Stage, select: Option<&str>) {
        self.entries.reload(stage, select);
        self.last_removed = stage.state.shelf().removed().into_iter().flatten().next();
    }

    fn heading(&mut self, canvas: &mut Canvas<'_>, mut row: Rect, stage: &mut Stage) {
        let unit = stage.ui.theme().scale;
        let sort = row.cut_right(80 * unit);
        let mut changed = stage
            .ui
            .choice(canvas, sort, "Sort", &SORTS, &mut self.entries.sort);
        row.cut_right(widgets::GAP * unit);
        let names = stage
            .state
            .benches
            .iter()
            .map(|bench| escape(bench.faces.set().name()));
        let names: Vec<(usize, String)> = names.enumerate().collect();
        if names.len() > 1 {
            let rect = row.cut_right(92 * unit);
            changed |= stage
                .ui
                .choice(canvas, rect, "Set", &names, &mut stage.state.current);
        }
        let title = match stage.state.set().name() {
            name if name.is_empty() || names.len() > 1 => "Decks".into(),
            name => format!("{name} decks"),
        };
        let theme = stage.ui.theme();
        if stage.state.saving_is_off {
            let style = theme.rich().color(Color::ROSE);
            canvas.text_in("{:warning} Not saving", row.cut_right(62 * unit), style);
        }
        let style = Style::new(&theme.title_font).color(theme.accent);
        canvas.text_in(&title, row, style.shadow(Color::INK));
        if changed {
            self.reload(stage, None);
        }
    }

    fn open_file(&mut self, name: &str, bytes: &[u8], stage: &mut Stage) {
        let text = Import::decode(bytes);
        // A backup may be longer than any list.
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
        match text {
            Ok(text) if !is_backup(&text) => self.import(&text, Some(name), stage),
            Err(error) if !is_backup(&start) => stage.notify(error.in_file(name).to_string()),
            _ => self.restore(bytes, name, stage),
        }
    }

    fn import(&mut self, text: &str, file: Option<&str>, stage: &Stage) {
        let mut importer = match self.dialog.take() {
            Some(Dialog::Import(importer)) => importer,
            _ => Box::new(Importer::new(stage)),
        };
        importer.take(text, file, stage);
        self.dialog = Some(Dialog::Import(importer));
    }

    fn restore(&mut self, backup: &[u8], file: &str, stage: &mut Stage) {
        let what = format!(
            "Nothing was restored{}{file}",
            if file.is_empty() { "" } else { " from " }
        );
        if let Some(added) = report(stage, &what, stage.state.shelf().restore(backup)) {
            stage.notify(format!("Decks restored: {added}"));
            self.dialog = None;
            self.reload(stage, None);
        }
    }

    fn run_dialog(&mut self, frame: &mut Frame<'_>, stage: &mut Stage) {
        let outcome = match &mut self.dialog {
            Some(Dialog::Import(importer)) => importer.frame(frame, stage),
            Some(Dialog::Rename(rename)) => rename.frame(&mut frame.canvas, stage),
            None => None,
        };
        match outcome {
            Some(Outcome::Stored(name)) => self.reload(stage, Some(&name)),
            Some(Outcome::Cancelled) => self.reload(stage, None),
            None => return,
        }
        self.dialog = None;
    }

    fn carry_out(&mut self, command: Command, frame: &mut Frame<'_>, stage: &mut Stage) {
        match command {
            Command::New => edit(new_draft("New deck", Deck::new(), stage), stage),
            Command::Import => self.dialog = Some(Dialog::Import(Box::new(Importer::new(stage)))),
            Command::BackUp => {
                let backup = stage.state.shelf().backup(None);
                if let Some(bytes) = report(stage, "No backup was made", backup) {
                    let name = "felt320-decks.json".into();
                    frame.request(Request::Export { name, bytes });
                }
            }
            Command::BringBack => self.bring_back(stage),
            Command::Close => {
                if Closing::Workshop.is_safe(stage) {
                    stage.pop();
                }
            }
            Command::Selected(command) => {
                if let Some(entry) = self.caught_up(command, stage) {
                    self.act_on(entry, command, frame, stage);
                }
            }
        }
    }

    fn bring_back(&mut self, stage: &mut Stage) {
        let Some(removed) = &self.last_removed else {
            return;
        };
        let brought = stage.state.shelf().bring_back(removed);
        let name = report(stage, "Not brought back", brought);
        if let Some(name) = &name {
            stage.notify(format!("{name} is back"));
        }
        self.reload(stage, name.as_deref());
    }

    /// The selected deck as it is stored by now. There is none if another window has removed it,
    /// or has changed a deck that was about to be deleted.
    fn caught_up(&mut self, command: DeckCommand, stage: &mut Stage) -> Option<Entry> {
        let seen = self.entries.selected()?.clone();
        self.reload(stage, None);
        let now = self.entries.selected().filter(|now| now.is_same(&seen));
        let now = now.filter(|now| command != DeckCommand::Delete || now.deck == seen.deck);
        if now.is_none() && stage.state.shelf().list().is_ok() {
            stage.notify(format!(
                "{} was changed in another window. The list is now up to date",
                seen.name
            ));
        }
        now.cloned()
    }

    fn act_on(
        &mut self,
        entry: Entry,
        command: DeckCommand,
        frame: &mut Frame<'_>,
        stage: &mut Stage,
    ) {
        let shelf = stage.state.shelf();
        match (command, entry.stored()) {
            (DeckCommand::Play, _) => play(&entry.deck, stage),
            (DeckCommand::Edit, _) => {
                let draft = match entry.origin {
                    Origin::Stored(stored) => Draft::stored(&stored),
                    Origin::Unsaved(draft) => *draft,
                    Origin::Starter => new_draft(&entry.name, entry.deck, stage),
                    Origin::Unreadable => return,
                };
                edit(draft, stage);
            }
            (DeckCommand::Copy, _) => {
                let free_name = shelf.free_name(&entry.name);
                let added = free_name.and_then(|name| shelf.add(&name, &entry.deck).map(|()| name));
                if let Some(name) = report(stage, "Not copied", added) {
                    self.reload(stage, Some(&name));
                }
            }
            (DeckCommand::CopyCode, _) => {
                clipboard::copy(entry.deck.to_code(shelf.set()), frame, stage);
            }
            (DeckCommand::Rename, Some(stored)) => {
                self.dialog = Some(Dialog::Rename(Box::new(Rename::new(stored))));
            }
            (DeckCommand::Rename, None) => {}
            (DeckCommand::Delete, _) => self.delete(entry, stage),
        }
    }

    fn delete(&mut self, entry: Entry, stage: &mut Stage) {
        let name = &entry.name;
        match entry.remove_from(&stage.state.shelf()) {
            Err(ShelfError::Store(error)) if error.kind() == StoreErrorKind::Full => {
                let text = format!(
                    "There is no room to keep {name} for Undo. The decks that you deleted before it go for good too."
                );
                let answers = [(ForGood(true), "Delete"), (ForGood(false), "Keep")];
                stage.push(Question::new("Delete it for good?", text, answers));
                self.deleting = Some(entry);
            }
            removed => {
                if report(stage, "Not deleted", removed).is_some() {
                    stage.notify(format!("Deleted {name}. Undo delete brings it back"));
                }
                self.reload(stage, None);
            }
        }
    }
}

/// The draft that the workshop was told to open, or else the latest that was left unsaved.
fn first_draft(stage: &mut Stage) -> Option<Draft> {
    if let Some(draft) = stage.state.first_draft.take() {
        return Some(draft);
    }
    let mut benches = stage.state.benches.iter().enumerate();
    let (bench, draft) = benches.find_map(|(number, bench)| {
        let draft = Draft::left_open(&bench.shelf).into_iter().next()?;
        Some((number, draft))
    })?;
    stage.state.current = bench;
    stage.notify("Your unsaved work is back");
    Some(draft)
}

/// A store that cannot be read does not stop a deck from being built.
fn new_draft(name: &str, deck: Deck, stage: &Stage) -> Draft {
    let free_name = stage.state.shelf().free_name(name);
    Draft::unsaved(free_name.as_deref().unwrap_or(name), deck)
}

fn edit(draft: Draft, stage: &mut Stage) {
    let editor = Editor::new(draft, stage);
    stage.push(editor);
}

fn play(deck: &Deck, stage: &mut Stage) {
    let shared = &mut stage.state;
    let launch = shared.benches[shared.current].play.as_mut();
    match launch.map(|launch| launch(deck)) {
        Some(Ok(game)) => {
            stage.notices.clear();
            stage.push_app(game);
        }
        Some(Err(why)) => stage.notify(why),
        None => {}
    }
}

fn is_backup(text: &str) -> bool {
    text.trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with('{')
}
