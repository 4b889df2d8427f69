//! The deck manager: unsaved work, the stored decks, and the set's starter decks after them.

mod commands;
mod entries;
mod import;
mod listing;
mod naming;

use super::{draft::Draft, shared::Shared, widgets};
use crate::{
    app::{Platform, Request},
    deck::{Deck, Import, RemovedDeck},
    input::InputEvent,
    prelude::*,
    text::escape,
};
use commands::{Buttons, Command, DeckCommand};
use entries::{Entries, Entry, Origin, SORTS};
use import::Importer;
use naming::{Outcome, Rename};

/// What the player left the manager for.
pub enum Choice {
    Edit(Box<Draft>),
    Play(Deck),
    Close,
}

enum Dialog {
    Import(Box<Importer>),
    Rename(Box<Rename>),
    /// Asks before decks that could not be saved are lost.
    Close,
}

#[derive(Default)]
pub struct Manager {
    /// Whether the workshop is the whole program.
    pub is_standalone: bool,
    entries: Entries,
    last_removed: Option<RemovedDeck>,
    dialog: Option<Dialog>,
}

impl Manager {
    /// Reads the decks again, and selects the one named `select`.
    pub fn reload(&mut self, shared: &mut Shared, select: Option<&str>) {
        self.entries.reload(shared, select);
        self.last_removed = shared.shelf().removed().into_iter().flatten().next();
    }

    /// Whether closing would lose no deck. If it would, it asks.
    pub fn may_close(&mut self, shared: &Shared) -> bool {
        let mut shelves = shared.benches.iter().map(|bench| &bench.shelf);
        let loses_decks = shared.saving_is_off
            && shelves.any(|shelf| shelf.list().is_ok_and(|decks| !decks.is_empty()));
        if loses_decks {
            self.dialog = Some(Dialog::Close);
        }
        !loses_decks
    }

