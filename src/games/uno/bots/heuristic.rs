//! Rules of thumb: the easy and normal bots, and the players in the hard bot's imagination.

use super::{Bot, needs_call, random};
use crate::{
    Rng,
    games::uno::{Action, Card, Choice, Face, HouseRule, Phase, Rank, Suit, View},
};

/// How often, in percent, a player does each thing when it could.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    careless: usize,
    forgets: usize,
    reacts: usize,
    bluffs: usize,
    challenges: usize,
}

impl Habits {
    pub const EASY: Self = Self {
        careless: 70,
        forgets: 30,
        reacts: 35,
        bluffs: 12,
        challenges: 25,
    };
    pub const NORMAL: Self = Self {
        careless: 0,
        forgets: 8,
        reacts: 80,
        bluffs: 45,
        challenges: 12,
    };
    pub const FLAWLESS: Self = Self {
        careless: 0,
        forgets: 0,
        reacts: 100,
        bluffs: 0,
        challenges: 0,
    };
    /// What the hard bot expects of a stranger.
    pub const STRANGER: Self = Self {
        careless: 25,
        challenges: 20,
        ..Self::FLAWLESS
    };
}

pub(super) struct Heuristic {
    pub habits: Habits,
    pub rng: Rng,
}

impl Bot for Heuristic {
    fn think(&mut self, view: &View<'_>) -> Option<Action> {
        Some(choose(view, self.habits, &mut self.rng))
    }
}

pub(super) fn choose(view: &View<'_>, habits: Habits, rng: &mut Rng) -> Action {
    let action = match view.phase() {
        Phase::Naming(_) => Action::Name {
            color: longest(suit_weights(view), rng),
        },
        Phase::Turn(_) if habits.careless > 0 && rng.chance(habits.careless) => {
            random::any(view, view.hand().len() > 9, rng).unwrap_or(Action::Draw)
        }
        Phase::Turn(_) => best_play(view, habits, rng).unwrap_or(Action::Draw),
        Phase::Drawn(_) => view
            .playable()
            .next()
            .map_or(Action::Keep, |card| play(view, card, rng)),
        Phase::Penalty(_) => match view.playable().next() {
            Some(card) => play(view, card, rng),
            None if view.allows(Action::Challenge) && rng.chance(habits.challenges) => {
                Action::Challenge
            }
            None => Action::Accept,
        },
        _ => return react(view, habits, rng),
    };
    if needs_call(view, action) && !rng.chance(habits.forgets) {
        Action::Call
    } else {
        action
    }
}

fn react(view: &View<'_>, habits: Habits, rng: &mut Rng) -> Action {
    match (view.exposed(), view.playable().next()) {
        (Some(silent), _) if silent == view.seat() && habits.forgets == 0 => Action::Call,
        (Some(silent), _) if silent != view.seat() && rng.chance(habits.reacts) => Action::Catch,
        (_, Some(card)) if rng.chance(habits.reacts) => play(view, card, rng),
        _ => Action::Decline,
    }
}

/// How much of the hand each colour is.
fn suit_weights(view: &View<'_>) -> [i32; 4] {
    let mut weights = [0; 4];
    for card in view.hand() {
        if let Face::Colored(suit, rank) = card.face {
            weights[suit as usize] += if rank.is_action() { 5 } else { 4 };
        }
    }
    weights
}

/// Ties fall at random, or two players could name colours at each other for ever.
fn longest(weights: [i32; 4], rng: &mut Rng) -> Suit {
    let first = rng.below(4);
    let order = (first..first + 4).map(|i| Suit::ALL[i % 4]);
    order
        .max_by_key(|&suit| weights[suit as usize])
        .unwrap_or(Suit::Red)
}

fn best_play(view: &View<'_>, habits: Habits, rng: &mut Rng) -> Option<Action> {
    let (weights, held) = (suit_weights(view), view.hand().len() as i32);
    let next_holds = view.count(view.next(view.seat()));
    let seven_zero = view.rules().has(HouseRule::SevenZero);
    let mut worth = |card: Card| match card.face {
        Face::WildFour
            if view.is_bluff(card) && !(next_holds <= 2 && rng.chance(habits.bluffs)) =>
        {
            -300
        }
        Face::WildFour if next_holds <= 2 => 200,
        Face::WildFour => -110,
        Face::Wild => -100,
        Face::Colored(suit, rank) => {
            let others = view.seats().filter(|&seat| seat != view.seat());
            let receives = match rank {
                Rank::Seven if seven_zero => others.map(|seat| view.count(seat)).min(),
                Rank::Zero if seven_zero => others
                    .filter(|&seat| view.next(seat) == view.seat())
                    .map(|seat| view.count(seat))
                    .next(),
                _ => None,
            };
            let swap = receives.map_or(0, |count| (30 * (held - 1 - count as i32)).max(-150));
            2 * weights[suit as usize]
                + if rank.is_action() { 40 } else { 0 }
                + swap
                + rng.below(2) as i32
        }
    };
    let card = view.playable().max_by_key(|&card| worth(card))?;
    Some(play(view, card, rng))
}

fn play(view: &View<'_>, card: Card, rng: &mut Rng) -> Action {
    let choice = if card.face.suit().is_none() {
        Some(Choice::Color(longest(suit_weights(view), rng)))
    } else if view.swaps(card) {
        let others = view.seats().filter(|&seat| seat != view.seat());
        others
            .min_by_key(|&seat| (view.count(seat), rng.below(16)))
            .map(Choice::Swap)
    } else {
        None
    };
    Action::Play { card, choice }
}
