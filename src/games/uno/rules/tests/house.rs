//! The house rules, one situation at a time.

use super::*;

#[test]
fn stacked_penalties_add_up_but_do_not_mix() {
    let hands = [
        "red-draw-two red-1 red-2",
        "blue-draw-two wild-four red-3",
        "red-4",
    ];
    let mut round = table(&[Stacking], "red-1", &hands, SPARE);
    round.plays(A, "red-draw-two");
    assert_eq!(
        round.try_play(B, "wild-four", Some(Choice::Color(Suit::Red))),
        Err(Refusal::PenaltyPending(2))
    );
    assert_eq!(
        round.plays(B, "blue-draw-two").does(C, Accept).counts(),
        [2, 2, 5]
    );
}

#[test]
fn only_the_last_stacked_wild_four_is_challenged_for_the_total() {
    for (color, counts) in [(Suit::Blue, [2, 10, 1]), (Suit::Yellow, [2, 2, 11])] {
        let mut round = table(
            &[Stacking],
            "red-1",
            &["wild-four red-1 red-2", "wild-four blue-1 blue-2", "red-4"],
            SPARE,
        );
        round
            .names(A, "wild-four", color)
            .names(B, "wild-four", Suit::Red)
            .does(C, Challenge);
        assert_eq!(round.counts(), counts);
    }
}

#[test]
fn sevens_swap_and_zeros_pass_hands_on_unless_they_win() {
    let hands = ["red-7 red-0 red-2 red-3", "blue-1", "blue-2 blue-3"];
    let mut round = table(&[SevenZero], "red-1", &hands, SPARE);
    assert_eq!(round.clone().plays(A, "red-0").counts(), [2, 3, 1]);
    assert_eq!(
        round.try_play(A, "red-7", Some(Choice::Swap(A))),
        Err(Refusal::WrongChoice)
    );
    round.try_play(A, "red-7", Some(Choice::Swap(B))).unwrap();
    assert_eq!(
        (round.counts(), round.exposed(), round.phase()),
        (vec![1, 3, 2], None, Phase::Turn(B))
    );
    for last in ["red-7", "red-0"] {
        assert_eq!(
            table(&[SevenZero], "red-1", &[last, "blue-1"], SPARE)
                .plays(A, last)
                .winner(),
            Some((A, 1))
        );
    }
}

#[test]
fn play_goes_on_from_whoever_jumps_in_but_not_over_a_penalty() {
    let hands = [
        "red-5 red-draw-two red-2 red-3",
        "blue-5 blue-1",
        "red-5 red-draw-two blue-2 blue-3",
    ];
    let mut round = table(&[JumpIn, Stacking], "red-1", &hands, SPARE);
    assert_eq!(
        round
            .clone()
            .plays(A, "red-draw-two")
            .try_play(C, "red-draw-two", None),
        Err(Refusal::NotYourTurn)
    );
    assert_eq!(round.plays(A, "red-5").to_act(), Some(B));
    assert_eq!(round.try_play(B, "blue-5", None), Err(Refusal::NotYourTurn));
    round
        .plays(C, "red-5")
        .does(A, Decline)
        .does(B, Decline)
        .does(C, Decline);
    assert_eq!(round.phase(), Phase::Turn(A));
}

#[test]
fn draw_to_match_draws_on_and_forced_play_forbids_keeping() {
    let mut round = table(
        &[DrawToMatch, ForcedPlay],
        "red-3",
        &["blue-9", "blue-1"],
        SPARE,
    );
    assert_eq!(round.does(A, Draw).counts(), [6, 1]);
    assert_eq!(round.apply(A, Keep).unwrap_err(), Refusal::MustPlay);
}

#[test]
fn two_reverses_that_must_be_drawn_and_played_do_not_go_round_for_ever() {
    let mut round = table(
        &[ForcedPlay],
        "green-reverse red-reverse",
        &["blue-1", "blue-2", "blue-3"],
        "",
    );
    for _ in 0..1000 {
        let Some(seat) = round.to_act() else { break };
        let action = round.legal(seat)[0];
        round.does(seat, action);
    }
    assert_eq!(round.winner(), Some((A, 5)));
}
