//! What Last Card keeps in a store: settings, matches and results.

use super::{Level, Match, settings::Settings};
use crate::store::{Change, Store, StoreError};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const SETTINGS: &str = "last-card/settings";
const MATCHES: &str = "last-card/matches";
const RESULTS: &str = "last-card/results";
/// How many finished matches are kept to watch, and how many unfinished ones to resume.
const KEPT: usize = 10;

/// How the people did in one match, or in many.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tally {
    pub level: String,
    pub matches: u32,
    pub matches_won: u32,
    pub rounds: u32,
    pub rounds_won: u32,
    pub best_round: u32,
}

impl Tally {
    /// The level of a match in which people share the screen.
    pub const FRIENDS: &str = "friends";

    pub fn opposition(game: &Match) -> &'static str {
        game.level()
            .filter(|_| !game.is_shared())
            .map_or(Self::FRIENDS, Level::name)
    }

    fn of(game: &Match) -> Self {
        let finished = game.rounds().iter().filter_map(|round| round.winner());
        let won = finished.clone().filter(|&(seat, _)| game.is_human(seat));
        Self {
            level: Self::opposition(game).into(),
            matches: game.winner().is_some().into(),
            matches_won: game.winner().is_some_and(|seat| game.is_human(seat)).into(),
            rounds: finished.count() as u32,
            rounds_won: won.clone().count() as u32,
            best_round: won.map(|(_, points)| points).max().unwrap_or(0),
        }
    }

    pub fn plus(self, other: &Self) -> Self {
        Self {
            matches: self.matches.saturating_add(other.matches),
            matches_won: self.matches_won.saturating_add(other.matches_won),
            rounds: self.rounds.saturating_add(other.rounds),
            rounds_won: self.rounds_won.saturating_add(other.rounds_won),
            best_round: self.best_round.max(other.best_round),
            ..self
        }
    }
}

/// A match, and the name that it is stored under.
#[derive(Clone)]
pub(super) struct Saved {
    pub name: String,
    pub game: Match,
}

/// Trouble with the store never stops play. The first of it waits in `trouble`, to be shown.
pub(super) struct Saves {
    store: Rc<dyn Store>,
    trouble: Option<String>,
    reported: bool,
}

impl Saves {
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self {
            store,
            trouble: None,
            reported: false,
        }
    }

    pub fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take()
    }

    fn report(&mut self, trouble: String) {
        if !std::mem::replace(&mut self.reported, true) {
            self.trouble = Some(trouble);
        }
    }

    fn survive<T: Default>(&mut self, result: Result<T, StoreError>) -> T {
        result.unwrap_or_else(|error| {
            self.report(format!("Not saving: {}", error.cause()));
            T::default()
        })
    }

    pub fn settings(&mut self) -> Settings {
        let stored = self.survive(self.store.get(SETTINGS, "1"));
        stored
            .and_then(|json| serde_json::from_str(&json).ok())
            .unwrap_or_default()
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        self.survive(
            self.store
                .write_soon(vec![Change::put(SETTINGS, "1", json(settings))]),
        );
    }

    /// The stored matches, latest first. One that cannot be read is reported and left alone.
    pub fn matches(&mut self) -> Vec<Saved> {
        let mut saved = Vec::new();
        for (name, json) in self.survive(self.store.list(MATCHES)) {
            match Match::from_replay(json.as_bytes()) {
                Ok(game) => saved.push(Saved { name, game }),
                Err(error) => self.report(format!("A saved match cannot be read: {error}")),
            }
        }
        saved
    }

    /// Stores a new match under a name of its own, and forgets the oldest beyond those kept.
    pub fn begin(&mut self, game: Match) -> Saved {
        let (finished, open): (Vec<_>, Vec<_>) = self
            .matches()
            .into_iter()
            .partition(|saved| saved.game.winner().is_some());
        let old = finished.iter().skip(KEPT).chain(open.iter().skip(KEPT - 1));
        self.survive(
            self.store.write_soon(
                old.map(|saved| Change::delete(MATCHES, &saved.name))
                    .collect(),
            ),
        );
        let saved = Saved {
            name: format!(
                "{:x}-{:x}",
                game.round().setup().seed(),
                crate::host::random_seed()
            ),
            game,
        };
        self.save(&saved);
        saved
    }

    /// Results are a record for each match, so that two running copies never count over each other.
    pub fn save(&mut self, saved: &Saved) {
        let mut changes = vec![Change::put(MATCHES, &saved.name, saved.game.to_json())];
        if saved.game.round().winner().is_some() {
            changes.push(Change::put(
                RESULTS,
                &saved.name,
                json(&Tally::of(&saved.game)),
            ));
        }
        self.survive(self.store.write_soon(changes));
    }

    /// Removes a match. Its results stay in the statistics.
    pub fn forget(&mut self, saved: &Saved) {
        self.survive(
            self.store
                .write_soon(vec![Change::delete(MATCHES, &saved.name)]),
        );
    }

    pub fn results(&mut self) -> Vec<Tally> {
        let stored = self.survive(self.store.list(RESULTS));
        stored
            .iter()
            .filter_map(|(_, json)| serde_json::from_str(json).ok())
            .collect()
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it holds only text, numbers and lists")
}
