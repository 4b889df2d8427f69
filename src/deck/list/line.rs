//! One line of a deck list, as a card and a count.

use super::{
    decoration::{Decoration, starts_column, starts_mark, without_prefixes},
    heading::section_total,
    names::{Names, tell_apart},
};
use crate::{
    deck::{CardDef, CardId, CardSet, normalize},
    printable,
};

/// Room for the longest name in the widest characters.
const LONGEST_LINE: usize = 1000;

/// Copies of one card.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub id: CardId,
    pub copies: u32,
    pub doubt: Option<Doubt>,
}

/// Why a line may not mean what it is read as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    /// Other cards have its name too, and the line does not say which it means.
    SharedName,
    /// It has the name of this other card, beside the ID.
    OtherCardsName(CardId),
    /// The card of its ID has another name, and no card has this one.
    UnknownName,
    /// It has this number, which was dropped.
    StrayNumber(u32),
    /// It has this count too.
    OtherCount(u32),
    /// It names this card too, which was dropped.
    OtherCard(CardId),
}

impl Entry {
    fn new(id: CardId, copies: u32) -> Self {
        Self {
            id,
            copies,
            doubt: None,
        }
    }
}

/// Reads lines against one set.
pub(super) struct Lines<'a> {
    pub names: Names<'a>,
}

impl<'a> Lines<'a> {
    pub fn new(set: &'a CardSet) -> Self {
        Self {
            names: Names::new(set),
        }
    }

    /// Whether `line` means these copies of this card, beyond doubt.
    pub fn says_just(&self, line: &str, id: CardId, copies: u32) -> bool {
        self.bare(line) == Some(Entry::new(id, copies))
    }

    /// The cards on a line: one, or several with their counts, and commas or bars between.
    pub fn cards(&self, line: &str) -> Option<Vec<Entry>> {
        if let Some(entry) = self.bare(line) {
            return Some(vec![entry]);
        }
        let uncommented = [" #", " //"]
            .iter()
            .fold(line, |line, mark| line.split(mark).next().unwrap_or(line));
        let counted = |part: &str| leading_count(part).and_then(|_| self.card(part));
        let parts = |marks: &'static [char]| uncommented.split(marks).map(str::trim);
        let has_more = |marks| parts(marks).skip(1).any(|part| counted(part).is_some());
        for marks in [&[',', ';'][..], &['|', '\t']] {
            if has_more(marks) {
                let parts = parts(marks).filter(|part| !part.is_empty());
                return parts.map(counted).collect();
            }
        }
        // The second card of `2 Wasp [2 Hulk]` is no decoration, and may or may not be in the deck.
        if leading_count(line).is_some() && has_more(&['(', ')', '[', ']']) {
            return None;
        }
        self.card(line).map(|entry| vec![entry])
    }

    /// The card on a line that holds only a count, a name and perhaps that card's ID.
    pub fn bare(&self, line: &str) -> Option<Entry> {
        let with_id = || {
            let (copies, rest) = leading_count(line)?;
            let card = self.names.set.card(CardId(numbered(rest)?))?;
            let (name, _) = rest.rsplit_once("(#")?;
            (normalize(name) == normalize(&printable(&card.name)))
                .then_some(Entry::new(card.id, copies))
        };
        let named = |(copies, name)| Some(self.entry(self.names.find(name)?, copies, ""));
        with_id().or_else(|| readings(line).find_map(named))
    }

    /// Every reading without dropping anything is tried before any with.
    fn card(&self, line: &str) -> Option<Entry> {
        let leading = leading_count(unbulleted(line));
        let by_id = || leading.and_then(|(copies, text)| self.by_id(copies, text));
        let decorated = |(copies, text)| self.decorated(line, copies, text);
        self.bare(line)
            .or_else(by_id)
            // The count of `Name (SET) x3` is no part of the decoration.
            .or_else(|| decorated(trailing_count(line).filter(|_| leading.is_none())?))
            .or_else(|| readings(line).find_map(decorated))
            .or_else(|| self.namesake(line))
    }

    /// Copies of the card whose ID ends `text`, where the name before that is not the card's own.
    fn by_id(&self, copies: u32, text: &str) -> Option<Entry> {
        let (id, (name, _)) = (CardId(numbered(text)?), text.rsplit_once("(#")?);
        let subtitled = self.names.find_subtitled(name);
        let is_its_name = |card: &CardDef| {
            let is_namesake = self.names.namesakes(card).iter().any(|twin| twin.id == id);
            card.id == id || (is_namesake && subtitled.is_none())
        };
        let doubt = match self.names.find(name).or(subtitled) {
            Some(card) if is_its_name(card) => None,
            Some(card) => Some(Doubt::OtherCardsName(card.id)),
            None if name.trim().is_empty() => None,
            None => self.names.set.card(id).map(|_| Doubt::UnknownName),
        };
        Some(Entry { id, copies, doubt })
    }

