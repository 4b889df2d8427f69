//! Deck lists as plain text, in the many forms that people write them.

use super::{CardId, CardSet, CodeError, Deck, SkillId, normalize};
use crate::{LoadError, load, printable};
use std::fmt::Write;

/// Past this many bad lines, the search for the nearest name is not worth its time.
const SUGGESTIONS: usize = 20;
const LONGEST_LINE: usize = 500;

impl Deck {
    /// The deck as a list: `Energy:` and `Skill:` lines, then `COUNT Name` for each card. Where a
    /// name would not tell which card is meant, the ID follows it.
    pub fn to_list(&self, set: &CardSet) -> String {
        let mut list = String::new();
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
            line(if card_line(&plain, set) == Some((id, copies)) {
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
}

impl Import {
    /// The most text that is read, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a list in UTF-8, UTF-16 or Windows-1252.
    pub fn read(text: impl AsRef<[u8]>, set: &CardSet) -> Result<Self, LoadError> {
        load::check_length(text.as_ref(), Self::MAX_BYTES)?;
        let text = load::decode_text(text.as_ref())?;
        let (mut import, mut in_sideboard) = (Self::default(), false);
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if let Err(cause) = import.take_line(line, set, &mut in_sideboard) {
                import
                    .problems
                    .push(LoadError::invalid(cause).on_line(number));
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

    fn take_line(
        &mut self,
        line: &str,
        set: &CardSet,
        in_sideboard: &mut bool,
    ) -> Result<(), String> {
        let (label, value) = line
            .split_once(':')
            .map_or((String::new(), line), |(label, value)| {
                (label.trim().to_lowercase(), value.trim())
            });
        let marked = card_line(value, set).filter(|_| label == "sb");
        // Names come first: a card may be called `77 Rockets`, `Deck` or `# One`.
        if let Some((id, copies)) = card_line(line, set).or(marked) {
            let deck = if *in_sideboard || marked.is_some() {
                &mut self.sideboard
            } else {
                &mut self.deck
            };
            return deck.add(id, copies).map_err(|error| error.to_string());
        }
        let unknown = |what: &str, wanted: &str, names: &mut dyn Iterator<Item = &String>| {
            let wanted_plain = normalize(&load::excerpt(wanted));
            let distance = |name: &&String| {
                strsim::damerau_levenshtein(&normalize(&load::excerpt(name)), &wanted_plain)
            };
            let nearest = (self.problems.len() < SUGGESTIONS)
                .then(|| names.min_by_key(distance))
                .flatten();
            format!(
                "no {what} is named `{}`{}",
                load::excerpt(wanted),
                nearest.map_or(String::new(), |name| format!("; the nearest is `{name}`"))
            )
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
                return self.deck.add_skill(id).map_err(|error| error.to_string());
            }
            "name" | "deck" | "deck name" | "author" | "format" | "total" if !value.is_empty() => {
                return Ok(());
            }
            _ => {}
        }
        let is_comment = line.starts_with(['#', ';'])
            || line.starts_with("//")
            || !line.contains(char::is_alphanumeric);
        match heading(line, set) {
            Some(Heading::Sideboard) => *in_sideboard = true,
            Some(Heading::Main) => *in_sideboard = false,
            Some(Heading::Other) => {}
            None if is_comment => {}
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
                        error.to_string()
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

enum Heading {
    Main,
    Sideboard,
    Other,
}

fn heading(line: &str, set: &CardSet) -> Option<Heading> {
    let counted = line
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
        .filter(|(_, count)| count.trim_end_matches(" cards").parse::<u32>().is_ok());
    let title = normalize(
        counted
            .map_or(line, |(title, _)| title)
            .trim_matches(|c: char| !c.is_alphabetic()),
    );
    let is_kind = |kind: &String| [normalize(kind), normalize(kind) + "s"].contains(&title);
    let has_count = leading_count(line).is_some();
    match title.as_str() {
        _ if has_count => None,
        "sideboard" | "side" | "side deck" | "side board" | "maybeboard" | "sb" => {
            Some(Heading::Sideboard)
        }
        "deck" | "main" | "main deck" | "maindeck" | "mainboard" => Some(Heading::Main),
        "cards" | "skills" | "about" | "commander" | "decklist" | "deck list" => {
            Some(Heading::Other)
        }
        _ => ((counted.is_some() && set.find(&title).is_none())
            || line.ends_with(':')
            || set.kinds().iter().any(is_kind))
        .then_some(Heading::Other),
    }
}

/// The number in a closing `(#123)`.
fn numbered(text: &str) -> Option<u64> {
    text.strip_suffix(')')?.rsplit_once("(#")?.1.parse().ok()
}

const TIMES: [char; 3] = ['x', 'X', '×'];

/// `4 Name`, `4x Name` or `4,Name`. The X of `4 X Name` is left, since it may start the name.
fn leading_count(line: &str) -> Option<(u32, &str)> {
    let (count, rest) = line.split_once(|c: char| c.is_whitespace() || c == ',' || c == ';')?;
    let digits = count.trim_matches(TIMES);
    let count = (!digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(u32::MAX))?;
    Some((count, rest.trim()))
}

/// `Name x4`, `Name x 4`, or `Name` and `4` with a tab between.
fn trailing_count(line: &str) -> Option<(u32, &str)> {
    let rest = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let name = rest
        .trim_end()
        .strip_suffix(TIMES)
        .filter(|name| name.ends_with(char::is_whitespace))
        .or(rest.strip_suffix('\t'))?;
    Some((line[rest.len()..].parse().ok()?, name.trim()))
}

/// The card and count on a line. Every reading without dropping anything is tried before any with.
fn card_line(line: &str, set: &CardSet) -> Option<(CardId, u32)> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    let unbulleted = line
        .strip_prefix(['-', '*', '•'])
        .filter(|rest| rest.starts_with(' '))
        .map_or(line, str::trim);
    let leading = leading_count(unbulleted);
    let spaced_x = leading.and_then(|(count, rest)| {
        Some((
            count,
            rest.strip_prefix(TIMES)?
                .strip_prefix(char::is_whitespace)?
                .trim(),
        ))
    });
    let readings = [
        Some((1, line)),
        Some((1, unbulleted)),
        leading,
        spaced_x,
        trailing_count(unbulleted),
    ];
    let exact = |(count, name): (u32, &str)| Some((set.find(name)?.id, count));
    let by_id = || leading.and_then(|(count, name)| Some((CardId(numbered(name)?), count)));
    let decorated = |(count, name): (u32, &str)| {
        let bare = name
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
            .map_or(name, |(_, rest)| rest);
        let starts = |&(at, _): &(usize, char)| {
            bare[..at].ends_with(char::is_whitespace)
                && (bare[at..].starts_with(['(', '[', '*', '#', '<', '^'])
                    || bare[at..].starts_with("//"))
        };
        // With no count, `Ships (11)` is a heading, even in a set that has a card named Ships.
        let is_heading = |end: usize| {
            name == line && bare[end..].trim_matches(['(', ')']).parse::<u32>().is_ok()
        };
        let ends = std::iter::once(bare.len())
            .chain(bare.char_indices().rev().filter(starts).map(|(at, _)| at));
        ends.filter(|&end| !is_heading(end)).find_map(|end| {
            let name = bare[..end].trim().trim_matches('"');
            exact((count, name)).or_else(|| {
                trailing_count(name)
                    .filter(|_| leading.is_none())
                    .and_then(exact)
            })
        })
    };
    let mut all = readings.into_iter().flatten();
    all.clone()
        .find_map(exact)
        .or_else(by_id)
        .or_else(|| all.find_map(decorated))
}
