//! What a match needs to know of its game.

use crate::{
    kit::{Format, Words},
    rules::{BotMaker, Facts, Match, Player, Rules, Seat, View},
};
use std::sync::Arc;

/// A match with all of its cards, and who plays in it.
#[derive(Clone)]
#[non_exhaustive]
pub struct FullMatch<R: Rules> {
    /// The rounds.
    pub game: Match<R>,
    /// By seat.
    pub players: Vec<Player>,
}

impl<R: Rules> FullMatch<R> {
    /// `game`, with a player for each seat. A seat past the end of `players` is a person's.
    pub fn new(game: Match<R>, mut players: Vec<Player>) -> Self {
        players.resize(game.setup().seats, Player::person());
        Self { game, players }
    }
}

/// Words as much of another seat's action as the owner of a view, from just after it, may know.
pub(in crate::kit) type Teller<R> = fn(Seat, &<R as Rules>::Action, &View<R>) -> Option<String>;

pub(in crate::kit) struct Design<R: Rules> {
    pub facts: Facts,
    pub words: Box<dyn Words<R>>,
    pub format: Arc<dyn Format<R>>,
    pub bots: BotMaker<R>,
    /// The name of the bot that gives hints.
    pub adviser: String,
    pub tell: Teller<R>,
}
