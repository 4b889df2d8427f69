//! The deck being edited: its undo history, and the copy that survives a crash.

use crate::{
    deck::{CardId, CardSet, Deck, Shelf, ShelfError, StoredDeck},
    store::{Change, StoreError},
};

/// A record's name is the set's [label](label), a tab, and the name that the draft began with. Its value is
/// four lines: the version, the deck's name, the name that it is stored under, and its deckstring.
const KIND: &str = "workshop/drafts";
const VERSION: &str = "1";
const UNDO_STEPS: usize = 500;

/// The set's name. A set with none goes by the least hash of its cards' names, which tells it from
/// other sets and outlasts most edits.
fn label(set: &CardSet) -> String {
    let hashes = set.cards().iter().map(|card| CardId::of_name(&card.name));
    match set.name() {
        "" => hashes.min().map_or(String::new(), |hash| hash.to_string()),
        name => name.into(),
    }
}

#[derive(Clone, PartialEq)]
pub struct Work {
    pub name: String,
    pub deck: Deck,
}

pub struct Draft {
    pub work: Work,
    /// The name that it is stored under, if it is.
    pub stored_as: Option<String>,
    /// What it was when opened or last saved; `None` if that is not known.
    clean: Option<Work>,
    began_as: String,
    undo: Vec<Work>,
    redo: Vec<Work>,
}

impl Draft {
    pub fn unsaved(name: &str, deck: Deck) -> Self {
        let work = Work {
            name: name.into(),
            deck,
        };
        Self {
            clean: Some(work.clone()),
            work,
            stored_as: None,
            began_as: name.into(),
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn stored(stored: &StoredDeck) -> Self {
        Self {
            stored_as: Some(stored.name.clone()),
            ..Self::unsaved(&stored.name, stored.deck.clone())
        }
    }

    /// The latest draft of this set that was neither saved nor discarded; of one deck, if `named`.
    pub fn recover(shelf: &Shelf, named: Option<&str>) -> Option<Self> {
        let label = label(shelf.set());
        shelf
            .store()
            .list(KIND)
            .ok()?
            .into_iter()
            .find_map(|(key, value)| {
                let began_as = key
                    .strip_prefix(&label)?
                    .strip_prefix('\t')
                    .filter(|own| named.is_none_or(|name| name == *own))?
                    .to_owned();
                let [VERSION, name, stored_as, code] = value.lines().collect::<Vec<_>>()[..] else {
                    return None;
                };
                let deck = Deck::from_code(code, shelf.set()).ok()?;
                Some(Self {
                    clean: None,
                    began_as,
                    stored_as: Some(stored_as.to_owned()).filter(|name| !name.is_empty()),
                    ..Self::unsaved(name, deck)
                })
            })
    }

    pub fn is_changed(&self) -> bool {
        self.clean.as_ref() != Some(&self.work)
    }

    /// Makes a change that can be undone.
    pub fn edit(&mut self, change: impl FnOnce(&mut Work)) {
        let before = self.work.clone();
        change(&mut self.work);
        if self.work != before {
            self.undo
                .drain(..(self.undo.len() + 1).saturating_sub(UNDO_STEPS));
            self.undo.push(before);
            self.redo.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.redo.extend(
            self.undo
                .pop()
                .map(|work| std::mem::replace(&mut self.work, work)),
        );
    }

    pub fn redo(&mut self) {
        self.undo.extend(
            self.redo
                .pop()
                .map(|work| std::mem::replace(&mut self.work, work)),
        );
    }

    /// Writes the copy that survives a crash, or removes it if there is nothing to lose.
    pub fn protect(&self, shelf: &Shelf) -> Result<(), StoreError> {
        let key = format!("{}\t{}", label(shelf.set()), self.began_as);
        let value = [
            VERSION,
            &self.work.name,
            self.stored_as.as_deref().unwrap_or(""),
            &self.work.deck.to_code(shelf.set()),
        ]
        .join("\n");
        shelf.store().write_soon(vec![if self.is_changed() {
            Change::put(KIND, &key, value)
        } else {
            Change::delete(KIND, &key)
        }])
    }

    /// Gives up the changes, as far as leaving is concerned.
    pub fn abandon(&mut self) {
        self.clean = Some(self.work.clone());
    }

    /// Stores it. Another deck of its name is replaced only if `overwrite`.
    pub fn save(&mut self, shelf: &Shelf, overwrite: bool) -> Result<(), ShelfError> {
        let replacing: Vec<&str> = self
            .stored_as
            .iter()
            .chain(overwrite.then_some(&self.work.name))
            .map(String::as_str)
            .collect();
        shelf.save(&self.work.name, &self.work.deck, &replacing)?;
        (self.stored_as, self.clean) = (Some(self.work.name.clone()), Some(self.work.clone()));
        Ok(())
    }
}
