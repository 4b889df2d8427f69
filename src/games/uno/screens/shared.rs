//! What all of Last Card's scenes have to hand.

use super::{Outcome, looks::Looks};
use crate::{
    app::{self, Request},
    games::uno::{
        Match,
        saves::{Saved, Saves},
        settings::Settings,
    },
    kit::Invitation,
    prelude::*,
    store::MemoryStore,
};
use std::rc::Rc;

pub type Stage = app::Stage<Shared>;

/// Another app that the title screen can open.
pub struct Extra {
    pub label: String,
    pub open: Box<dyn FnMut() -> Box<dyn App>>,
}

/// The parts of the game that a host can leave out.
#[derive(Clone, Copy)]
pub struct Parts {
    pub hint: bool,
    pub replay: bool,
    pub title: bool,
    pub friends: bool,
}

impl Parts {
    /// The label of the button that leaves the table.
    pub fn way_out(self) -> &'static str {
        if self.title { "Title" } else { "Leave" }
    }
}

pub struct Shared {
    pub settings: Settings,
    pub saves: Saves,
    pub looks: Rc<Looks>,
    pub parts: Parts,
    pub extras: Vec<Extra>,
    /// The room to begin on the way into.
    pub invitation: Option<Invitation>,
    /// Whether it is a mini-game, whose host has the preferences and is there to go back to.
    pub is_guest: bool,
    /// How the latest match ended, from when its last card has landed.
    pub outcome: Option<Outcome>,
    seeds: Rng,
}

impl Shared {
    pub fn new(seed: u64) -> Self {
        Self {
            settings: Settings::default(),
            saves: Saves::new(Rc::new(MemoryStore::new())),
            looks: Rc::default(),
            parts: Parts {
                hint: true,
                replay: true,
                title: true,
                friends: crate::net::IS_AVAILABLE,
            },
            extras: Vec::new(),
            invitation: None,
            is_guest: false,
            outcome: None,
            seeds: Rng::new(seed),
        }
    }

    /// Short enough to read out, and exact in a JSON number.
    pub fn next_seed(&mut self) -> u64 {
        self.seeds.next_u64() >> 24
    }

    /// A seed that leaves the deals as they would have been.
    pub fn spare_seed(&self) -> u64 {
        self.seeds.clone().next_u64() ^ 1
    }

    /// Stores a new match, with the cast's names in the seats that have none.
    pub fn begin(&mut self, game: Match) -> Saved {
        let name_of = |seat| {
            let own = game.given_name(seat);
            let of_cast = || self.looks.cast.given_name(seat);
            own.or_else(of_cast).unwrap_or_default().to_owned()
        };
        let names: Vec<String> = game.round().seats().map(name_of).collect();
        self.saves.begin(game.with_names(names))
    }

    /// Stores a new match, as it has been set up.
    pub fn new_match(&mut self) -> Saved {
        let seed = self.next_seed();
        self.begin(self.settings.new_match(seed))
    }
}

/// Leaves the scene on top. If it is the last, the host gets the outcome.
pub fn leave(stage: &mut Stage) {
    match stage.state.outcome.clone() {
        Some(outcome) => stage.pop_with(outcome),
        None => stage.pop(),
    }
}

pub fn export(frame: &mut Frame<'_>, game: &Match) {
    frame.request(Request::Export {
        name: "last-card.replay".into(),
        bytes: game.to_replay(),
    });
}
