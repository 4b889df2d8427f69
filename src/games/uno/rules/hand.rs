//! One seat's cards. Searching a hand is most of a simulation's work, and a loop over one ends
//! where the processor cannot guess. So each card also has a byte for its face, and those are
//! compared a block at a time.

use super::{Card, Face, Suit};
use crate::Rng;
use std::{fmt, ops::Deref};
use wide::u8x16;

pub(super) const BLOCK: usize = 16;
const RANK: u8 = 0x0f;
const WILD_FOUR: u8 = 0xfe;
/// Fills the places past the last card, and matches nothing.
const NO_CARD: u8 = 0x0f;

/// A face as a bit for each colour that it goes on, above four bits for its rank.
#[inline(always)]
fn code(face: Face) -> u8 {
    let wild = WILD_FOUR - u8::from(matches!(face, Face::Wild));
    if let Face::Colored(suit, rank) = face {
        bit(suit) | rank as u8
    } else {
        wild
    }
}

#[inline(always)]
fn bit(suit: Suit) -> u8 {
    0x10 << suit as u8
}

/// All ones in each byte whose bits under `mask` are `value`.
#[inline(always)]
fn having(bytes: u8x16, mask: u8, value: u8) -> u8x16 {
    (bytes & u8x16::splat(mask)).simd_eq(u8x16::splat(value))
}

/// Moves a block of `items` one place toward their start. With a fixed length, that needs no call.
#[inline(always)]
fn shift_block<T: Copy>(items: &mut [T]) -> Option<()> {
    let block: [T; BLOCK] = *items.get(1..)?.first_chunk()?;
    *items.first_chunk_mut()? = block;
    Some(())
}

/// Cards, oldest first.
#[derive(Clone)]
pub(super) struct Hand {
    len: usize,
    /// Both go on for at least a block past the last card.
    cards: Vec<Card>,
    codes: Vec<u8>,
}

impl Hand {
    const FILLER: Card = Card {
        face: Face::Wild,
        id: u16::MAX,
    };

    pub fn new(cards: &[Card]) -> Self {
        let mut hand = Self {
            len: 0,
            cards: vec![Self::FILLER; 3 * BLOCK],
            codes: vec![NO_CARD; 3 * BLOCK],
        };
        cards.iter().for_each(|&card| hand.push(card));
        hand
    }

    #[inline(always)]
    pub fn push(&mut self, card: Card) {
        if self.len + BLOCK == self.cards.len() {
            self.grow();
        }
        (self.cards[self.len], self.codes[self.len]) = (card, code(card.face));
        self.len += 1;
    }

    #[cold]
    fn grow(&mut self) {
        self.cards.extend([Self::FILLER; BLOCK]);
        self.codes.extend([NO_CARD; BLOCK]);
    }

    /// Takes `card` out, if it is there.
    #[inline(always)]
    pub fn take(&mut self, card: Card) -> Option<Card> {
        let mut at = self.position(card)?;
        while at < self.len {
            shift_block(&mut self.cards[at..])?;
            shift_block(&mut self.codes[at..])?;
            at += BLOCK;
        }
        self.len -= 1;
        Some(card)
    }

    #[inline(always)]
    pub fn position(&self, card: Card) -> Option<usize> {
        let code = code(card.face);
        for (start, codes) in self.blocks() {
            let mut twins = having(codes, !0, code).to_bitmask();
            while twins != 0 {
                let at = start + twins.trailing_zeros() as usize;
                if self.cards[at].id == card.id {
                    return Some(at);
                }
                twins &= twins - 1;
            }
        }
        None
    }

    /// Whether it has a card of that colour. Wilds have none.
    #[inline(always)]
    pub fn holds(&self, suit: Suit) -> bool {
        self.blocks()
            .any(|(_, codes)| having(codes, !RANK, bit(suit)).any())
    }

    /// Of a hand of at most one block, any card that goes on `top` while `color` is in force, each
    /// as likely as the next. It is a +4 while the hand holds that colour only if `bluffs`.
    #[inline(always)]
    pub fn any_match(&self, top: Face, color: Suit, bluffs: bool, rng: &mut Rng) -> Option<Card> {
        let codes = u8x16::from(*self.codes.first_chunk::<BLOCK>()?);
        let fits = having(codes, bit(color), bit(color)) | having(codes, RANK, code(top) & RANK);
        if !fits.any() {
            return None;
        }
        let barred = !bluffs & having(codes, !RANK, bit(color)).any();
        let fits = fits & !having(codes, !0, WILD_FOUR * u8::from(barred));
        // Multiplying by a one in every byte turns each into the number of cards that fit up to it.
        const ONES: u128 = u128::MAX / 255;
        let counts = (u128::from_le_bytes(fits.to_array()) & ONES)
            .wrapping_mul(ONES)
            .to_le_bytes();
        let wanted = rng.below(counts[BLOCK - 1].into()) as u8 + 1;
        let at = having(counts.into(), !0, wanted)
            .to_bitmask()
            .trailing_zeros();
        self.cards.get(at as usize).copied()
    }

    /// Where each block starts, and its codes.
    #[inline(always)]
    fn blocks(&self) -> impl Iterator<Item = (usize, u8x16)> {
        let blocks = self.codes.as_chunks::<BLOCK>().0.iter().enumerate();
        blocks.map(|(i, &codes)| (i * BLOCK, codes.into()))
    }
}

impl Deref for Hand {
    type Target = [Card];

    #[inline(always)]
    fn deref(&self) -> &[Card] {
        &self.cards[..self.len]
    }
}

impl PartialEq for Hand {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Hand {}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::uno::Setup;

    #[test]
    fn a_hand_answers_as_a_plain_list_would() {
        let (mut rng, setup) = (Rng::new(1), Setup::new(2, 0).unwrap());
        let (mut hand, mut list) = (Hand::new(&[]), Vec::new());
        for step in 0..20_000 {
            let card = *rng.pick(setup.deck()).unwrap();
            let at = list.iter().position(|&held| held == card);
            assert_eq!(hand.take(card), at.map(|at| list.remove(at)));
            // It swings between a few cards and several blocks of them.
            if at.is_none() && rng.chance([100, 6][step / 1000 % 2]) {
                hand.push(card);
                list.push(card);
            }
            assert_eq!(*hand, list);
            let (color, bluffs) = (Suit::ALL[rng.below(4)], rng.chance(50));
            let holds = list.iter().any(|held| held.face.suit() == Some(color));
            assert_eq!(hand.holds(color), holds);
            if list.len() <= BLOCK {
                let mut fitting = list.clone();
                fitting.retain(|held| held.face.matches(card.face, Some(color)));
                fitting.retain(|held| bluffs || !holds || held.face != Face::WildFour);
                let expected = rng.clone().pick(&fitting).copied();
                assert_eq!(hand.any_match(card.face, color, bluffs, &mut rng), expected);
            }
        }
    }
}
