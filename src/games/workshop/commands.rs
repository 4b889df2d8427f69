//! The manager's buttons, and what each does to the selected deck.

use super::{
    Shared,
    draft::Draft,
    import::Naming,
    manager::{Choice, Manager},
};
use crate::{app::Request, deck::Deck, prelude::*};

#[derive(Clone, Copy)]
enum Command {
    Play,
    New,
    Edit,
    Copy,
    Rename,
    Delete,
    Import,
    CopyCode,
    BackUp,
    Undelete,
    Close,
}

impl Manager {
    /// Draws the two rows of buttons, and carries out the one that is pressed.
    pub(super) fn commands(
        &mut self,
        frame: &mut Frame<'_>,
        mut area: Rect,
        shared: &mut Shared,
    ) -> Option<Choice> {
        use Command::*;
        let entry = self.entries.get(self.list.selected());
        let (any, stored) = (
            entry.is_some(),
            entry.is_some_and(|entry| entry.stored.is_some()),
        );
        let playable =
            shared.bench().play.is_some() && entry.is_some_and(|entry| entry.fault.is_none());
        let label = |text, enabled, key| Label::new(text).enabled(enabled).shortcut(key);
        let upper = [
            (Play, label("Play", playable, Key::Char('p'))),
            (New, label("New", true, Key::Char('n'))),
            (Edit, label("Edit", any, Key::Char('e'))),
            (Copy, label("Copy", any, Key::Char('c'))),
            (Rename, label("Rename", stored, Key::Char('r'))),
            (Delete, label("Delete", stored, Key::Delete)),
        ];
        let undoable = self.last_deleted(shared).is_some();
        let lower = [
            (Import, label("Import", true, Key::Char('m'))),
            (CopyCode, label("Copy code", any, Key::Ctrl('c'))),
            (BackUp, label("Back up", true, Key::Char('b'))),
            (Undelete, label("Undo delete", undoable, Key::Ctrl('z'))),
            (Close, Label::new("Close")),
        ];
        let mut pressed = None;
        for row in [&upper[..], &lower] {
            let labels: Vec<_> = row.iter().map(|&(_, label)| label).collect();
            let at = shared.buttons(
                &mut frame.canvas,
                &mut area.cut_top(16 * shared.unit()),
                &labels,
            );
            pressed = at.map(|at| row[at].0).or(pressed);
        }
        self.carry_out(pressed?, frame, shared)
    }

    fn last_deleted(&self, shared: &Shared) -> Option<usize> {
        self.deleted
            .iter()
            .rposition(|(set, ..)| *set == shared.current)
    }

    fn carry_out(
        &mut self,
        command: Command,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Option<Choice> {
        let (entry, shelf) = (
            self.entries.get(self.list.selected()),
            shared.bench().shelf.clone(),
        );
        let add = |name: &str, deck: &Deck| {
            shelf
                .free_name(name)
                .and_then(|name| shelf.add(&name, deck).map(|()| name))
        };
        let mut added = None;
        match command {
            Command::Play => return Some(Choice::Play(entry?.deck.clone())),
            Command::New => {
                let name = shared.report(shelf.free_name("New deck"))?;
                return Some(Choice::Edit(Draft::unsaved(&name, Deck::new())));
            }
            Command::Edit => return self.edit(self.list.selected(), shared),
            Command::Copy => added = shared.report(add(&entry?.name, &entry?.deck)),
            Command::Rename => self.naming = Some(Naming::rename(&entry?.name, &entry?.deck)),
            Command::Delete => {
                let (name, deck) = (entry?.name.clone(), entry?.deck.clone());
                shared.report(shelf.delete(&name))?;
                shared.notify(format!("Deleted {name}. Undo delete brings it back"));
                self.deleted.push((shared.current, name, deck));
            }
            Command::Import => self.naming = Some(Naming::import()),
            Command::CopyCode => {
                frame.request(Request::Copy(entry?.deck.to_code(shelf.set())));
                shared.notify("The code is on the clipboard");
            }
            Command::BackUp => frame.request(Request::Export {
                name: "felt320-decks.json".into(),
                bytes: shared.report(shelf.backup(None))?,
            }),
            Command::Undelete => {
                let at = self.last_deleted(shared)?;
                let (_, name, deck) = &self.deleted[at];
                added = Some(shared.report(add(name, deck))?);
                self.deleted.remove(at);
            }
            Command::Close => return Some(Choice::Close),
        }
        self.reload(shared, added.as_deref());
        None
    }
}
