//! The rules, one situation at a time, and then their properties over random play.

use super::{Action::*, HouseRule::*, *};
use crate::Rng;

const A: Seat = Seat(0);
const B: Seat = Seat(1);
const C: Seat = Seat(2);

/// A round at seat 0's turn. The pile's first card is its top.
fn table(rules: &[HouseRule], top: &str, hands: &[&str], pile: &str) -> Round {
    let mut id = 0;
    let mut cards = |names: &str| -> Vec<Card> {
        let card = |name: &str| {
            id += 1;
            Card {
                face: name.parse().unwrap(),
                id,
            }
        };
        names.split_whitespace().map(card).collect()
    };
    let mut round = Round::shuffled(
        &Setup::new(hands.len(), 1)
            .unwrap()
            .with_rules(rules.iter().copied().collect()),
        0,
    );
    round.hands = hands.iter().map(|hand| cards(hand)).collect();
    round.pile = cards(pile).into_iter().rev().collect();
    round.discards = cards(top);
    (round.state.color, round.state.phase) = (round.top().suit(), Phase::Turn(A));
    round
}

const SPARE: &str = "green-1 green-1 green-2 green-2 green-3 green-3 green-4 green-4 green-5 green-5 green-6 green-6";

impl Round {
    fn try_play(&mut self, seat: Seat, name: &str, choice: Option<Choice>) -> Result<(), Refusal> {
        let card = *self
            .hand(seat)
            .iter()
            .rfind(|card| card.face.name() == name)
            .unwrap();
        self.apply(seat, Play { card, choice }).map(drop)
    }

    fn plays(&mut self, seat: Seat, name: &str) -> &mut Self {
        self.try_play(seat, name, None).unwrap();
        self
    }

    fn names(&mut self, seat: Seat, name: &str, color: Suit) -> &mut Self {
        self.try_play(seat, name, Some(Choice::Color(color)))
            .unwrap();
        self
    }

    fn does(&mut self, seat: Seat, action: Action) -> &mut Self {
        self.apply(seat, action).unwrap();
        self
    }

    fn counts(&self) -> Vec<usize> {
        self.hands.iter().map(Vec::len).collect()
    }

    fn ids(&self) -> Vec<u16> {
        let mut ids: Vec<u16> = self
            .hands
            .iter()
            .flatten()
            .chain(&self.pile)
            .chain(&self.discards)
            .map(|card| card.id)
            .collect();
        ids.sort();
        ids
    }
}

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

fn every_setup() -> impl Iterator<Item = Setup> {
    (0..64_u64).flat_map(|bits| {
        let rules: Rules = HouseRule::ALL
            .iter()
            .copied()
            .filter(|&rule| bits >> rule as u8 & 1 == 1)
            .collect();
        Setup::PLAYERS.map(move |players| {
            Setup::new(players, bits * 16 + players as u64)
                .unwrap()
                .with_rules(rules)
        })
    })
}

#[test]
fn under_any_rules_listed_actions_are_accepted_others_change_nothing_and_cards_are_conserved() {
    for setup in every_setup() {
        let (mut round, mut rng) = (Round::deal(&setup, 0), Rng::new(setup.seed()));
        for _ in 0..60 {
            let Some(waited_for) = round.to_act() else {
                break;
            };
            let seat = if rng.chance(25) {
                Seat(rng.below(11) as u8)
            } else {
                waited_for
            };
            let (legal, before) = (round.legal(seat), round.clone());
            let color = Suit::ALL[rng.below(4)];
            let choice = [
                None,
                Some(Choice::Color(color)),
                Some(Choice::Swap(Seat(rng.below(11) as u8))),
            ][rng.below(3)];
            let cards = round
                .hand(seat)
                .iter()
                .chain(rng.pick(setup.deck()))
                .map(|&card| Play { card, choice });
            let attempts: Vec<Action> = cards
                .chain([
                    Draw,
                    Keep,
                    Accept,
                    Challenge,
                    Call,
                    Catch,
                    Decline,
                    Name { color },
                ])
                .collect();
            for action in attempts
                .into_iter()
                .filter(|action| !legal.contains(action))
            {
                assert!(round.apply(seat, action).is_err(), "{action:?}");
            }
            assert_eq!(round, before);
            assert!(
                round.view(seat).playable().eq(round
                    .hand(seat)
                    .iter()
                    .copied()
                    .filter(|&card| round.may_play(seat, card).is_ok()))
            );
            assert!(
                legal
                    .iter()
                    .all(|&action| round.clone().apply(seat, action).is_ok())
            );
            assert!(seat != waited_for || !legal.is_empty());
            if let Some(&action) = rng.pick(&legal) {
                round.does(seat, action);
            }
            assert!(round.ids().into_iter().eq(0..108));
        }
    }
}

#[test]
fn under_any_rules_a_round_among_bots_ends_and_its_events_rebuild_it() {
    use crate::games::uno::Level;
    for setup in every_setup() {
        let mut round = Round::deal(&setup, 3);
        let mut bots: Vec<_> = (0..10)
            .map(|i| Level::ALL[i % 3].bot(setup.seed() + i as u64))
            .collect();
        while let Some(seat) = round.to_act() {
            let action = bots[seat.index()].decide(&round.view(seat));
            assert!(round.does(seat, action).events().len() < 200_000);
        }
        let mut rebuilt = Round::shuffled(&setup, 3);
        round
            .events()
            .iter()
            .for_each(|&event| rebuilt.restore(event).unwrap());
        assert_eq!(rebuilt, round);
    }
}

#[test]
fn changing_the_hidden_cards_changes_no_decision() {
    use crate::games::uno::Level;
    let mut compared = 0;
    for setup in every_setup().step_by(97) {
        let (mut round, mut rng) = (Round::deal(&setup, 0), Rng::new(5));
        for turn in 0..40 {
            let Some(seat) = round.to_act() else { break };
            let mut other = round.clone();
            let mut hidden = round.view(seat).unseen();
            rng.shuffle(&mut hidden);
            let others = other
                .hands
                .iter_mut()
                .enumerate()
                .filter(|(i, _)| *i != seat.index())
                .flat_map(|(_, hand)| hand);
            others
                .chain(&mut other.pile)
                .zip(hidden)
                .for_each(|(card, new)| *card = new);
            (other.rng, other.state.held_color_before) =
                (Rng::new(99), !round.state.held_color_before);
            for event in &mut other.events {
                *event = event.seen_by(Some(seat)).unwrap_or(*event);
            }
            for level in Level::ALL
                .iter()
                .filter(|&&level| level != Level::Hard || turn % 13 == 0)
            {
                assert_eq!(
                    level.bot(7).decide(&round.view(seat)),
                    level.bot(7).decide(&other.view(seat)),
                    "{level:?}"
                );
                compared += usize::from(round.legal(seat).len() > 1 && other.hands != round.hands);
            }
            let action = Level::Easy.bot(turn).decide(&round.view(seat));
            round.does(seat, action);
        }
    }
    assert!(compared > 100);
}
