//! The lines of a deck list that are not cards, and the marks that keep a card out of the main deck.

use super::line::{Lines, leading_count};
use crate::deck::normalize;

const ASIDE: [&str; 10] = [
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
];

const COLUMNS: [&str; 7] = [
    "count",
    "qty",
    "quantity",
    "copies",
    "name",
    "card",
    "card name",
];

pub(super) enum Heading {
    Main,
    Sideboard,
    Other,
}

/// What `line` heads, if anything. `below` counts the cards between it and the next line that is not one.
pub(super) fn heading(
    line: &str,
    lines: &Lines<'_>,
    below: impl FnOnce() -> u32,
) -> Option<Heading> {
    if leading_count(line).is_some() {
        return None;
    }
    let rest = line.trim_end_matches([')', ':']).trim_end_matches(" cards");
    let named = rest.trim_end_matches(|c: char| c.is_ascii_digit());
    let count = rest[named.len()..].parse::<u32>().ok();
    let title = normalize(named.trim_matches(|c: char| !c.is_alphabetic()));
    let is_kind = |kind: &String| [normalize(kind), normalize(kind) + "s"].contains(&title);
    let is_kind = lines.set.kinds().iter().any(is_kind);
    let is_column = |word: &str| COLUMNS.contains(&word.trim_matches([' ', '"']));
    match title.as_str() {
        aside if ASIDE.contains(&aside) => Some(Heading::Sideboard),
        "deck" | "main" | "main deck" | "maindeck" | "mainboard" | "commander" => {
            Some(Heading::Main)
        }
        "cards" | "skills" | "about" | "decklist" | "deck list" => Some(Heading::Other),
        _ if line.ends_with(':') || line.to_lowercase().split([',', ';', '\t']).all(is_column) => {
            Some(Heading::Other)
        }
        _ => {
            let start = &title[..title.ceil_char_boundary(1)];
            // `Wild (2)` may be two cards, and `Muel (2)` a slip, unless the count is that of the cards below.
            let may_be_cards =
                || lines.set.find(&title).is_some() || (!is_kind && lines.is_near(&title, start));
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

/// Whether a card's line has a category, such as `[Maybeboard]`, that keeps it out of the main deck.
pub(super) fn is_set_aside(line: &str) -> bool {
    let categories = line
        .rsplit_once('[')
        .map_or("", |(_, rest)| rest)
        .to_lowercase();
    let mut words = categories.split([',', '{', '}', ']']).map(str::trim);
    words.any(|word| ["sideboard", "maybeboard", "nodeck"].contains(&word))
}
