//! Computer players for any rules.

mod bot;
mod greedy;
mod pacing;
mod playout;
mod position;
mod random;
mod search;
mod solver;

pub use bot::Bot;
pub(super) use greedy::{keep_most_appealing, most_appealing};
pub use pacing::{Bots, Hint};

use super::Rules;

/// In thousands of imagined actions a decision.
const USUAL_STRENGTH: usize = 150;
const MOST_STRENGTH: usize = 100_000;

/// Makes the bot of a name, from a seed, if there is one. A game with bots of its own writes one
/// that falls back on [`built_in_bot`].
pub type BotMaker<R> = fn(&str, u64) -> Option<Box<dyn Bot<R>>>;

/// `random`; `greedy`, which follows [`Rules::appeal`]; `search`; or `search:N`, which imagines N thousand
/// actions a decision where `search` imagines 150. What they do follows from `seed`, the round, the move's
/// number and the view alone, but that in a patience `search` remembers where the round has been.
pub fn built_in_bot<R: Rules>(name: &str, seed: u64) -> Option<Box<dyn Bot<R>>> {
    let strength = match name {
        "random" => return Some(Box::new(random::Random::new(seed))),
        "greedy" => return Some(Box::new(greedy::Greedy { seed })),
        "search" => USUAL_STRENGTH,
        _ => name.strip_prefix("search:")?.parse().ok()?,
    };
    let bot = search::Search::new(seed, strength.checked_mul(1000)?);
    (1..=MOST_STRENGTH)
        .contains(&strength)
        .then(|| Box::new(bot) as _)
}
