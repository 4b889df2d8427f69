//! A match: who plays, and round after round until someone has enough points.

use super::{Action, Event, Level, Refusal, Round, Seat, Setup};
use crate::printable;

const CAST: [&str; 10] = [
    "Mouse", "Fox", "Owl", "Frog", "Cat", "Bear", "Hare", "Pig", "Crow", "Wolf",
];

/// The built-in character in a seat.
pub(super) fn character(seat: Seat) -> &'static str {
    CAST[seat.index() % CAST.len()]
}

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// A person.
    Human,
    /// A built-in bot.
    Bot(Level),
}

/// Rounds with a running score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub(super) players: Vec<Player>,
    pub(super) target: u32,
    /// By seat, as far as there are any. An empty one leaves the seat's own.
    pub(super) names: Vec<String>,
    /// Never empty.
    pub(super) rounds: Vec<Round>,
}

impl Match {
    /// The score that wins a classic match.
    pub const TARGET: u32 = 500;

    /// The most characters in a name.
    pub const MAX_NAME: usize = 12;

    /// Deals the first round. People take the first `humans` seats, and bots of `level` the rest.
    pub fn new(setup: &Setup, humans: usize, level: Level) -> Self {
        let players = (0..setup.players()).map(|seat| {
            if seat < humans {
                Player::Human
            } else {
                Player::Bot(level)
            }
        });
        Self {
            players: players.collect(),
            target: Self::TARGET,
            names: Vec::new(),
            rounds: vec![Round::deal(setup, 0)],
        }
    }

    /// Plays to another score than 500. With 0 the match is one round.
    pub fn with_target(self, target: u32) -> Self {
        Self { target, ..self }
    }

    /// Names the players, by seat. A name is cut to [`MAX_NAME`](Self::MAX_NAME) characters, and an
    /// empty one leaves the seat its own.
    pub fn with_names(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let tidy = |name: &str| {
            let short: String = name.trim().chars().take(Self::MAX_NAME).collect();
            printable(&short).trim().to_owned()
        };
        let names = names.into_iter().take(self.players.len());
        let mut names: Vec<String> = names.map(|name| tidy(name.as_ref())).collect();
        while names.pop_if(|name| name.is_empty()).is_some() {}
        Self { names, ..self }
    }

    /// What the player in `seat` is called.
    pub fn name(&self, seat: Seat) -> &str {
        self.given_name(seat).unwrap_or(character(seat))
    }

    pub(super) fn given_name(&self, seat: Seat) -> Option<&str> {
        let name = self.names.get(seat.index())?;
        Some(name.as_str()).filter(|name| !name.is_empty())
    }

    /// The same players and rules, with a new deal.
    pub(super) fn rematch(&self, seed: u64) -> Self {
        let setup = self.round().setup().clone().with_seed(seed);
        Self {
            players: self.players.clone(),
            target: self.target,
            names: self.names.clone(),
            rounds: vec![Round::deal(&setup, 0)],
        }
    }

    /// The score that wins.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// Who sits in each seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Every round so far.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The latest round.
    pub fn round(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    /// Acts in the latest round.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<&[Event], Refusal> {
        self.rounds
            .last_mut()
            .ok_or(Refusal::Over)?
            .apply(seat, action)
    }

    /// Deals the next round, if the latest is over and the match is not. Returns whether it did.
    pub fn deal_next(&mut self) -> bool {
        let due = self.round().winner().is_some() && self.winner().is_none();
        if due {
            self.rounds
                .push(Round::deal(self.round().setup(), self.rounds.len()));
        }
        due
    }

    /// A seat's total.
    pub fn score(&self, seat: Seat) -> u32 {
        let wins = self
            .rounds
            .iter()
            .filter_map(Round::winner)
            .filter(|&(winner, _)| winner == seat);
        wins.fold(0, |total, (_, points)| total.saturating_add(points))
    }

    /// Who has won the match.
    pub fn winner(&self) -> Option<Seat> {
        self.round()
            .winner()
            .map(|(seat, _)| seat)
            .filter(|&seat| self.score(seat) >= self.target)
    }

    pub(super) fn is_human(&self, seat: Seat) -> bool {
        self.players.get(seat.index()) == Some(&Player::Human)
    }

    pub(super) fn humans(&self) -> impl Iterator<Item = Seat> + Clone + '_ {
        self.round().seats().filter(|&seat| self.is_human(seat))
    }

    /// `viewer`, unless people share the screen, where only what everyone may know can be said.
    pub(super) fn sole_viewer(&self, viewer: Seat) -> Option<Seat> {
        Some(viewer).filter(|_| !self.is_shared())
    }

    pub(super) fn is_shared(&self) -> bool {
        self.humans().count() > 1
    }

    /// The level of the bots, if there are any.
    pub fn level(&self) -> Option<Level> {
        self.players.iter().find_map(|player| {
            if let Player::Bot(level) = player {
                Some(*level)
            } else {
                None
            }
        })
    }

    /// Every seat, the leader first.
    pub(super) fn standings(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.round().seats().collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(self.score(seat)));
        seats
    }
}
