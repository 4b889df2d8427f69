//! A match in brief, which is all that lists, statistics and the archive need of it.

use super::Format;
use crate::{
    LoadError,
    kit::{FullMatch, Names},
    rules::{Outcome, Rules, Seat},
};
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone)]
pub(in crate::kit) struct Summary {
    pub names: Names,
    /// The name of the first bot, if there is one.
    pub bot: Option<String>,
    pub seed: u64,
    pub options: Value,
    /// How many rounds have been dealt.
    pub rounds: usize,
    /// How each of them ended, if it has.
    pub outcomes: Vec<Outcome>,
    pub totals: Vec<i32>,
    /// Who won the match, once it is over.
    pub winners: Option<Vec<Seat>>,
    /// Whether it is only a deal: no round is over, and no person has made a move.
    pub is_untouched: bool,
    /// How many actions the latest round has had, and how many cards the first seat holds.
    pub moves: usize,
    pub cards_in_hand: usize,
}

impl Summary {
    pub fn of<R: Rules>(full: &FullMatch<R>, format: &dyn Format<R>) -> Self {
        let game = &full.game;
        let outcomes: Vec<Outcome> = game.rounds().iter().filter_map(R::outcome).collect();
        let view = game.view(None);
        Self {
            names: Names::new(&full.players).in_teams(view.teams()),
            bot: full.players.iter().find_map(|player| player.bot.clone()),
            seed: game.setup().seed,
            options: format.write_options(&game.setup().options),
            rounds: game.rounds().len(),
            totals: game.totals().to_vec(),
            winners: game.winners(),
            is_untouched: outcomes.is_empty() && !format.has_person_moved(full),
            moves: view.moves(),
            cards_in_hand: view.pile(("hand", 0)).len(),
            outcomes,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.winners.is_some()
    }
}

/// A game's [`Format`] as the archive uses it, which is the same for all rules.
pub(in crate::kit) trait Reader {
    fn summary(&self, json: &str) -> Result<Summary, LoadError>;

    /// The [trail](Format::trail) of each round, if the match can be read.
    fn trails(&self, json: &str) -> Option<Vec<Vec<String>>>;
}

impl<R: Rules> Reader for Arc<dyn Format<R>> {
    fn summary(&self, json: &str) -> Result<Summary, LoadError> {
        Ok(Summary::of(&self.read(json.as_bytes())?, &**self))
    }

    fn trails(&self, json: &str) -> Option<Vec<Vec<String>>> {
        let game = self.read(json.as_bytes()).ok()?.game;
        let rounds = 0..game.rounds().len();
        Some(rounds.map(|round| self.trail(&game, round)).collect())
    }
}
