//! Deck lists as plain text, in the many forms that people write them.

mod columns;
mod decoration;
mod heading;
mod line;
mod names;
mod reader;
mod sections;

use super::{CardSet, Deck};
use crate::{LoadError, load, printable};
use line::Lines;
use reader::{Reader, SharedNames};
use std::fmt::Write;

impl Deck {
    /// The deck as a list: `Energy:` and `Skill:` lines, then `COUNT Name` for each card. Where a
    /// name would not tell which card is meant, the ID follows it.
    pub fn to_list(&self, set: &CardSet) -> String {
        let (mut list, lines) = (String::new(), Lines::new(set));
        let mut line = |text: String| writeln!(list, "{}", printable(&text)).unwrap_or(());
        if let Some(place) = self.energy() {
            line(format!(
                "Energy: {}",
                set.energies()
                    .get(place)
                    .cloned()
                    .unwrap_or_else(|| format!("Missing energy (#{place})"))
            ));
        }
        for id in self.skills() {
            line(format!(
                "Skill: {}",
                set.skill(id)
                    .map_or(format!("Missing skill (#{})", id.0), |skill| skill
                        .name
                        .clone())
            ));
        }
        for (id, copies) in self.cards() {
            let name = set
                .card(id)
                .map_or("Missing card".into(), |card| printable(&card.name));
            let plain = format!("{copies} {name}");
            line(if lines.says_just(&plain, id, copies) {
                plain
            } else {
                format!("{plain} ({id})")
            });
        }
        list
    }
}

/// What came of reading a deck list, or text with a deckstring somewhere in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// The main deck, as far as it was understood.
    pub deck: Deck,
    /// The cards that were marked as a sideboard, and kept out.
    pub sideboard: Deck,
    /// Each line that was not understood, with its number and the nearest name.
    pub problems: Vec<LoadError>,
    /// How to mend those of the first twenty problems that have a nearest name.
    pub suggestions: Vec<Suggestion>,
    /// Each guess that could have changed the deck, in words and with its line. Show them.
    pub notes: Vec<String>,
}

/// A line of a deck list, mended with the nearest name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The line's number, from 1.
    pub line: usize,
    /// The nearest name.
    pub name: String,
    /// The whole line, with that name in it.
    pub text: String,
}

impl Import {
    /// The most text that is read, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// The text of a list's file, as [`read`](Self::read) numbers its lines.
    pub fn decode(bytes: &[u8]) -> Result<String, LoadError> {
        load::check_length(bytes, Self::MAX_BYTES)?;
        load::decode_text(bytes)
    }

    /// Reads a list, in any usual encoding.
    pub fn read(text: impl AsRef<[u8]>, set: &CardSet) -> Result<Self, LoadError> {
        Self::read_text(&Self::decode(text.as_ref())?, set, SharedNames::Refused)
    }

    /// Reads the list of a set's own deck, in which a shared name means the first card to have it.
    pub(super) fn read_starter(list: &str, set: &CardSet) -> Result<Self, LoadError> {
        Self::read_text(&Self::decode(list.as_bytes())?, set, SharedNames::Noted)
    }

    fn read_text(text: &str, set: &CardSet, shared: SharedNames) -> Result<Self, LoadError> {
        // A list that is copied from a web page may have spaces that do not break.
        let import = Reader::new(&text.replace('\u{a0}', " "), set, shared).read();
        if import.deck.size() > 0 && import.problems.is_empty() {
            return Ok(import);
        }
        let covers = |coded: &Deck| {
            import
                .deck
                .cards()
                .all(|(id, copies)| coded.copies(id) >= copies)
        };
        if let Some(deck) = deck_of_code_in(text, set).filter(covers) {
            return Ok(Self {
                deck,
                ..Self::default()
            });
        }
        if !import.problems.is_empty() {
            return Ok(import);
        }
        if import.sideboard.size() > 0 {
            return Err(LoadError::invalid(
                "every card in it is in a sideboard; put a line `Deck` above the main deck",
            ));
        }
        if import.deck == Deck::default() {
            return Err(LoadError::invalid(
                "there are no cards and no deckstring in it",
            ));
        }
        Ok(import)
    }

    /// The deck, or the first problem.
    pub fn into_deck(self) -> Result<Deck, LoadError> {
        self.problems.into_iter().next().map_or(Ok(self.deck), Err)
    }
}

/// The deck of the first deckstring in `text`.
fn deck_of_code_in(text: &str, set: &CardSet) -> Option<Deck> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    // One word in a few thousand has a sound checksum by chance, but not cards of the set too.
    let is_meant = |word: &str, deck: &Deck| {
        word == text.trim() || deck.cards().any(|(id, _)| set.card(id).is_some())
    };
    words.filter(|word| word.len() >= 4).find_map(|word| {
        Deck::from_code(word, set)
            .ok()
            .filter(|deck| is_meant(word, deck))
    })
}