    pub fn frame(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<Choice> {
        // A list has many lines and a field only one, so a paste is read before the widgets get it.
        let mut input = Input::new();
        let mut is_taken = false;
        for event in frame.input.events() {
            if self.take_deck(event, shared) {
                is_taken = true;
            } else {
                input.push(event.clone());
            }
        }
        shared
            .ui
            .begin(if is_taken { &input } else { frame.input }, frame.dt);
        shared.ui.modal("manager");
        let can_close = !self.is_standalone || frame.platform() != Platform::Browser;
        let mut command = (shared.ui.is_dismissed() && can_close).then_some(Command::Close);

        let unit = shared.unit();
        let canvas = &mut frame.canvas;
        canvas.clear(Color::NIGHT);
        let mut area = canvas.rect().inset(4 * unit);
        self.heading(canvas, widgets::top_row(&shared.ui, &mut area), shared);
        let button_rows = area.cut_bottom(2 * (widgets::ROW + widgets::GAP) * unit);
        let preview = area.cut_bottom(44 * unit);
        if self.entries.frame(canvas, area, shared) {
            command = Some(Command::Selected(DeckCommand::Edit));
        }
        self.entries.preview(canvas, preview, shared);
        let buttons = Buttons {
            selected: self.entries.selected(),
            last_removed: self.last_removed.as_ref(),
            can_play: shared.bench().play.is_some(),
            can_close,
        };
        command = buttons
            .frame(canvas, button_rows, &mut shared.ui)
            .or(command);

        let chosen = command.and_then(|command| self.carry_out(command, frame, shared));
        let answered = self.run_dialog(frame, shared);
        let notice_bottom = match self.dialog {
            Some(_) => frame.canvas.rect().bottom(),
            None => preview.bottom(),
        };
        shared.end(frame, notice_bottom);
        chosen.or(answered)
    }

    fn heading(&mut self, canvas: &mut Canvas<'_>, mut row: Rect, shared: &mut Shared) {
        let unit = shared.unit();
        let sort = row.cut_right(80 * unit);
        let mut changed = shared
            .ui
            .choice(canvas, sort, "Sort", &SORTS, &mut self.entries.sort);
        row.cut_right(widgets::GAP * unit);
        let names = shared
            .benches
            .iter()
            .map(|bench| escape(bench.faces.set().name()));
        let names: Vec<(usize, String)> = names.enumerate().collect();
        if names.len() > 1 {
            let rect = row.cut_right(92 * unit);
            changed |= shared
                .ui
                .choice(canvas, rect, "Set", &names, &mut shared.current);
        }
        let title = match shared.set().name() {
            name if name.is_empty() || names.len() > 1 => "Decks".into(),
            name => format!("{name} decks"),
        };
        let theme = shared.ui.theme();
        if shared.saving_is_off {
            let style = theme.rich().color(Color::ROSE);
            canvas.text_in("{:warning} Not saving", row.cut_right(62 * unit), style);
        }
        let style = Style::new(&theme.title_font).color(theme.accent);
        canvas.text_in(&title, row, style.shadow(Color::INK));
        if changed {
            self.reload(shared, None);
        }
    }

    /// Takes a deck or a backup that was pasted, dropped or opened, and returns whether it was one.
    fn take_deck(&mut self, event: &InputEvent, shared: &mut Shared) -> bool {
        match (event, &self.dialog) {
            (InputEvent::Paste(_), Some(Dialog::Rename(_) | Dialog::Close)) => return false,
            (InputEvent::Paste(text), _) if is_backup(text) => {
                self.restore(text.as_bytes(), "", shared)
            }
            (InputEvent::Paste(text), Some(Dialog::Import(importer)))
                if !importer.is_new_deck(text, &shared.set()) =>
            {
                return false;
            }
            (InputEvent::Paste(text), _) => self.import(text, None, shared),
            (InputEvent::File { name, bytes }, _) => self.open_file(name, bytes, shared),
            _ => return false,
        }
        true
    }

    fn open_file(&mut self, name: &str, bytes: &[u8], shared: &mut Shared) {
        let text = Import::decode(bytes);
        // A backup may be longer than any list.
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
        match text {
            Ok(text) if !is_backup(&text) => self.import(&text, Some(name), shared),
            Err(error) if !is_backup(&start) => shared.notify(error.in_file(name).to_string()),
            _ => self.restore(bytes, name, shared),
        }
    }

    fn import(&mut self, text: &str, file: Option<&str>, shared: &Shared) {
        let mut importer = match self.dialog.take() {
            Some(Dialog::Import(importer)) => importer,
            _ => Box::new(Importer::new(shared)),
        };
        importer.take(text, file, shared);
        self.dialog = Some(Dialog::Import(importer));
    }

    fn restore(&mut self, backup: &[u8], file: &str, shared: &mut Shared) {
        let what = format!(
            "Nothing was restored{}{file}",
            if file.is_empty() { "" } else { " from " }
        );
        if let Some(added) = shared.report(&what, shared.shelf().restore(backup)) {
            shared.notify(format!("Decks restored: {added}"));
            self.dialog = None;
            self.reload(shared, None);
        }
    }

    fn run_dialog(&mut self, frame: &mut Frame<'_>, shared: &mut Shared) -> Option<Choice> {
        let outcome = match self.dialog.as_mut()? {
            Dialog::Import(importer) => importer.frame(frame, shared)?,
            Dialog::Rename(rename) => rename.frame(&mut frame.canvas, shared)?,
            Dialog::Close => {
                let question = "Your decks could not be saved, and end with the program. Back up or Copy code keeps them.";
                let answers = [(true, "Close anyway"), (false, "Cancel")];
                let closes = widgets::ask(
                    &mut shared.ui,
                    &mut frame.canvas,
                    "Lose the decks?",
                    question,
                    &answers,
                )?;
                self.dialog = None;
                return closes.then_some(Choice::Close);
            }
        };
        self.dialog = None;
        match outcome {
            Outcome::Stored(name) => self.reload(shared, Some(&name)),
            Outcome::Cancelled => self.reload(shared, None),
        }
        None
    }

    fn carry_out(
        &mut self,
        command: Command,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Option<Choice> {
        let shelf = shared.shelf();
        match command {
            Command::New => return Some(new_draft("New deck", Deck::new(), shared)),
            Command::Import => self.dialog = Some(Dialog::Import(Box::new(Importer::new(shared)))),
            Command::BackUp => frame.request(Request::Export {
                name: "felt320-decks.json".into(),
                bytes: shared.report("No backup was made", shelf.backup(None))?,
            }),
            Command::BringBack => {
                let brought = shelf.bring_back(self.last_removed.as_ref()?);
                let name = shared.report("Not brought back", brought);
                if let Some(name) = &name {
                    shared.notify(format!("{name} is back"));
                }
                self.reload(shared, name.as_deref());
            }
            Command::Close => return self.may_close(shared).then_some(Choice::Close),
            Command::Selected(command) => {
                let entry = self.caught_up(command, shared)?;
                return self.act_on(entry, command, frame, shared);
            }
        }
        None
    }

    /// The selected deck as it is stored by now. There is none if another window has removed it,
    /// or has changed a deck that was about to be deleted.
    fn caught_up(&mut self, command: DeckCommand, shared: &mut Shared) -> Option<Entry> {
        let seen = self.entries.selected()?.clone();
        self.reload(shared, None);
        let now = self.entries.selected().filter(|now| now.is_same(&seen));
        let now = now.filter(|now| command != DeckCommand::Delete || now.deck == seen.deck);
        if now.is_none() && shared.shelf().list().is_ok() {
            shared.notify(format!(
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
        shared: &mut Shared,
    ) -> Option<Choice> {
        let shelf = shared.shelf();
        match command {
            DeckCommand::Play => return Some(Choice::Play(entry.deck)),
            DeckCommand::Edit => {
                return Some(match entry.origin {
                    Origin::Stored(stored) => Choice::Edit(Box::new(Draft::stored(&stored))),
                    Origin::Unsaved(draft) => Choice::Edit(draft),
                    Origin::Starter => new_draft(&entry.name, entry.deck, shared),
                });
            }
            DeckCommand::Copy => {
                let name = shared.report("Not copied", shelf.free_name(&entry.name))?;
                shared.report("Not copied", shelf.add(&name, &entry.deck))?;
                self.reload(shared, Some(&name));
            }
            DeckCommand::Rename => {
                self.dialog = Some(Dialog::Rename(Box::new(Rename::new(entry.stored()?))))
            }
            DeckCommand::Delete => {
                if shared
                    .report("Not deleted", shelf.remove(entry.stored()?))
                    .is_some()
                {
                    shared.notify(format!(
                        "Deleted {}. Undo delete brings it back",
                        entry.name
                    ));
                }
                self.reload(shared, None);
            }
            DeckCommand::CopyCode => shared
                .clipboard
                .copy(entry.deck.to_code(shelf.set()), frame),
        }
        None
    }
}

/// A store that cannot be read does not stop a deck from being built.
fn new_draft(name: &str, deck: Deck, shared: &Shared) -> Choice {
    let name = shared
        .shelf()
        .free_name(name)
        .unwrap_or_else(|_| name.into());
    Choice::Edit(Box::new(Draft::unsaved(&name, deck)))
}

fn is_backup(text: &str) -> bool {
    text.trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with('{')
}
