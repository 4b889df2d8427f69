//! Last Card as a mini-game, in the caller's loop.

use super::{Hands, Mistake};
use crate::{
    games::uno::{Character, LastCard, Level, Match, Outcome, Rules, Setup},
    host::Runner,
    input::Poller,
    kit::{Cast, Mood},
    prelude::*,
    rules::Seat,
    sound::Mixer,
};
use std::time::Duration;

pub struct MiniGameSetup {
    pub seed: u64,
    pub seats: usize,
    pub level: Level,
    /// The score that ends it; 0 for one round.
    pub target: u32,
    pub rules: Rules,
    /// From the player's own seat on.
    pub names: Vec<String>,
    /// Any of: faces and `back`, a `backdrop`, and a portrait under each of `names`.
    pub art: Atlas,
    pub has_hint: bool,
    /// Whether the caller's picture shows in place of the felt.
    pub is_see_through: bool,
}

pub struct MiniGame {
    runner: Runner<LastCard>,
    poller: Poller,
    has_closed: bool,
}

impl MiniGame {
    pub fn new(plan: &MiniGameSetup) -> Result<Self, Mistake> {
        let setup = Setup::new(plan.seats, plan.seed)?.with_rules(plan.rules);
        if plan.names.len() > plan.seats {
            let (names, seats) = (plan.names.len(), plan.seats);
            let cause = format!("there are {names} names for {seats} seats");
            return Err(Mistake::Invalid(cause));
        }
        let usual = Cast::default();
        let character = |(seat, name): (Seat, &String)| {
            let portrait = plan.art.get(name);
            Character::new(name, portrait.unwrap_or(usual.portrait(seat, Mood::Calm)))
        };
        let game = Match::new(&setup, 1, plan.level).with_target(plan.target);
        let mut game = LastCard::mini_game(game)
            .with_hint(plan.has_hint)
            .with_art(&plan.art)
            .with_cast(Seat::all(plan.seats).zip(&plan.names).map(character));
        if let Some(backdrop) = plan.art.get("backdrop") {
            game = game.with_backdrop(backdrop);
        } else if plan.is_see_through {
            game = game.with_backdrop(&Canvas::default().to_sprite());
        }
        let mut runner = Runner::new(game);
        if plan.is_see_through {
            runner = runner.see_through();
        }
        Ok(Self {
            runner,
            poller: Poller::new(),
            has_closed: false,
        })
    }

    /// Plays one frame. Its sounds wait for [`send_sounds`](Self::send_sounds) until the next.
    pub fn update(&mut self, hands: &Hands, dt: Duration) {
        self.runner.take_requests();
        if !self.has_closed {
            for event in hands.events(&mut self.poller, dt) {
                self.runner.push(event);
            }
            self.has_closed = self.runner.step(dt) == Pace::Quit;
        }
    }

    pub fn send_sounds(&mut self, mixer: &mut Mixer) {
        for request in self.runner.take_requests() {
            request.send_to(mixer);
        }
    }

    pub fn canvas(&self) -> &Canvas<'static> {
        self.runner.canvas()
    }

    pub fn has_closed(&self) -> bool {
        self.has_closed
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.runner.app().outcome()
    }
}
