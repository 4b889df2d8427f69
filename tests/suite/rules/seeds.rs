//! A seed means the same in every release. These values were worked out apart from the crate, from
//! the published PCG32 and SplitMix64. If one fails, mend the code: saves and links depend on it.

use felt320::{
    Rng,
    games::uno::{LastCard, Round, Setup},
    host::Tester,
    input::Key,
    rules::Seat,
    standard::PlayingCard,
    table::Card,
};

#[test]
fn a_seed_and_a_stream_give_these_numbers() {
    assert_eq!(Rng::new(0).next_u64(), 0x8513_6a46_b0cc_c5b9);
    assert_eq!(Rng::new(1).next_u64(), 0x977c_9e73_03e7_bccc);
    assert_eq!(Rng::new(u64::MAX).next_u64(), 0x7a39_afb1_9ce3_8890);
    assert_eq!(Rng::stream(1, 1).next_u64(), 0x92d7_0fe2_7da5_e4ca);
}

#[test]
fn ranges_chances_and_picks_are_sampled_so() {
    let mut rng = Rng::new(7);
    let numbers = [2, 6, 52, 108, 1000, 1 << 31].map(|bound| rng.below(bound));
    assert_eq!(numbers, [0, 4, 41, 100, 677, 588_397_495]);

    let mut rng = Rng::new(7);
    let tosses = [50; 6].map(|percent| rng.chance(percent));
    assert_eq!(tosses, [true, false, false, false, false, true]);

    let mut rng = Rng::new(7);
    assert_eq!(rng.pick(&['a', 'b']), Some(&'a'));
    assert_eq!(rng.pick(&['a', 'b', 'c', 'd', 'e', 'f']), Some(&'e'));
}

#[test]
fn a_shuffle_gives_this_order() {
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    Rng::new(42).shuffle(&mut items);
    assert_eq!(items, [1, 9, 7, 5, 3, 0, 4, 6, 2, 8]);

    let deck = PlayingCard::shuffled(1);
    let top: Vec<&str> = deck[..5].iter().map(Card::name).collect();
    assert_eq!(
        top.join(" "),
        "spades-ace spades-9 clubs-2 spades-queen diamonds-4"
    );
}

#[test]
fn a_seed_deals_these_hands_of_last_card() {
    let first_hand = |number| {
        let round = Round::deal(&Setup::new(2, 7).unwrap(), number);
        let dealt = round.hand(Seat(0))[..7].iter();
        let names: Vec<_> = dealt
            .map(|card| format!("{}#{}", card.name(), card.id))
            .collect();
        names.join(" ")
    };
    assert_eq!(
        first_hand(0),
        "red-2#3 blue-5#84 green-skip#70 blue-7#88 blue-1#77 red-4#8 green-3#55"
    );
    assert_eq!(
        first_hand(1),
        "red-9#17 blue-4#83 red-5#10 blue-9#92 green-1#51 yellow-reverse#46 green-reverse#72"
    );
}

#[test]
fn the_title_deals_the_match_that_its_seed_stands_for() {
    let mut screen = Tester::new(LastCard::new(1));
    let game = screen.press(Key::Enter).app().game().unwrap();
    assert_eq!(game.round().setup().seed(), 0x0097_7c9e_7303);
}
