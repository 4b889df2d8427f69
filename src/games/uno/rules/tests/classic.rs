//! The classic rules, one situation at a time.

use super::*;

fn first_turned(wanted: impl Fn(Face) -> bool) -> Round {
    let turned =
        |round: &Round| matches!(round.events()[28], Event::Turned { card } if wanted(card.face));
    (0..)
        .map(|seed| Round::deal(&Setup::new(4, seed).unwrap(), 0))
        .find(turned)
        .unwrap()
}

#[test]
fn the_deck_has_108_cards_worth_1240_points() {
    let setup = Setup::new(2, 0).unwrap();
    assert_eq!(setup.deck().len(), 108);
    assert_eq!(
        setup
            .deck()
            .iter()
            .map(|card| card.face.points())
            .sum::<u32>(),
        4 * 90 + 24 * 20 + 8 * 50
    );
}

#[test]
fn the_first_card_takes_effect() {
    let number = first_turned(|face| face.rank() == Some(Rank::Five));
    assert_eq!(
        (number.dealer(), number.phase(), number.counts()),
        (Seat(3), Phase::Turn(A), vec![7; 4])
    );
    assert_eq!(
        first_turned(|face| face.rank() == Some(Rank::Skip)).phase(),
        Phase::Turn(B)
    );
    let two = first_turned(|face| face.rank() == Some(Rank::DrawTwo));
    assert_eq!(
        (two.phase(), two.counts()),
        (Phase::Turn(B), vec![9, 7, 7, 7])
    );
    let reverse = first_turned(|face| face.rank() == Some(Rank::Reverse));
    assert_eq!(
        (reverse.phase(), reverse.next(Seat(3))),
        (Phase::Turn(Seat(3)), C)
    );
    let mut wild = first_turned(|face| face == Face::Wild);
    assert_eq!(wild.apply(A, Draw).unwrap_err(), Refusal::NameFirst);
    wild.does(A, Name { color: Suit::Blue });
    assert_eq!(
        (wild.phase(), wild.color()),
        (Phase::Turn(A), Some(Suit::Blue))
    );
}

#[test]
fn a_first_wild_four_goes_back_and_108_cards_remain() {
    let round = first_turned(|face| face == Face::WildFour);
    assert_ne!(round.top(), Face::WildFour);
    assert_eq!(
        (round.ids(), round.discards().len()),
        ((0..108).collect(), 1)
    );
    assert!(round.pending() == 0);
}

#[test]
fn the_deal_rotates() {
    let setup = Setup::new(3, 9).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|number| Round::deal(&setup, number).dealer()),
        [C, A, B, C]
    );
}

#[test]
fn a_named_colour_stays_in_force_after_the_next_player_draws() {
    let mut round = table(&[], "red-1", &["wild red-2 red-3", "red-4 red-5"], SPARE);
    round.names(A, "wild", Suit::Blue).does(B, Draw);
    assert_eq!(
        (round.color(), round.phase()),
        (Some(Suit::Blue), Phase::Turn(A))
    );
}

#[test]
fn a_second_wild_four_in_a_colour_its_player_lacks_is_honest() {
    let mut round = table(
        &[],
        "green-9",
        &["wild-four wild-four red-2 red-3", "red-4"],
        SPARE,
    );
    round
        .names(A, "wild-four", Suit::Blue)
        .does(B, Accept)
        .names(A, "wild-four", Suit::Red)
        .does(B, Challenge);
    assert_eq!(
        (round.counts(), round.phase()),
        (vec![2, 11], Phase::Turn(A))
    );
}

#[test]
fn a_bluffer_draws_four_and_the_card_stands() {
    let mut round = table(
        &[],
        "red-9",
        &["wild-four red-2 blue-3", "red-4", "red-5"],
        SPARE,
    );
    round.names(A, "wild-four", Suit::Blue);
    assert_eq!(round.apply(C, Challenge).unwrap_err(), Refusal::NotYourTurn);
    round.does(B, Challenge);
    assert_eq!(
        (round.counts(), round.phase(), round.color()),
        (vec![6, 1, 1], Phase::Turn(B), Some(Suit::Blue))
    );
    let shown = |seat| {
        round
            .view(seat)
            .history()
            .filter(|event| matches!(event, Event::Shown { .. }))
            .count()
    };
    assert_eq!([B, C].map(shown), [2, 0]);
}

#[test]
fn matching_numbers_and_wilds_do_not_make_a_wild_four_dishonest() {
    let mut round = table(
        &[NoBluffing],
        "red-9",
        &["wild-four blue-9 wild", "red-4", "red-5"],
        SPARE,
    );
    round.names(A, "wild-four", Suit::Blue);
    assert_eq!(
        (round.counts(), round.phase()),
        (vec![2, 5, 1], Phase::Turn(C))
    );
    let mut round = table(&[NoBluffing], "red-9", &["wild-four red-1", "red-4"], SPARE);
    assert_eq!(
        round.try_play(A, "wild-four", Some(Choice::Color(Suit::Red))),
        Err(Refusal::Bluff(Suit::Red))
    );
}

