//! Gin Rummy's arithmetic, against slow references.

use crate::gin_rummy::melds::{best_lay_offs, best_melds, bits, deadwood, points};
use felt320::{
    Rng,
    standard::{PlayingCard, Suit},
};

fn cards(names: &str) -> u64 {
    let card = |name: &str| {
        let suit = Suit::ALL["cdhs".find(&name[..1]).unwrap()];
        PlayingCard::new(suit, name[1..].parse().unwrap())
    };
    bits(&Vec::from_iter(names.split(' ').map(card)))
}

/// Tries every subset of the hand as a meld.
fn slow_deadwood(hand: &[PlayingCard]) -> i32 {
    let mut least = hand.iter().map(|card| i32::from(card.rank.min(10))).sum();
    for subset in (0_u32..1 << hand.len()).filter(|subset| (3..=5).contains(&subset.count_ones())) {
        let pick = |is_in| {
            (0..hand.len())
                .filter(move |at| (subset >> at & 1 == 1) == is_in)
                .map(|at| hand[at])
        };
        let meld: Vec<_> = pick(true).collect();
        let is_set = meld.is_sorted_by(|a, b| a.rank == b.rank);
        if is_set || meld.is_sorted_by(|a, b| a.suit == b.suit && a.rank + 1 == b.rank) {
            least = slow_deadwood(&Vec::from_iter(pick(false))).min(least);
        }
    }
    least
}

#[test]
fn deadwood_is_the_least_that_any_melds_leave() {
    let mut rng = Rng::new(1);
    for highest in (4..=13).cycle().take(300) {
        let mut hand = PlayingCard::deck();
        hand.retain(|card| card.rank <= highest || card.rank == 13);
        rng.shuffle(&mut hand);
        hand.truncate(10);
        hand.sort();
        let (least, all) = (slow_deadwood(&hand), bits(&hand));
        assert_eq!(deadwood(all), least, "{hand:?}");
        assert_eq!(
            points(all ^ best_melds(all).iter().sum::<u64>()),
            least,
            "{hand:?}"
        );
    }
}

#[test]
fn cards_are_laid_off_in_a_chain_but_not_out_of_a_better_meld() {
    let melds = [cards("h4 h5 h6"), cards("c7 d7 s7")];
    assert_eq!(
        best_lay_offs(cards("h7 h8 h10 c13"), &melds),
        cards("h7 h8")
    );
    assert_eq!(best_lay_offs(cards("h3 c3 d3 s12"), &melds), 0);
}

#[test]
#[ignore = "needs the hands that .ci/deadwood.py prints"]
fn deadwood_is_openspiels() {
    let hands = std::fs::read_to_string(std::env::var("FELT320_DEADWOOD").unwrap()).unwrap();
    assert_eq!(hands.lines().count(), 10_000);
    for line in hands.lines() {
        let numbers: Vec<u8> = line
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect();
        let card =
            |&number: &u8| PlayingCard::new(Suit::ALL[usize::from(number / 13)], number % 13 + 1);
        let hand: Vec<_> = numbers[1..].iter().map(card).collect();
        assert_eq!(deadwood(bits(&hand)), i32::from(numbers[0]), "{line}");
    }
}
