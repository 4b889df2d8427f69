//! What a simulation tells a game's designer: whether seats are fair, how long rounds are, how much
//! there is to decide, and how each card fares.

use crate::{
    rules::{Outcome, Rules, Seat, definition::visit, offers},
    standard::Suit,
    table::Card,
};
use std::collections::BTreeMap;

/// A verb, and the name of the card that it is done with.
pub(crate) type CardUse = (&'static str, String);

/// Each count is of one seat in one round, or in one match if whole matches are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CardCounts {
    /// How often the seat had the chance, and how often it then won.
    pub offered: u64,
    pub offered_wins: u64,
    /// How often it took the chance, and how often it then won.
    pub taken: u64,
    pub taken_wins: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Balance {
    /// By seat, whoever sat there.
    pub seat_wins: Vec<u64>,
    /// The rounds that were played, their actions in all, and the fewest and the most that one had.
    pub rounds: u64,
    pub actions: u64,
    pub shortest: u64,
    pub longest: u64,
    /// The rest is of the rounds or matches that were studied, of which there were this many.
    pub studied: u64,
    /// How often the seat that moved first won.
    pub first_mover_wins: u64,
    /// The decisions, their choices in all, and how many of them had only one.
    pub decisions: u64,
    pub choices: u64,
    pub forced: u64,
    pub cards: BTreeMap<CardUse, CardCounts>,
}

impl Balance {
    pub(super) fn new(seats: usize) -> Self {
        Self {
            seat_wins: vec![0; seats],
            rounds: 0,
            actions: 0,
            shortest: u64::MAX,
            longest: 0,
            studied: 0,
            first_mover_wins: 0,
            decisions: 0,
            choices: 0,
            forced: 0,
            cards: BTreeMap::new(),
        }
    }

    #[inline]
    pub(super) fn count_round(&mut self, actions: usize) {
        self.rounds += 1;
        self.actions += actions as u64;
        self.shortest = self.shortest.min(actions as u64);
        self.longest = self.longest.max(actions as u64);
    }

    pub(super) fn count_decisions(&mut self, study: Decisions, outcome: &Outcome) {
        let has_won = |seat| u64::from(outcome.winners.contains(&seat));
        self.studied += 1;
        self.first_mover_wins += study.first_mover.map_or(0, has_won);
        self.decisions += study.decisions;
        self.choices += study.choices;
        self.forced += study.forced;
        for ((seat, card), is_taken) in study.cards {
            let counts = self.cards.entry(card).or_default();
            counts.offered += 1;
            counts.offered_wins += has_won(seat);
            counts.taken += u64::from(is_taken);
            counts.taken_wins += u64::from(is_taken) * has_won(seat);
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (wins, more) in self.seat_wins.iter_mut().zip(&other.seat_wins) {
            *wins += more;
        }
        self.rounds += other.rounds;
        self.actions += other.actions;
        self.shortest = self.shortest.min(other.shortest);
        self.longest = self.longest.max(other.longest);
        self.studied += other.studied;
        self.first_mover_wins += other.first_mover_wins;
        self.decisions += other.decisions;
        self.choices += other.choices;
        self.forced += other.forced;
        for (card, more) in &other.cards {
            let counts = self.cards.entry(card.clone()).or_default();
            counts.offered += more.offered;
            counts.offered_wins += more.offered_wins;
            counts.taken += more.taken;
            counts.taken_wins += more.taken_wins;
        }
    }
}

/// The decisions of one round, or of one match.
#[derive(Default)]
pub(super) struct Decisions {
    first_mover: Option<Seat>,
    decisions: u64,
    choices: u64,
    forced: u64,
    /// What each seat could have done with a card, and whether it ever did.
    cards: BTreeMap<(Seat, CardUse), bool>,
}

impl Decisions {
    /// Notes that `seat` is about to do `action`.
    #[cold]
    pub fn note<R: Rules>(&mut self, state: &R, seat: Seat, action: &R::Action) {
        let mut legal = Vec::new();
        state.legal(seat, &mut legal);
        offers::drop_twins(&mut legal, state, |card| {
            let mut found = None;
            visit(&mut state.clone(), |pile, cards| {
                found = found.or(cards.contains(card).then_some(pile.name));
            });
            found
        });
        let has_range = |one: &R::Action| offers::settled::<R>(one.clone()) != *one;
        self.first_mover.get_or_insert(seat);
        self.decisions += 1;
        self.choices += legal.len() as u64;
        self.forced += u64::from(legal.len() == 1 && !has_range(&legal[0]));

        let use_of = |action: &R::Action| {
            let act = offers::as_act::<R>(action)?;
            // The standard deck needs no balancing.
            let card = act.card.filter(|card| !is_standard(card.name()))?;
            Some((seat, (act.verb, card.name().to_owned())))
        };
        for offer in legal.iter().filter_map(use_of) {
            self.cards.entry(offer).or_default();
        }
        self.cards.extend(use_of(action).map(|done| (done, true)));
    }
}

fn is_standard(card: &str) -> bool {
    let is_suit = |word| word == "joker" || Suit::ALL.iter().any(|suit| suit.name() == word);
    card.split_once('-')
        .is_some_and(|(first, _)| is_suit(first))
}
