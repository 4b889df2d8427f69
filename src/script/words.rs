//! A script's verbs, choices and names of piles, which the engine takes as `&'static str`.

use crate::printable;
use std::{
    cmp::Reverse,
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

const LONGEST_WORD: usize = 48;
const MOST_WORDS: usize = 100_000;

/// What people write, and our word for it.
const OTHER_WORDS: [(&str, &str); 5] = [
    ("players", "seats"),
    ("title", "name"),
    ("setup", "deal"),
    ("value", "rank"),
    ("face_up", "seen_by"),
];

static WORDS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());

/// `word`, kept for as long as the program runs. Each is kept once.
pub(super) fn kept(word: &str) -> Result<&'static str, String> {
    let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = words.get(word) {
        return Ok(known);
    }
    if word.trim().is_empty() || word.chars().count() > LONGEST_WORD || printable(word) != word {
        let word = crate::load::excerpt(word);
        return Err(format!(
            "\"{word}\" cannot be a name, which has 1 to {LONGEST_WORD} characters on one line"
        ));
    }
    if words.len() >= MOST_WORDS {
        return Err(format!(
            "there are more than {MOST_WORDS} different choices"
        ));
    }
    let word: &'static str = String::from(word).leak();
    words.insert(word);
    Ok(word)
}

/// ". Did you mean X?" if one of the `known` words is close to `word`, or else all of them.
pub(super) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 16;
    let known: Vec<&str> = known.into_iter().collect();
    let distance =
        |other: &&&str| strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase());
    let is_close =
        |other: &&&str| distance(other) <= (word.len() / 3).max(1) || other.starts_with(word);
    let shared_start = |other: &str| {
        other
            .chars()
            .zip(word.chars())
            .take_while(|(one, other)| one == other)
            .count()
    };
    let meant = OTHER_WORDS
        .iter()
        .find(|(other, ours)| *other == word && known.contains(ours))
        .map(|(_, ours)| ours);
    let closest = known
        .iter()
        .min_by_key(|other| (distance(other), Reverse(shared_start(other))));
    match meant.or(closest.filter(is_close)) {
        Some(close) => format!(". Did you mean {close}?"),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            format!(". Use one of: {}", known.join(", "))
        }
        None => String::new(),
    }
}
