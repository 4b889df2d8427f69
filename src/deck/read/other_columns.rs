//! What columns with unusual headings hold: the rules text, the IDs, or numbers.
//!
//! They are looked at once every card has its ID, which stored decks depend on. For the same reason a column of IDs is
//! only suggested.

use super::cells::is_date;
use crate::deck::{CardDef, normalize};
use serde_json::Value;
use std::collections::HashSet;

const TEXT_WORDS: [&str; 6] = ["text", "effect", "rule", "abilit", "descr", "oracle"];
const NOT_TEXT_WORDS: [&str; 7] = ["flavo", "lore", "colo", "font", "textur", "ruling", "image"];
const ID_WORDS: [&str; 4] = ["id", "uuid", "guid", "code"];
/// So many cards show which columns a set has.
const SAMPLED: usize = 1000;
const MOST_HEADINGS: usize = 200;

/// The headings of the other columns, in the order first seen.
fn headings(cards: &[&mut CardDef]) -> Vec<String> {
    let mut seen = HashSet::new();
    let all = cards.iter().take(SAMPLED).flat_map(|card| &card.extra);
    let headings = all
        .map(|(heading, _)| heading)
        .filter(|heading| seen.insert(*heading));
    headings.take(MOST_HEADINGS).cloned().collect()
}

fn value<'a>(card: &'a CardDef, heading: &str) -> Option<&'a str> {
    let found = card.extra.iter().find(|(own, _)| own == heading);
    found.map(|(_, value)| value.as_str())
}

pub(super) fn is_flavour(heading: &str) -> bool {
    normalize(heading).contains("flavo")
}

/// Puts what looks like rules before each card's text, and returns the headings that it was under.
pub(super) fn use_as_text(cards: &mut [&mut CardDef]) -> Vec<String> {
    let unnumbered = |heading: &str| normalize(heading).replace(|c: char| c.is_ascii_digit(), "");
    let (mut used, mut prose) = (Vec::new(), None);
    for heading in headings(cards) {
        let values = cards
            .iter()
            .take(SAMPLED)
            .filter_map(|card| value(card, &heading));
        let values: Vec<&str> = values.take(20).collect();
        // Of `Effect 1`, `Effect 2` and `Effect (French)`, the last is no more of the same.
        let is_used = values.iter().any(|value| described_parts(value).is_some())
            || (is_prose(&heading, &values)
                && *prose.get_or_insert(unnumbered(&heading)) == unnumbered(&heading));
        used.extend(is_used.then_some(heading));
    }
    for card in cards.iter_mut().filter(|_| !used.is_empty()) {
        let parts = card
            .extra
            .iter()
            .filter(|(heading, _)| used.contains(heading));
        let parts = parts.map(|(_, value)| described_parts(value).unwrap_or_else(|| value.clone()));
        let all = Vec::from_iter(parts.chain([card.text.clone()]));
        card.text = all.join("\n").trim().into();
    }
    used
}

fn is_prose(heading: &str, values: &[&str]) -> bool {
    let heading = normalize(heading);
    let has_any = |words: &[&str]| words.iter().any(|word| heading.contains(word));
    let sentences = values
        .iter()
        .filter(|value| value.contains(' ') && !value.starts_with('{'));
    has_any(&TEXT_WORDS) && !has_any(&NOT_TEXT_WORDS) && 2 * sentences.count() >= values.len()
}

/// JSON's list of attacks or abilities, which is an object a line, as `Peck 10: Flip a coin.` for each.
fn described_parts(value: &str) -> Option<String> {
    let describe = |line: &str| {
        let part: Value = serde_json::from_str(line.starts_with('{').then_some(line)?).ok()?;
        let field = |key: &str| match &part[key] {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            _ => String::new(),
        };
        let keys = ["text", "effect", "description", "damage"];
        let is_described = part["name"].is_string() && keys.iter().any(|key| !part[key].is_null());
        let title = format!("{} {}", field("name"), field("damage"));
        let text = field("text") + &field("effect") + &field("description");
        is_described.then(|| {
            format!("{}: {text}", title.trim())
                .trim_end_matches([':', ' '])
                .to_owned()
        })
    };
    let parts: Option<Vec<String>> = value.lines().map(describe).collect();
    Some(parts?.join("\n"))
}

/// The heading of a column that is named like IDs, and is different for every card.
pub(super) fn likely_ids(cards: &[&mut CardDef]) -> Option<String> {
    let is_named_so = |heading: &str| {
        let plain = normalize(heading);
        let mut words = plain.split(|c: char| !c.is_alphanumeric());
        let is_joined =
            heading.ends_with("Id") || heading.ends_with("ID") && heading != heading.to_uppercase();
        is_joined || words.any(|word| ID_WORDS.contains(&word))
    };
    let is_unique = |heading: &str| {
        let values: HashSet<_> = cards
            .iter()
            .filter_map(|card| value(card, heading))
            .collect();
        cards.len() > 1 && values.len() == cards.len()
    };
    let mut named = headings(cards)
        .into_iter()
        .filter(|heading| is_named_so(heading));
    named.by_ref().take(10).find(|heading| is_unique(heading))
}

/// The headings of the columns that have dates, and are meant for numbers: they have some such as `3` or `0/1`
/// too, or are headed as `P/T` is.
pub(super) fn numbers_with_dates<'a>(
    cards: impl Iterator<Item = &'a CardDef> + Clone,
) -> HashSet<String> {
    let cells = cards.flat_map(|card| &card.extra);
    let dates = cells.clone().filter(|(_, value)| is_date(value));
    let dated: HashSet<&String> = dates.map(|(heading, _)| heading).collect();
    let is_numbers = |text: &str| {
        let mut numbers = text.split(['/', '-']);
        numbers.all(|number| number.len() < 4 && number.parse::<u32>().is_ok())
    };
    let is_pair = |heading: &str| {
        heading.contains('/') && heading.split('/').all(|half| half.trim().len() < 4)
    };
    let misdated = cells.filter(|(heading, value)| {
        dated.contains(heading) && (is_pair(heading) || is_numbers(value))
    });
    let headings: HashSet<&String> = misdated.map(|(heading, _)| heading).collect();
    headings.into_iter().cloned().collect()
}
