//! What a collectible card game needs: card sets, decks, deckstrings, deck lists and card faces.
//!
//! ```
//! use felt320::deck::{CardSet, Deck, Import};
//!
//! let set = CardSet::frontier();
//! let deck = Import::read("Energy: Ember\n4 Cinder\n2x drake", &set)?.into_deck()?;
//! let code = deck.to_code(&set);
//! assert_eq!(Deck::from_code(&code, &set)?, deck);
//! assert_eq!(deck.faults(&set)[0].to_string(), "It has 6 cards, and needs 40");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/cards.md` and `docs/decks.md` describe the formats.

mod bits;
mod card;
mod code;
mod contents;
mod faces;
mod ids;
mod list;
mod looks;
mod query;
mod read;
mod set;
mod shelf;

pub use card::{Ability, AbilityGroup, CardDef, Skill, Stat};
pub use code::CodeError;
pub use contents::{AddError, Deck, Fault};
pub use faces::{FaceStyle, Faces, NameSize};
pub use ids::{CardId, IdParts, IdScheme, SchemeError, SkillId};
pub use list::{Import, Suggestion};
pub use query::{Query, QueryError};
pub use read::{Problem, SetReader, SetReport, Severity};
pub use set::{CardSet, DeckRules, Faction, Starter};
pub use shelf::{RemovedDeck, Shelf, ShelfError, StoredDeck};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A name as it is compared and hashed: without accents or case, with plain quotes and dashes and
/// single spaces. Stored decks depend on this, so it may never change.
fn normalize(name: &str) -> String {
    let plain = |c: char| match c {
        '‘' | '’' | 'ʼ' | '`' => '\'',
        '“' | '”' => '"',
        '‐'..='―' | '−' => '-',
        other => other,
    };
    // Only Latin, Greek and Cyrillic accents go; in other scripts a mark makes another word.
    let is_accent = |c: char| {
        is_combining_mark(c) && c < '\u{370}' || matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}')
    };
    let letters: String = name
        .replace('´', "'")
        .nfkd()
        .filter(|&c| !is_accent(c))
        .flat_map(char::to_lowercase)
        .map(plain)
        .collect();
    letters.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The 64-bit FNV-1a hash of a name's normalised UTF-8.
fn hash(name: &str) -> u64 {
    hash_as_spelt(&normalize(name))
}

fn hash_as_spelt(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
