//! How the next match is set up, and how two windows' changes to that are merged.

use super::{Cast, about::About};
use crate::rules::{Player, Seat, Teams};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

const USUAL_SEATS: usize = 4;

/// How the next match is set up. The set-up screen changes it, and it is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// How many play.
    pub seats: usize,
    /// How many of them are people who share the screen.
    pub people: usize,
    /// In a game with partners, whether those people sit in different teams. Otherwise they fill one team first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rivals: bool,
    /// The people's names, in that order. An empty one leaves the seat its own.
    pub names: Vec<String>,
    /// The name of the bot in the other seats.
    pub bot: String,
    /// The total that ends the match; 0 for one round.
    pub target: i32,
    /// The game's own options, as JSON.
    pub options: Value,
    /// What was chosen for each of the game's own [preferences](super::Game::with_preference).
    pub preferences: BTreeMap<String, String>,
    /// The seed of the next match alone, if it is not to be a random one.
    #[serde(skip)]
    pub seed: Option<u64>,
}

impl Settings {
    pub(super) fn usual(about: &About) -> Self {
        let middle = about.levels.get(about.levels.len() / 2);
        Self {
            seats: USUAL_SEATS
                .min(*about.facts.seats.end())
                .max(*about.facts.seats.start()),
            people: 1,
            rivals: false,
            names: Vec::new(),
            bot: middle.map_or("search".into(), |level| level.name.clone()),
            target: about.facts.target,
            options: about.usual_options.clone(),
            preferences: BTreeMap::new(),
            seed: None,
        }
    }

    /// The players of the next match. A seat with no name of its own takes its character's.
    pub(super) fn players(&self, cast: &Cast, teams: Teams) -> Vec<Player> {
        let people = self.seats_of_people(teams);
        let player = |seat: Seat| match people.iter().position(|&own| own == seat) {
            Some(place) => Player::person().named(self.names.get(place).map_or("", String::as_str)),
            None => Player::bot(&self.bot),
        };
        let mut players: Vec<Player> = Seat::all(self.seats).map(player).collect();
        cast.name_the_nameless(&mut players);
        players
    }

    pub(super) fn seats_of_people(&self, teams: Teams) -> Vec<Seat> {
        let mut seats = teams.seating_order(self.rivals);
        seats.truncate(self.people);
        seats
    }

    /// `theirs`, with each choice that `self` has changed since `base`.
    pub(super) fn merged(&self, base: &Self, theirs: &Self) -> Self {
        fn pick<T: Clone + PartialEq>(ours: &T, base: &T, theirs: &T) -> T {
            if ours == base { theirs } else { ours }.clone()
        }
        let mut preferences = theirs.preferences.clone();
        let mut changed = self.preferences.clone();
        changed.retain(|key, value| base.preferences.get(key) != Some(value));
        preferences.extend(changed);
        Self {
            seats: pick(&self.seats, &base.seats, &theirs.seats),
            people: pick(&self.people, &base.people, &theirs.people),
            rivals: pick(&self.rivals, &base.rivals, &theirs.rivals),
            names: pick(&self.names, &base.names, &theirs.names),
            bot: pick(&self.bot, &base.bot, &theirs.bot),
            target: pick(&self.target, &base.target, &theirs.target),
            options: merged_options(&self.options, &base.options, &theirs.options),
            preferences,
            seed: self.seed,
        }
    }
}

/// Merges an object field by field, and a list of words as a set of things that are switched on.
fn merged_options(ours: &Value, base: &Value, theirs: &Value) -> Value {
    match (ours, base, theirs) {
        _ if ours == base => theirs.clone(),
        _ if theirs == base => ours.clone(),
        (Value::Object(ours), Value::Object(_), Value::Object(other))
            if ours.keys().all(|key| other.contains_key(key)) =>
        {
            let field = |(key, value): (&String, &Value)| {
                (key.clone(), merged_options(value, &base[key], &theirs[key]))
            };
            Value::Object(ours.iter().map(field).collect())
        }
        (Value::Array(ours), Value::Array(base), Value::Array(theirs))
            if ours.iter().chain(theirs).all(Value::is_string) =>
        {
            let is_left_on = |word: &&Value| ours.contains(word) || !base.contains(word);
            let is_new = |word: &&Value| !base.contains(word) && !theirs.contains(word);
            let kept = theirs.iter().filter(is_left_on);
            kept.chain(ours.iter().filter(is_new)).cloned().collect()
        }
        _ => ours.clone(),
    }
}
