//! What a server must know of a game, besides its rules.

use crate::{
    net::protocol::{Fault, PORTRAITS, Plan},
    rules::{BotMaker, Facts, Rules, Seat, Teams, View, built_in_bot},
};
use serde_json::Value;

const HIGHEST_TARGET: i32 = 10_000;

type OptionReader<O> = Box<dyn Fn(&Plan) -> Result<O, String> + Send + Sync>;

/// A game as a [`Server`](crate::net::Server) offers it. A game on the kit needs none of its own.
pub struct Rulebook<R: Rules> {
    pub(super) facts: Facts,
    pub(super) plan: Plan,
    pub(super) read_options: OptionReader<R::Options>,
    pub(super) bots: BotMaker<R>,
    pub(super) levels: Vec<(String, String)>,
    names: Vec<String>,
    pub(super) tell: fn(Seat, &R::Action, &View<R>) -> Option<String>,
}

impl<R: Rules> Rulebook<R> {
    /// A game whose rooms begin with `plan`. `read_options` makes the game's options from a plan,
    /// or says why it cannot.
    pub fn new(
        plan: Plan,
        read_options: impl Fn(&Plan) -> Result<R::Options, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            facts: read_options(&plan)
                .map_or_else(|_| Facts::of::<R>(), |options| R::facts(&options)),
            levels: vec![(plan.bot.clone(), plan.bot.clone())],
            plan,
            read_options: Box::new(read_options),
            bots: built_in_bot,
            names: Vec::new(),
            tell: |_, _, _| None,
        }
    }

    /// Has the game's own bots. `levels` has the name and the label of each that an owner may choose.
    pub fn with_bots(self, bots: BotMaker<R>, levels: Vec<(String, String)>) -> Self {
        Self {
            bots,
            levels,
            ..self
        }
    }

    /// Has a name for each portrait, for bots and for people who give none.
    pub fn with_names(self, names: Vec<String>) -> Self {
        Self { names, ..self }
    }

    /// Tells seats of each other's actions. `tell` is given one with a seat's view from just after
    /// it, and words as much of it as that seat may know.
    pub fn with_telling(self, tell: fn(Seat, &R::Action, &View<R>) -> Option<String>) -> Self {
        Self { tell, ..self }
    }

    pub(super) fn name_for(&self, portrait: u8) -> String {
        let name = self.names.get(usize::from(portrait % PORTRAITS));
        name.cloned().unwrap_or("Player".into())
    }

    /// How many teams `plan` has, if seats have partners.
    pub(super) fn teams_in(&self, plan: &Plan) -> Option<usize> {
        let teams = Teams::for_rules::<R>(plan.seats, &(self.read_options)(plan).ok()?);
        teams.has_partners().then_some(teams.count())
    }

    /// Refuses a plan that no match could be dealt from.
    pub(super) fn check(&self, plan: &Plan) -> Result<(), Fault> {
        let wrong = |why: String| Err(Fault::new("bad_plan", why));
        let (fewest, most) = self.facts.seats.clone().into_inner();
        if !self.facts.seats.contains(&plan.seats) {
            return wrong(format!("This game has {fewest} to {most} seats"));
        }
        if !(0..=HIGHEST_TARGET).contains(&plan.target) {
            return wrong(format!("The target is from 0 to {HIGHEST_TARGET}"));
        }
        if self.levels.iter().all(|(name, _)| *name != plan.bot) {
            let names: Vec<&str> = self.levels.iter().map(|(name, _)| name.as_str()).collect();
            return wrong(format!("The bots are {}", names.join(", ")));
        }
        let is_object = |options: &Value| options.is_object();
        if is_object(&plan.options) != is_object(&self.plan.options) {
            return wrong(format!("The options are like {}", self.plan.options));
        }
        (self.read_options)(plan).map(drop).or_else(wrong)
    }
}
