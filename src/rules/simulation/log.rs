//! A simulation's log, as lines of JSON.

use crate::{
    rules::{Outcome, Rules, Seat, definition::visit},
    table::Card,
};
use serde_json::{Map, Value, json};

/// Something for a simulation's log.
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum LogEntry<'a, R: Rules> {
    /// The round was dealt as `state`, with these `entrants` and their `bots`, by seat.
    #[non_exhaustive]
    Deal {
        state: &'a R,
        entrants: &'a [usize],
        bots: &'a [&'a str],
    },
    /// `seat` did `action`, which led from `before` to `after`.
    #[non_exhaustive]
    Action {
        seat: Seat,
        action: &'a R::Action,
        before: &'a R,
        after: &'a R,
    },
    /// The round ended.
    Result(&'a Outcome),
}

/// Turns an entry of a round into lines of JSON.
pub(super) type LogFormat<R> = fn(u64, LogEntry<'_, R>) -> Vec<Value>;

/// One round's part of the log.
pub(super) struct Log<'a, R: Rules> {
    pub lines: &'a mut Vec<u8>,
    pub number: u64,
    pub format: LogFormat<R>,
}

impl<R: Rules> Log<'_, R> {
    #[cold]
    pub fn write(&mut self, entry: LogEntry<'_, R>) {
        for line in (self.format)(self.number, entry) {
            self.lines.extend(format!("{line}\n").bytes());
        }
    }
}

pub(super) fn standard_lines<R: Rules>(round: u64, entry: LogEntry<'_, R>) -> Vec<Value> {
    vec![match entry {
        LogEntry::Deal { state, bots, .. } => {
            let mut zones = Map::new();
            visit(&mut state.clone(), |pile, cards| {
                let names = cards.iter().map(Card::name);
                zones.insert(pile.name.to_string(), names.collect());
            });
            json!({"type": "deal", "round": round, "zones": zones, "seats": bots, "version": 1})
        }
        LogEntry::Action {
            seat,
            action,
            before,
            ..
        } => {
            let mut legal = Vec::new();
            before.legal(seat, &mut legal);
            let legal: Vec<String> = legal.iter().map(ToString::to_string).collect();
            let action = action.to_string();
            json!({"type": "action", "round": round, "seat": seat, "action": action, "legal": legal})
        }
        LogEntry::Result(outcome) => {
            json!({"type": "result", "round": round, "scores": outcome.scores})
        }
    }]
}
