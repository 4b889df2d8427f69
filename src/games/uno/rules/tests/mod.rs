//! Staged tables, for the tests of the rules.

mod classic;
mod house;
mod properties;

use super::{Action::*, HouseRule::*, hand::Hand, *};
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
    round.hands = hands.iter().map(|hand| Hand::new(&cards(hand))).collect();
    round.pile = cards(pile).into_iter().rev().collect();
    round.discards = cards(top);
    round.state.top = round.discards.last().unwrap().face;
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
        self.hands.iter().map(|hand| hand.len()).collect()
    }

    fn ids(&self) -> Vec<u16> {
        let mut ids: Vec<u16> = self
            .hands
            .iter()
            .flat_map(|hand| hand.iter())
            .chain(&self.pile)
            .chain(&self.discards)
            .map(|card| card.id)
            .collect();
        ids.sort();
        ids
    }
}
