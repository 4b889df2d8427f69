//! A match: who plays, and round after round until someone has enough points.

use super::{Action, Event, Level, Refusal, Round, Seat, Setup};
use crate::{kit::Cast, net::Seating, rules};

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// A person.
    Human,
    /// A built-in bot.
    Bot(Level),
}

/// Rounds with a running score: the engine's match, with who plays in it.
#[derive(Clone, Debug)]
pub struct Match {
    pub(super) inner: rules::Match<Round>,
    players: Vec<Player>,
    /// By seat, as far as there are any. An empty one leaves the seat's own.
    pub(super) names: Vec<String>,
    target: u32,
    /// How many rounds came before those that it holds. Only a match that is [seen](Self::as_seen_in) has any.
    earlier: usize,
    /// Each seat's place in the cast, where players have chosen their own.
    portraits: Vec<Seat>,
}

impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        self.rounds() == other.rounds()
            && self.players == other.players
            && self.names == other.names
            && self.target == other.target
    }
}

impl Eq for Match {}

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
        Self::from_rounds(players.collect(), vec![Round::deal(setup, 0)])
    }

    /// The match that has got as far as `rounds`, of which there is at least one.
    pub(super) fn from_rounds(players: Vec<Player>, rounds: Vec<Round>) -> Self {
        let options = rounds[0].setup().clone();
        let setup = rules::Setup::new(players.len(), options.seed(), options);
        let game = Self {
            inner: rules::Match::resume(setup, rounds).expect("a setup has 2 to 10 players"),
            players,
            names: Vec::new(),
            target: 0,
            earlier: 0,
            portraits: Vec::new(),
        };
        game.with_target(Self::TARGET)
    }

    /// Plays to another score than 500. With 0 the match is one round.
    pub fn with_target(mut self, target: u32) -> Self {
        self.inner.set_target(target.try_into().unwrap_or(i32::MAX));
        Self { target, ..self }
    }

    /// Names the players, by seat. A name is cut to [`MAX_NAME`](Self::MAX_NAME) characters, and an
    /// empty one leaves the seat its own.
    pub fn with_names(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let tidy = |name: &str| rules::Player::person().named(name).name;
        let names = names.into_iter().take(self.players.len());
        let mut names: Vec<String> = names.map(|name| tidy(name.as_ref())).collect();
        while names.pop_if(|name| name.is_empty()).is_some() {}
        Self { names, ..self }
    }

    /// What the player in `seat` is called.
    pub fn name(&self, seat: Seat) -> &str {
        self.given_name(seat).unwrap_or(Cast::usual_name(seat))
    }

    pub(super) fn given_name(&self, seat: Seat) -> Option<&str> {
        let name = self.names.get(seat.index())?;
        Some(name.as_str()).filter(|name| !name.is_empty())
    }

    /// The same players and rules, with a new deal.
    pub(super) fn rematch(&self, seed: u64) -> Self {
        let setup = self.round().setup().clone().with_seed(seed);
        let game = Self::from_rounds(self.players.clone(), vec![Round::deal(&setup, 0)]);
        game.with_target(self.target).with_names(&self.names)
    }

    /// The match with only what is in `view`, which is of its latest round.
    pub(super) fn as_seen_in(&self, view: &rules::View<Round>) -> Self {
        let game = Self::seen(self.players.clone(), view);
        game.with_target(self.target).with_names(&self.names)
    }

    /// A match on a server. Only the viewer counts as a person, since only they are at this screen.
    pub(super) fn online(seating: &Seating, view: &rules::View<Round>) -> Self {
        let player = |seat| {
            if view.seat() == Some(seat) {
                Player::Human
            } else {
                Player::Bot(Level::default())
            }
        };
        let game = Self {
            portraits: seating
                .players
                .iter()
                .map(|player| Seat(player.portrait))
                .collect(),
            ..Self::seen(view.state().seats().map(player).collect(), view)
        };
        let names = seating.players.iter().map(|player| &player.name);
        game.with_target(seating.target.unsigned_abs())
            .with_names(names)
    }

    fn seen(players: Vec<Player>, view: &rules::View<Round>) -> Self {
        let setup = rules::Setup::new(players.len(), 0, view.state().setup().clone());
        Self {
            inner: rules::Match::seen_in(setup, view).expect("a setup has 2 to 10 players"),
            players,
            names: Vec::new(),
            target: 0,
            earlier: view.round(),
            portraits: Vec::new(),
        }
    }

    /// The latest round's number, from 1.
    pub(super) fn round_number(&self) -> usize {
        self.earlier + self.rounds().len()
    }

    /// The place in the cast of whoever is in `seat`.
    pub(super) fn portrait(&self, seat: Seat) -> Seat {
        self.portraits.get(seat.index()).copied().unwrap_or(seat)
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
        self.inner.rounds()
    }

    /// The latest round.
    pub fn round(&self) -> &Round {
        self.inner.state()
    }

    /// Acts in the latest round.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<&[Event], Refusal> {
        let before = self.round().events().len();
        self.round().check(seat, action)?;
        self.inner
            .apply(seat, action)
            .map_err(|_| Refusal::NotNow)?;
        Ok(&self.round().events()[before..])
    }

    /// Deals the next round, if the latest is over and the match is not. Returns whether it did.
    pub fn deal_next(&mut self) -> bool {
        self.inner.deal_next()
    }

    /// A seat's total.
    pub fn score(&self, seat: Seat) -> u32 {
        let total = self.inner.totals().get(seat.index());
        total.map_or(0, |total| total.unsigned_abs())
    }

    /// Who has won the match.
    pub fn winner(&self) -> Option<Seat> {
        self.inner.winners()?.first().copied()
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
