//! Which names in a set mean the same thing, and which only look as if they did.

use super::build::Origin;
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
pub(super) fn tell_namesakes_apart(rows: &mut [(CardDef, Origin)]) {
    let mut named = HashMap::<String, Vec<usize>>::new();
    for (index, (card, _)) in rows
        .iter()
        .enumerate()
        .filter(|(_, (_, origin))| !origin.has_id)
    {
        named.entry(normalize(&card.name)).or_default().push(index);
    }
    for group in named.values().filter(|group| group.len() > 1) {
        let prints: Vec<String> = group
            .iter()
            .map(|&index| fingerprint(&rows[index].0))
            .collect();
        let differ = prints.iter().any(|print| *print != prints[0]);
        for (&index, print) in group.iter().zip(&prints).filter(|_| differ) {
            rows[index].0.id = CardId::of_name(print);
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
