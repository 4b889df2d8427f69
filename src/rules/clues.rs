//! What the others' latest bids and bets tell of their cards. Someone who raises seldom holds rubbish, and a
//! bot that imagines them with any hand at all calls too often.
//!
//! Only moves that have no card count. What a played card tells depends too much on how well it was
//! played: going by those makes a bot worse against careless players.

use super::{
    Hideable, Refusal, Rules, Seat, View,
    bots::keep_most_appealing,
    definition::visit,
    offers,
    referee::{Moment, Referee},
};
use crate::Rng;
use std::{fmt, sync::Arc};

/// How many of a round's latest moves are kept, and how many of those a seat goes by.
const KEPT: usize = 12;
const WEIGHED: usize = 6;
/// The likeliest of this many guesses is taken.
const TRIES: usize = 12;
/// Making a guess costs about as much as this many actions, and holding it to one move as much as one.
const GUESSING: usize = 3;
const GUESSING_IN_A_SCRIPT: usize = 10;

/// A move, with the state that it was made in and the token of each card there.
#[derive(Clone)]
struct Clue<R: Rules> {
    state: R,
    tokens: Vec<u64>,
    seat: Seat,
    action: R::Action,
}

/// A round's latest moves since its last shuffle. They hold hidden cards, so only this file reads them.
#[derive(Clone)]
pub(super) struct Clues<R: Rules>(Vec<Arc<Clue<R>>>);

impl<R: Rules> Default for Clues<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Rules> fmt::Debug for Clues<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} moves", self.0.len())
    }
}

impl<R: Rules> Clues<R> {
    /// Has `referee` carry out an action, and keeps it if it has no card and everyone is told of it.
    pub fn apply(
        &mut self,
        referee: &mut Referee,
        state: &mut R,
        seat: Seat,
        action: R::Action,
    ) -> Result<Vec<Moment<R>>, Refusal> {
        let act = offers::as_act::<R>(&action);
        let has_no_card = act.is_some_and(|act| act.card.or(act.target_card).is_none());
        let clue = (has_no_card && !R::is_secret(&action)).then(|| Clue {
            state: state.clone(),
            tokens: referee
                .tracker
                .marks
                .iter()
                .map(|mark| mark.token)
                .collect(),
            seat,
            action: action.clone(),
        });
        let moments = referee.apply(state, seat, action)?;
        self.0.extend(clue.map(Arc::new));
        // After a shuffle no card can be traced back, and nor can one that is gone.
        let is_traceable = !referee.has_shuffled && referee.destroyed.is_empty();
        let kept = if is_traceable { KEPT } else { 0 };
        self.0.drain(..self.0.len().saturating_sub(kept));
        Ok(moments)
    }
}

/// The others' latest moves as one seat saw them, the latest first. Their states hold guesses.
pub(super) struct Evidence<R: Rules> {
    clues: Vec<Clue<R>>,
    legal: Vec<R::Action>,
}

impl<R: Rules> Evidence<R> {
    pub fn of(view: &View<R>, rng: &mut Rng) -> Self {
        let others = view
            .clues
            .0
            .iter()
            .filter(|clue| Some(clue.seat) != view.seat());
        let latest = others.rev().take(WEIGHED);
        let mut clues: Vec<Clue<R>> = latest.map(|clue| Clue::clone(clue)).collect();
        for clue in &mut clues {
            clue.put_in(&by_token(view, &mut view.imagine(rng)));
            clue.state.conceal(view.seat());
            clue.state.imagine(view.seat(), rng);
        }
        Self {
            clues,
            legal: Vec::new(),
        }
    }

    /// A state that fits `view`, in which the game's rule of thumb would have made most of those moves.
    /// It comes with its cost, in actions.
    pub fn guess(&mut self, view: &View<R>, rng: &mut Rng) -> (R, usize) {
        let mut best = view.imagine(rng);
        let guessing = if R::IS_SCRIPT {
            GUESSING_IN_A_SCRIPT
        } else {
            GUESSING
        };
        let mut cost = guessing;
        let mut fewest = self.surprises(view, &mut best, usize::MAX, &mut cost);
        for _ in 1..TRIES {
            if fewest == 0 {
                break;
            }
            let mut other = view.imagine(rng);
            cost += guessing;
            let count = self.surprises(view, &mut other, fewest, &mut cost);
            if count < fewest {
                (best, fewest) = (other, count);
            }
        }
        (best, cost)
    }

    /// How many of the moves would not have been made with the cards of `guess`. It counts to `enough`.
    fn surprises(
        &mut self,
        view: &View<R>,
        guess: &mut R,
        enough: usize,
        cost: &mut usize,
    ) -> usize {
        if self.clues.is_empty() {
            return 0;
        }
        let cards = by_token(view, guess);
        let is_surprise = |clue: &mut Clue<R>| {
            *cost += 1;
            clue.put_in(&cards);
            self.legal.clear();
            clue.state.legal(clue.seat, &mut self.legal);
            keep_most_appealing(&clue.state, clue.seat, &mut self.legal);
            !self
                .legal
                .iter()
                .any(|best| offers::is_alike::<R>(best, &clue.action))
        };
        let surprises = self.clues.iter_mut().map(is_surprise);
        surprises
            .filter(|&is_surprise| is_surprise)
            .take(enough)
            .count()
    }
}

impl<R: Rules> Clue<R> {
    /// Replaces every card of its state.
    fn put_in(&mut self, by_token: &[R::Card]) {
        let mut tokens = self.tokens.iter();
        visit(&mut self.state, |_, cards| {
            for (card, &token) in cards.iter_mut().zip(&mut tokens) {
                *card = by_token
                    .get(token as usize)
                    .copied()
                    .unwrap_or(R::Card::HIDDEN);
            }
        });
    }
}

/// The cards of `guess`, each at the place of the token that it has in `view`.
fn by_token<R: Rules>(view: &View<R>, guess: &mut R) -> Vec<R::Card> {
    let mut seen = view.piles().iter().flat_map(|pile| &pile.cards);
    let highest = seen.clone().map(|seen| seen.token).max().unwrap_or(0);
    let mut by_token = vec![R::Card::HIDDEN; highest as usize + 1];
    visit(guess, |_, cards| {
        for (card, seen) in cards.iter().zip(&mut seen) {
            by_token[seen.token as usize] = *card;
        }
    });
    by_token
}