#[test]
fn after_drawing_only_the_drawn_card_may_be_played_even_if_it_matches_by_number() {
    let mut round = table(&[], "red-1", &["red-2 red-3", "red-4"], SPARE);
    round.does(A, Draw);
    assert_eq!(round.apply(A, Draw).unwrap_err(), Refusal::AlreadyDrew);
    assert_eq!(
        round.try_play(A, "red-2", None),
        Err(Refusal::NotTheDrawnCard)
    );
    assert_eq!(round.plays(A, "green-1").color(), Some(Suit::Green));
}

#[test]
fn a_drawn_wild_may_be_kept_or_played_with_a_colour() {
    let mut round = table(&[], "red-1", &["blue-2 blue-3", "red-4"], "wild");
    round.does(A, Draw);
    assert_eq!(round.clone().does(A, Keep).phase(), Phase::Turn(B));
    assert_eq!(round.try_play(A, "wild", None), Err(Refusal::WrongChoice));
    assert_eq!(round.names(A, "wild", Suit::Blue).color(), Some(Suit::Blue));
}

#[test]
fn wild_is_not_a_colour() {
    assert!("wild".parse::<Suit>().is_err());
    assert!(serde_json::from_str::<Action>(r#"{"action":"name","color":"wild"}"#).is_err());
}

#[test]
fn reverse_turns_play_and_with_two_players_skips() {
    let hand = "red-reverse red-2 red-3";
    assert_eq!(
        table(&[], "red-1", &[hand, "red-4"], SPARE)
            .plays(A, "red-reverse")
            .phase(),
        Phase::Turn(A)
    );
    assert_eq!(
        table(&[], "red-1", &[hand, "red-4", "red-5"], SPARE)
            .plays(A, "red-reverse")
            .phase(),
        Phase::Turn(C)
    );
}

#[test]
fn the_reshuffle_leaves_the_top_card_and_its_colour() {
    let mut round = table(
        &[],
        "green-1 green-2 red-3",
        &["wild red-2 red-3", "red-4"],
        "",
    );
    round.names(A, "wild", Suit::Blue).does(B, Draw);
    assert_eq!(
        (
            round.discards().len(),
            round.top(),
            round.color(),
            round.pile().len()
        ),
        (1, Face::Wild, Some(Suit::Blue), 2)
    );
}

#[test]
fn with_both_piles_empty_the_lowest_hand_wins_and_ties_go_after_the_dealer() {
    let mut round = table(&[], "red-1", &["blue-9", "blue-2 blue-3", "green-5"], "");
    round.does(A, Draw).does(B, Draw);
    assert_eq!(round.winner(), None);
    assert_eq!(round.does(C, Draw).winner(), Some((B, 14)));
}

#[test]
fn going_out_on_a_penalty_scores_the_drawn_cards() {
    let mut round = table(
        &[Stacking],
        "red-1",
        &["red-draw-two", "wild blue-draw-two"],
        "green-3 green-4",
    );
    assert_eq!(
        round.plays(A, "red-draw-two").winner(),
        Some((A, 50 + 20 + 3 + 4))
    );
}

#[test]
fn a_silent_player_can_be_caught_until_the_next_play_or_draw() {
    let mut round = table(
        &[],
        "red-1",
        &["red-2 red-3", "red-4 red-5 red-6", "red-7"],
        SPARE,
    );
    assert_eq!(round.apply(B, Catch).unwrap_err(), Refusal::NobodyToCatch);
    assert_eq!(
        round.clone().does(A, Call).plays(A, "red-2").phase(),
        Phase::Turn(B)
    );
    assert_eq!(round.plays(A, "red-2").phase(), Phase::Reactions);
    assert_eq!(round.clone().does(C, Catch).counts(), [3, 3, 1]);
    assert!(round.clone().does(A, Call).apply(C, Catch).is_err());
    round.does(A, Decline).does(C, Decline).does(B, Decline);
    assert_eq!(round.clone().does(C, Catch).phase(), Phase::Turn(B));
    assert!(round.clone().plays(B, "red-4").apply(C, Catch).is_err());
    assert!(round.does(B, Draw).apply(C, Catch).is_err());
}

#[test]
fn an_early_call_lapses_with_a_draw_and_a_catch_leaves_a_penalty_pending() {
    let mut round = table(&[], "red-1", &["red-2 red-3", "red-4"], SPARE);
    assert_eq!(round.does(A, Call).does(A, Draw).state.called, 0);
    let mut round = table(&[], "red-1", &["red-draw-two red-3", "red-4"], SPARE);
    assert_eq!(
        round.plays(A, "red-draw-two").does(B, Catch).counts(),
        [3, 3]
    );
}

#[test]
fn a_deck_that_cannot_deal_is_refused_and_one_that_barely_can_deals() {
    let deck = |fours, wilds| {
        Setup::new(2, 0)
            .unwrap()
            .with_deck([vec![Face::WildFour; fours], vec![Face::Wild; wilds]].concat())
    };
    assert_eq!(
        deck(0, 14),
        Err(SetupError::DeckTooSmall {
            cards: 14,
            needed: 15
        })
    );
    assert_eq!(deck(40, 0), Err(SetupError::NoFirstCard));
    for number in 0..50 {
        assert_eq!(Round::deal(&deck(14, 1).unwrap(), number).top(), Face::Wild);
    }
}
