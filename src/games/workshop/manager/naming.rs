//! Storing a deck under a name that the player typed, and asking if that is taken.

use crate::{
    deck::{Deck, ShelfError, StoredDeck},
    games::workshop::{
        shared::{NameClash, Stage, ask_about_name, report},
        widgets::{self, NameField},
    },
    prelude::*,
};

/// How a dialog of the manager ended.
pub enum Outcome {
    Cancelled,
    /// A deck is stored under this name.
    Stored(String),
}

pub struct Naming {
    pub field: NameField,
    /// The deck as it is stored, if this is a renaming.
    original: Option<StoredDeck>,
    /// The deck that has the name, while the player is asked about it.
    clash: Option<StoredDeck>,
}

impl Naming {
    pub fn new(field: NameField, original: Option<StoredDeck>) -> Self {
        Self {
            field,
            original,
            clash: None,
        }
    }

    pub fn is_asking(&self) -> bool {
        self.clash.is_some()
    }

    pub fn store(&mut self, deck: &Deck, stage: &mut Stage) -> Option<Outcome> {
        let name = self.field.name()?.to_owned();
        self.store_as(name, deck, stage)
    }

    fn store_as(&mut self, name: String, deck: &Deck, stage: &mut Stage) -> Option<Outcome> {
        let shelf = stage.state.shelf();
        let written = match &self.original {
            Some(original) => shelf.update(original, &name, deck),
            None => shelf.add(&name, deck),
        };
        if matches!(written, Err(ShelfError::Exists(_))) {
            self.clash = report(
                stage,
                "The deck of that name cannot be read",
                shelf.get(&name),
            );
            return None;
        }
        self.finish(name, written, stage)
    }

    /// Asks about the deck that has the name.
    pub fn ask(
        &mut self,
        deck: &Deck,
        canvas: &mut Canvas<'_>,
        stage: &mut Stage,
    ) -> Option<Outcome> {
        let answer = ask_about_name(&mut stage.ui, canvas, &self.clash.as_ref()?.name)?;
        let other = self.clash.take()?;
        let shelf = stage.state.shelf();
        match answer {
            NameClash::Replace => {
                let written = shelf.replace(&other, deck, self.original.as_ref());
                if written.is_ok() {
                    stage.notify(format!(
                        "Replaced {}. Undo replace brings it back",
                        other.name
                    ));
                }
                self.finish(other.name, written, stage)
            }
            NameClash::KeepBoth => {
                let free = report(stage, "Not saved", shelf.free_name(&other.name))?;
                self.store_as(free, deck, stage)
            }
            NameClash::Cancel => None,
        }
    }

    fn finish(
        &self,
        name: String,
        written: Result<(), ShelfError>,
        stage: &mut Stage,
    ) -> Option<Outcome> {
        // A deck that has changed must be read again before it can be renamed.
        let is_stale = self.original.is_some() && matches!(written, Err(ShelfError::Changed(_)));
        match report(stage, "Not saved", written) {
            Some(()) => Some(Outcome::Stored(name)),
            None => is_stale.then_some(Outcome::Cancelled),
        }
    }
}

/// The dialog that renames a stored deck.
pub struct Rename {
    naming: Naming,
    deck: Deck,
}

impl Rename {
    pub fn new(stored: &StoredDeck) -> Self {
        Self {
            naming: Naming::new(NameField::selected(&stored.name), Some(stored.clone())),
            deck: stored.deck.clone(),
        }
    }

    pub fn frame(&mut self, canvas: &mut Canvas<'_>, stage: &mut Stage) -> Option<Outcome> {
        if self.naming.is_asking() {
            return self.naming.ask(&self.deck, canvas, stage);
        }
        let ui = &mut stage.ui;
        let Some(mut area) = widgets::popup(ui, canvas, (200, 64), "Rename") else {
            return Some(Outcome::Cancelled);
        };
        let row = widgets::top_row(ui, &mut area);
        let entered = self.naming.field.frame(ui, canvas, row);
        let ok = Label::new("OK").enabled(self.naming.field.name().is_some());
        let buttons = [(true, ok), (false, Label::new("Cancel"))];
        let confirmed = ui
            .buttons(canvas, widgets::bottom_row(ui, &mut area), buttons)
            .or(entered.then_some(true))?;
        if confirmed {
            self.naming.store(&self.deck, stage)
        } else {
            Some(Outcome::Cancelled)
        }
    }
}
