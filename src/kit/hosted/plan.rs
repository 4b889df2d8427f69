//! How a host sets a match up.

use super::stacking::{Swapper, stack};
use crate::{
    kit::{FullMatch, Game, Settings},
    load::excerpt,
    rules::{Match, Player, Rules, Seat, Setup, visible_name},
};
use serde_json::Value;

/// The most characters in the name of a host's character.
const LONGEST_NAME: usize = 40;
const MOST_CHIPS: i32 = 1_000_000_000;

/// A match for the person in seat 0, against bots. What is left out is as the game usually has it.
#[derive(Default)]
pub(crate) struct Plan {
    pub seed: u64,
    pub seats: Option<usize>,
    /// A level's label, such as `easy`, or a bot's name.
    pub level: Option<String>,
    pub target: Option<i32>,
    pub options: Option<Value>,
    /// From seat 0 on.
    pub chips: Vec<i32>,
    /// From seat 0 on. An empty one leaves the seat its own.
    pub names: Vec<String>,
    /// Piles of the first deal, each with the names of its cards from the top.
    pub deal: Vec<(String, Vec<String>)>,
}

impl<R: Rules> Game<R> {
    pub(crate) fn planned(&self, plan: &Plan, swap: Swapper<R>) -> Result<FullMatch<R>, String> {
        let usual = Settings::usual(&self.about);
        let seats = plan.seats.unwrap_or(usual.seats);
        self.about
            .facts
            .check_seats(seats)
            .map_err(|why| why.to_string())?;
        let options = self
            .format
            .read_options(plan.options.as_ref().unwrap_or(&usual.options), seats);
        let options = options.map_err(|why| why.to_string())?;
        let target = plan.target.unwrap_or(usual.target);
        if target < 0 {
            return Err(format!("a match cannot be played to {target}"));
        }
        if !plan.chips.is_empty() && R::opening_total(&options) == 0 {
            return Err(format!(
                "{} is not played for chips: it has no opening_total",
                self.about.facts.name
            ));
        }
        check_chips(&plan.chips, seats)?;
        let mut setup = Setup::new(seats, plan.seed, options).with_target(target);
        setup.chips.clone_from(&plan.chips);

        let bot = plan
            .level
            .as_deref()
            .map_or(Ok(usual.bot), |level| self.bot_of(level))?;
        let mut players = vec![Player::bot(bot); seats];
        players[0] = Player::person();
        self.looks.cast.name_the_nameless(&mut players);
        give_names(&mut players, &plan.names)?;
        let game = Match::new(stack::<R>(setup, &plan.deal, swap)?);
        Ok(FullMatch::new(
            game.map_err(|why| why.to_string())?,
            players,
        ))
    }

    fn bot_of(&self, level: &str) -> Result<String, String> {
        let levels = &self.about.levels;
        match levels
            .iter()
            .find(|own| own.label.eq_ignore_ascii_case(level))
        {
            Some(level) => Ok(level.name.clone()),
            None if (self.bots)(level, 0).is_some() => Ok(level.into()),
            None => {
                let known = Vec::from_iter(levels.iter().map(|own| own.label.to_lowercase()));
                Err(format!(
                    "there is no level `{}`; there are {}",
                    excerpt(level),
                    known.join(", ")
                ))
            }
        }
    }
}

fn check_chips(chips: &[i32], seats: usize) -> Result<(), String> {
    if chips.len() > seats {
        return Err(format!(
            "there are chips for {} seats, and the game has {seats}",
            chips.len()
        ));
    }
    match chips.iter().find(|chips| !(0..=MOST_CHIPS).contains(chips)) {
        Some(wrong) => Err(format!("chips are from 0 to {MOST_CHIPS}, not {wrong}")),
        None => Ok(()),
    }
}

/// Names the players, from seat 0 on. Unlike a name that a person types, none is cut.
pub(super) fn give_names(players: &mut [Player], names: &[String]) -> Result<(), String> {
    if names.len() > players.len().min(Seat::MOST) {
        return Err(format!(
            "there are {} names for {} seats",
            names.len(),
            players.len()
        ));
    }
    for (player, name) in players.iter_mut().zip(names) {
        let name = visible_name(name);
        if name.chars().count() > LONGEST_NAME {
            return Err(format!(
                "the name `{}` has more than {LONGEST_NAME} characters",
                excerpt(&name)
            ));
        }
        if !name.is_empty() {
            player.name = name;
        }
    }
    Ok(())
}
