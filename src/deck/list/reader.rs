//! Reading a deck list from its first line to its last.

use super::{
    Import, Suggestion,
    columns::{Columns, Row},
    heading::{Heading, heading, is_set_aside, section_total, total},
    line::{Doubt, Entry, Lines, leading_count, numbered, several_entries, trailing_count},
    names::{are_printings, examples, nearest_of},
    sections::Sections,
};
use crate::{
    LoadError,
    deck::{CardSet, CodeError, Deck, SkillId, normalize},
    load::excerpt,
    printable,
};
use std::collections::HashSet;

/// Past this many bad lines or guesses, advice on another is not worth its time.
const MOST_ADVICE: usize = 20;
/// The most lines that one row of a CSV file may take.
const LONGEST_ROW: usize = 30;
const LONGEST_HEADING: usize = 60;

/// What becomes of a name that several different cards have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SharedNames {
    Refused,
    /// It means the first of them, with a note.
    Noted,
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
            return self.add(vec![entry], row.is_aside);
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
            return self.add(cards, !is_bare && is_set_aside(line));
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
                self.add(cards, true)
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
        self.number += more;
        (!is_headings).then_some(row)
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

    fn bad_row(&self, row: &Row) -> BadLine {
        match row.copies {
            None => BadLine::new(format!(
                "the count of `{}` is not a whole number",
                excerpt(&row.name)
            )),
            Some(_) => self.unknown("card", &row.name, || self.lines.names.nearest(&row.name)),
        }
    }

    fn add(&mut self, cards: Vec<Entry>, is_marked_aside: bool) -> Result<(), BadLine> {
        self.sections.cards(self.number);
        for entry in &cards {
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

    fn weigh_doubt(&mut self, entry: &Entry) -> Result<(), BadLine> {
        let (set, Entry { id, copies, .. }) = (self.set, *entry);
        let name_of = |id| {
            set.card(id).map_or("no card".into(), |card| {
                format!("`{}`", excerpt(&card.name))
            })
        };
        match entry.doubt {
            None => {}
            Some(Doubt::SharedName) => self.weigh_shared_name(entry)?,
            Some(Doubt::OtherCardsName(named)) => {
                let cause = format!(
                    "{} is {named}, and {id} is {}; keep the name or the ID",
                    name_of(named),
                    name_of(id)
                );
                return Err(BadLine::new(cause));
            }
            Some(Doubt::OtherCount(other)) => {
                return Err(BadLine::new(format!(
                    "{} has two counts, {copies} and {other}; keep one",
                    name_of(id)
                )));
            }
            Some(Doubt::UnknownName) => {
                self.note(format!(
                    "no card has that name, so {id} is taken, which is {}",
                    name_of(id)
                ));
            }
            Some(Doubt::StrayNumber(number)) => self.note(format!(
                "the count of {} is taken as {copies}; if it is {number}, begin the line with that",
                name_of(id)
            )),
        }
        Ok(())
    }

    /// A shared name is refused, unless the cards that have it play alike.
    fn weigh_shared_name(&mut self, entry: &Entry) -> Result<(), BadLine> {
        let Some(first) = self.set.card(entry.id) else {
            return Ok(());
        };
        let namesakes = self.lines.names.namesakes(first);
        let mut shared = format!("{} cards are named `{}`", namesakes.len(), first.name);
        if self.import.problems.len() + self.import.notes.len() < MOST_ADVICE {
            shared += &format!("; say which, as in {}", examples(&namesakes));
        }
        if self.shared == SharedNames::Refused && !are_printings(&namesakes) {
            return Err(BadLine::new(shared));
        }
        self.note(format!("the first is taken, where {shared}"));
        Ok(())
    }

    /// `Energy: Ember` is no card named Energy, with a subtitle.
    fn is_setting(&self, label: &str, value: &str) -> bool {
        let is_meant = |name: &String| normalize(name) == normalize(value);
        match label {
            "energy" | "base energy" => self.set.energies().iter().any(is_meant),
            "skill" => self.set.skills().iter().any(|skill| is_meant(&skill.name)),
            _ => false,
        }
    }

    /// `Energy: 9` heads the energy cards, unless an energy has that name.
    fn is_section_total(&self, value: &str) -> bool {
        value.parse::<u32>().is_ok() && !self.set.energies().iter().any(|energy| energy == value)
    }

    fn set_energy(&mut self, name: &str) -> Result<(), BadLine> {
        let energies = self.set.energies();
        let named = energies
            .iter()
            .position(|energy| normalize(energy) == normalize(name));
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

    /// A line that is no card: a heading, a comment or a mistake.
    fn take_other(&mut self, line: &str) -> Result<(), BadLine> {
        let is_comment = line.starts_with(['#', ';']) || line.starts_with("//");
        let cards_below = || {
            let cards = self
                .below()
                .map_while(|line| self.lines.cards(line))
                .flatten();
            cards.fold(0_u32, |sum, entry| sum.saturating_add(entry.copies))
        };
        if let Some(heading) = heading(line, &self.lines.names, cards_below) {
            if let Some(total) = section_total(line) {
                let below = cards_below();
                if ![0, total].contains(&below) {
                    self.note(format!("`{}` has {below} cards under it", excerpt(line)));
                }
            }
            self.begin_section(heading, is_comment);
            return Ok(());
        }
        // Arena names the deck under `About`, and Excel its separator on the first line.
        let is_preamble =
            self.import.deck.size() == 0 && (line.starts_with("Name ") || line.starts_with("sep="));
        if is_preamble || !line.contains(char::is_alphanumeric) {
            return Ok(());
        }
        if is_comment {
            if self.sections.is_headed_by_comments() {
                self.begin_section(Heading::Other, true);
            }
            return Ok(());
        }
        let looks_like_code = line.len() > 11
            && line
                .chars()
                .skip(1)
                .filter(char::is_ascii_uppercase)
                .count()
                > 2;
        match Deck::from_code(line, self.set) {
            Err(error) if looks_like_code && !matches!(error, CodeError::Character { .. }) => {
                Err(BadLine::new(error))
            }
            Err(_) if self.is_bare_heading(line) => {
                self.note(format!(
                    "`{}` is no card, so it is taken as a heading",
                    excerpt(line)
                ));
                self.begin_section(Heading::Other, false);
                Ok(())
            }
            _ => {
                let mut bad = self.unknown_card(line);
                if let Some(count) = section_total(line) {
                    bad.cause += &format!("; if {count} is a count, begin the line with it");
                }
                Err(bad)
            }
        }
    }

    fn begin_section(&mut self, heading: Heading, is_comment: bool) {
        if self.sections.heading(heading, is_comment) {
            self.note(format!(
                "`{}` ends the side section, so the cards under it are in the deck",
                excerpt(self.line())
            ));
        }
    }

    /// Whether `line` is a few words like no card's name, above counted cards.
    fn is_bare_heading(&self, line: &str) -> bool {
        let is_above_cards = |next: &str| {
            Columns::of(next).is_some() || (is_counted(next) && self.lines.cards(next).is_some())
        };
        // `Trainer: 12` is no card with its count, where the cards have theirs in front.
        let is_count_first = self.below().next().and_then(leading_count).is_some();
        let titled = trailing_count(line).filter(|_| is_count_first && line.contains([':', '-']));
        let line = titled.map_or(line, |(_, title)| title);
        !line.is_empty()
            && line.len() <= LONGEST_HEADING
            && !self.has_uncounted
            && !line.contains(|c: char| c.is_ascii_digit())
            && !self
                .lines
                .names
                .is_near(line, &line[..line.ceil_char_boundary(1)])
            && self
                .below()
                .take(3)
                .find(|next| is_counted(next) || Columns::of(next).is_some())
                .is_some_and(is_above_cards)
            && self
                .below()
                .next()
                .is_some_and(|next| is_counted(next) || self.lines.cards(next).is_none())
    }

    fn unknown_card(&self, text: &str) -> BadLine {
        if let Some(bad) = self.unknown_among_several(text) {
            return bad;
        }
        let counted = leading_count(text).or_else(|| trailing_count(text));
        let name = counted.map_or(text, |(_, name)| name);
        self.unknown("card", name, || self.lines.names.nearest(name))
    }

    /// The first unknown card in `4 Cinder, 4 Scorchr, 4 Drake`. Mending it leaves the others.
    fn unknown_among_several(&self, text: &str) -> Option<BadLine> {
        let entries = several_entries(text)?;
        let is_unknown = |entry: &&str| self.lines.cards(entry).is_none();
        let place = entries.iter().position(is_unknown)?;
        let (copies, name) = leading_count(entries[place])?;
        let mut bad = self.unknown("card", name, || self.lines.names.nearest(name));
        if let Some((nearest, line)) = &mut bad.mended {
            let entry = format!("{copies} {nearest}");
            let entries = [&entries[..place], &[&entry], &entries[place + 1..]].concat();
            *line = self.line().replace(text, &entries.join(", "));
        }
        Some(bad)
    }

    fn unknown(
        &self,
        what: &str,
        wanted: &str,
        nearest: impl FnOnce() -> Option<&'a String>,
    ) -> BadLine {
        let mut bad = BadLine::new(format!("no {what} is named `{}`", excerpt(wanted)));
        if let Some(name) = (self.import.problems.len() < MOST_ADVICE)
            .then(nearest)
            .flatten()
        {
            bad.cause += &format!("; the nearest is `{name}`");
            let around = self.line().rsplit_once(wanted);
            bad.mended =
                around.map(|(before, after)| (name.clone(), format!("{before}{name}{after}")));
        }
        bad
    }
}

fn is_counted(line: &str) -> bool {
    let line = line.trim_start_matches(['-', '*', '•', ' ']);
    leading_count(line)
        .or_else(|| trailing_count(line))
        .is_some()
}
