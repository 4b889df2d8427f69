//! One line of a deck list, as a card and a count.

use crate::deck::{CardId, CardSet, normalize};
use std::cell::OnceCell;

const LONGEST_LINE: usize = 500;

/// Reads lines against one set.
pub(super) struct Lines<'a> {
    pub set: &'a CardSet,
    /// Every name, normalised and in order. Few lists need it.
    sorted: OnceCell<Vec<&'a str>>,
}

impl<'a> Lines<'a> {
    pub fn new(set: &'a CardSet) -> Self {
        Self {
            set,
            sorted: OnceCell::new(),
        }
    }

    /// The cards on a line: one, or several with their counts and commas between.
    pub fn cards(&self, line: &str) -> Option<Vec<(CardId, u32)>> {
        let uncommented = [" #", " //"]
            .iter()
            .fold(line, |line, mark| line.split(mark).next().unwrap_or(line));
        let parts = uncommented.split([',', ';']).map(str::trim);
        let counted = |part: &str| leading_count(part).and_then(|_| self.card(part));
        let several = parts.clone().skip(1).any(|part| counted(part).is_some());
        match several {
            true => parts.filter(|part| !part.is_empty()).map(counted).collect(),
            false => self.card(line).map(|card| vec![card]),
        }
    }

    /// Whether `text` is within a slip or two of the name of a card that starts as `start` does.
    pub fn is_near(&self, text: &str, start: &str) -> bool {
        let sorted = self.sorted.get_or_init(|| {
            let mut names: Vec<&str> = self.set.0.by_name.keys().map(String::as_str).collect();
            names.sort_unstable();
            names
        });
        let (text, start) = (normalize(text), normalize(start));
        let from = sorted.partition_point(|name| *name < start.as_str());
        let alike = sorted[from..]
            .iter()
            .take_while(|name| name.starts_with(&start));
        let slips = (text.chars().count() / 4).min(2);
        alike.take(200).any(|name| {
            name.len().abs_diff(text.len()) <= 2 * slips
                && strsim::osa_distance(name, &text) <= slips
        })
    }

    /// The card and count on a line. Every reading without dropping anything is tried before any with.
    pub fn card(&self, line: &str) -> Option<(CardId, u32)> {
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
        let exact = |(count, name): (u32, &str)| Some((self.set.find(name)?.id, count));
        let by_id = || leading.and_then(|(count, name)| Some((CardId(numbered(name)?), count)));
        let decorated = |(count, name): (u32, &str)| {
            let bare = name
                .strip_prefix('[')
                .and_then(|rest| rest.split_once(']'))
                .map_or(name, |(_, rest)| rest);
            // Some games put the cost first, as in `2x (1) Name`.
            let is_cost = |(cost, _): &(&str, &str)| cost.parse::<u8>().is_ok();
            let bare = bare
                .strip_prefix('(')
                .and_then(|rest| rest.split_once(')'))
                .filter(is_cost)
                .map_or(bare, |(_, rest)| rest);
            let starts = |&(at, _): &(usize, char)| {
                bare[..at].ends_with(char::is_whitespace)
                    && (bare[at..].starts_with(['(', '[', '*', '#', '<', '^', '•', '●'])
                        || bare[at..].starts_with("//"))
            };
            // With no count, `Ships (11)` is a heading, even in a set that has a card named Ships.
            let is_heading = |end: usize| {
                name == line && bare[end..].trim_matches(['(', ')']).parse::<u32>().is_ok()
            };
            let ends = std::iter::once(bare.len())
                .chain(bare.char_indices().rev().filter(starts).map(|(at, _)| at));
            // `Nova (Mk III)` is a slip for `Nova (Mk II)`, and not a decorated `Nova`.
            let is_slip = |end: usize| {
                let bracket = bare[end..]
                    .find(')')
                    .filter(|_| bare[end..].starts_with('('));
                bracket.is_some_and(|close| {
                    let (inside, whole) = (&bare[end + 1..end + close], &bare[..=end + close]);
                    let is_set_code =
                        inside.bytes().all(|b| b.is_ascii_alphanumeric()) && inside.len() >= 3;
                    !is_set_code && self.is_near(whole, &bare[..end])
                })
            };
            ends.filter(|&end| !is_heading(end) && !is_slip(end))
                .find_map(|end| {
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
}

/// The number in a closing `(#123)`.
pub(super) fn numbered(text: &str) -> Option<u64> {
    text.strip_suffix(')')?.rsplit_once("(#")?.1.parse().ok()
}

const TIMES: [char; 3] = ['x', 'X', '×'];

/// `4 Name`, `4x Name` or `4,Name`. The X of `4 X Name` is left, since it may start the name.
pub(super) fn leading_count(line: &str) -> Option<(u32, &str)> {
    let (count, rest) = line.split_once(|c: char| c.is_whitespace() || c == ',' || c == ';')?;
    let digits = count.trim_matches(TIMES);
    let count = (!digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(u32::MAX))?;
    Some((count, rest.trim()))
}

/// `Name x4`, `Name x 4`, or `Name` and `4` with a tab, a comma or a semicolon between.
pub(super) fn trailing_count(line: &str) -> Option<(u32, &str)> {
    let rest = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let name = rest
        .trim_end()
        .strip_suffix(TIMES)
        .filter(|name| name.ends_with(char::is_whitespace))
        .or(rest.trim_end_matches(' ').strip_suffix(['\t', ',', ';']))?;
    Some((line[rest.len()..].parse().ok()?, name.trim()))
}
