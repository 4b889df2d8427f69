//! The player's options, and the set-up of the next match.

use super::{HouseRule, Level, Match, Rules, Setup};
use crate::app::Preferences;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FIRST_VOLUME: i32 = 7;
pub(super) const LEVELS: [(Level, &str); 4] = [
    (Level::Random, "Random"),
    (Level::Easy, "Easy"),
    (Level::Normal, "Normal"),
    (Level::Hard, "Hard"),
];

/// The options of a room on a server.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RoomOptions {
    rules: Vec<String>,
}

impl RoomOptions {
    pub fn write(rules: Rules) -> Value {
        let rules = rules.iter().map(|rule| rule.name().into()).collect();
        serde_json::to_value(Self { rules }).unwrap_or_default()
    }

    pub fn read(value: &Value) -> Result<Rules, String> {
        let options =
            Self::deserialize(value).map_err(|error| format!("The options are wrong: {error}"))?;
        let rules = options.rules.iter().map(|name| name.parse::<HouseRule>());
        rules
            .collect::<Result<_, _>>()
            .map_err(|error| error.to_string())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Sorting {
    #[default]
    Color,
    Number,
    AsDrawn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    #[serde(flatten)]
    pub preferences: Preferences,
    pub sorting: Sorting,
    pub players: usize,
    pub humans: usize,
    /// The people's, by seat.
    pub names: Vec<String>,
    pub target: u32,
    pub level: String,
    pub rules: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        let mut settings = Self {
            preferences: Preferences::default(),
            sorting: Sorting::default(),
            players: 4,
            humans: 1,
            names: Vec::new(),
            target: Match::TARGET,
            level: Level::default().name().into(),
            rules: Vec::new(),
        };
        settings.preferences.volume = FIRST_VOLUME;
        settings
    }
}

impl Settings {
    pub fn level(&self) -> Level {
        self.level.parse().unwrap_or_default()
    }

    pub fn rules(&self) -> Rules {
        self.rules
            .iter()
            .filter_map(|name| name.parse::<HouseRule>().ok())
            .collect()
    }

    /// `theirs`, with each option and house rule that `self` has changed since `base`.
    pub fn merged(&self, base: &Self, theirs: &Self) -> Self {
        fn pick<T: Clone + PartialEq>(ours: &T, base: &T, theirs: &T) -> T {
            if ours == base { theirs } else { ours }.clone()
        }
        let is_on = |rule: &&HouseRule| {
            let [ours, base, theirs] = [self, base, theirs].map(|one| one.rules().has(**rule));
            pick(&ours, &base, &theirs)
        };
        let rules = HouseRule::ALL.iter().filter(is_on);
        Self {
            preferences: self
                .preferences
                .merged(base.preferences, theirs.preferences),
            sorting: pick(&self.sorting, &base.sorting, &theirs.sorting),
            names: pick(&self.names, &base.names, &theirs.names),
            players: pick(&self.players, &base.players, &theirs.players),
            humans: pick(&self.humans, &base.humans, &theirs.humans),
            target: pick(&self.target, &base.target, &theirs.target),
            level: pick(&self.level, &base.level, &theirs.level),
            rules: rules.map(|rule| rule.name().into()).collect(),
        }
    }

    pub fn new_match(&self, seed: u64) -> Match {
        let players = self
            .players
            .clamp(*Setup::PLAYERS.start(), *Setup::PLAYERS.end());
        let setup = Setup::new(players, seed).expect("the count is in range");
        Match::new(
            &setup.with_rules(self.rules()),
            self.humans.max(1),
            self.level(),
        )
        .with_target(self.target)
        .with_names(self.names.iter().take(self.humans.max(1)))
    }
}