    /// Copies of `card`, or of the namesake that `text` points to.
    pub fn entry(&self, card: &CardDef, copies: u32, text: &str) -> Entry {
        let namesakes = self.names.namesakes(card);
        let meant = tell_apart(&namesakes, text);
        Entry {
            id: meant.unwrap_or(card.id),
            copies,
            doubt: (meant.is_none() && !namesakes.is_empty()).then_some(Doubt::SharedName),
        }
    }

    /// A name with something round it, such as a set code, a tag or further columns. `text` is the
    /// part of `line` without its count.
    fn decorated(&self, line: &str, copies: u32, text: &str) -> Option<Entry> {
        let bare = without_prefixes(text);
        let has_count = leading_count(unbulleted(line)).is_some();
        // With no count, `Ships (11)` is a heading, even in a set that has a card named Ships.
        let is_heading = |end: usize| {
            text == line
                && bare[end..]
                    .trim_matches(['(', ')', '[', ']'])
                    .parse::<u32>()
                    .is_ok()
        };
        // Without a count in front, a further column may be the count.
        let is_column = |end: usize| {
            has_count && starts_column(&bare[end..]) && !self.names.is_near(bare, &bare[..end])
        };
        // `Level 3` is a slip for `Level 2`, and not a `Level` with its number in the set.
        let is_number = |end: usize| {
            let number = bare[end..].strip_prefix(' ').map(str::parse::<u16>);
            has_count && matches!(number, Some(Ok(_))) && !self.names.has_numbered(&bare[..end])
        };
        let is_end = |&end: &usize| {
            let is_marked = bare[..end].ends_with(char::is_whitespace) && starts_mark(&bare[end..]);
            (is_marked && !is_heading(end) && !self.is_slip(bare, end))
                || is_column(end)
                || is_number(end)
        };
        let ends = bare.char_indices().rev().map(|(at, _)| at).filter(is_end);
        std::iter::once(bare.len()).chain(ends).find_map(|end| {
            let name = bare[..end].trim().trim_matches('"');
            let decoration = Decoration {
                before: &text[..text.len() - bare.len()],
                after: &bare[end..],
            };
            let count = (text.len() < unbulleted(line).len()).then_some(copies);
            self.named(name, count, decoration).or_else(|| {
                let (copies, name) = trailing_count(name).filter(|_| !has_count)?;
                self.named(name, Some(copies), decoration)
            })
        })
    }

    /// The card with this name, or this name and subtitle. Its decoration may hold the count, or tell it from a namesake.
    fn named(&self, name: &str, count: Option<u32>, decoration: Decoration<'_>) -> Option<Entry> {
        let counts = decoration.counts(count.is_some());
        let count = count.or(counts.first().copied());
        let copies = count.unwrap_or(1);
        let entry = match self.names.find(name) {
            Some(card) => {
                let mut marks = decoration.words();
                marks.retain(|word| !word.parse().is_ok_and(|number| counts.contains(&number)));
                self.entry(card, copies, &format!("{} {}", card.name, marks.join(" ")))
            }
            None => Entry::new(self.names.find_subtitled(name)?.id, copies),
        };
        let other = counts.into_iter().find(|&other| other != copies);
        let stray = decoration
            .stray_number(count.is_some())
            .map(Doubt::StrayNumber);
        let second = || {
            self.second_card(decoration.after)
                .filter(|&id| id != entry.id)
        };
        let doubt = other.map(Doubt::OtherCount).or(entry.doubt);
        let doubt = doubt.or_else(|| second().map(Doubt::OtherCard)).or(stray);
        Some(Entry { doubt, ..entry })
    }

    /// A card that a plus, an ampersand or slashes join to the first, as in `2 Wasp + 3 Hulk`.
    fn second_card(&self, decoration: &str) -> Option<CardId> {
        let uncommented = decoration.split('#').next()?;
        let mut parts = uncommented.split(['+', '&', '/']).skip(1).map(str::trim);
        parts.find_map(|part| Some(self.bare(part)?.id))
    }

