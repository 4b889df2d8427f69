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
pub(super) fn heading(
    line: &str,
    names: &Names<'_>,
    below: impl FnOnce() -> u32,
) -> Option<Heading> {
    if let Some((count, title)) = leading_count(line) {
        return (is_a_kind(title.trim_end_matches(':'), names) && below() == count)
            .then_some(Heading::Other);
    }
    let (title, count) = title_and_count(line);
    if let Some(known) = known_heading(&title) {
        return Some(known);
    }
    let is_kind = is_a_kind(&title, names);
    let start = &title[..title.ceil_char_boundary(1)];
    // `Wild (2)` may be two cards, and `Muel (2)` a slip, unless the count is that of the cards below.
    let may_be_cards =
        || names.set.find(&title).is_some() || (!is_kind && names.is_near(&title, start));
    let heads = match count {
        _ if line.ends_with(':') => true,
        Some(_) if title == "energy" || title == "energies" => true,
        Some(count) => (is_kind || line.ends_with(')')) && (!may_be_cards() || below() == count),
        None => is_kind,
    };
    heads.then_some(Heading::Other)
}

fn known_heading(title: &str) -> Option<Heading> {
    match title {
        aside if is_side_word(aside) => Some(Heading::Sideboard),
        "deck" | "main" | "main deck" | "maindeck" | "mainboard" | "commander" => {
            Some(Heading::Main)
        }
        "cards" | "card" | "name" | "card name" | "skills" | "about" | "decklist" | "deck list" => {
            Some(Heading::Other)
        }
        _ => None,
    }
}

fn is_a_kind(title: &str, names: &Names<'_>) -> bool {
    let is_named =
        |kind: &String| [normalize(kind), normalize(kind) + "s"].contains(&normalize(title));
    names.set.kinds().iter().any(is_named)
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

/// Whether `line` has a card's name and a count, and no kind's: `Wild (2)`.
pub(super) fn is_also_a_card(line: &str, names: &Names<'_>) -> bool {
    let (title, count) = title_and_count(line);
    count.is_some() && names.set.find(&title).is_some() && !is_a_kind(&title, names)
}

/// Whether `line` is a heading by its shape alone, as `Ramp (4)` is.
pub(super) fn has_unknown_title(line: &str, names: &Names<'_>) -> bool {
    let (title, _) = title_and_count(line);
    known_heading(&title).is_none() && !is_a_kind(&title, names)
}

/// The number that a mark sets off at the end of a heading: `Ships (11)`, `Ships: 11` or `Ships - 11`.
pub(super) fn section_total(line: &str) -> Option<u32> {
    let rest = line.trim_end_matches([')', ']']).trim_end_matches(" cards");
    let (_, number) = rest.rsplit_once(['(', '[', ':', '-', '–'])?;
    number.trim().parse().ok()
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

/// Whether a card's line has a category, such as `[Maybeboard]`, or a last mark, such as `(SB)`, that keeps it
/// out of the main deck.
pub(super) fn is_set_aside(line: &str) -> bool {
    let line = line.to_lowercase();
    let categories = line.rsplit_once('[').map_or("", |(_, rest)| rest);
    let mut words = categories.split([',', '{', '}', ']']).map(str::trim);
    let uncommented = line.split(" # ").next().unwrap_or("");
    let marks = [
        "(sideboard)",
        "(maybeboard)",
        "(sb)",
        "#sideboard",
        "#maybeboard",
    ];
    words.any(|word| ["sideboard", "maybeboard", "nodeck"].contains(&word))
        || marks.iter().any(|mark| uncommented.ends_with(mark))
}
