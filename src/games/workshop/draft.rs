//! The deck being edited: its undo history, and the copy that survives a crash.

use crate::{
    deck::{CardId, CardSet, Deck, Shelf, ShelfError, StoredDeck},
    printable,
    store::{Change, Saver},
};

/// A record's name is the set's [label](label), a tab, and the name that the draft began with,
/// then a tab and a number if another window's draft had that name. Its value is five lines: the
/// version, the deck's name, the name that it is stored under, its deckstring, and the stored
/// deckstring that it began from. Each deckstring is followed by a tab and its energy's name, if it has one.
/// Version 2 lacks those names, and version 1 the last line too.
const KIND: &str = "workshop/drafts";
const VERSION: &str = "3";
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

/// A deck as a line of a record.
fn line_of(deck: &Deck, set: &CardSet) -> String {
    let code = deck.to_code(set);
    match deck.energy().and_then(|place| set.energies().get(place)) {
        Some(energy) => format!("{code}\t{}", printable(energy)),
        None => code,
    }
}

/// The deck in such a line. It keeps its energy though the set's have been reordered.
fn deck_in(line: &str, set: &CardSet) -> Option<Deck> {
    let (code, energy) = line.split_once('\t').unwrap_or((line, ""));
    let mut deck = Deck::from_code(code, set).ok()?;
    deck.set_energy(set.find_energy(energy).or(deck.energy()));
    Some(deck)
}

#[derive(Clone, PartialEq)]
pub struct Work {
    pub name: String,
    pub deck: Deck,
}

/// What came of saving.
pub enum Saved {
    AsNamed,
    /// Another window had stored a different deck under the name `wanted`, so this has a new one.
    Beside {
        wanted: String,
    },
    /// Nothing was stored, because the name that the player chose is this deck's.
    NameTaken(StoredDeck),
}

#[derive(Clone)]
pub struct Draft {
    pub work: Work,
    /// What the shelf held when it was opened or last saved, if it is stored.
    original: Option<StoredDeck>,
    /// What it was when opened or last saved; `None` if that is not known.
    clean: Option<Work>,
    began_as: String,
    /// The name of its crash copy's record, while it has one.
    copy: Option<String>,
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
            original: None,
            began_as: name.into(),
            copy: None,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn stored(stored: &StoredDeck) -> Self {
        Self {
            original: Some(stored.clone()),
            ..Self::unsaved(&stored.name, stored.deck.clone())
        }
    }

    /// This set's drafts that were neither saved nor discarded, the latest first.
    pub fn left_open(shelf: &Shelf) -> Vec<Self> {
        let records = shelf.store().list(KIND).unwrap_or_default();
        let parse = |(key, value): &(String, String)| Self::parse(key, value, shelf);
        records.iter().filter_map(parse).collect()
    }

    fn parse(key: &str, value: &str, shelf: &Shelf) -> Option<Self> {
        let set = shelf.set();
        let rest = key.strip_prefix(&label(set))?.strip_prefix('\t')?;
        let (name, code, original) = match value.split('\n').collect::<Vec<_>>()[..] {
            ["1", name, stored_as, code] => (name, code, shelf.get(stored_as).ok()),
            ["2" | VERSION, name, stored_as, code, began_from] => {
                let deck = deck_in(began_from, set);
                (
                    name,
                    code,
                    deck.map(|deck| StoredDeck::new(stored_as, deck)),
                )
            }
            _ => return None,
        };
        Some(Self {
            clean: None,
            original,
            began_as: rest.split('\t').next()?.into(),
            copy: Some(key.into()),
            ..Self::unsaved(name, deck_in(code, set)?)
        })
    }

    /// Takes over a draft that was left open, as it is by now.
    pub fn resume(self, shelf: &Shelf, saver: &mut Saver) -> Self {
        let latest = self.copy.as_ref().and_then(|key| {
            let value = saver.get(KIND, key).ok()??;
            Self::parse(key, &value, shelf)
        });
        latest.unwrap_or(self)
    }

    pub fn began_as(&self) -> &str {
        &self.began_as
    }

    /// Whether the two have the same crash copy.
    pub fn is_same(&self, other: &Self) -> bool {
        self.copy == other.copy
    }

