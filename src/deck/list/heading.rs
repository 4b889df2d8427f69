//! The lines of a deck list that are not cards, and the marks that keep a card out of the main deck.

use super::{line::leading_count, names::Names};
use crate::deck::normalize;

const ASIDE: [&str; 17] = [
    "side-board",
    "extra deck",
    "wishboard",
    "sideboard",
    "side",
    "side deck",
    "side board",
    "sb",
    "maybeboard",
    "maybe",
    "considering",
    "tokens",
    "companion",
    "inventory",
    "outside",
    "scratchpad",
    "acquire",
];

pub(super) fn is_side_word(word: &str) -> bool {
    ASIDE.contains(&word)
}

#[derive(Clone, Copy)]
pub(super) enum Heading {
    Main,
    Sideboard,
    Other,
}

/// What `line` heads, if anything. `below` counts the cards between it and the next line that is not one.
pub(super) fn heading(line: &str, names: &Names<'_>, below: impl Fn() -> u32) -> Option<Heading> {
    let is_a_kind = |title: &str| {
        let is_named =
            |kind: &String| [normalize(kind), normalize(kind) + "s"].contains(&normalize(title));
        names.set.kinds().iter().any(is_named)
    };
    if let Some((count, title)) = leading_count(line) {
        return (is_a_kind(title.trim_end_matches(':')) && below() == count)
            .then_some(Heading::Other);
    }
    let (title, count) = title_and_count(line);
    let is_kind = is_a_kind(&title);
    match title.as_str() {
        aside if is_side_word(aside) => Some(Heading::Sideboard),
        "deck" | "main" | "main deck" | "maindeck" | "mainboard" | "commander" => {
            Some(Heading::Main)
        }
        "cards" | "card" | "name" | "card name" | "skills" | "about" | "decklist" | "deck list" => {
            Some(Heading::Other)
        }
        "energy" | "energies" if count.is_some() => Some(Heading::Other),
        _ if line.ends_with(':') => Some(Heading::Other),
        _ => {
            let start = &title[..title.ceil_char_boundary(1)];
            // `Wild (2)` may be two cards, and `Muel (2)` a slip, unless the count is that of the cards below.
            let may_be_cards =
                || names.set.find(&title).is_some() || (!is_kind && names.is_near(&title, start));
            let heads = match count {
                Some(count) => {
                    (is_kind || line.ends_with(')')) && (!may_be_cards() || below() == count)
                }
                None => is_kind,
            };
            heads.then_some(Heading::Other)
        }
    }
}

/// `ships` and 11, of `Ships (11)`, `Ships: 11` or `Ships - 11 cards`.
fn title_and_count(line: &str) -> (String, Option<u32>) {
    let rest = line
        .trim_end_matches([')', ']', ':'])
        .trim_end_matches(" cards");
    let named = rest.trim_end_matches(|c: char| c.is_ascii_digit());
    let title = normalize(named.trim_matches(|c: char| !c.is_alphabetic()));
    (title, rest[named.len()..].parse().ok())
}

/// The count in `Ships (11)`, where the brackets hold no more than that.
pub(super) fn section_total(line: &str) -> Option<u32> {
    let (_, count) = title_and_count(line);
    count.filter(|count| {
        line.ends_with(&format!("({count})")) || line.ends_with(&format!("[{count}]"))
    })
}

/// The number in `Total Cards: 60`, `Total - 60` or `60 cards`.
pub(super) fn total(line: &str) -> Option<u32> {
    let line = normalize(line);
    let words = line
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let (numbers, words): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<u32>().is_ok());
    match (&numbers[..], &words[..]) {
        ([number], ["total"] | ["total", "cards"] | ["cards", "total"] | ["deck", "size"]) => {
            number.parse().ok()
        }
        ([number], ["cards"]) if line.starts_with(number) => number.parse().ok(),
        _ => None,
    }
}

/// Whether a card's line has a category, such as `[Maybeboard]`, that keeps it out of the main deck.
pub(super) fn is_set_aside(line: &str) -> bool {
    let categories = line
        .rsplit_once('[')
        .map_or("", |(_, rest)| rest)
        .to_lowercase();
    let mut words = categories.split([',', '{', '}', ']']).map(str::trim);
    words.any(|word| ["sideboard", "maybeboard", "nodeck"].contains(&word))
}
