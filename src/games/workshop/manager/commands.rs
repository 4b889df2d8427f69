//! The manager's two rows of buttons.

use super::entries::{Entry, Verdict};
use crate::{deck::RemovedDeck, games::workshop::widgets, prelude::*};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    New,
    Import,
    BackUp,
    BringBack,
    Close,
    Selected(DeckCommand),
}

/// Something done to the selected deck.
#[derive(Clone, Copy, PartialEq)]
pub enum DeckCommand {
    Play,
    Edit,
    Copy,
    Rename,
    Delete,
    CopyCode,
}

/// What decides which buttons there are, and which can be pressed.
pub struct Buttons<'a> {
    pub selected: Option<&'a Entry>,
    pub last_removed: Option<&'a RemovedDeck>,
    pub can_play: bool,
    pub can_close: bool,
}

impl Buttons<'_> {
    pub fn frame(&self, canvas: &mut Canvas<'_>, mut area: Rect, ui: &mut Ui) -> Option<Command> {
        use {Command::*, DeckCommand::*};
        let unreadable = self.selected.is_some_and(Entry::is_unreadable);
        let any = self.selected.is_some() && !unreadable;
        let stored = self.selected.and_then(Entry::stored).is_some();
        let legal = self
            .selected
            .is_some_and(|entry| !matches!(entry.verdict, Verdict::Illegal(_)));
        let undo = match self.last_removed {
            Some(removed) if removed.was_replaced() => "Undo replace",
            _ => "Undo delete",
        };
        let label = |text, enabled, key| Label::new(text).enabled(enabled).shortcut(key);
        // A button that moves the selection is another button afterwards, so that the second half
        // of a double click does not reach a second deck.
        let name = self.selected.map_or("", |entry| &entry.name);
        let [copy, delete] = ["copy", "delete"].map(|verb| format!("{verb} {name}"));
        let removed_name = self.last_removed.map_or("", |removed| &removed.name);
        let bring_back = format!("bring back {removed_name}");
        let upper = [
            (
                Selected(Play),
                label("Play", legal && self.can_play, Key::Char('p')),
            ),
            (New, label("New", true, Key::Char('n'))),
            (Selected(Edit), label("Edit", any, Key::Char('e'))),
            (Selected(Copy), label("Copy", any, Key::Char('c')).id(&copy)),
            (Selected(Rename), label("Rename", stored, Key::Char('r'))),
            (
                Selected(Delete),
                label("Delete", stored || unreadable, Key::Delete).id(&delete),
            ),
        ];
        let mut lower = vec![
            (Import, label("Import", true, Key::Char('m'))),
            (Selected(CopyCode), label("Copy code", any, Key::Ctrl('c'))),
            (BackUp, label("Back up", true, Key::Char('b'))),
            (
                BringBack,
                label(undo, self.last_removed.is_some(), Key::Ctrl('z')).id(&bring_back),
            ),
        ];
        if self.can_close {
            lower.push((Close, Label::new("Close")));
        }
        let height = (widgets::ROW + widgets::GAP) * ui.theme().scale;
        let upper = ui.buttons(
            canvas,
            widgets::bottom_row(ui, &mut area.cut_top(height)),
            upper,
        );
        let lower = ui.buttons(
            canvas,
            widgets::bottom_row(ui, &mut area.cut_top(height)),
            lower,
        );
        upper.or(lower)
    }
}
