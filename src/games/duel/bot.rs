//! The opponent: it tries each action, plays out both sides' strikes, and takes the best board.

use super::{Action, Duel, Kind, Side, Slot};
use crate::rules::{Bot, View, built_in_bot};

/// The action that the bot would take for the active side. It is given only that side's view.
pub fn bot_action(duel: &Duel) -> Action {
    choose(View::of(duel.clone(), Some(duel.active.into()), 2).state())
}

/// The duel's own bot as `captain`, and the engine's by their names: a
/// [`BotMaker`](crate::rules::BotMaker).
pub fn bot_named(name: &str, seed: u64) -> Option<Box<dyn Bot<Duel>>> {
    match name {
        CAPTAIN => Some(Box::new(Captain)),
        _ => built_in_bot(name, seed),
    }
}

pub(super) const CAPTAIN: &str = "captain";

struct Captain;

impl Bot<Duel> for Captain {
    fn think(&mut self, view: &View<Duel>) -> Option<Action> {
        Some(choose(view.state()))
    }
}

/// `duel` is a view's state, whose hidden cards can only be counted.
fn choose(duel: &Duel) -> Action {
    let outlook = |action: Action| {
        let mut future = duel.clone();
        if action != Action::EndTurn {
            future.apply(action).ok()?;
        }
        for _ in Side::BOTH {
            future.strike_all(|_| {});
            future.active = future.active.other();
        }
        Some(worth(&future, duel.active) - worth(&future, duel.active.other()))
    };
    // Ending the turn is listed last, and so wins ties.
    duel.legal()
        .into_iter()
        .max_by_key(|&action| outlook(action))
        .unwrap_or(Action::EndTurn)
}

fn worth(duel: &Duel, side: Side) -> i32 {
    let player = duel.player(side);
    let abilities = |slot: Slot| {
        player.slots[slot].map_or(0, |unit| duel.design(unit.piece).rules.len() as i32)
    };
    let ships = Slot::row(Kind::Ship).filter_map(|slot| {
        duel.stats(side, slot)
            .map(|(attack, defence)| 8 + 12 * attack + 6 * defence + 8 * abilities(slot))
    });
    let structures = Slot::row(Kind::Structure).map(|slot| {
        player.slots[slot].map_or(0, |_| 25 + player.health.min(duel.health(side.other())) * 2)
    });
    let health = 4 * player.health + 6 * player.health.min(10);
    let stock: i32 = player.energy.iter().sum();
    let reserves = 8 * stock.min(6)
        + stock
        + 14 * (player.hand.len() as i32).min(3)
        + 2 * player.hand.len() as i32;
    i32::from(duel.winner == Some(side)) * 100_000
        + health
        + ships.chain(structures).sum::<i32>()
        + reserves
}