    /// `Nova (Mk III)` is a slip for `Nova (Mk II)`, and not a decorated `Nova`.
    fn is_slip(&self, text: &str, end: usize) -> bool {
        let Some((inside, _)) = text[end..]
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
        else {
            return false;
        };
        let is_set_code = inside.bytes().all(|b| b.is_ascii_alphanumeric()) && inside.len() >= 3;
        let is_shared = self
            .names
            .find(&text[..end])
            .is_some_and(|card| !self.names.namesakes(card).is_empty());
        !is_set_code
            && !is_shared
            && self
                .names
                .is_near(&text[..end + inside.len() + 2], &text[..end])
    }

    /// A shared name with a word before or after it that tells which card it is: `Jab - red`.
    fn namesake(&self, line: &str) -> Option<Entry> {
        let (copies, text) = readings(line).last()?;
        let gaps = text
            .match_indices([' ', ',', ':'])
            .map(|(at, _)| at)
            .take(12);
        let names = gaps.flat_map(|at| [&text[..at], &text[at + 1..]]);
        let shared = names.filter_map(|name| self.names.find(name));
        let mut shared = shared.filter(|card| !self.names.namesakes(card).is_empty());
        let entry = self.entry(shared.next()?, copies, text);
        // The 2 of `Jab (2)` may be a Jab's cost, or the count.
        let stray = section_total(text).filter(|_| text == unbulleted(line));
        let doubt = stray.map(Doubt::StrayNumber);
        (entry.doubt.is_none() && !self.names.is_near(text, "")).then_some(Entry { doubt, ..entry })
    }
}

/// The parts of a line such as `4 Cinder, 2 Drake`, if it has several and each begins with a count.
pub(super) fn several_entries(line: &str) -> Option<Vec<&str>> {
    let parts = line.split([',', ';']).map(str::trim);
    let entries: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let are_counted = entries.iter().all(|entry| leading_count(entry).is_some());
    (entries.len() > 1 && are_counted).then_some(entries)
}

fn unbulleted(line: &str) -> &str {
    let rest = line.strip_prefix(['-', '*', '•']);
    rest.filter(|rest| rest.starts_with(' '))
        .map_or(line, str::trim)
}

/// The ways to take a line as a count and the rest, likeliest first.
fn readings(line: &str) -> impl Iterator<Item = (u32, &str)> {
    let text = unbulleted(line);
    let leading = leading_count(text);
    let spaced_x = leading.and_then(|(count, rest)| {
        let name = rest
            .strip_prefix(TIMES)?
            .strip_prefix(char::is_whitespace)?;
        Some((count, name.trim()))
    });
    let all = [
        Some((1, line)),
        Some((1, text)),
        leading,
        spaced_x,
        trailing_count(text),
    ];
    all.into_iter()
        .flatten()
        .filter(move |_| line.len() <= LONGEST_LINE)
}

/// The number in a closing `(#123)`.
pub(super) fn numbered(text: &str) -> Option<u64> {
    text.strip_suffix(')')?.rsplit_once("(#")?.1.parse().ok()
}

pub(super) const TIMES: [char; 3] = ['x', 'X', '×'];

/// `4 Name`, `4x Name` or `4,Name`. The X of `4 X Name` is left, since it may start the name.
pub(super) fn leading_count(line: &str) -> Option<(u32, &str)> {
    let (count, rest) = line.split_once(|c: char| c.is_whitespace() || c == ',' || c == ';')?;
    let digits = count.trim_matches(TIMES);
    let count = (!digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(u32::MAX))?;
    Some((count, rest.trim()))
}

/// `Name x4`, `Name x 4`, `Name 4x`, `Name (x4)`, or `Name` and `4` with a tab, a dash or a mark such as
/// a comma between.
pub(super) fn trailing_count(line: &str) -> Option<(u32, &str)> {
    let with_times = || {
        let (name, word) = line.rsplit_once(char::is_whitespace)?;
        let word = word.trim_matches(['(', ')', '[', ']']);
        let digits = word.strip_prefix(TIMES).or(word.strip_suffix(TIMES))?;
        Some((digits.parse().ok()?, name.trim()))
    };
    let after_mark = || {
        let rest = line.trim_end_matches(|c: char| c.is_ascii_digit());
        let spaced = rest.trim_end().strip_suffix(['x', 'X', '×', '-']);
        let spaced = spaced.filter(|name| name.ends_with(char::is_whitespace));
        let name = spaced.or(rest
            .trim_end_matches(' ')
            .strip_suffix(['\t', ',', ';', ':']))?;
        Some((line[rest.len()..].parse().ok()?, name.trim()))
    };
    with_times().or_else(after_mark)
}
