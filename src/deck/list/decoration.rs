//! What a deck list puts round a card's name, such as a set's code or a tag. It is dropped, but never with the count in it.

use super::line::TIMES;
use crate::{deck::normalize, gfx::card_names::NUMBERS};

/// Words that make a count of the number before them, and after them.
const AFTER_A_COUNT: [&str; 5] = ["copies", "copy", "cards", "pcs", "x"];
const BEFORE_A_COUNT: [&str; 5] = ["x", "×", "qty", "count", "copies"];

#[derive(Clone, Copy)]
pub(super) struct Decoration<'a> {
    pub before: &'a str,
    pub after: &'a str,
}

impl Decoration<'_> {
    /// Its words in lower case, with a bar for each bracket or other gap between its parts.
    pub fn words(self) -> Vec<String> {
        let all = normalize(&format!("{}|{}", self.before, self.after));
        let all = all.replace(['(', ')', '[', ']', '<', '>', '|', ',', '#'], " | ");
        let words = all.split(|c: char| c.is_whitespace() || c == ':');
        words
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    }

    /// Each count in it: `x3`, `3 copies`, and where the line has no other, a number in front: `(3) Name`.
    pub fn counts(self, is_counted: bool) -> Vec<u32> {
        let words = self.words();
        let is_among = |place: Option<usize>, among: &[&str]| {
            let word = place.and_then(|place| words.get(place));
            word.is_some_and(|word| among.contains(&word.as_str()))
        };
        let count_at = |(place, word): (usize, &String)| {
            let marked = word
                .strip_prefix(TIMES)
                .or(word.strip_prefix('*'))
                .or(word.strip_suffix(TIMES));
            let is_announced = is_among(place.checked_sub(1), &BEFORE_A_COUNT)
                || is_among(Some(place + 1), &AFTER_A_COUNT);
            number_in(marked.or(is_announced.then_some(word))?)
        };
        let mut counts: Vec<u32> = words.iter().enumerate().filter_map(count_at).collect();
        if !is_counted && counts.is_empty() {
            let in_front = self.before.split(['(', ')', '[', ']']);
            counts.extend(in_front.filter_map(|word| word.trim().parse::<u32>().ok()));
        }
        counts
    }

    /// A number that may have been the count: any on a line that has none, or else one that stands alone.
    pub fn stray_number(self, is_counted: bool) -> Option<u32> {
        match is_counted {
            true => self.after.trim_matches([' ', '\t', '|']).parse().ok(),
            false => self.words().iter().find_map(|word| {
                // It may have any sign or foreign word for "copies" by it, but a set's code is no number.
                number_in(word.trim_matches(|c: char| !c.is_ascii_alphanumeric()))
            }),
        }
    }
}

/// A number in digits or as a word. `ONE` is left alone, being a set's code too.
fn number_in(word: &str) -> Option<u32> {
    let spelt = NUMBERS.into_iter().zip(0..).skip(2);
    let mut spelt = spelt.chain([("pair", 2), ("playset", 4)]);
    let found = spelt.find(|(spelling, _)| *spelling == word);
    word.parse().ok().or(found.map(|(_, number)| number))
}

/// Drops a set code in front, as in `[SET] Name`, and a cost or a count, as in `(1) Name`.
pub(super) fn without_prefixes(text: &str) -> &str {
    let coded = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let text = coded.map_or(text, |(_, rest)| rest);
    let costed = text.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    costed
        .filter(|(cost, _)| cost.trim_matches(TIMES).parse::<u16>().is_ok())
        .map_or(text, |(_, rest)| rest)
}

pub(super) fn starts_mark(rest: &str) -> bool {
    rest.starts_with(['(', '[', '*', '#', '<', '^', '•', '●']) || rest.starts_with("//")
}

/// Whether `rest` starts with a bar, a tab or a wide gap, or is a set's code and a card's number.
pub(super) fn starts_column(rest: &str) -> bool {
    let is_code = |code: &str| {
        let is_plain = code
            .bytes()
            .all(|b| b.is_ascii_uppercase() || b.is_ascii_digit());
        (2..=8).contains(&code.len()) && is_plain && code.contains(char::is_alphabetic)
    };
    let is_number =
        |number: &str| !number.contains(' ') && number.contains(|c: char| c.is_ascii_digit());
    let printing = rest
        .strip_prefix(' ')
        .and_then(|rest| rest.rsplit_once([' ', '-']));
    rest.starts_with(['|', '\t'])
        || rest.starts_with("  ")
        || printing.is_some_and(|(code, number)| code.split('-').all(is_code) && is_number(number))
}
