//! What holds over random play, under every set of rules and at every size of table.

use super::*;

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
            for (hand, owner) in other.hands.iter_mut().zip(round.seats()) {
                if owner != seat {
                    *hand = Hand::new(&hidden.split_off(hidden.len() - hand.len()));
                }
            }
            other.pile = hidden;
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
