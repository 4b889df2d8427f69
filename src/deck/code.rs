//! Deckstrings. `docs/decks.md` specifies them.

use super::{
    CardId, CardSet, Deck, SkillId,
    bits::{Reader, Writer},
};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const VERSION: u64 = 0;
/// A four-bit field with this value is followed by a longer one.
const ESCAPE: u64 = 15;

/// Why a deckstring was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    /// It is longer than any deck's.
    #[error("the code is longer than the limit of {} characters", Deck::MAX_CODE)]
    TooLong,
    /// It has a character outside the 64.
    #[error("character {place} of the code, {character:?}, is not a letter, a digit, - or _")]
    #[non_exhaustive]
    Character {
        /// Which, from 1.
        place: usize,
        /// What it is.
        character: char,
    },
    /// The checksum is wrong.
    #[error("the code is mistyped, cut short, or for another card set")]
    Checksum,
    /// A later version wrote it.
    #[error("the code needs a newer felt320")]
    Newer,
    /// The checksum is right, but no deck has this code.
    #[error("the code does not describe a deck")]
    Malformed,
}

/// CRC-12, which catches any change within 12 bits in a row: one character, or two neighbours.
fn checksum(bits: &[bool], set: &CardSet) -> u64 {
    let salt = super::hash(set.name()) % 4093 + 1;
    bits.iter().fold(salt, |crc, &bit| {
        (crc << 1 & 0xfff) ^ if (crc >> 11 == 1) != bit { 0x80f } else { 0 }
    })
}

/// How many IDs are skipped before each of `ids`, which ascend.
fn gaps(ids: impl Iterator<Item = u64>) -> Vec<u64> {
    ids.scan(0, |next, id| Some(id - std::mem::replace(next, id + 1)))
        .collect()
}

impl Deck {
    /// The longest deckstring that is read.
    pub const MAX_CODE: usize = 65_536;

    /// The deck's one code in `set`, of which only the declared name matters.
    pub fn to_code(&self, set: &CardSet) -> String {
        let mut out = Writer::default();
        out.fixed(VERSION, 2);
        let energy = self.energy().map_or(0, |place| place as u64 + 1);
        out.fixed(energy.min(ESCAPE), 4);
        if energy >= ESCAPE {
            out.open(energy - ESCAPE);
        }
        out.fixed((self.skills().len() > 0).into(), 1);
        if self.skills().len() > 0 {
            out.open(self.skills().len() as u64 - 1);
            gaps(self.skills().map(|id| id.0))
                .into_iter()
                .for_each(|gap| out.open(gap));
        }

        let card_gaps = gaps(self.cards().map(|(id, _)| id.0));
        let length = |&k: &u32| {
            card_gaps
                .iter()
                .map(|gap| (gap >> k) + u64::from(k))
                .sum::<u64>()
        };
        let k = (0..48).min_by_key(length).unwrap_or(0);
        let wide = u64::from(k) >= ESCAPE || self.cards().any(|(_, copies)| copies > 4);
        out.fixed(if wide { ESCAPE } else { k.into() }, 4);
        if wide {
            out.fixed(k.into(), 6);
        }
        for (gap, (_, copies)) in card_gaps.into_iter().zip(self.cards()) {
            out.unary(gap >> k);
            out.fixed(gap, k);
            if wide {
                out.open(u64::from(copies) - 1)
            } else {
                out.fixed(u64::from(copies) - 1, 2)
            }
        }

        out.0.resize(out.0.len().next_multiple_of(6), true);
        out.fixed(checksum(&out.0, set), 12);
        out.0
            .chunks(6)
            .map(|six| char::from(ALPHABET[Reader(six).fixed(6).unwrap_or(0) as usize]))
            .collect()
    }

    /// The deck that `code` stands for. It may name cards that `set` lacks; see [`faults`](Self::faults).
    pub fn from_code(code: &str, set: &CardSet) -> Result<Self, CodeError> {
        let code = code.trim();
        if code.len() > Self::MAX_CODE {
            return Err(CodeError::TooLong);
        }
        let mut bits = Writer::default();
        for (character, place) in code.chars().zip(1..) {
            let value = ALPHABET
                .iter()
                .position(|&symbol| char::from(symbol) == character);
            bits.fixed(
                value.ok_or(CodeError::Character { place, character })? as u64,
                6,
            );
        }
        let (body, check) = bits.0.split_at(bits.0.len().saturating_sub(12));
        if body.is_empty() || Reader(check).fixed(12) != Some(checksum(body, set)) {
            return Err(CodeError::Checksum);
        }
        let mut bits = Reader(body);
        if bits.fixed(2) != Some(VERSION) {
            return Err(CodeError::Newer);
        }
        read_deck(bits)
            .filter(|deck| deck.to_code(set) == code)
            .ok_or(CodeError::Malformed)
    }
}

fn read_deck(mut bits: Reader<'_>) -> Option<Deck> {
    let mut deck = Deck::new();
    let energy = bits.fixed(4)?;
    let energy = if energy == ESCAPE {
        ESCAPE + bits.open()?
    } else {
        energy
    };
    deck.set_energy(
        energy
            .checked_sub(1)
            .and_then(|place| place.try_into().ok()),
    );

    let mut next = 0;
    for _ in 0..if bits.fixed(1)? == 1 {
        bits.open()? + 1
    } else {
        0
    } {
        next += bits.open()? + 1;
        deck.add_skill(SkillId(next - 1)).ok()?;
    }

    let k = bits.fixed(4)?;
    let (wide, k) = if k == ESCAPE {
        (true, bits.fixed(6).filter(|&k| k < 48)?)
    } else {
        (false, k)
    };
    let mut next = 0_u64;
    // The padding is all ones, so it is a unary number that never ends.
    while let Some(high) = bits.unary() {
        let id = next.checked_add(high.checked_mul(1 << k)? | bits.fixed(k as u32)?)?;
        let copies = if wide { bits.open()? } else { bits.fixed(2)? } + 1;
        deck.add(CardId(id), copies.try_into().ok()?).ok()?;
        next = id + 1;
    }
    Some(deck)
}
