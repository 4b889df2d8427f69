//! A deck list that is being imported: its lines, which can be mended, and what they come to.

use crate::{
    deck::{CardSet, Deck, Import, Suggestion},
    games::workshop::{unpaid::unpaid, widgets::Remark},
};

const MOST_REMARKS: usize = 100;
/// The most entries on one line that are looked at one by one.
const MOST_ENTRIES: usize = 200;

#[derive(Default)]
pub struct Listing {
    lines: Vec<String>,
    import: Import,
    /// The bad lines come first, in the order of `import.problems`.
    remarks: Vec<Remark>,
}

/// A line that was not understood.
pub struct BadLine<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Listing {
    pub fn new(text: &str, set: &CardSet) -> Self {
        let mut listing = Self {
            lines: text.lines().map(String::from).collect(),
            ..Self::default()
        };
        listing.read(set);
        listing
    }

    pub fn has_cards(&self) -> bool {
        self.import.deck.size() > 0
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The deck, once every line is understood.
    pub fn deck(&self) -> Option<&Deck> {
        (self.has_cards() && self.import.problems.is_empty()).then_some(&self.import.deck)
    }

    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// The bad line that a remark is about, or else the first.
    pub fn bad_line(&self, remark: usize) -> Option<BadLine<'_>> {
        let problems = &self.import.problems;
        let own = problems.get(remark).filter(|_| remark < MOST_REMARKS);
        let number = own.or(problems.first())?.line()?;
        Some(BadLine {
            number,
            text: self.lines.get(number - 1)?.trim(),
        })
    }

    pub fn suggestion(&self, number: usize) -> Option<&Suggestion> {
        self.import
            .suggestions
            .iter()
            .find(|mended| mended.line == number)
    }

    pub fn replace_line(&mut self, number: usize, text: String, set: &CardSet) {
        if let Some(line) = self.lines.get_mut(number - 1) {
            *line = text;
        }
        self.read(set);
    }

    /// Takes out of a bad line what was not understood. The other lines keep their numbers.
    pub fn leave_out(&mut self, number: usize, set: &CardSet) {
        self.keep_what_reads(number, set);
        self.read(set);
    }

    /// Does so for every bad line.
    pub fn drop_bad_lines(&mut self, set: &CardSet) {
        let problems = self.import.problems.iter();
        let numbers: Vec<usize> = problems.filter_map(|problem| problem.line()).collect();
        for number in numbers {
            self.keep_what_reads(number, set);
        }
        self.read(set);
    }

    /// Blanks a line, but for the good entries of one like `4 Cinder, 4 Zzz, 4 Drake`.
    fn keep_what_reads(&mut self, number: usize, set: &CardSet) {
        let Some(line) = self.lines.get_mut(number - 1) else {
            return;
        };
        let entries = line.split([',', ';']).map(str::trim);
        let entries: Vec<&str> = entries.take(MOST_ENTRIES).collect();
        let is_good = |entry: &&str| {
            entry.starts_with(|first: char| first.is_ascii_digit())
                && entry.contains(' ')
                && Import::read(entry, set).is_ok_and(|import| import.problems.is_empty())
        };
        let good: Vec<&str> = entries.iter().copied().filter(is_good).collect();
        let is_a_mix = good.len() < entries.len();
        *line = if is_a_mix {
            good.join(", ")
        } else {
            String::new()
        };
    }

    fn read(&mut self, set: &CardSet) {
        match Import::read(self.lines.join("\n"), set) {
            Ok(import) => {
                self.remarks = remarks_on(&import, set);
                self.import = import;
            }
            Err(error) => {
                self.remarks = vec![Remark::error(error.to_string())];
                self.import = Import::default();
            }
        }
    }
}

fn remarks_on(import: &Import, set: &CardSet) -> Vec<Remark> {
    let Import {
        deck,
        sideboard,
        problems,
        ..
    } = import;
    let bad_lines = problems.iter().take(MOST_REMARKS);
    let mut remarks: Vec<Remark> = bad_lines
        .map(|problem| Remark::error(problem.to_string()))
        .collect();
    if problems.is_empty() {
        remarks.push(Remark::hint(format!("Cards found: {}.", deck.size())));
        let faults = deck.faults(set).into_iter().map(|fault| fault.to_string());
        remarks.extend(
            faults
                .chain(unpaid(deck, set))
                .take(MOST_REMARKS)
                .map(Remark::warning),
        );
    } else {
        remarks.push(Remark::hint(format!(
            "Cards found: {}. Lines to mend or leave out: {}.",
            deck.size(),
            problems.len()
        )));
    }
    remarks.extend(import.notes.iter().cloned().map(Remark::warning));
    if sideboard.size() > 0 {
        remarks.push(Remark::hint(format!(
            "Sideboard cards kept out: {}.",
            sideboard.size()
        )));
    }
    remarks
}
