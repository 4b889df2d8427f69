//! What has happened at the table, as the player saw it.

use crate::{
    kit::{Change, ChangeKind, Context},
    rules::{Rules, Seat},
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A host that never asks keeps this many of the latest events.
const KEPT: usize = 1000;

/// What a [`MatchEvent`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    /// A round is dealt. The amount is its number, from 1.
    Deal,
    /// A seat has made a move, whose verb is the name.
    Move,
    /// A card has come into sight, in the pile of that name.
    Card,
    /// The rules have told something.
    News,
    /// The rules have marked a moment.
    Cue,
    /// A round is over. The amount is the player's score in it.
    RoundOver,
    /// The match is over. The amount is the player's total.
    MatchOver,
}

/// One thing that has happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchEvent {
    pub kind: EventKind,
    /// The game's own word for it, if it has one.
    pub name: String,
    /// Who did it, or won.
    pub seat: Option<Seat>,
    pub card: Option<String>,
    pub amount: i32,
    /// A plain sentence. A cue has none.
    pub words: String,
}

impl MatchEvent {
    pub fn new(kind: EventKind, words: impl Into<String>) -> Self {
        Self {
            kind,
            name: String::new(),
            seat: None,
            card: None,
            amount: 0,
            words: words.into(),
        }
    }
}

/// The events that a host has yet to take. It is saved, so that a host pays out once for each round.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::kit) struct Log {
    pub events: VecDeque<MatchEvent>,
    /// How many rounds' deals have been logged, and how many rounds' ends.
    deals: usize,
    ends: usize,
}

impl Log {
    /// What a save keeps: of the events, only the beginnings and the ends of rounds.
    pub fn for_saving(&self) -> Self {
        use EventKind::{Deal, MatchOver, RoundOver};
        let mut log = self.clone();
        log.events
            .retain(|event| matches!(event.kind, Deal | RoundOver | MatchOver));
        log
    }

    /// Whether the deal of this round, from 0, has been shown.
    pub fn has_dealt(&self, round: usize) -> bool {
        self.deals > round
    }

    fn add(&mut self, events: impl IntoIterator<Item = MatchEvent>) {
        self.events.extend(events);
        self.events.drain(..self.events.len().saturating_sub(KEPT));
    }
}

impl<R: Rules> Context<R> {
    pub(in crate::kit) fn log_change(&mut self, change: &Change<R>) {
        let Some((log, live)) = self.shell.log.as_mut().zip(self.at_table.as_ref()) else {
            return;
        };
        let number = change.view.round() + 1;
        match change.kind {
            ChangeKind::Deal if log.deals < number => {
                log.deals = number;
                log.add([MatchEvent {
                    amount: number as i32,
                    ..MatchEvent::new(EventKind::Deal, format!("Round {number}"))
                }]);
            }
            ChangeKind::Step => {}
            // An undo may have opened a round again.
            ChangeKind::Look if change.view.outcome().is_none() => {
                log.ends = log.ends.min(number - 1);
                return;
            }
            ChangeKind::Deal | ChangeKind::Look => return,
        }
        log.add(self.design.words.events(change, &live.names));
    }

    /// Tells of the end of a round and of the match, if the standings have one that is new.
    pub(in crate::kit) fn log_ending(&mut self) {
        let standings = &self.standings;
        let Some((log, outcome)) = self.shell.log.as_mut().zip(standings.outcome.as_ref()) else {
            return;
        };
        if std::mem::replace(&mut log.ends, standings.round + 1) > standings.round {
            return;
        }
        let end = |kind, winners: &[Seat], amounts: &[i32], words: String| MatchEvent {
            seat: winners.first().copied(),
            amount: amounts.first().copied().unwrap_or(0),
            ..MatchEvent::new(kind, words)
        };
        let words = standings.round_verdict(&outcome.winners);
        log.add([end(
            EventKind::RoundOver,
            &outcome.winners,
            &outcome.scores,
            words,
        )]);
        log.add(standings.winners.as_deref().map(|winners| {
            let words = standings.names.verdict(winners, "match");
            end(EventKind::MatchOver, winners, &standings.totals, words)
        }));
    }
}
