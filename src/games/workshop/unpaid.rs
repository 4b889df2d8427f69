//! Cards that a deck has no way to pay for. That breaks no rule, but it is never meant.

use crate::deck::{CardDef, CardSet, Deck};

/// A warning for each energy that cards need, and that neither the base makes nor any ability
/// names on a card that can itself be paid for.
pub fn unpaid(deck: &Deck, set: &CardSet) -> Vec<String> {
    let cards: Vec<(&CardDef, u32)> = deck
        .cards()
        .filter_map(|(id, copies)| Some((set.card(id)?, copies)))
        .collect();
    let needs = |card: &CardDef| {
        let is_free = card.cost.as_ref().and_then(|cost| cost.number()) == Some(0);
        set.faction_of(card)?.energy.filter(|_| !is_free)
    };
    let mut made: Vec<usize> = deck.energy().into_iter().collect();
    loop {
        let payable = cards
            .iter()
            .filter(|(card, _)| needs(card).is_none_or(|own| made.contains(&own)));
        let abilities = payable.flat_map(|(card, _)| &card.abilities);
        let is_named = |name: &str| abilities.clone().any(|ability| ability.text.contains(name));
        let mut energies = set.energies().iter().enumerate();
        match energies.find(|(place, name)| !made.contains(place) && is_named(name)) {
            Some((place, _)) => made.push(place),
            None => break,
        }
    }
    let mut warnings = Vec::new();
    for (place, name) in set.energies().iter().enumerate() {
        let needy = cards.iter().filter(|(card, _)| needs(card) == Some(place));
        let copies: u32 = needy.map(|(_, copies)| copies).sum();
        if copies > 0 && !made.contains(&place) {
            warnings.push(format!(
                "Nothing in it makes {name}. Cards that need that: {copies}"
            ));
        }
    }
    warnings
}
