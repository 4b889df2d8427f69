//! The checker, as a game has it run.

use super::Game;
use crate::{net::Networked, rules::Checker};

impl<R: Networked> Game<R> {
    pub(crate) fn checker(&self, options: R::Options) -> Checker<R> {
        // States are compared as they would be sent, so that a game need not have `PartialEq`.
        let is_same =
            |one: &R, other: &R| serde_json::to_value(one).ok() == serde_json::to_value(other).ok();
        let weakest = self.about.levels.first().map(|level| level.name.as_str());
        let mut bots: Vec<&str> = weakest
            .into_iter()
            .chain(["random", "greedy", "search:1"])
            .collect();
        bots.dedup();
        bots.retain(|name| (self.bots)(name, 0).is_some());
        (self.adjust_checker)(Checker::comparing_by(is_same, options).with_bots(self.bots, &bots))
    }
}
