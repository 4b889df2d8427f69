//! A match: who plays, and round after round until someone has enough points.

use super::{Action, Event, Level, Refusal, Round, Seat, Setup};
use crate::{
    kit::{Cast, FullMatch},
    rules,
};
use std::fmt;

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// A person.
    Human,
    /// A built-in bot.
    Bot(Level),
}

/// Rounds with a running score. It converts to and from the kit's [`FullMatch`].
#[derive(Clone)]
pub struct Match {
    pub(super) full: FullMatch<Round>,
    players: Vec<Player>,
}

impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_as(&other.full)
    }
}

impl Eq for Match {}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let FullMatch { game, players, .. } = &self.full;
        f.debug_tuple("Match").field(players).field(game).finish()
    }
}

impl From<FullMatch<Round>> for Match {
    fn from(full: FullMatch<Round>) -> Self {
        let player = |player: &rules::Player| match &player.bot {
            Some(bot) => Player::Bot(bot.parse().unwrap_or_default()),
            None => Player::Human,
        };
        Self {
            players: full.players.iter().map(player).collect(),
            full,
        }
    }
}

impl From<Match> for FullMatch<Round> {
    fn from(game: Match) -> Self {
        game.full
    }
}

impl Match {
    /// The score that wins a classic match.
    pub const TARGET: u32 = 500;

    /// Deals the first round. People take the first `humans` seats, and bots of `level` the rest.
    pub fn new(setup: &Setup, humans: usize, level: Level) -> Self {
        let player = |seat| {
            if seat < humans {
                Player::Human
            } else {
                Player::Bot(level)
            }
        };
        let players: Vec<Player> = (0..setup.players()).map(player).collect();
        Self::from_rounds(&players, vec![Round::deal(setup, 0)])
    }

    /// The match that has got as far as `rounds`, of which there is at least one.
    pub(super) fn from_rounds(players: &[Player], rounds: Vec<Round>) -> Self {
        let options = rounds[0].setup().clone();
        let setup = rules::Setup::new(players.len(), options.seed(), options);
        let game = rules::Match::resume(setup, rounds).expect("a setup has 2 to 10 players");
        let player = |player: &Player| match player {
            Player::Human => rules::Player::person(),
            Player::Bot(level) => rules::Player::bot(level.name()),
        };
        let full = FullMatch::new(game, players.iter().map(player).collect());
        Self::from(full).with_target(Self::TARGET)
    }

    /// Plays to another score than 500. With 0 the match is one round.
    pub fn with_target(mut self, target: u32) -> Self {
        self.full
            .game
            .set_target(target.try_into().unwrap_or(i32::MAX));
        self
    }

    /// Names the players, by seat. A name is cut to 12 characters, and an empty one leaves the seat its own.
    pub fn with_names(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for (player, name) in self.full.players.iter_mut().zip(names) {
            *player = player.clone().named(name.as_ref());
        }
        self
    }

    /// What the player in `seat` is called.
    pub fn name(&self, seat: Seat) -> &str {
        match self.full.players.get(seat.index()) {
            Some(player) if !player.name.is_empty() => &player.name,
            _ => Cast::usual_name(seat),
        }
    }

    /// The score that wins.
    pub fn target(&self) -> u32 {
        self.full.game.setup().target.unsigned_abs()
    }

    /// Who sits in each seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Every round so far.
    pub fn rounds(&self) -> &[Round] {
        self.full.game.rounds()
    }

    /// The latest round.
    pub fn round(&self) -> &Round {
        self.full.game.state()
    }

    /// Acts in the latest round.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<&[Event], Refusal> {
        let before = self.round().events().len();
        self.round().check(seat, action)?;
        self.full
            .game
            .apply(seat, action)
            .map_err(|_| Refusal::NotNow)?;
        Ok(&self.round().events()[before..])
    }

    /// Deals the next round, if the latest is over and the match is not. Returns whether it did.
    pub fn deal_next(&mut self) -> bool {
        self.full.game.deal_next()
    }

    /// A seat's total.
    pub fn score(&self, seat: Seat) -> u32 {
        let total = self.full.game.totals().get(seat.index());
        total.map_or(0, |total| total.unsigned_abs())
    }

    /// Who has won the match.
    pub fn winner(&self) -> Option<Seat> {
        self.full.game.winners()?.first().copied()
    }

    /// The level of the bots, if there are any.
    pub fn level(&self) -> Option<Level> {
        self.players.iter().find_map(|player| match player {
            Player::Bot(level) => Some(*level),
            Player::Human => None,
        })
    }

    pub(super) fn is_same_as(&self, other: &FullMatch<Round>) -> bool {
        self.round() == other.game.state()
            && self.full.players == other.players
            && self.full.game.setup().target == other.game.setup().target
            && self.rounds() == other.game.rounds()
    }
}
