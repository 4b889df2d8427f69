//! Deck lists as plain text, in the many forms that people write them.

mod heading;
mod line;

use super::{CardSet, CodeError, Deck, SkillId, normalize};
use crate::{LoadError, load, printable};
use heading::{Heading, heading, is_set_aside};
use line::{Lines, leading_count, numbered, trailing_count};
use std::fmt::Write;

/// Past this many bad lines, the search for the nearest name is not worth its time.
const SUGGESTIONS: usize = 20;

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
            line(if lines.cards(&plain) == Some(vec![(id, copies)]) {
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

/// Why a line was not understood.
struct BadLine {
    cause: String,
    /// The nearest name, and the line with that in it.
    mended: Option<(String, String)>,
}

impl BadLine {
    fn new(cause: impl ToString) -> Self {
        Self {
            cause: cause.to_string(),
            mended: None,
        }
    }
}

impl Import {
    /// The most text that is read, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// The text of a list's file, as [`read`](Self::read) numbers its lines.
    pub fn decode(bytes: &[u8]) -> Result<String, LoadError> {
        load::check_length(bytes, Self::MAX_BYTES)?;
        load::decode_text(bytes)
    }

    /// Reads a list in UTF-8, UTF-16 or Windows-1252.
    pub fn read(text: impl AsRef<[u8]>, set: &CardSet) -> Result<Self, LoadError> {
        let text = Self::decode(text.as_ref())?;
        let (mut import, mut in_sideboard) = (Self::default(), false);
        let (all, lines): (Vec<&str>, _) = (text.lines().map(str::trim).collect(), Lines::new(set));
        for number in 1..=all.len() {
            if let Err(bad) = import.take_line(&all[number - 1..], &lines, &mut in_sideboard) {
                import
                    .problems
                    .push(LoadError::invalid(bad.cause).on_line(number));
                if let Some((name, text)) = bad.mended {
                    import.suggestions.push(Suggestion {
                        line: number,
                        name,
                        text,
                    });
                }
            }
        }
        if import.deck.size() == 0 || !import.problems.is_empty() {
            let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
            // One word in a few thousand has a sound checksum by chance, but not cards of the set too.
            let is_meant = |word: &str, deck: &Deck| {
                word == text.trim() || deck.cards().any(|(id, _)| set.card(id).is_some())
            };
            let code = words.filter(|word| word.len() >= 4).find_map(|word| {
                Deck::from_code(word, set)
                    .ok()
                    .filter(|deck| is_meant(word, deck))
            });
            match code {
                Some(deck)
                    if import.deck.size() == 0
                        || import
                            .deck
                            .cards()
                            .all(|(id, copies)| deck.copies(id) >= copies) =>
                {
                    return Ok(Self {
                        deck,
                        ..Self::default()
                    });
                }
                _ => {}
            }
        }
        if import == Self::default() {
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

    /// Reads the first line of `rest`.
    fn take_line(
        &mut self,
        rest: &[&str],
        lines: &Lines<'_>,
        in_sideboard: &mut bool,
    ) -> Result<(), BadLine> {
        let (line, set) = (rest[0], lines.set);
        let (label, value) = line
            .split_once(':')
            .map_or((String::new(), line), |(label, value)| {
                (label.trim().to_lowercase(), value.trim())
            });
        let marked = (label == "sb").then(|| lines.cards(value)).flatten();
        let aside = *in_sideboard || marked.is_some() || is_set_aside(line);
        // Names come first: a card may be called `77 Rockets`, `Deck` or `# One`.
        if let Some(cards) = lines.cards(line).or(marked) {
            let deck = if aside {
                &mut self.sideboard
            } else {
                &mut self.deck
            };
            let added = cards
                .into_iter()
                .try_for_each(|(id, copies)| deck.add(id, copies));
            return added.map_err(BadLine::new);
        }
        let unknown = |what: &str, wanted: &str, names: &mut dyn Iterator<Item = &String>| {
            let wanted_plain = normalize(&load::excerpt(wanted));
            let distance = |name: &&String| {
                strsim::damerau_levenshtein(&normalize(&load::excerpt(name)), &wanted_plain)
            };
            let nearest = (self.problems.len() < SUGGESTIONS)
                .then(|| names.min_by_key(distance))
                .flatten();
            let cause = format!(
                "no {what} is named `{}`{}",
                load::excerpt(wanted),
                nearest.map_or(String::new(), |name| format!("; the nearest is `{name}`"))
            );
            let mended = nearest
                .zip(line.rsplit_once(wanted))
                .map(|(name, (before, after))| (name.clone(), format!("{before}{name}{after}")));
            BadLine { cause, mended }
        };
        let same = |name: &String| normalize(name) == normalize(value);
        match label.as_str() {
            "energy" | "base energy" if !value.is_empty() => {
                let place = set
                    .energies()
                    .iter()
                    .position(same)
                    .or(numbered(value).and_then(|place| place.try_into().ok()));
                let place =
                    place.ok_or_else(|| unknown("energy", value, &mut set.energies().iter()))?;
                self.deck.set_energy(Some(place));
                return Ok(());
            }
            "skill" if !value.is_empty() => {
                let id = set
                    .skills()
                    .iter()
                    .find(|skill| same(&skill.name))
                    .map(|skill| skill.id)
                    .or(numbered(value).map(SkillId));
                let id = id.ok_or_else(|| {
                    unknown(
                        "skill",
                        value,
                        &mut set.skills().iter().map(|skill| &skill.name),
                    )
                })?;
                return self.deck.add_skill(id).map_err(BadLine::new);
            }
            "name" | "deck" | "deck name" | "author" | "format" | "total" if !value.is_empty() => {
                return Ok(());
            }
            _ => {}
        }
        let is_comment = line.starts_with(['#', ';'])
            || line.starts_with("//")
            || !line.contains(char::is_alphanumeric);
        let below = || {
            let cards = rest[1..]
                .iter()
                .filter(|line| !line.is_empty())
                .map_while(|line| lines.cards(line));
            cards
                .flatten()
                .fold(0_u32, |sum, (_, copies)| sum.saturating_add(copies))
        };
        match heading(line, lines, below) {
            Some(Heading::Sideboard) => *in_sideboard = true,
            Some(Heading::Main) => *in_sideboard = false,
            Some(Heading::Other) => {}
            // Arena names the deck under `About`.
            None if is_comment || (line.starts_with("Name ") && *self == Self::default()) => {}
            None => {
                let looks_like_code = line.len() > 11
                    && line
                        .chars()
                        .skip(1)
                        .filter(char::is_ascii_uppercase)
                        .count()
                        > 2;
                return Err(match Deck::from_code(line, set) {
                    Err(error)
                        if looks_like_code && !matches!(error, CodeError::Character { .. }) =>
                    {
                        BadLine::new(error)
                    }
                    _ => {
                        let rest = if label == "sb" { value } else { line };
                        let name = leading_count(rest)
                            .or_else(|| trailing_count(rest))
                            .map_or(rest, |(_, name)| name);
                        unknown("card", name, &mut set.cards().iter().map(|card| &card.name))
                    }
                });
            }
        }
        Ok(())
    }
}
