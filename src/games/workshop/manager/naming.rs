//! Storing a deck under a name that the player typed, and asking if that is taken.

use crate::{
    deck::{Deck, ShelfError, StoredDeck},
    games::workshop::{
        shared::{NameClash, Shared},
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

    pub fn store(&mut self, deck: &Deck, shared: &mut Shared) -> Option<Outcome> {
        let name = self.field.name()?.to_owned();
        self.store_as(name, deck, shared)
    }

    fn store_as(&mut self, name: String, deck: &Deck, shared: &mut Shared) -> Option<Outcome> {
        let shelf = shared.shelf();
        let written = match &self.original {
            Some(original) => shelf.update(original, &name, deck),
            None => shelf.add(&name, deck),
        };
        if matches!(written, Err(ShelfError::Exists(_))) {
            self.clash = shared.report("The deck of that name cannot be read", shelf.get(&name));
            return None;
        }
        self.finish(name, written, shared)
    }

    /// Asks about the deck that has the name.
    pub fn ask(
        &mut self,
        deck: &Deck,
        canvas: &mut Canvas<'_>,
        shared: &mut Shared,
    ) -> Option<Outcome> {
        let answer = shared.ask_about_name(canvas, &self.clash.as_ref()?.name)?;
        let other = self.clash.take()?;
        let shelf = shared.shelf();
        match answer {
            NameClash::Replace => {
                let written = shelf.replace(&other, deck, self.original.as_ref());
                if written.is_ok() {
                    shared.notify(format!(
                        "Replaced {}. Undo replace brings it back",
                        other.name
                    ));
                }
                self.finish(other.name, written, shared)
            }
            NameClash::KeepBoth => {
                let free = shared.report("Not saved", shelf.free_name(&other.name))?;
                self.store_as(free, deck, shared)
            }
            NameClash::Cancel => None,
        }
    }

    fn finish(
        &self,
        name: String,
        written: Result<(), ShelfError>,
        shared: &mut Shared,
    ) -> Option<Outcome> {
        // A deck that has changed must be read again before it can be renamed.
        let is_stale = self.original.is_some() && matches!(written, Err(ShelfError::Changed(_)));
        match shared.report("Not saved", written) {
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

    pub fn frame(&mut self, canvas: &mut Canvas<'_>, shared: &mut Shared) -> Option<Outcome> {
        if self.naming.is_asking() {
            return self.naming.ask(&self.deck, canvas, shared);
        }
        let ui = &mut shared.ui;
        let Some(mut area) = widgets::popup(ui, canvas, (200, 64), "Rename") else {
            return Some(Outcome::Cancelled);
        };
        let row = widgets::top_row(ui, &mut area);
        let entered = self.naming.field.frame(ui, canvas, row);
        let ok = Label::new("OK").enabled(self.naming.field.name().is_some());
        let buttons = [(true, ok), (false, Label::new("Cancel"))];
        let confirmed =
            widgets::buttons(ui, canvas, &mut area, &buttons).or(entered.then_some(true))?;
        if confirmed {
            self.naming.store(&self.deck, shared)
        } else {
            Some(Outcome::Cancelled)
        }
    }
}