    pub fn is_stored(&self) -> bool {
        self.original.is_some()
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
        if let Some(earlier) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.work, earlier));
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.work, later));
        }
    }

    /// Writes the copy that survives a crash, or removes it if there is nothing to lose.
    pub fn protect(&mut self, set: &CardSet, saver: &mut Saver) {
        if !self.is_changed() {
            if let Some(key) = self.copy.take() {
                saver.delete(KIND, &key);
            }
            return;
        }
        let (stored_as, began_from) = match &self.original {
            Some(original) => (original.name.as_str(), line_of(&original.deck, set)),
            None => ("", String::new()),
        };
        let code = line_of(&self.work.deck, set);
        let value = [VERSION, &self.work.name, stored_as, &code, &began_from].join("\n");
        let first_choice = || format!("{}\t{}", label(set), self.began_as);
        saver.put(KIND, self.copy.get_or_insert_with(first_choice), value);
    }

    /// Writes the crash copy again if it is gone, as when another window has discarded it.
    pub fn restore_copy(&mut self, set: &CardSet, saver: &mut Saver) {
        let Some(key) = self.copy.as_ref().filter(|_| !saver.is_pending()) else {
            return;
        };
        if saver.store().get(KIND, key) == Ok(None) && saver.get(KIND, key) == Ok(None) {
            self.protect(set, saver);
        }
    }

    /// If the change that was `refused` was to this draft's copy, leaves that record to the other
    /// window and writes one of its own. Returns whether the other window has a draft there.
    pub fn step_aside(&mut self, refused: &Change, set: &CardSet, saver: &mut Saver) -> bool {
        if refused.kind != KIND || self.copy.as_ref() != Some(&refused.name) {
            return false;
        }
        let records = saver.store().list(KIND).unwrap_or_default();
        let is_taken = |key: &String| records.iter().any(|(other, _)| other == key);
        let mut keys = (2..).map(|number| format!("{}\t{}\t{number}", label(set), self.began_as));
        self.copy = keys.find(|key| !is_taken(key) && *key != refused.name);
        if let Some(key) = &self.copy {
            // The saver may remember a draft that had this name, and is gone.
            if matches!(saver.store().get(KIND, key), Ok(None)) {
                let _ = saver.get(KIND, key);
            }
        }
        self.protect(set, saver);
        is_taken(&refused.name)
    }

    /// Gives up the changes, as far as leaving is concerned.
    pub fn abandon(&mut self) {
        self.clean = Some(self.work.clone());
    }

    /// Stores it, over nothing but the deck that it was opened from, as that was then.
    pub fn save(&mut self, shelf: &Shelf) -> Result<Saved, ShelfError> {
        let Work { name, deck } = &self.work;
        let written = match &self.original {
            Some(original) => shelf.update(original, name, deck),
            None => shelf.add(name, deck),
        };
        match written {
            Ok(()) => {}
            Err(ShelfError::Changed(_)) => {
                self.began_as = self.original.take().map(|old| old.name).unwrap_or_default();
                return self.save(shelf);
            }
            Err(ShelfError::Exists(_)) => match shelf.get(name) {
                Ok(other) if self.is_stored() || *name != self.began_as => {
                    return Ok(Saved::NameTaken(other));
                }
                Ok(other) if other.deck == *deck => {}
                _ => return self.save_beside(shelf),
            },
            Err(error) => return Err(error),
        }
        self.mark_saved();
        Ok(Saved::AsNamed)
    }

    /// Stores it under the first free name like its own.
    pub fn save_beside(&mut self, shelf: &Shelf) -> Result<Saved, ShelfError> {
        let free = shelf.free_name(&self.work.name)?;
        let deck = &self.work.deck;
        match self
            .original
            .as_ref()
            .map(|original| shelf.update(original, &free, deck))
        {
            None | Some(Err(ShelfError::Changed(_))) => shelf.add(&free, deck)?,
            Some(written) => written?,
        }
        let wanted = std::mem::replace(&mut self.work.name, free.clone());
        for step in self.undo.iter_mut().chain(&mut self.redo) {
            if step.name == wanted {
                step.name.clone_from(&free);
            }
        }
        self.mark_saved();
        Ok(Saved::Beside { wanted })
    }

    /// Stores it in the place of `other`, or beside that if either has changed meanwhile.
    pub fn save_over(&mut self, other: &StoredDeck, shelf: &Shelf) -> Result<Saved, ShelfError> {
        match shelf.replace(other, &self.work.deck, self.original.as_ref()) {
            Err(ShelfError::Changed(_)) => return self.save_beside(shelf),
            written => written?,
        }
        self.mark_saved();
        Ok(Saved::AsNamed)
    }

    fn mark_saved(&mut self) {
        self.original = Some(StoredDeck::new(&self.work.name, self.work.deck.clone()));
        self.clean = Some(self.work.clone());
    }
}
