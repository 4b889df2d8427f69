//! What the kit's scenes share, and how they answer each other.

use super::{Online, Part, design::Design, words::Names};
use crate::{
    Rng,
    app::Stage,
    net::Seating,
    rules::{Match, Outcome, Player, Rules, Seat, Setup, View},
};
use serde::{Deserialize, Serialize};
use std::{collections::HashMap, rc::Rc};

pub(super) const USUAL_SEATS: usize = 4;

/// How the next match is set up. The set-up screen changes it, and it is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings<O> {
    /// How many play.
    pub seats: usize,
    /// How many of them, from the first seat on, are people who share the screen.
    pub people: usize,
    /// The name of the bot in the other seats.
    pub bot: String,
    /// The total that ends the match; 0 for one round.
    pub target: i32,
    /// The game's own options.
    pub options: O,
    /// The seed of the next match alone, if it is not to be a random one.
    #[serde(skip)]
    pub seed: Option<u64>,
}

/// How a match stands. A host that runs a [mini-game](super::Game::mini_game) gets it as the result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standings {
    /// Each seat's total.
    pub totals: Vec<i32>,
    /// The round's number, from 0.
    pub round: usize,
    /// The total that ends the match; 0 for one round.
    pub target: i32,
    /// How the round ended, once it has.
    pub outcome: Option<Outcome>,
    /// Who won the match, once it is over.
    pub winners: Option<Vec<Seat>>,
    /// Whether a person is among them.
    pub won: bool,
    /// The match's seed.
    pub seed: u64,
    /// Whether [`Wish::Undo`] would do anything.
    pub can_undo: bool,
    pub(super) names: Names,
}

impl Standings {
    pub(super) fn of<R: Rules>(game: &Match<R>, players: &[Player]) -> Self {
        let winners = game.winners();
        let is_person = |seat: &Seat| {
            players
                .get(seat.index())
                .is_some_and(|one| one.bot.is_none())
        };
        let names = Names::new(players);
        Self {
            totals: game.totals().to_vec(),
            round: game.rounds().len() - 1,
            target: game.setup().target,
            outcome: game.outcome().cloned(),
            won: winners.iter().flatten().any(is_person),
            winners,
            seed: game.setup().seed,
            can_undo: names.only_person.is_some_and(|seat| game.can_undo(seat)),
            names,
        }
    }

    /// How a match on a server stands in `view`.
    pub(super) fn seen<R: Rules>(view: &View<R>, seating: &Seating) -> Self {
        let winners = seating.winners.clone().filter(|_| view.outcome().is_some());
        Self {
            totals: view.totals().to_vec(),
            round: view.round(),
            target: seating.target,
            outcome: view.outcome().cloned(),
            won: winners
                .iter()
                .flatten()
                .any(|&seat| Some(seat) == view.seat()),
            winners,
            seed: 0,
            can_undo: false,
            names: Names::seated(seating, view.seat()),
        }
    }

    /// What each seat is called.
    pub fn names(&self) -> &[String] {
        &self.names.labels
    }
}

/// What a [part](Part) asks for as it goes: `stage.pop_with(Wish::NewMatch)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wish {
    /// Deal a match, as the settings have it; from the table, for the same players.
    NewMatch,
    /// From the title: go on with the latest unfinished match.
    Continue,
    /// From the scores: deal the next round.
    NextRound,
    /// From the table: take back the last move.
    Undo,
    /// From the table: play the same deals again.
    Restart,
    /// From the table: hand the player the match as a file.
    SaveReplay,
    /// From the title: play with friends. From their table: show the room.
    Friends,
    /// Leave the table, or from the title, the game.
    Leave,
}

pub(super) type Opener<R> = Rc<dyn Fn(&mut Stage<Context<R>>)>;

/// The state that the kit's scenes share, as `stage.state`.
pub struct Context<R: Rules> {
    /// How the next match is set up.
    pub settings: Settings<R::Options>,
    /// How the match at the table stands, or the last one stood.
    pub standings: Standings,
    pub(super) design: Rc<Design<R>>,
    pub(super) parts: HashMap<Part, Opener<R>>,
    pub(super) has_title: bool,
    pub(super) seeds: Rng,
    /// What has happened in this round, for the list of moves.
    pub(super) moves: Vec<String>,
    pub(super) online: Option<Online<R>>,
}

impl<R: Rules> Context<R> {
    /// Whether the match at the table is with friends, on a server.
    pub fn is_online(&self) -> bool {
        self.online.is_some()
    }

    /// Whether a server has dealt again, or closed the match, while its scores were being read.
    pub fn has_room_moved_on(&self) -> bool {
        self.online.as_ref().is_some_and(|online| {
            let client = online.client();
            client
                .latest()
                .is_none_or(|update| update.view.outcome().is_none())
        })
    }

    /// Pushes one of the parts: the kit's own, or the game's in its place.
    pub fn open(stage: &mut Stage<Self>, part: Part) {
        if let Some(open) = stage.state.parts.get(&part).cloned() {
            open(stage);
        }
    }
}

impl<O: Clone> Settings<O> {
    pub(super) fn usual<R: Rules<Options = O>>(design: &Design<R>) -> Self
    where
        O: Default,
    {
        let middle = design.levels.get(design.levels.len() / 2);
        Self {
            seats: USUAL_SEATS.min(*R::SEATS.end()).max(*R::SEATS.start()),
            people: 1,
            bot: middle.map_or("search".into(), |(name, _)| name.clone()),
            target: R::TARGET,
            options: O::default(),
            seed: None,
        }
    }

    /// The next match and its players.
    pub(super) fn next_match<R: Rules>(
        &mut self,
        design: &Design<R>,
        seeds: &mut Rng,
    ) -> (Setup<O>, Vec<Player>) {
        let seed = self
            .seed
            .take()
            .unwrap_or_else(|| fresh_seed(design, seeds));
        let player = |seat: Seat| {
            let player = if seat.index() < self.people {
                Player::person()
            } else {
                Player::bot(&self.bot)
            };
            player.named(design.cast.given_name(seat).unwrap_or(""))
        };
        let setup = Setup::new(self.seats, seed, self.options.clone()).with_target(self.target);
        (setup, Seat::all(self.seats).map(player).collect())
    }
}

/// Short enough to read out, and exact in a JSON number.
pub(super) fn fresh_seed<R: Rules>(design: &Design<R>, seeds: &mut Rng) -> u64 {
    let seed = seeds.next_u64() >> 24;
    design.deals.map_or(seed, |deals| 1 + seed % deals.max(1))
}
