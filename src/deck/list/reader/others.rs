//! The lines that are no cards: headings, comments, and those that only look like them.

use super::{Reader, is_counted, mistakes::BadLine};
use crate::{
    deck::{
        CodeError, Deck,
        list::{
            columns::Columns,
            heading::{Heading, has_unknown_title, heading, is_also_a_card, section_total},
            line::{Entry, leading_count, trailing_count},
        },
    },
    load::excerpt,
};

const LONGEST_HEADING: usize = 60;

impl Reader<'_> {
    /// A line that is no card: a heading, a comment or a mistake.
    pub(super) fn take_other(&mut self, line: &str) -> Result<(), BadLine> {
        let is_comment = is_comment(line);

        if let Some(heading) = heading(line, &self.lines.names, || copies_in(&self.cards_below())) {
            if let Some(total) = section_total(line) {
                self.check_section(total);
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
                if let Some(count) = section_total(line).filter(|_| line.ends_with([')', ']'])) {
                    bad.cause += &format!("; if {count} is a count, begin the line with it");
                }
                Err(bad)
            }
        }
    }

    /// The cards between this line and the next heading.
    fn cards_below(&self) -> Vec<Entry> {
        let comments_head = is_comment(self.line());
        let is_passed_over = |line: &&str| {
            !line.contains(char::is_alphanumeric) || (is_comment(line) && !comments_head)
        };
        let lines = self.below().filter(|line| !is_passed_over(line));
        lines
            .map_while(|line| self.lines.cards(line))
            .flatten()
            .collect()
    }

    /// Notes a heading that may be a card, or whose `total` is not that of the cards below it.
    fn check_section(&mut self, total: u32) {
        let (line, names) = (self.line(), &self.lines.names);
        let (shown, entries) = (excerpt(line), self.cards_below());
        let below = copies_in(&entries);
        let may_be_misspelt_card =
            line.ends_with(')') && !is_comment(line) && has_unknown_title(line, names);
        // Some programs count a section's lines, and one heading may stand over others.
        let counts_lines = total as usize == entries.len();
        let is_over_others = below == 0 && (is_comment(line) || self.below().next().is_some());
        if !is_comment(line) && is_also_a_card(line, names) {
            self.note(format!(
                "`{shown}` is taken as a heading; if it is the card, begin the line with its count"
            ));
        } else if total != below && (may_be_misspelt_card || !(counts_lines || is_over_others)) {
            self.note(format!("`{shown}` has {below} cards under it"));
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
}

fn copies_in(entries: &[Entry]) -> u32 {
    let copies = entries.iter().map(|entry| entry.copies);
    copies.fold(0, u32::saturating_add)
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';']) || line.starts_with("//")
}
