//! Which names in a set mean the same thing, and which only look as if they did.

use crate::deck::{CardDef, CardId, Stat, normalize};
use std::collections::HashMap;

/// Everything about a card but its ID and copies.
pub(super) fn fingerprint(card: &CardDef) -> String {
    let stats = [&card.cost, &card.attack, &card.defence]
        .map(|stat| stat.as_ref().map_or(String::new(), Stat::to_string));
    let fields = [
        &card.name,
        &card.faction,
        &card.kind,
        &card.subtype,
        &card.rarity,
        &card.text,
        &card.picture,
    ]
    .into_iter()
    .chain(&stats);
    let rest = card
        .abilities
        .iter()
        .map(|ability| &ability.text)
        .chain(card.extra.iter().map(|(_, value)| value));
    normalize(
        &fields
            .chain(rest)
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join("|"),
    )
}

/// Different cards with one name and no IDs are told apart by their contents, whatever their order.
/// None keeps the plain name's ID, so an older deck reports its card missing and never gets the wrong one.
pub(super) fn tell_namesakes_apart<'a>(without_ids: impl Iterator<Item = &'a mut CardDef>) {
    let mut named = HashMap::<String, Vec<&mut CardDef>>::new();
    for card in without_ids {
        named.entry(normalize(&card.name)).or_default().push(card);
    }
    for group in named.into_values().filter(|group| group.len() > 1) {
        let prints: Vec<String> = group.iter().map(|card| fingerprint(card)).collect();
        if prints.iter().any(|print| *print != prints[0]) {
            for (card, print) in group.into_iter().zip(&prints) {
                card.id = CardId::of_name(print);
            }
        }
    }
}

/// Names in the order first seen, so that `ship` and `Ship` are one kind.
pub(super) struct Spellings {
    pub names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Spellings {
    pub fn new(declared: Vec<String>) -> Self {
        Self {
            places: declared
                .iter()
                .enumerate()
                .rev()
                .map(|(place, name)| (normalize(name.trim_end_matches('.')), place))
                .collect(),
            names: declared,
        }
    }

    pub fn unify(&mut self, name: &mut String) {
        if !name.is_empty() {
            let place = *self
                .places
                .entry(normalize(name.trim_end_matches('.')))
                .or_insert_with(|| {
                    self.names.push(name.clone());
                    self.names.len() - 1
                });
            name.clone_from(&self.names[place]);
        }
    }
}
