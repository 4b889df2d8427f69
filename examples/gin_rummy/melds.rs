//! Melds, deadwood and laying off, with a set of cards as the bits of one number.

use felt320::standard::PlayingCard;

/// Sixteen bits for each suit, the ace lowest. The spare bits keep a run from crossing suits.
pub type Bits = u64;

/// The four aces.
const A_RANK: Bits = 0x0001_0001_0001_0001;

pub fn bit(card: PlayingCard) -> Bits {
    1 << (16 * card.suit as u32 + u32::from(card.rank) - 1)
}

pub fn bits(cards: &[PlayingCard]) -> Bits {
    cards.iter().copied().map(bit).sum()
}

/// Each of the cards alone, the lowest bit first.
fn each(mut cards: Bits) -> impl Iterator<Item = Bits> {
    std::iter::from_fn(move || {
        let first = cards & cards.wrapping_neg();
        cards ^= first;
        (first != 0).then_some(first)
    })
}

/// Aces count 1, courts 10, and the rest their rank.
pub fn points(cards: Bits) -> i32 {
    each(cards)
        .map(|card| (card.trailing_zeros() % 16 + 1).min(10) as i32)
        .sum()
}

/// The four cards of the rank of `card`.
fn rank_of(card: Bits) -> Bits {
    A_RANK << (card.trailing_zeros() % 16)
}

/// The cards of `hand` that are in some run or set.
fn meldable(hand: Bits) -> Bits {
    let starts = hand & hand >> 1 & hand >> 2;
    let [a, b, c] = [16, 32, 48].map(|by| hand.rotate_left(by));
    starts | starts << 1 | starts << 2 | hand & (a & b | a & c | b & c)
}

/// The cards of `hand` that one more card could put in a meld.
pub fn paired(hand: Bits) -> Bits {
    let alike = hand.rotate_left(16) | hand.rotate_left(32) | hand.rotate_left(48);
    hand & (alike | hand << 1 | hand >> 1 | hand << 2 | hand >> 2)
}

/// Each meld in `hand` that has its first card.
fn melds_with_first(hand: Bits) -> impl Iterator<Item = Bits> {
    let first = hand & hand.wrapping_neg();
    let longest = (hand >> first.trailing_zeros()).trailing_ones();
    let runs = (3..=longest)
        .rev()
        .map(move |length| first * ((1 << length) - 1));
    let alike = hand & rank_of(first);
    let threes = each(alike ^ first).map(move |left_out| alike ^ left_out);
    runs.chain(
        [alike]
            .into_iter()
            .chain(threes)
            .filter(|set| set.count_ones() >= 3),
    )
}

/// The fewest points that melding can leave of `hand`.
pub fn deadwood(hand: Bits) -> i32 {
    let live = meldable(hand);
    let Some(first) = each(live).next() else {
        return points(hand);
    };
    let melded = melds_with_first(live).map(|meld| deadwood(live ^ meld));
    points(hand ^ live) + melded.fold(points(first) + deadwood(live ^ first), i32::min)
}

/// Melds that leave that least deadwood.
pub fn best_melds(mut hand: Bits) -> Vec<Bits> {
    let mut melds = Vec::new();
    while let Some(first) = each(hand).next() {
        let best = melds_with_first(hand).find(|meld| deadwood(hand ^ meld) == deadwood(hand));
        melds.extend(best);
        hand ^= best.unwrap_or(first);
    }
    melds
}

/// `melds`, with as many of `cards` added as fit. Runs go first, since one card there can make room for the next.
pub fn extended(melds: &[Bits], mut cards: Bits) -> Vec<Bits> {
    let mut melds = melds.to_vec();
    let is_set = |meld: Bits| meld & rank_of(meld) == meld;
    for run in melds.iter_mut().filter(|meld| !is_set(**meld)) {
        while let added @ 1.. = cards & (*run << 1 | *run >> 1) {
            (*run, cards) = (*run | added, cards ^ added);
        }
    }
    for set in melds.iter_mut().filter(|meld| is_set(**meld)) {
        *set |= cards & rank_of(*set);
    }
    melds
}

/// The cards of `hand` to lay off on `melds`, so as to leave it the least deadwood.
pub fn best_lay_offs(hand: Bits, melds: &[Bits]) -> Bits {
    let fitting = |cards| extended(melds, cards).iter().sum::<Bits>() & cards;
    let all = fitting(hand);
    let subsets = std::iter::successors(Some(all), |&subset| Some(subset.checked_sub(1)? & all));
    let possible = subsets.filter(|&subset| fitting(subset) == subset);
    possible
        .min_by_key(|&subset| (deadwood(hand ^ subset), subset.count_ones()))
        .unwrap_or(0)
}
