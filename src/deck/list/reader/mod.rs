//! Reading a deck list from its first line to its last.

mod mistakes;
mod others;

use super::{
    Import, Suggestion,
    columns::{Columns, Row},
    heading::{is_set_aside, total},
    line::{Entry, Lines, leading_count, numbered, trailing_count},
    names::nearest_of,
    sections::Sections,
};
use crate::{
    LoadError,
    deck::{CardSet, SkillId, normalize},
    load::excerpt,
    printable,
};
use mistakes::BadLine;
use std::collections::HashSet;

/// Past this many bad lines or guesses, advice on another is not worth its time.
const MOST_ADVICE: usize = 20;
/// The most lines that one row of a CSV file may take.
const LONGEST_ROW: usize = 30;

/// What becomes of a name that several different cards have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SharedNames {
    Refused,
    /// It means the first of them, with a note.
    Noted,
}

pub(super) struct Reader<'a> {
    set: &'a CardSet,
    lines: Lines<'a>,
    shared: SharedNames,
    all: Vec<&'a str>,
    /// The line being read, from 1.
    number: usize,
    columns: Option<Columns>,
    /// The boards that have had their note.
    strange_boards: HashSet<String>,
    sections: Sections,
    /// Whether a card has come with no count, after which an unknown word may be one too.
    has_uncounted: bool,
    /// Each total that the list gives, with its line.
    totals: Vec<(usize, u32)>,
    import: Import,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, set: &'a CardSet, shared: SharedNames) -> Self {
        Self {
            set,
            lines: Lines::new(set),
            shared,
            all: text.lines().collect(),
            number: 0,
            columns: None,
            strange_boards: HashSet::new(),
            sections: Sections::default(),
            has_uncounted: false,
            totals: Vec::new(),
            import: Import::default(),
        }
    }

    pub fn read(mut self) -> Import {
        while self.number < self.all.len() {
            self.number += 1;
            let line = self.number;
            if let Err(BadLine { cause, mended }) = self.take_line() {
                self.import
                    .problems
                    .push(LoadError::invalid(cause).on_line(line));
                self.import
                    .suggestions
                    .extend(mended.map(|(name, text)| Suggestion { line, name, text }));
            }
        }
        if let Some(line) = self
            .sections
            .unheaded_sideboard()
            .filter(|_| self.import.sideboard.size() == 0)
        {
            self.import.notes.push(format!(
                "line {line}: the last block is counted in the deck, but may be a sideboard; if it is, put a line `Sideboard` above it"
            ));
        }
        self.check_total();
        self.import
    }

    /// A list with several totals has one for each section.
    fn check_total(&mut self) {
        let (size, aside) = (self.import.deck.size(), self.import.sideboard.size());
        if let [(line, total)] = self.totals[..]
            && ![size, aside, size + aside].contains(&total)
            && self.import.problems.is_empty()
        {
            self.number = line;
            self.note(format!("the list says {total} cards, and {size} were read"));
        }
    }

    fn line(&self) -> &'a str {
        self.all[self.number - 1].trim()
    }

    /// The lines to come that are not blank.
    fn below(&self) -> impl Iterator<Item = &'a str> {
        self.all[self.number..]
            .iter()
            .map(|line| line.trim())
            .filter(|line| !line.is_empty())
    }

    fn note(&mut self, words: String) {
        let notes = &mut self.import.notes;
        let words = match notes.len() {
            ..MOST_ADVICE => words,
            MOST_ADVICE => "there are more such guesses from here on".into(),
            _ => return,
        };
        notes.push(printable(&format!("line {}: {words}", self.number)));
    }

    fn take_line(&mut self) -> Result<(), BadLine> {
        let line = self.line();
        if line.is_empty() {
            self.sections.blank();
            return Ok(());
        }
        let row = self.row();
        if let Some((row, entry)) = row
            .as_ref()
            .and_then(|row| Some((row, self.entry_of(row)?)))
        {
            let is_new = |board: &&String| self.strange_boards.insert(board.to_string());
            if let Some(board) = row.strange_board.as_ref().filter(is_new) {
                self.note(format!(
                    "the cards under `{}` are counted in the deck",
                    excerpt(board)
                ));
            }
            return self.add(&[entry], row.is_aside);
        }
        let (label, value) = line.split_once(':').unwrap_or(("", line));
        let (label, value) = (label.trim().to_lowercase(), value.trim());
        let is_bare = self.lines.bare(line).is_some();
        if let Some(columns) =
            Columns::of(line).filter(|_| !is_bare && leading_count(line).is_none())
        {
            if !columns.has_counts() {
                self.note("no column is headed `count`, so each row is one copy".into());
            }
            self.columns = Some(columns);
            return Ok(());
        }
        // Names come first: a card may be called `77 Rockets`, `Deck` or `# One`.
        let is_plain = row.is_none() && !self.is_setting(&label, value);
        if let Some(cards) = self.lines.cards(line).filter(|_| is_plain || is_bare) {
            self.has_uncounted |= !is_counted(line);
            // Of several cards on a line, a mark at its end is the last one's.
            let (others, last) = cards.split_at(cards.len().saturating_sub(1));
            self.add(others, false)?;
            return self.add(last, !is_bare && is_set_aside(line));
        }
        if let Some(total) = total(line).filter(|_| row.is_none()) {
            self.totals.push((self.number, total));
            return Ok(());
        }
        match label.as_str() {
            "sb" if !value.is_empty() => {
                let cards = self
                    .lines
                    .cards(value)
                    .ok_or_else(|| self.unknown_card(value))?;
                self.add(&cards, true)
            }
            "energy" if self.is_section_total(value) => self.take_other(line),
            "energy" | "base energy" if !value.is_empty() => self.set_energy(value),
            "skill" if !value.is_empty() => self.add_skill(value),
            "name" | "deck" | "deck name" | "author" | "format" | "total" if !value.is_empty() => {
                Ok(())
            }
            _ => match row {
                Some(row) => Err(self.bad_row(&row)),
                None => self.take_other(line),
            },
        }
    }

    /// The row that starts here, under a line of headings. A quoted cell may run over several lines.
    fn row(&mut self) -> Option<Row> {
        let columns = self.columns.as_ref()?;
        let rest = &self.all[self.number - 1..];
        let mut quotes = 0;
        let closes = |line: &&str| {
            quotes += line.matches('"').count();
            quotes.is_multiple_of(2)
        };
        let opens_cell = [",\"", ";\"", "\t\""]
            .iter()
            .any(|start| rest[0].contains(start));
        let more = rest
            .iter()
            .take(LONGEST_ROW)
            .position(closes)
            .filter(|_| opens_cell)
            .unwrap_or(0);
        let row = columns.row(&rest[..=more].join("\n"))?;
        let is_headings = row.copies.is_none() && Columns::of(rest[0]).is_some();
        let is_rule = row.copies.is_none() && row.name.trim_matches(['-', ':']).is_empty();
        self.number += more;
        (!is_headings && !is_rule).then_some(row)
    }

    fn entry_of(&self, row: &Row) -> Option<Entry> {
        let copies = row.copies?;
        if let Some(card) = self.lines.names.find(&row.name) {
            return Some(self.lines.entry(card, copies, &row.rest));
        }
        match self.lines.cards(&format!("1x {}", row.name))?[..] {
            [entry] => Some(Entry { copies, ..entry }),
            _ => None,
        }
    }

    fn add(&mut self, cards: &[Entry], is_marked_aside: bool) -> Result<(), BadLine> {
        self.sections.cards(self.number);
        for entry in cards {
            self.weigh_doubt(entry)?;
        }
        let deck = if is_marked_aside || self.sections.is_aside() {
            &mut self.import.sideboard
        } else {
            &mut self.import.deck
        };
        let added = cards
            .iter()
            .try_for_each(|entry| deck.add(entry.id, entry.copies));
        added.map_err(BadLine::new)
    }

    /// `Energy: Ember` is no card named Energy, with a subtitle.
    fn is_setting(&self, label: &str, value: &str) -> bool {
        let is_meant = |name: &String| normalize(name) == normalize(value);
        match label {
            "energy" | "base energy" => self.set.find_energy(value).is_some(),
            "skill" => self.set.skills().iter().any(|skill| is_meant(&skill.name)),
            _ => false,
        }
    }

    /// `Energy: 9` heads the energy cards, unless an energy has that name.
    fn is_section_total(&self, value: &str) -> bool {
        value.parse::<u32>().is_ok() && self.set.find_energy(value).is_none()
    }

    fn set_energy(&mut self, name: &str) -> Result<(), BadLine> {
        let energies = self.set.energies();
        let named = self.set.find_energy(name);
        let place = named.or(numbered(name).and_then(|place| place.try_into().ok()));
        let unknown = || self.unknown("energy", name, || nearest_of(name, energies.iter()));
        let place = place.ok_or_else(unknown)?;
        self.import.deck.set_energy(Some(place));
        Ok(())
    }

    fn add_skill(&mut self, name: &str) -> Result<(), BadLine> {
        let skills = self.set.skills();
        let named = skills
            .iter()
            .find(|skill| normalize(&skill.name) == normalize(name));
        let id = named.map(|skill| skill.id).or(numbered(name).map(SkillId));
        let nearest = || nearest_of(name, skills.iter().map(|skill| &skill.name));
        let id = id.ok_or_else(|| self.unknown("skill", name, nearest))?;
        self.import.deck.add_skill(id).map_err(BadLine::new)
    }
}

fn is_counted(line: &str) -> bool {
    let line = line.trim_start_matches(['-', '*', '•', ' ']);
    leading_count(line)
        .or_else(|| trailing_count(line))
        .is_some()
}
