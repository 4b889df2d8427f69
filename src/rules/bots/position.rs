//! Where the cards lie, as numbers that a search can remember.

use crate::{
    rng::mix,
    rules::{Name, Rules, definition::visit},
    table::Card,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// The same for positions that differ only in which pile of a kind has which cards.
    pub shape: u64,
    exact: u64,
}

impl Position {
    pub fn of<R: Rules>(state: &mut R) -> Self {
        let (mut shape, mut exact) = (0_u64, 0);
        visit(state, |pile, cards| {
            let keys = cards.iter().map(Card::key);
            let contents = keys.fold(hash_of_kind(pile.name), |hash, key| mix(hash ^ key));
            shape = shape.wrapping_add(contents);
            exact = mix(exact ^ contents);
        });
        Self { shape, exact }
    }
}

/// Calls `found` with a number for each card and what it lies on.
pub(super) fn pairs_in<R: Rules>(state: &mut R, mut found: impl FnMut(u64)) {
    visit(state, |pile, cards| {
        let mut beneath = hash_of_kind(pile.name);
        for card in cards {
            found(beneath ^ card.key());
            beneath = mix(card.key());
        }
    });
}

fn hash_of_kind(pile: Name) -> u64 {
    let letters = pile.kind.bytes();
    letters.fold(0, |hash, letter| mix(hash ^ u64::from(letter)))
}
