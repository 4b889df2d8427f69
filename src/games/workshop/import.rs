//! Giving a deck a name in the manager: an imported one, or one that is being renamed.

use super::Shared;
use crate::{
    app::Request,
    deck::{Deck, Import, Shelf, ShelfError},
    prelude::*,
    ui::ListState,
};

const MOST_REMARKS: usize = 100;

pub struct Naming {
    name: String,
    /// The name that the deck has now, if this is a renaming.
    old_name: Option<String>,
    /// A deckstring as typed.
    code: String,
    deck: Option<Deck>,
    remarks: Vec<String>,
    list: ListState,
    asks_to_replace: bool,
    /// Set when the dialog is only there to say that the decks have changed.
    finished: bool,
}

impl Naming {
    pub fn import() -> Self {
        let remarks =
            vec!["Paste a deckstring, a deck list or a backup with Ctrl+V, or type a code.".into()];
        Self {
            name: "Imported".into(),
            old_name: None,
            code: String::new(),
            deck: None,
            remarks,
            list: ListState::default(),
            asks_to_replace: false,
            finished: false,
        }
    }

    pub fn rename(name: &str, deck: &Deck) -> Self {
        Self {
            name: name.into(),
            old_name: Some(name.into()),
            deck: Some(deck.clone()),
            remarks: Vec::new(),
            ..Self::import()
        }
    }

    /// Takes pasted text as a deck or a backup, opening the dialog if need be. Returns false to
    /// leave it to a name field.
    pub fn paste(dialog: &mut Option<Self>, text: &str, shared: &mut Shared) -> bool {
        let shelf = shared.bench().shelf.clone();
        if dialog.as_ref().is_some_and(|open| {
            open.old_name.is_some()
                || (open.deck.is_some()
                    && Import::read(text, shelf.set()).map_or(true, |found| found.deck.size() == 0))
        }) {
            return false;
        }
        let dialog = dialog.get_or_insert_with(Self::import);
        if text.trim_start().starts_with('{') {
            let outcome = shelf.restore(text.as_bytes()).map_or_else(
                |error| error.to_string(),
                |added| format!("Decks restored: {added}"),
            );
            shared.notify(outcome);
            dialog.finished = true;
        } else {
            dialog.read(text, &shelf);
            dialog.code = dialog
                .deck
                .as_ref()
                .map_or(String::new(), |deck| deck.to_code(shelf.set()));
        }
        true
    }

    fn read(&mut self, text: &str, shelf: &Shelf) {
        (self.deck, self.remarks) = match Import::read(text, shelf.set()) {
            Err(error) => (None, vec![error.to_string()]),
            Ok(Import {
                deck,
                sideboard,
                problems,
            }) => {
                let mut lines = vec![format!(
                    "Cards found: {}. Lines left out: {}.",
                    deck.size(),
                    problems.len()
                )];
                lines.extend(
                    (sideboard.size() > 0)
                        .then(|| format!("Sideboard cards kept out: {}.", sideboard.size())),
                );
                lines.extend(problems.iter().take(MOST_REMARKS).map(ToString::to_string));
                lines.extend(
                    deck.faults(shelf.set())
                        .iter()
                        .take(MOST_REMARKS)
                        .map(ToString::to_string),
                );
                (Some(deck).filter(|deck| deck.size() > 0), lines)
            }
        };
    }

    /// Returns itself while it is open, and then the name that a deck was stored under, if one was.
    pub fn frame(
        mut self,
        frame: &mut Frame<'_>,
        shared: &mut Shared,
    ) -> Result<Self, Option<String>> {
        let (unit, shelf) = (shared.unit(), shared.bench().shelf.clone());
        if self.finished {
            return Err(None);
        }
        if self.asks_to_replace {
            let answer = shared.ask_to_replace(&mut frame.canvas, &self.name);
            self.asks_to_replace = answer.is_none();
            return if answer == Some(true) {
                self.store(true, shared)
            } else {
                Ok(self)
            };
        }
        let importing = self.old_name.is_none();
        let (size, title) = if importing {
            ((280, 170), "Import a deck")
        } else {
            ((200, 64), "Rename")
        };
        let mut area = shared.popup(&mut frame.canvas, size, title).ok_or(None)?;
        let mut entered = false;
        if importing {
            let (mut row, before) = (area.cut_top(13 * unit), self.code.clone());
            let paste = row.cut_right(40 * unit);
            entered |= shared.ui.text_field(
                &mut frame.canvas,
                Rect {
                    w: row.w - 2 * unit,
                    ..row
                },
                "Deckstring",
                &mut self.code,
                Deck::MAX_CODE,
            );
            if shared.ui.button(&mut frame.canvas, paste, "Paste") {
                frame.request(Request::Paste);
            }
            if self.code != before {
                self.read(&self.code.clone(), &shelf);
            }
            area.cut_top(3 * unit);
        }
        entered |= shared.ui.text_field(
            &mut frame.canvas,
            area.cut_top(13 * unit),
            "Name",
            &mut self.name,
            Shelf::MAX_NAME,
        );
        let pressed = shared.buttons(
            &mut frame.canvas,
            &mut area,
            &[
                Label::new("OK").enabled(self.deck.is_some()),
                Label::new("Cancel"),
            ],
        );
        if importing {
            area.cut_top(3 * unit);
            let theme = shared.ui.theme().clone();
            let style = theme.style().color(Color::MIST);
            let rows: Vec<&str> = self
                .remarks
                .iter()
                .flat_map(|remark| style.wrap(remark, area.w - 20 * unit))
                .collect();
            shared.ui.list(
                &mut frame.canvas,
                area,
                &mut self.list,
                rows.len(),
                |canvas, i, row| canvas.text_in(rows[i], row, style),
            );
        }
        match pressed {
            Some(1) => Err(None),
            _ if pressed.is_some() || entered => self.store(false, shared),
            _ => Ok(self),
        }
    }

    fn store(mut self, overwrite: bool, shared: &mut Shared) -> Result<Self, Option<String>> {
        let Some(deck) = &self.deck else {
            return Ok(self);
        };
        let replacing: Vec<&str> = self
            .old_name
            .iter()
            .chain(overwrite.then_some(&self.name))
            .map(String::as_str)
            .collect();
        match shared.bench().shelf.save(&self.name, deck, &replacing) {
            Ok(()) => return Err(Some(self.name.trim().into())),
            Err(ShelfError::Exists(_)) => self.asks_to_replace = true,
            Err(error) => shared.notify(error),
        }
        Ok(self)
    }
}
